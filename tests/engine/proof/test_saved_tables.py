"""The tables that a long proof saves beside its checkpoint."""

import errno
import random

import pytest

from doublecross import DotsAndBoxes, Engine, solve
from doublecross.engine.proof.long import saved_tables, searchers

from sliced_proofs import hardest_rows, make_slices_tiny, solve_for, values_of

THREE_BY_THREE = DotsAndBoxes(4, 4, extra_turn=True)  # Worth -3.


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof"


@pytest.fixture
def tables(tmp_path):
    return tmp_path / "proof.tables"


@pytest.fixture(autouse=True)
def only_the_tables_remember(monkeypatch):
    make_slices_tiny(monkeypatch)
    monkeypatch.setattr(searchers, "LEAST_EXPORTED", dict.fromkeys(searchers.LEAST_EXPORTED, 10**9))
    monkeypatch.setattr(saved_tables, "LEAST_NODES", 1)


@pytest.mark.parametrize("extra_turn", [True, False])
def test_restored_into_tables_of_any_size_they_agree_with_the_oracle(tmp_path, extra_turn):
    rng = random.Random(1)
    for number, (game, row) in enumerate(hardest_rows(extra_turn, 22, 3)):
        path = tmp_path / str(number)
        for _ in range(200):
            slices, memory_mb = rng.randrange(5, 60), rng.choice([1, 3, 16])
            solution = solve_for(slices, game, path, 1, memory_mb, all_moves=True)
            assert solution.lower <= row["value"] <= solution.upper
            if len(solution.move_values) == game.open_sticks:
                break
        assert (solution.value, solution.move_values) == (row["value"], values_of(row))


@pytest.mark.parametrize("extra_turn", [True, False])
def test_they_save_work_and_are_removed_at_the_end(path, tables, extra_turn):
    game = DotsAndBoxes(4, 4, extra_turn)
    assert not solve_for(30, game, path).exact
    stopped = path.read_bytes()
    with_tables = solve(game, threads=1, checkpoint=path)
    assert not tables.exists()
    path.write_bytes(stopped)
    without = solve(game, threads=1, checkpoint=path)
    assert with_tables.value == without.value == -3
    assert with_tables.nodes < without.nodes


def test_they_are_saved_at_intervals(path, tables, monkeypatch):
    monkeypatch.setattr(saved_tables, "SAVE_SECONDS", 0)
    monkeypatch.setattr(saved_tables, "LEAST_NODES", 5000)
    monkeypatch.setattr(saved_tables.SavedTables, "remove", lambda _: None)
    assert solve(THREE_BY_THREE, threads=1, checkpoint=path).value == -3
    assert tables.exists()


def test_the_command_says_what_they_take(cli, path, tables, monkeypatch):
    monkeypatch.setattr(saved_tables, "SAVE_SECONDS", 0)
    monkeypatch.setattr(saved_tables, "LEAST_NODES", 5000)
    result = cli("solve", "--boxes", "3x3", "--rules", "classic", "--checkpoint", path)
    assert f"{tables}, which takes 0.0 MB" in " ".join(result.stderr.split())


def flipped(content, index):
    return content[:index] + bytes([content[index] ^ 1]) + content[index + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[:-1],
        lambda content: content[:-36],
        lambda content: content[: len(content) // 2],
        lambda content: content[:60].ljust(len(content), b"\0"),
        lambda content: bytes(len(content)),
        lambda content: b"",
        lambda content: flipped(content, 30),
        lambda content: flipped(content, 51),
        lambda content: flipped(content, len(content) - 40),
    ],
)
def test_damaged_ones_are_ignored(path, tables, damage):
    solve_for(30, THREE_BY_THREE, path)
    tables.write_bytes(damage(tables.read_bytes()))
    with pytest.warns(RuntimeWarning, match="proof.tables: these saved tables are ignored"):
        assert solve(THREE_BY_THREE, threads=1, checkpoint=path).value == -3


@pytest.mark.parametrize("keeps_fingerprint", [False, True])
def test_no_block_of_another_position_reaches_the_kernel(tmp_path, keeps_fingerprint, monkeypatch):
    """Link masks of two positions look alike, and mean different things."""
    one, other = (THREE_BY_THREE.after(stick) for stick in [(0, 1, 0, 2), (1, 1, 1, 2)])
    solve_for(30, one, tmp_path / "one")
    solve_for(30, other, tmp_path / "other")
    own, foreign = ((tmp_path / f"{name}.tables").read_bytes() for name in ("one", "other"))
    start = 51 * keeps_fingerprint
    (tmp_path / "one.tables").write_bytes(own[:start] + foreign[start:])
    monkeypatch.delattr(searchers.KernelSliceSearcher, "restore")
    with pytest.warns(RuntimeWarning, match="ignored"):
        assert solve(one, checkpoint=tmp_path / "one").value == solve(one).value


def test_an_engine_that_has_solved_another_position_restores_them(path):
    solve_for(30, THREE_BY_THREE, path)
    engine, other = Engine(1, 1), DotsAndBoxes(3, 5, extra_turn=True)
    assert engine.solve(other).value == 2
    assert engine.solve(THREE_BY_THREE, checkpoint=path).value == -3
    assert engine.solve(other).value == 2


def test_a_new_checkpoint_starts_without_them(path, tables):
    first = solve_for(30, THREE_BY_THREE, path), tables.read_bytes()
    path.unlink()
    assert solve_for(30, THREE_BY_THREE, path).nodes == first[0].nodes
    assert tables.read_bytes() == first[1]


def test_somebody_elses_file_is_left_alone(path, tables):
    tables.write_text("my own tables")
    with pytest.warns(RuntimeWarning, match="something else has this name"):
        solve_for(30, THREE_BY_THREE, path)
    assert solve(THREE_BY_THREE, checkpoint=path).value == -3
    assert tables.read_text() == "my own tables"


def test_a_full_disk_costs_only_the_tables(path, tables, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(searchers.KernelSliceSearcher, "saved_block", fail)
    with pytest.warns(RuntimeWarning, match="not saved.*no space left"):
        solve_for(30, THREE_BY_THREE, path)
    assert list(path.parent.iterdir()) == [path]
