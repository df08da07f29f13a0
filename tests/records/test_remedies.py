"""An error says what is missing, and each front end words the remedy."""

import pytest

from doublecross import FormatError

from support import read_all


@pytest.mark.parametrize(
    ("text", "missing", "flag"),
    [
        ("hello there", "format", "--format"),
        ("Case #1: Draw", "input", "--expect"),
        ("[0,1,2]", "size", "--boxes"),
        ("b1\nn1", "size", "--boxes"),
        ("+-+-+ +\n|A|A|\n+-+-+ +\nclassic", "turn", "--player"),
    ],
)
def test_what_is_missing(cli, text, missing, flag):
    with pytest.raises(FormatError) as raised:
        read_all(text)
    assert raised.value.missing == missing and "--" not in str(raised.value)
    assert flag in cli("judge", stdin=text).stderr


def test_nothing_is_missing_from_a_wrong_move():
    with pytest.raises(FormatError) as raised:
        read_all("[[0,0,1,1]]")
    assert raised.value.missing is None
