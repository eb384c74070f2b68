import pytest

from elicitor.cli.main import main

SEEDS = "quantity,expert,5%,50%,95%,true value\nDepth,A,1,2,4,3\nDepth,\x1b[2JB,2,3,5,3\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("fit", "required: TABLE. See elicitor fit --help."),
        ("fit a.csv --criterion best", "invalid choice"),
        ("score a.dtt --power x", "--power"),
        ("fitt a.csv", "or a command: fit, import"),
        ("--colour", "Unrecognized arguments: --colour"),
    ],
)
def test_a_wrong_command_gets_one_line(words, message, capsys):
    assert main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize("command", ["fit", "score"])
def test_a_result_never_replaces_its_source(command, tmp_path, capsys):
    (path := tmp_path / "seeds.csv").write_text(SEEDS)
    assert main([command, str(path), "-o", str(tmp_path / "." / path.name)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert path.read_text() == SEEDS


@pytest.mark.parametrize("command", ["fit", "score"])
def test_names_cannot_command_the_terminal(command, tmp_path, capsys):
    (path := tmp_path / "seeds.csv").write_text(SEEDS)
    assert main([command, str(path), *["--names"] * (command == "score")]) == 0
    printed = capsys.readouterr().out
    assert "[2JB" in printed
    assert "\x1b" not in printed


def test_a_refusal_cannot_command_the_terminal(tmp_path, capsys):
    (path := tmp_path / "said.csv").write_text("quantity,mean,sd\nDepth\x1b[2J,1,-2\n")
    assert main(["fit", str(path)]) == 2
    printed = capsys.readouterr().err
    assert "[2J" in printed
    assert "\x1b" not in printed
