"""Proofs that are cut into tiny subproblems, broken off and resumed."""

import errno
import os
import random
from concurrent.futures import Future
from itertools import count

import pytest

from doublecross import DotsAndBoxes, Engine, Solver, Tomek, solve
from doublecross.cli.progress import estimate_sentence
from doublecross.engine import long_proof
from doublecross.engine.limits import Limit
from doublecross.engine.proof.long import checkpoint, scheduler, state
from doublecross.engine.proof.long.checkpoint import open_checkpoint
from doublecross.engine.proof.long.prover import Progress

from sliced_proofs import hardest_rows, make_slices_tiny, solve_for, values_of
from support import random_game

THREE_BY_THREE = DotsAndBoxes(4, 4, extra_turn=True)  # Worth -3.


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof"


@pytest.fixture(autouse=True)
def tiny_slices(monkeypatch):
    make_slices_tiny(monkeypatch)


@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize("extra_turn", [True, False])
def test_broken_off_at_random_it_agrees_with_the_oracle(tmp_path, extra_turn, is_plain, request):
    if is_plain:
        request.getfixturevalue("no_kernel")
    rng = random.Random(1)
    for number, (game, row) in enumerate(hardest_rows(extra_turn, 13 if is_plain else 20, 2)):
        path = tmp_path / str(number)
        for _ in range(100):
            slices, threads = rng.randrange(1, 60), rng.choice([1, 2])
            solution = solve_for(slices, game, path, threads, all_moves=True)
            assert solution.lower <= row["value"] <= solution.upper
            if len(solution.move_values) == game.open_sticks:
                break
            path.write_bytes(
                path.read_bytes()[: -rng.choice([1, 9]) if rng.random() < 0.2 else None]
            )
        assert (solution.value, solution.move_values) == (row["value"], values_of(row))


@pytest.mark.parametrize(
    "game",
    [THREE_BY_THREE, DotsAndBoxes(4, 4), *(random_game(seed, 5, 5, moves=14) for seed in range(3))],
)
def test_every_stored_bound_is_true(path, game):
    solution = solve(game, threads=1, checkpoint=path)
    assert solution.value == solve(game).value
    assert solve(game, checkpoint=path).nodes == 0
    with open_checkpoint(path, game) as stored:
        bounds = list(stored.root.bounds_in(bytes(stored.entries)))
    assert bounds
    solver = Solver(1)
    for sticks, lower, upper in random.Random(0).sample(bounds, min(len(bounds), 25)):
        later = game.copy()
        for index, stick in enumerate(stored.sticks):
            if not sticks >> index & 1:
                later.play(stick)
        assert lower <= solver.solve(later).value - later.lead <= upper


def test_slices_lose_little_and_the_file_stays_small(path, monkeypatch):
    monkeypatch.setattr(state, "MOST_ENTRY_BYTES", 20_000)
    whole, nodes = solve(THREE_BY_THREE, threads=1).nodes, []
    while len(nodes) < 100:
        solution = solve_for(50, THREE_BY_THREE, path)
        nodes.append(solution.nodes)
        assert path.stat().st_size <= 20_000
        if len(solution.line) == 24:
            break
    assert solution.value == -3 and len(nodes) > 2 and sum(nodes) < 4 * whole


class Workers:
    """Each has tables of its own. They answer in any order, and come and go."""

    def __init__(self):
        self._rng, self._waiting, self.used = random.Random(0), [], set()

    def workers(self):
        return dict.fromkeys(self._rng.sample("1234", 3), 1)

    def submit(self, name, task, key, *args):
        self.used.add(name)
        self._waiting.append((future := Future(), task(key._replace(memory_mb=int(name)), *args)))
        return future

    def tell_all(self, task, key):
        for name in self.used:
            task(key._replace(memory_mb=int(name)))

    def finish_one(self, *_):
        if self._waiting:
            future, outcome = self._waiting.pop(self._rng.randrange(len(self._waiting)))
            future.set_result(outcome)


