"""Requests to the service, which are sent again until they are answered."""

import json
import re
import time
from collections.abc import Callable, Generator
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from doublecross.games.errors import brief

RETRY_SECONDS = 0.5
"""After an outage, the service pauses its clocks for only a few seconds."""
_ANSWER_SECONDS = 10
_SILENCE_SECONDS = 35  # The service sends a comment every 15 seconds.
_ROOM_URL = re.compile(
    r"(https?://[^?#\s]+?)/?(?:(?:\?[^#]*)?#room=|/api/rooms/)([0-9a-f]{20})(?:/|&.*)?"
)


class RefusalError(ValueError):
    """The service has refused a request, and would do so again."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class NoAnswerError(Exception):
    def __init__(self, cause: object, wait: float = RETRY_SECONDS) -> None:
        super().__init__(str(getattr(cause, "reason", cause)) or type(cause).__name__)
        self.wait = wait


def service_and_room(url: str) -> tuple[str, str]:
    """Split a room's link, or its URL in the API, into the service's URL and the room's id."""
    if not (found := _ROOM_URL.fullmatch(url.strip())):
        raise ValueError(
            f"expected a room's link, such as http://127.0.0.1:8000/#room={'0' * 20}, "
            f"not {brief(url)}"
        )
    return found[1], found[2]


class Client:
    def __init__(self, service_url: str, on_trouble: Callable[[str | None], object]) -> None:
        """`on_trouble` gets the cause when contact is lost, and None when it is back."""
        self.url = service_url
        self.token: str | None = None
        self._on_trouble = on_trouble
        self._has_trouble = False

    def ask(self, path: str, body: object = None, key: str | None = None) -> Any:
        """Send a request until it is answered. One with a `body` is a POST."""
        while True:
            try:
                answer = self.ask_once(path, body, key)
            except NoAnswerError as trouble:
                self.wait_out(trouble)
            else:
                self.note_contact()
                return answer

    def ask_once(self, path: str, body: object = None, key: str | None = None) -> Any:
        try:
            with self._open(path, body, key, _ANSWER_SECONDS) as response:
                return None if response.status == 204 else json.load(response)
        except (OSError, HTTPException) as error:
            raise NoAnswerError(error) from None
        except (json.JSONDecodeError, UnicodeDecodeError):
            raise NoAnswerError("its answer is not JSON") from None

    def events(self, path: str) -> Generator[tuple[str, str]]:
        """Yield the name and the data of each Server-Sent Event, until the stream ends."""
        try:
            with self._open(path, None, None, _SILENCE_SECONDS) as response:
                fields = {}
                for line in response:
                    name, _, value = line.decode(errors="replace").rstrip("\r\n").partition(": ")
                    if name:
                        fields[name] = value
                    elif "data" in fields:
                        yield fields.get("event", ""), fields.pop("data")
        except (OSError, HTTPException) as error:
            raise NoAnswerError(error) from None

    def wait_out(self, trouble: NoAnswerError) -> None:
        if not self._has_trouble:
            self._on_trouble(str(trouble))
        self._has_trouble = True
        time.sleep(trouble.wait)

    def note_contact(self) -> None:
        if self._has_trouble:
            self._on_trouble(None)
        self._has_trouble = False

    def _open(self, path: str, body: object, key: str | None, seconds: float) -> HTTPResponse:
        request = Request(f"{self.url}/api/{path}")
        if body is not None:
            request.data = json.dumps(body).encode()
            request.add_header("Content-Type", "application/json")
        # Secrets must not follow a redirection to another site.
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        if key:
            request.add_unredirected_header("Idempotency-Key", key)
        try:
            response: HTTPResponse = urlopen(request, timeout=seconds)
        except HTTPError as error:
            with error:
                raise _meaning_of(error) from None
        if response.url != request.full_url:
            response.close()
            raise RefusalError("moved", f"the service has moved: {self.url} led to {response.url}")
        return response


def _meaning_of(error: HTTPError) -> Exception:
    """An error with no `code` comes from a proxy, and says nothing about the request."""
    if error.headers.get_content_type() != "application/problem+json":
        return NoAnswerError(f"HTTP status {error.status}")
    problem = json.load(error)
    if error.code == 429:
        return NoAnswerError(problem["detail"], float(error.headers["Retry-After"]))
    if error.code >= 500:
        return NoAnswerError(problem["detail"])
    return RefusalError(problem["code"], problem["detail"])
