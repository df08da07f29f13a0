"""How much one client may ask for."""

import ipaddress
import threading
import time
from collections import OrderedDict

from doublecross.service.problems import ProblemError

_REMEMBERED_CLIENTS = 50_000


class Allowance:
    """A token bucket for each client."""

    def __init__(self, what: str, burst: float, per_second: float) -> None:
        self._what, self._burst, self._per_second = what, burst, per_second
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, address: str, amount: float) -> None:
        client, now = _client_of(address), time.monotonic()
        with self._lock:
            full_at = max(self._full_at.get(client, now), now) + amount / self._per_second
            if (wait := full_at - now - self._burst / self._per_second) > 0:
                raise ProblemError("rate_limited", f"too {self._what} from this address", wait)
            self._full_at[client] = full_at
            self._full_at.move_to_end(client)
            if len(self._full_at) > _REMEMBERED_CLIENTS:
                self._full_at.popitem(last=False)

    def give_back(self, address: str, amount: float) -> None:
        with self._lock:
            if (client := _client_of(address)) in self._full_at:
                self._full_at[client] -= amount / self._per_second


def _client_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
