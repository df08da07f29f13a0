"""Limits on how much one client may ask for: a rate limiter, and a cap on open event streams."""

import ipaddress
import sys
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from doublecross.service.problems import ProblemError

_REMEMBERED_CLIENTS = 50_000
_MOST_STREAMS, _MOST_STREAMS_A_CLIENT = 10_000, 100


class RateLimiter:
    """A token bucket for each client, which holds `burst` tokens and refills at `per_second`.

    Each bucket is stored as the time at which it will be full again, as in the generic cell rate
    algorithm (GCRA), so nothing has to refill it. `what` completes the refusal "too ... from this
    address".
    """

    def __init__(self, what: str, burst: float, per_second: float) -> None:
        self._what, self._burst, self._per_second = what, burst, per_second
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, client: str, amount: float) -> None:
        """Take `amount` tokens from the client's bucket, or raise `rate_limited`."""
        now = time.monotonic()
        with self._lock:
            full_at = max(self._full_at.get(client, now), now) + amount / self._per_second
            if (wait := full_at - now - self._burst / self._per_second) > 0:
                raise ProblemError("rate_limited", f"too {self._what} from this address", wait)
            self._full_at[client] = full_at
            self._full_at.move_to_end(client)
            if len(self._full_at) > _REMEMBERED_CLIENTS:
                self._full_at.popitem(last=False)

    def adjust(self, client: str, amount: float) -> None:
        """Correct what was spent: take more tokens, even into debt, or give some back."""
        with self._lock:
            if client in self._full_at:
                self._full_at[client] += amount / self._per_second


class StreamLimiter:
    """Caps the open event streams, for each client and in all. Use it only on the event loop."""

    def __init__(self, limit_clients: bool, scale: float) -> None:
        self.most = _most_streams()
        self._most_a_client = (
            int(scale * _MOST_STREAMS_A_CLIENT) if limit_clients else self.most + 1
        )
        self._held: Counter[str] = Counter()
        self.count = 0

    @contextmanager
    def slot(self, client: str) -> Iterator[None]:
        if self._held[client] >= self._most_a_client:
            detail = f"this address has {self._most_a_client} event streams open"
            raise ProblemError("rate_limited", detail, retry_after=5)
        if self.count >= self.most:
            raise ProblemError("too_many_streams", "the server has no room for another stream", 5)
        self._held[client] += 1
        self.count += 1
        try:
            yield
        finally:
            self.count -= 1
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]


def _most_streams() -> int:
    """Half of the files that the process may open, so that requests can still be accepted."""
    if sys.platform == "win32":
        return _MOST_STREAMS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _MOST_STREAMS if files == resource.RLIM_INFINITY else min(files // 2, _MOST_STREAMS)


@lru_cache(1024)  # Every move asks, and parsing an address is slow.
def client_key(address: str) -> str:
    """Return what an address is counted under: its /64 in IPv6, as a subscriber has a whole one."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
