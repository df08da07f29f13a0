"""The same accidents, for each of the six files that a later run resumes from."""

import errno
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import filelock
import pytest

from doublecross import read_games, write_games
from doublecross.cli import bulk
from doublecross.engine.book.file import BookEntry
from doublecross.files import Log, replacing
from doublecross.parallel.bulk import Pool
from doublecross.tools.book import command as book
from doublecross.tools.puzzles import command as puzzles

from support import json_lines, random_game

MATCH = ["match", "casual", "casual", "--boxes", "1x1", "--seed", 1]
ENTRIES = [BookEntry(key, 2, 5) for key in range(1, 5)]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices")


class Writer(NamedTuple):
    run: Callable[[], str | None]
    """Runs or resumes the command, and returns its error, if it had one."""
    log: Path
    outcome: Callable[[], object]


@pytest.fixture(autouse=True)
def quickly(tmp_path, monkeypatch):
    """No process is started, and the book and the puzzles are made without a search."""

    @contextmanager
    def open_pool(*_):
        with ThreadPoolExecutor(1) as executor:
            yield Pool(executor, lambda: 1, 8)

    class Compiler:
        def __init__(self, _rows, _cols, known, *_):
            self.lines = lambda _: [known.get(entry.key, entry) for entry in ENTRIES]
            self.openings = lambda _: []

    monkeypatch.setattr(bulk, "open_pool", open_pool)
    monkeypatch.setattr(book, "Compiler", Compiler)
    monkeypatch.setattr(puzzles, "puzzles_in_game", lambda *_: [])
    monkeypatch.setattr(puzzles, "choose", lambda *_: [])
    for tool in (book, puzzles):
        monkeypatch.setattr(tool, "load_kernel", object)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    write_games([random_game(seed, 2, 3, moves=3) for seed in range(4)], tmp_path / "games")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(params=["checkpoint", "tournament", "results", "data set", "book", "puzzles"])
def writer(request, cli, capsys):
    out, printed = Path("out"), []

    def command(*arguments):
        def run():
            printed.append(result := cli(*arguments))
            return result.stderr if result.exit_code else None

        return run

    def tool(main, *arguments):
        def run():
            try:
                return main(list(arguments))
            except SystemExit:
                return capsys.readouterr().err

        return run

    return {
        "checkpoint": Writer(
            command("solve", "--boxes", "1x2", "--json", "--memory", 1, "--checkpoint", out),
            out,
            lambda: json_lines(printed[-1].stdout)[0]["value"],
        ),
        "tournament": Writer(
            command(*MATCH, "-n", 4, "--resume", "-o", out),
            out,
            lambda: [record.game.history for record in read_games(out, strict=True)],
        ),
        "results": Writer(
            command("solve", "../games", "-o", out),
            out,
            lambda: [(row["code"], row["value"]) for row in json_lines(out.read_text())],
        ),
        "data set": Writer(
            command("dataset", "--boxes", "2x2", "--open", 5, "--count", 4, "-o", out),
            Path("out.partial"),
            lambda: pytest.importorskip("numpy").load(out)["code"].tolist(),
        ),
        "book": Writer(
            tool(book.main, ".", "--boxes", "3x4", "--output", "."),
            Path("3x4.journal"),
            Path("3x4.book").read_bytes,
        ),
        "puzzles": Writer(
            tool(puzzles.main, "out", "--games", "4", "--output", os.devnull), out, out.read_bytes
        ),
    }[request.param]


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def undisturbed(writer):
    """The outcome of a run that meets no accident. Its files are removed again."""
    assert writer.run() is None
    outcome = writer.outcome()
    for name in files_here():
        os.remove(name)
    return outcome


