"""The faster copies of the rules, held to the live games."""

from hypothesis import given, settings
from hypothesis import strategies as st

from doublecross import DotsAndBoxes, Tomek
from doublecross.games.boxes import play_all
from doublecross.games.tomek import status_of

from support import played

FAULTS = [
    lambda move: [move[0] - 9, move[1], move[2] - 9, move[3]],
    lambda move: [bool(value) if value < 2 else value for value in move],
    lambda move: [*move[:3], float(move[3])],
    lambda move: [-1, 0, -1, 1],
    lambda move: [0, 0, 0, 1],
    lambda move: move[:3],
    lambda move: dict.fromkeys(move),
    lambda move: "b1",
]


def outcome(play, game, moves):
    refusal = None
    try:
        play(game, moves)
    except ValueError as error:
        refusal = repr(error)
    states = [game.at(ply) for ply in (game.ply, game.ply // 2)]
    return refusal, [
        (each, each.player, each.history, each.movers, each.scores(), each.decided_at)
        for each in states
    ]


@settings(max_examples=400)
@given(
    st.integers(2, 7),
    st.integers(2, 7),
    st.booleans(),
    st.sampled_from([1, 2]),
    st.randoms(use_true_random=True),
    st.none() | st.sampled_from(FAULTS),
)
def test_play_all_is_play_for_each_move(rows, cols, extra_turn, player, rng, fault):
    game = DotsAndBoxes.from_position(rows, cols, extra_turn, player=player)
    moves = [rng.choice([list(move), move[2:] + move[:2]]) for move in game.legal_moves()]
    rng.shuffle(moves)
    if rng.random() < 0.2:
        game.play(moves.pop())
    moves = moves[: rng.choice([None, rng.randint(1, len(moves))])]
    if fault:
        at = rng.randrange(len(moves))
        moves[at] = fault(moves[at])
    assert outcome(play_all, game.copy(), moves) == outcome(played, game, moves)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from("XXXOOO."), min_size=16, max_size=16),
    st.dictionaries(st.integers(0, 15), st.sampled_from(["T", "T", "x", "", "XO"]), max_size=2),
)
def test_status_of_is_the_games_status(cells, changes):
    cells = [changes.get(index, cell) for index, cell in enumerate(cells)]
    rows = ["".join(cells[at : at + 4]) for at in range(0, 16, 4)]
    try:
        expected = Tomek.from_rows(rows).status()
    except ValueError:
        expected = None
    assert status_of(*rows) == expected
