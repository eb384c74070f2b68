"""The manual, read inside the program with no network."""