@contextmanager
def disk_that_fills(after_writes):
    """The write after these is cut in half, and the next one fails."""
    write, sizes = os.write, []

    def filling(descriptor, data):
        if len(sizes) > after_writes:
            raise OSError(errno.ENOSPC, "No space left on device")
        sizes.append(write(descriptor, data[: len(data) // (1 + (len(sizes) == after_writes))]))
        return sizes[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "write", filling)
        yield sizes


def test_a_second_run_is_kept_out(writer):
    with Log(writer.log):
        assert f"{writer.log}: another run is writing to it" in writer.run()
        assert files_here() == {writer.log.name: b""}
    assert writer.run() is None


def test_without_locks_it_warns_and_goes_on(writer, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    expected = undisturbed(writer)
    monkeypatch.setattr(filelock, "lock_descriptor", refuse)
    with pytest.warns(RuntimeWarning, match=r"cannot be locked \(no locks available\)"):
        assert writer.run() is None
    assert writer.outcome() == expected


@pytest.mark.parametrize("cut, zeros", [(0, 0), (2, 0), (2, 2), (0, 99), (10**6, 99)])
def test_it_resumes_after_a_full_disk_and_a_torn_tail(writer, cut, zeros):
    expected = undisturbed(writer)
    with disk_that_fills(1) as sizes:
        error = writer.run().lower()
    assert writer.log.name in error and "no space left" in error
    assert list(files_here()) == [writer.log.name] and writer.log.stat().st_size == sizes[0]
    writer.log.write_bytes(writer.log.read_bytes()[: -cut or None] + bytes(zeros))
    assert writer.run() is None and writer.outcome() == expected


def test_a_run_that_stores_nothing_leaves_no_file(writer):
    with disk_that_fills(0):
        assert "no space left" in writer.run().lower()
    assert not files_here()


def test_a_symbolic_link_stays_one(writer):
    expected = undisturbed(writer)
    link = Path("3x4.book" if writer.log.suffix == ".journal" else "out")
    link.symlink_to("../target")
    assert writer.run() is None and writer.outcome() == expected
    assert link.is_symlink() and Path("../target").stat().st_size


def test_a_directory_is_refused(writer):
    writer.log.mkdir()
    error = writer.run()
    assert writer.log.name in error and ("a directory" in error or "ordinary file" in error)


def test_someone_elses_file_is_left_alone(writer):
    writer.log.write_text("my notes")
    assert writer.log.name in writer.run() and files_here() == {writer.log.name: b"my notes"}


@pytest.mark.parametrize("cut, games", [(1, 4), (9, 3)])
def test_a_new_match_does_not_seal_a_torn_line(cli, cut, games):
    cli(*MATCH, "-n", 2, "-o", "out")
    os.truncate("out", os.path.getsize("out") - cut)
    cli(*MATCH, "-n", 2, "-o", "out")
    assert len(list(read_games("out", strict=True))) == games
    assert cli(*MATCH, "-n", 4, "-o", "out", "--resume").exit_code == 0
    assert len(list(read_games("out", strict=True))) == games + 2


def test_a_forfeit_is_stored_under_the_released_keys(cli):
    cli("match", "casual", "cmd=false", "--boxes", "1x1", "-n", 1, "-o", "out")
    (record,) = json_lines(Path("out").read_text())
    assert list(record["tournament"]["forfeit"]) == ["fault", "cause", "last_words"]


@pytest.mark.parametrize(
    "call",
    [
        ["review", "nosuch", "-o", "out", "--totals", "totals"],
        ["solve", "nosuch", "-o", "out"],
        ["solve", "../games", "--move", 99, "-o", "out"],
        ["match", "casual", "cmd=./nosuch", "-o", "out"],
    ],
)
def test_a_run_that_fails_on_its_input_changes_no_file(cli, call):
    Path("totals").write_text("earlier")
    result = cli(*call)
    assert result.exit_code and "Done" not in result.stderr
    assert files_here() == {"totals": b"earlier"}


def test_a_run_with_some_bad_input_is_not_called_done(cli):
    result = cli("solve", "../games", "nosuch", "-o", "out")
    ending = "Ended after 1 error in the input, with 4 results in out, 0 unproven.\n"
    assert result.exit_code == 1 and result.stderr.endswith(ending)


@on_linux
@pytest.mark.parametrize(
    "call", [[*MATCH, "-n", 4], ["solve", "../games"], ["convert", "../games"]]
)
def test_a_pipe_or_a_redirection_is_written_in_order(cli, capfd, call):
    os.write(1, b"{}\n")
    assert cli(*call, "-o", "/dev/stdout").exit_code == 0
    os.write(1, b"{}\n")
    assert [bool(row) for row in json_lines(capfd.readouterr().out)] == [0, 1, 1, 1, 1, 0]
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as reader:
        text = reader.submit(Path("pipe").read_text)
        assert cli(*call, "-o", "pipe").exit_code == 0
    assert len(json_lines(text.result())) == 4
    assert "/dev/full: no space left" in cli(*call, "-o", "/dev/full").stderr


@on_linux
@pytest.mark.parametrize("call", [["solve", "--checkpoint"], ["dataset", "--open", 3, "-o"]])
def test_a_stream_is_refused_where_it_must_be_read_back(cli, call):
    assert "must be an ordinary file" in cli(*call, "/dev/stdout", "--boxes", "1x1").stderr


def test_a_loop_of_symbolic_links_is_one_line(cli):
    os.symlink("loop", "loop")
    assert cli("convert", "../games", "-o", "loop").stderr.startswith("error: loop: too many")


def test_a_failed_replacement_leaves_the_old_file():
    Path("out").write_text("old")
    with disk_that_fills(0), pytest.raises(OSError, match="'out'"), replacing(Path("out")) as new:
        new.write(b"new text")
    assert files_here() == {"out": b"old"}


def test_a_rewritten_log_stays_locked():
    with Log(Path("out")) as log:
        with log.rewriting() as draft:
            draft.write(b"one\n")
        with pytest.raises(ValueError, match="another run"):
            Log(Path("out"))
        log.append(b"two\n")
    assert files_here() == {"out": b"one\ntwo\n"}


def test_a_lock_on_a_file_that_was_just_replaced_is_not_trusted(monkeypatch):
    def too_late(*_, **__):
        os.replace("../games", "out")
        return True

    monkeypatch.setattr(filelock, "lock_descriptor", too_late)
    with pytest.raises(ValueError, match="another run"):
        Log(Path("out"))
