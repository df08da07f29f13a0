"""What each of the computer's numbered levels can do, in a line."""

from doublecross.engine import SKILLS, Level


def level_description(level: Level) -> str:
    """Describe a numbered level's play under the classic rule."""
    if level.is_expert:
        return "It plays as well as it can, with an opening book and all of its time."
    skill = SKILLS[level]
    if not skill.reliability:
        return "It takes every box and gives away as few as it can, but never keeps control."
    if skill.reliability < 100:
        return (
            "Once the safe moves run out, it keeps control by a double-cross "
            f"{skill.reliability}% of the time."
        )
    if skill.network_nodes:
        return (
            "It fights for control from the middle of the game, "
            f"and weighs about {skill.network_nodes // 100} positions for each move."
        )
    if not skill.sight:
        return "It always keeps control, but does not plan how to get it."
    moves = "1 safe move is" if skill.sight == 1 else f"{skill.sight} safe moves are"
    return f"It sees how the game will end once {moves} left."
