"""The one palette, by role. Reports use its light colours."""

from functools import cache

#: A name in `NAMED`, or the number of a series. Series repeat after eight.
Colour = str | int

#: What was derived; what was said or observed; and belief after data.
PRIOR, GIVEN, POSTERIOR = 0, 1, 2
POOL_COLOUR, CONSENSUS_COLOUR = "text", "consensus"

# Each entry is (light, dark).
NAMED = {
    "window": ("#f3f5f7", "#191c20"),
    "surface": ("#ffffff", "#22262b"),
    "raised": ("#ffffff", "#2d3238"),
    "border": ("#d3d9e0", "#414850"),
    "grid": ("#e9edf1", "#2f343b"),
    "text": ("#1b232c", "#e7ebef"),
    "muted": ("#596573", "#a0aab6"),
    "disabled": ("#9aa4af", "#6a737d"),
    "accent": ("#0b67a8", "#5db3ee"),
    "on_accent": ("#ffffff", "#0e1a23"),
    "tint": ("#e3f0fa", "#233a4c"),
    "warning": ("#8a5200", "#f0b44c"),
    "warning_tint": ("#fdf3dd", "#3d3320"),
    "error": ("#b3261e", "#ff8f85"),
    "error_tint": ("#fdeae8", "#452826"),
    "consensus": ("#b3261e", "#ff4d6a"),
    "good": ("#00744f", "#4fd1a5"),
}
# Okabe and Ito's hues, which stay distinct under the common kinds of colour blindness.
_SERIES = (
    NAMED["accent"],
    ("#d55e00", "#ff9147"),
    ("#009e73", "#3fd0a4"),
    ("#b95c90", "#e69cc6"),
    ("#c08400", "#f0c94a"),
    ("#3fa5dd", "#a9dcfa"),
    ("#6b5ca5", "#ab9df0"),
    ("#555f6a", "#bcc4cd"),
)


@cache
def shade(colour: Colour, dark: bool = False, opacity: float = 1) -> str:
    """`colour` as #rrggbb. With `opacity`, as it looks on a chart's background."""
    front = (NAMED[colour] if isinstance(colour, str) else _SERIES[colour % len(_SERIES)])[dark]
    pairs = zip(bytes.fromhex(front[1:]), bytes.fromhex(NAMED["surface"][dark][1:]), strict=True)
    return "#" + bytes(round(opacity * a + (1 - opacity) * b) for a, b in pairs).hex()
