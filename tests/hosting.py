"""The service's rules on a real database, with no server, and with a wall clock that tests move."""

import uuid

import pytest

from doublecross.games.setup import Setup
from doublecross.service.games.challenge import Challenge
from doublecross.service.host import Host
from doublecross.service.http.bodies import state_of
from doublecross.service.problems import ProblemError
from doublecross.service.storage.store import Store
from doublecross.service.storage.uptime import HEARTBEAT_SECONDS


def ignore(*_):
    pass


def refusal(action, *arguments):
    with pytest.raises(ProblemError) as refused:
        action(*arguments)
    return refused.value.code


class Processes:
    """Two processes of a service. Each `Host` has its own cache, as a process has."""

    def __init__(self, database):
        self.database, self.now = database, 1_000_000.0
        self.restart()

    def restart(self):
        self.hosts = [Host(Store(self.database, ignore, lambda: self.now)) for _ in range(2)]

    def run_for(self, seconds, hosts=None):
        """Let time pass while the processes do what `watch_flags` does."""
        for _ in range(round(seconds / HEARTBEAT_SECONDS)):
            self.now += HEARTBEAT_SECONDS
            for host in hosts or self.hosts[:1]:
                for game_id in host.store.heartbeat():
                    host.flag(game_id)

    def game(self, setup=None, **settings):
        challenge = Challenge(setup or Setup(rows=3, cols=3, rules="classic"), **settings)
        (id, seat, token), invite = self.hosts[0].create(challenge, uuid.uuid4().hex, ignore)
        tokens = {seat: token}
        if invite:
            tokens[3 - seat] = self.hosts[1].join(id, invite, None, uuid.uuid4().hex).token
        return Table(self, id, tokens)


class Table:
    """One game. Each player talks to a different process."""

    def __init__(self, processes, id, tokens):
        self.processes, self.id, self.tokens = processes, id, tokens

    def do(self, action, seat, *arguments):
        host = self.processes.hosts[seat - 1]
        return getattr(host, action)(self.id, self.tokens[seat], *arguments)

    def move(self, seat, move, move_id=None):
        return self.do("move", seat, move, move_id or uuid.uuid4().hex, None, ignore)

    def play(self, moves):
        for move in moves.split():
            self.move(self.state.player, move)
        return self

    @property
    def store(self):
        return self.processes.hosts[0].store

    @property
    def state(self):
        return state_of(*self.store.snapshot(self.id))

    @property
    def events(self):
        return [event.kind for event in self.store.events_after(self.id, 0)[0]]