@pytest.mark.parametrize("extra_turn", [True, False])
def test_shared_out_it_agrees_with_the_oracle(extra_turn, monkeypatch):
    monkeypatch.setattr(scheduler, "_WAIT_SECONDS", 0)
    for game, row in hardest_rows(extra_turn, 20, 2):
        monkeypatch.setattr(scheduler, "wait", (cluster := Workers()).finish_one)
        with long_proof(Engine(1), game, None, True, None, cluster) as (_, solutions):
            *_, solution = solutions
        assert (solution.value, solution.move_values) == (row["value"], values_of(row))
    assert len(cluster.used) > 1


SMALL = random_game(0, 3, 3, moves=2)


def test_a_file_cut_anywhere_is_resumed(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    game = random_game(0, 2, 3, moves=4)
    expected = solve(game, checkpoint=path)
    content = path.read_bytes()
    assert content.count(b"\n") > 2
    for length in range(0, len(content), 11):
        path.write_bytes(content[:length] + b"\0" * (length % 2))
        assert solve(game, checkpoint=path, memory_mb=1) == expected
        assert solve(game, checkpoint=path, memory_mb=1).nodes == 0


def test_a_damaged_file_is_refused_untouched(path):
    solve(SMALL, checkpoint=path)
    content = path.read_bytes()
    for at in range(0, len(content) - 1, 7):
        path.write_bytes(damaged := content[:at] + bytes([content[at] ^ 0x80]) + content[at + 1 :])
        with pytest.raises(ValueError, match=r"damaged|not a checkpoint"):
            solve(SMALL, checkpoint=path)
        assert path.read_bytes() == damaged


def test_other_files_are_refused_untouched(path):
    solve(SMALL, checkpoint=path)
    ours = path.read_bytes()
    for content, game, cause in [
        (ours, random_game(1, 3, 3, moves=2), "another position"),
        (ours, random_game(0, 3, 3, False, moves=2), "another position"),
        (ours.replace(b": 2,", b": 3,", 1), SMALL, "newer doublecross"),
        (b"my notes", SMALL, "not a checkpoint"),
        (ours, Tomek(), "is for Dots and Boxes"),
        (ours, DotsAndBoxes(20, 20), "up to 180"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=cause):
            Solver().solve(game, checkpoint=path)
        assert path.read_bytes() == content


def test_two_runs_cannot_share_a_file(path):
    with open_checkpoint(path, SMALL), pytest.raises(ValueError, match="another run"):
        solve(SMALL, checkpoint=path)
    assert Engine().solve(SMALL, checkpoint=str(path)).exact


@pytest.mark.parametrize("most_bytes", [2000, 10**6])
def test_a_full_disk_loses_only_the_last_write(path, monkeypatch, most_bytes):
    write, writes = os.write, count()

    def filling(descriptor, content):
        is_draft = not os.fstat(descriptor).st_size
        is_full = next(writes) > 40 and (is_draft or most_bytes > 2000)
        written = write(descriptor, content[: len(content) // 2] if is_full else content)
        if is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return written

    with monkeypatch.context() as patch, pytest.raises(OSError) as raised:
        patch.setattr(checkpoint, "SAVE_SECONDS", 0)
        patch.setattr(state, "MOST_ENTRY_BYTES", most_bytes)
        patch.setattr(os, "write", filling)
        solve(THREE_BY_THREE, threads=1, checkpoint=path)
    assert raised.value.filename == str(path) and list(path.parent.iterdir()) == [path]
    with open_checkpoint(path, THREE_BY_THREE) as stored:
        assert stored.entries
    assert solve(THREE_BY_THREE, checkpoint=path).value == -3


def test_the_share_done_only_grows(monkeypatch):
    seen, check = [], Limit.check
    with long_proof(Engine(1), THREE_BY_THREE, None, False, None, None) as (prover, solutions):
        monkeypatch.setattr(Limit, "check", lambda it: seen.append(prover.progress()) or check(it))
        next(solutions), next(solutions)
    shares = [round(progress.share, 9) for progress in seen if progress]
    assert shares == sorted(shares) and shares[0] == 0 and 0.5 < shares[-1] <= 1


def test_progress_is_worded_as_an_estimate():
    sentence = estimate_sentence(Progress(2, True, 0.349, 3 * 3600 + 100))
    assert sentence == 'Estimate for "at least +2?": 34% done, roughly 3 h to go'
