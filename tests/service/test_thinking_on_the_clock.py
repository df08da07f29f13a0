"""The computer keeps to its clock, even at the levels that count nodes and ignore time."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from doublecross import Engine
from doublecross.engine import Level
from doublecross.games.setup import Setup
from doublecross.service import workers
from doublecross.service.computer import Computer, ScheduledMove
from doublecross.service.games.clock import TimeControl
from doublecross.service.storage.threads import DatabaseThreads

from servers import PATIENCE


@pytest.mark.parametrize("increment", [0, 1])
def test_a_computer_that_uses_all_it_is_allowed_never_runs_out(processes, increment):
    setup = Setup(rows=4, cols=4, rules="classic")
    game = processes.game(setup, opponent=Level.eleven, clock=TimeControl(1, increment))
    allowed = []

    async def call(search):
        position, _, *seconds = search.args
        move = next(iter(position.legal_moves()))
        if search.func is workers.think:
            return move
        allowed.append(seconds[0] / game.state.clock.remaining[1])
        return move, seconds[0]

    async def play(threads):
        computer = Computer(processes.hosts[1], threads, SimpleNamespace(count=1, call=call))
        while not (position := game.store.game_and_position(game.id)[1]).is_over:
            if position.player == 1:
                game.move(1, next(iter(position.legal_moves())))
            else:
                await computer._play(ScheduledMove(game.id, None, 1.0, 1.0))

    with closing(DatabaseThreads(PATIENCE)) as threads:
        asyncio.run(play(threads))
    assert game.state.reason is None and 0 < max(allowed) <= 0.2501


def test_a_level_that_counts_nodes_keeps_to_its_seconds(work_clock):
    game = Setup(rows=6, cols=6, rules="classic").new_game()
    for _ in range(22):
        game.play(Engine(memory_mb=1).best_move(game, level="casual", seed=1))
    for seconds in (0, 0.02):
        before = work_clock.now
        assert workers.think_on_the_clock(game, Level.eleven, seconds)[0] in game.legal_moves()
        assert work_clock.now - before <= 1.5 * seconds
