"""One client cannot keep the engine from the others."""

import pytest

from doublecross.service.computer import LEAST_THINKING_SECONDS, THINKING_SECONDS, FairScheduler


def turns_for(**games_of):
    turns, due = FairScheduler(workers=1), {}
    for client, count in games_of.items():
        for number in range(count):
            due[f"{client} {number}"] = len(due) / 1000
            if client != "unknown":
                turns.set_client(f"{client} {number}", client)
    return turns, due


def play(turns, due, count):
    """On a clock of its own. Each game is due again at once, as in a run of captures."""
    now, played = 1.0, []
    for _ in range(count):
        played.append(turn := turns.choose(due))
        turns.spend(turn, now, turn.seconds)
        due[turn.game_id] = now = now + turn.seconds
    return played


@pytest.mark.parametrize("greedy", ["known", "unknown"])
def test_clients_get_equal_time_however_many_games_they_have(greedy):
    played = play(*turns_for(**{greedy: 60}, modest=1, middling=3), 1000)
    assert {turn.client for turn in played[:3]} >= {"modest", "middling"}
    clients = {turn.client for turn in played}
    times = [sum(turn.seconds for turn in played if turn.client == each) for each in clients]
    assert len(times) == 3 and max(times) - min(times) <= THINKING_SECONDS
    assert len({turn.game_id for turn in played}) == 64


def test_thinking_is_shortened_most_for_whoever_asks_most():
    assert play(*turns_for(alone=1), 1)[0].seconds == THINKING_SECONDS
    seconds = {turn.client: turn.seconds for turn in play(*turns_for(greedy=60, modest=1), 2)}
    assert seconds == {"greedy": LEAST_THINKING_SECONDS, "modest": THINKING_SECONDS / 2}
