"""The words for an analysis. No sentence holds both a proof and an estimate."""

from doublecross.engine import Analysis, Candidate, Solution
from doublecross.games import Game
from doublecross.games.notation import Names, move_name, player_letter, signed
from doublecross.render.sentences import mover_label, proven_result, value_sentence

_CANDIDATES_SHOWN = 5


def analysis_lines(game: Game, analysis: Analysis, names: Names) -> list[str]:
    """Describe an analysis. Each line has a label that `read_games` skips under a printed board."""
    lines = [f"Value: {_proven(game, analysis, names)}"]
    if not analysis.has_opinion and analysis.move:
        lines.append("Estimate: none, as the engine cannot yet tell which moves are better")
        lines.append(f"Estimate: it would play {move_name(analysis.move)} {analysis.move}")
    elif not analysis.exact:
        mover = names[game.player - 1]
        lines.append(
            f"Estimate: {mover}'s expected result is {analysis.expected:.2f} (0 a loss, 1 a win), "
            f"margin about {analysis.margin:+z.1f}"
        )
        for candidate in analysis.candidates[:_CANDIDATES_SHOWN]:
            move = candidate.move
            lines.append(f"Estimate: after {move_name(move)} {move}, {_figures(candidate)}")
    elif analysis.move:
        lines.append(f"Best move: {move_name(analysis.move)} {analysis.move}")
    return lines


def thinking_line(game: Game, analysis: Analysis) -> str:
    mover = player_letter(game, game.player)
    if analysis.exact or not analysis.move:
        return f"proven {signed(analysis.lower)} for {mover}"
    if not analysis.has_opinion:
        return "no opinion yet"
    return f"estimate for {mover} {_figures(analysis)}, try {move_name(analysis.move)}"


def _figures(estimate: Analysis | Candidate) -> str:
    return f"{estimate.expected:.2f}, margin about {estimate.margin:+z.1f}"


def _proven(game: Game, analysis: Analysis, names: Names) -> str:
    proven = {name: getattr(analysis, name) for name in ("exact", "value", "lower", "upper")}
    proof = Solution(**proven, winner=analysis.winner, move=None)
    if proof.exact:
        return value_sentence(game, proof, names)
    mover, result = mover_label(game, names), proven_result(game, proof, names)
    bounds = f"from {signed(proof.lower)} to {signed(proof.upper)} for {mover}"
    return f"unproven, {bounds}" + (f"; {result}" if result else "")
