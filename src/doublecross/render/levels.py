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
        share = "all" if skill.network_chance == 100 else f"{skill.network_chance}%"
        return (
            f"It sees the ending with {skill.sight} safe moves left, "
            f"and fights for control on {share} of its moves before that."
        )
    if skill.sight <= 1:
        return "It always keeps control when that pays, but does not plan how to get it."
    return f"It sees how the game will end once {skill.sight} safe moves are left."
