import io

import pytest

from doublecross import FormatError
from doublecross.records.text import lines


@pytest.mark.parametrize("length", [2**16 + 1, 10**6])
@pytest.mark.parametrize("after", ["", "\nlast"])
def test_an_oversized_line_is_marked_and_the_file_goes_on(monkeypatch, length, after):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_CHARS", 2**16)
    found = list(lines.read_lines(io.BytesIO(f"first\n{'x' * length}{after}".encode())))
    assert found == [(1, "first"), (2, lines.OVERSIZED), (3, "last")][: 2 + bool(after)]
    with pytest.raises(FormatError, match="at most 16 MiB"):
        lines.whole_document(found)
