import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doublecross import DotsAndBoxes, FormatError, Record, Result, Tomek, write_games

from support import played, random_game, read_all, read_one


def written(games, format="record"):
    stream = io.BytesIO()
    write_games(games, stream, format)
    return stream.getvalue()


@pytest.mark.parametrize("format", ["record", "moves", "ccgc", "golem", "openspiel"])
@given(
    seed=st.integers(0, 999),
    rows=st.integers(2, 4),
    cols=st.integers(2, 16),
    moves=st.integers(0, 70),
)
def test_every_format_reads_back(format, seed, rows, cols, moves):
    if format == "ccgc":
        rows = cols = 6
    game = random_game(seed, rows, cols, True, moves)
    hint = None if moves else format
    back = read_one(
        written([game], format), hint, rows=rows, cols=cols, extra_turn=True, strict=True
    )
    assert (back.game, back.game.history) == (game, game.history)


def test_a_record_holds_everything():
    start = read_one(str(random_game(3, moves=18))).game
    records = [
        Record(played(start, list(start.legal_moves())[:2]), ("<b>\n", "蓝"), Result(1, "time")),
        Record(played(Tomek((2, 1)), [(0, 0)]), event="Final", date="2026-01-01"),
        Record(played(Tomek.from_rows(["X...", "....", "..T.", "...."]), [(0, 1)])),
    ]
    back = read_all(written(records))
    assert back == records
    assert [r.game.history for r in back] == [r.game.history for r in records]


@pytest.mark.parametrize(
    ("games", "format", "words"),
    [
        ([Tomek()], "moves", "Tomek"),
        ([DotsAndBoxes.from_opening("swedish")], "moves", "starting position"),
        ([DotsAndBoxes(6, 6)], "golem", "alternate"),
        ([DotsAndBoxes(6, 6)], "openspiel", "alternate"),
        ([DotsAndBoxes(5, 5, True)], "ccgc", "only 6x6 dots"),
        ([DotsAndBoxes(6, 6, True)] * 2, "ccgc", "one game"),
        ([DotsAndBoxes(3, 3), DotsAndBoxes(4, 4)], "moves", "cannot mix"),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(tmp_path, games, format, words):
    path = tmp_path / "games"
    path.write_text("precious")
    with pytest.raises(FormatError, match=words):
        write_games(games, path, format)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]
