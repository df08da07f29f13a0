import io
import json
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

from doublecross import FormatError, read_games
from doublecross.records.text import lines

from support import EXAMPLES, read_all, read_one

WESTERN = ["Größe", "Conceição", "Jörg", "José", "Åke", "Hélène", "Núñez", "Þór", "Höß", "Ação"]
CHINESE = ["红方", "张三", "甲", "欧阳修", "王玥", "劉德華", "许誠", "刘䶮", "东北大学1队"]
MIXED = ["A队", "BIT队", "Alpha狗", "黃蓉"]
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def record(name, **layout):
    return json.dumps({"players": [name, "b"], "moves": []}, ensure_ascii=False, **layout) + "\n"


def ccgc(name, **layout):
    game = {"R": name, "B": "b", "game": [{"piece": "r(a2,h)"}]}
    return json.dumps(game, ensure_ascii=False, **layout) + "\n"


class Trickle(io.BytesIO):
    def read1(self, _size):
        return self.read(1)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("write", "encoding", "names"),
    [
        (record, "cp1252", WESTERN),
        (record, "gb18030", ["红方", "张三", "欧阳修", "东北大学1队", "陳衆"]),
        (ccgc, "gb18030", CHINESE + MIXED),
        *(
            (record, encoding, [*WESTERN, *CHINESE, *MIXED, "Иван", "😀", "a¿b", "€5"])
            for encoding in ["utf-8", "utf-8-sig", *WIDE]
        ),
    ],
)
def test_names(write, encoding, names, indent):
    found = [read_one(write(name, indent=indent).encode(encoding)) for name in names]
    assert [each.players[0] for each in found] == names
    assert {len(each.warnings) for each in found} == {write is record and "utf" not in encoding}


