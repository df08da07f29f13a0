"""A game's two clocks. `now` is the service's uptime, which stands still during an outage."""

from typing import NamedTuple

from doublecross.service.games.standing import ClockReading


class TimeControl(NamedTuple):
    seconds: float
    increment: float = 0.0


class Moment(NamedTuple):
    now: float = 0.0
    paused_for: float = 0.0
    """For how many more real seconds `now` will stand still."""


class Clock(NamedTuple):
    control: TimeControl
    left: tuple[float, float]
    """Each player's seconds, as they were after the last change to the game."""
    running: int | None = None
    flag_at: float | None = None
    """When the running clock reaches zero."""

    @classmethod
    def set_to(cls, control: TimeControl) -> "Clock":
        return cls(control, (control.seconds, control.seconds))

    def used(self, now: float) -> float:
        """Return the seconds that the running clock has lost since the last change."""
        if self.running is None or self.flag_at is None:
            return 0.0
        left = self.left[self.running - 1]
        # After a crash the uptime goes back to when it was last stored, a moment earlier.
        return left if now >= self.flag_at else max(left - (self.flag_at - now), 0.0)

    def is_out_after(self, used: float) -> bool:
        return self.running is not None and used >= self.left[self.running - 1]

    def switched(self, used: float, to: int | None, now: float, *, earns: bool = False) -> "Clock":
        """Charge the running clock, and then run the clock of player `to`, or neither.

        If `earns` is set and the turn passes to the other player, the increment is added.
        """
        left = list(self.left)
        if self.running:
            gain = self.control.increment if earns and to == 3 - self.running else 0.0
            left[self.running - 1] = max(left[self.running - 1] - used, 0.0) + gain
        return Clock(self.control, (left[0], left[1]), to, now + left[to - 1] if to else None)

    def reading(self, moment: Moment) -> ClockReading:
        first, second = self.left
        if used := self.used(moment.now):
            first, second = self.switched(used, None, moment.now).left
        return ClockReading(
            seconds=self.control.seconds,
            increment=self.control.increment,
            remaining=(round(first, 3), round(second, 3)),
            running=self.running,
            paused_for=round(moment.paused_for, 3),
        )


def both_moved(movers: list[int]) -> bool:
    """Whether the clocks run after the moves that these players made."""
    return 1 in movers and 2 in movers