@pytest.mark.parametrize("encoding", WIDE)
def test_examples_in_wide_encodings(encoding):
    for path in EXAMPLES.glob("*.[!po]*"):
        text = path.read_text("utf-8")
        found = lines.read_lines(io.BytesIO(text.encode(encoding)))
        assert [line for _, line in found] == [line.rstrip() for line in text.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_stream_that_comes_a_byte_at_a_time(encoding):
    found = read_games(Trickle((record("红方") * 2).encode(encoding)))
    assert [each.players[0] for each in found] == ["红方"] * 2


@pytest.mark.parametrize("padding", ["", " "])
def test_the_first_bytes_may_end_inside_a_character(padding):
    name = padding + "😀" * 20_000
    assert read_one(record(name).encode("utf-16")).players[0] == name


@pytest.mark.parametrize(("name", "encoding"), [("Größe", "utf-8"), ("Größe", "cp1252")])
def test_the_first_accent_comes_late(name, encoding):
    text = ("# " + "x" * 1000 + "\n") * 3000 + record(name)
    assert read_one(text.encode(encoding), "record").players[0] == name


@pytest.mark.parametrize("before", [2**16 - 1, 2**17 - 1])
def test_a_block_may_end_inside_the_only_accent(before):
    text = "#" * (before - 15) + "\n" + record("é")
    assert text.encode().index(0xC3) == before
    found = read_one(text.encode(), "record")
    assert (found.players[0], found.warnings) == ("é", [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_game_is_answered_before_the_next_is_read(encoding):
    sent = [record("Jörg").encode(encoding)]
    pipe = SimpleNamespace(read=lambda _: sent.pop())
    assert next(read_games(pipe)).players[0] == "Jörg"


def test_ascii_does_not_load_the_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read_one(record("Ann").encode()).players[0] == "Ann"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Jörg", "cp1252"), ("红方", "gb18030"), ("Иван", "cp1251"), ("\x81", "latin-1")],
)
def test_a_guess_warns_once_and_is_no_fault(name, encoding):
    content = (record(name) * 3).encode(encoding)
    [warning] = [warning for each in read_all(content, strict=True) for warning in each.warnings]
    assert "--encoding" in warning
    assert not any(each.warnings for each in read_all(content, encoding=encoding))


def test_code_jam_input_warns_too(cli):
    result = cli("judge", "-", stdin="# Jörg\n1\nXXXT\n....\nOO..\n....\n".encode("cp1252"))
    assert (result.stdout, result.stderr.count("--encoding")) == ("Case #1: X won\n", 1)


def test_a_fault_mentions_a_guess_that_may_be_its_cause():
    with pytest.raises(FormatError, match=r"was taken for .*--encoding"):
        read_all("b1 а2 с2\n".encode("cp1251"), "moves")  # noqa: RUF001


def test_bytes_that_do_not_fit_the_guess_warn_once():
    content = (record("Zoë") + "#\n" * 2**17).encode() + record("Jörg").encode("cp1252") * 2
    good, first, second = read_all(content)
    assert [each.players[0] for each in (good, first)] == ["Zoë", "J\ufffdrg"]
    assert good.warnings == second.warnings == []
    [warning] = first.warnings
    assert f"line {2**17 + 2}," in warning and "--encoding" in warning


@pytest.mark.parametrize("start", ["utf-8", "utf-8-sig"])
def test_files_joined_by_cat_still_open(start):
    found = read_all(record("Zoë").encode(start) + record("Jörg").encode("cp1252"))
    assert sum(len(each.warnings) for each in found) == 1 and len(found) == 2


def test_a_named_format_gives_its_candidates():
    content = '{"R": "A队", "game": []}'.encode("gb18030")
    assert read_one(content, "ccgc").players[0] == "A队"


def test_a_stated_encoding_need_not_be_a_candidate():
    assert read_one(record("Иван").encode("cp1251"), encoding="cp1251").players[0] == "Иван"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ((record("a") + record("Jörg")).encode("cp1252"), "utf-8"),
        ((record("a") + record("\ud800")).encode("utf-16", "surrogatepass"), "utf-16"),
        ((record("a") + record("b")).encode("utf-16")[:-1], "utf-16"),
    ],
)
def test_bytes_that_contradict_a_stated_encoding_name_their_line(content, encoding):
    errors = []
    assert len(read_all(content, encoding=encoding, on_error=errors.append)) == 1
    (error,) = errors
    assert error.missing == "encoding" and str(error).startswith("<stream>, line 2: the bytes")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("b1", "utf-16-le"), ("·-· ·\n|\n· ·-·\n\n· · ·", "gb18030"), (record("王錦"), "gb18030")],
)
def test_a_file_that_defeats_the_guess_names_the_remedy(cli, text, encoding):
    judged = cli("judge", stdin=text.encode(encoding))
    assert "--encoding" in judged.stderr
    assert cli("judge", "--encoding", encoding, stdin=text.encode(encoding)).exit_code == 0


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    with pytest.raises(FormatError, match=r"line 3: .*zero byte"):
        read_all(record("a") * 2 + "\0" * 8)


@pytest.mark.parametrize("name", ["klingon", "hex", "", "a\0", 8])
def test_an_unknown_encoding_is_refused_at_the_call(name):
    with pytest.raises(ValueError, match="is not an encoding"):
        read_games("never opened", encoding=name)


@pytest.mark.parametrize("length", [2**16 + 1, 10**6])
@pytest.mark.parametrize("after", ["", "\nlast"])
def test_an_oversized_line_is_marked_and_the_file_goes_on(monkeypatch, length, after):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_CHARS", 2**16)
    found = list(lines.read_lines(io.BytesIO(f"first\n{'x' * length}{after}".encode())))
    assert found == [(1, "first"), (2, lines.OVERSIZED), (3, "last")][: 2 + bool(after)]
    with pytest.raises(FormatError, match="at most 16 MiB"):
        lines.whole_document(found)


def test_an_oversized_line_is_not_kept(monkeypatch):
    monkeypatch.setattr(lines, "MAX_DOCUMENT_CHARS", 2**16)
    stream = io.BytesIO(b"x" * 10**7)
    tracemalloc.start()
    list(lines.read_lines(stream))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6
