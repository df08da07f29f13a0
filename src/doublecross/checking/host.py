"""The process in which a solution's Python function is called. `Function` is the other end.

It is started afresh many times while a case is shrunk, so it is run as a script and imports
nothing from doublecross. It reads one request, and writes each reply as a line of JSON.
"""

import importlib.util
import json
import operator
import os
import reprlib
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import FrameType, ModuleType, TracebackType
from typing import IO, Any

_LONGEST_TEXT = 300


class NotFoundError(Exception):
    """The solution was named wrongly, so none of its code is at fault."""


def main() -> None:
    # The function finds its input empty, and what it prints cannot be taken for a reply.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    request = json.loads(requests.readline())
    watcher = threading.Thread(target=_end_with, args=(requests,))
    watcher.start()

    def reply(word: str, value: object = None) -> None:
        print(json.dumps([word, value]), file=replies, flush=True)

    try:
        function = _load(request["module"], request["name"])
        keywords = request["needed"] | _accepted(function, request["optional"])
        reply("loaded", keywords)
        for case, may_raise in request["cases"]:
            try:
                value = function(case, **keywords)
            except Exception:
                if not may_raise:
                    raise
                value = None
            reply(*_described(value))
    except NotFoundError as error:
        reply("missing", str(error)[:_LONGEST_TEXT])
    except BaseException as error:  # A user's code may raise anything.
        _print_frames("Traceback", error.__traceback__)
        if isinstance(error, SystemExit):
            reply("crash", f"it called sys.exit({error.code!r})"[:_LONGEST_TEXT])
        else:
            reply("crash", f"it raised {type(error).__name__}: {error}"[:_LONGEST_TEXT])
    watcher.join()  # Its children are easier to find while it lives.


def _load(module: str, name: str) -> Callable[..., object]:
    found: Any = _import(module)
    for part in name.split("."):
        # A method is called on an instance, as for the `class Solution` of interview sites.
        found = getattr(found() if isinstance(found, type) else found, part, None)
    if not callable(found):
        raise NotFoundError(f"{module} has no function {name}")
    return found  # type: ignore[no-any-return]


def _import(module: str) -> ModuleType:
    sys.argv = [module]
    sys.path.insert(0, os.getcwd())
    path = module.removesuffix(".py") + ".py"
    if os.path.isfile(path):
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        spec = importlib.util.spec_from_file_location(os.path.basename(path)[:-3], path)
        assert spec and spec.loader
        loaded = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, loaded)
        spec.loader.exec_module(loaded)
        return loaded
    if module == path or not all(module.split(".")):
        raise NotFoundError(f"there is no file {path}")
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            raise NotFoundError(f"there is no file {path}, and no module {module}") from None
        raise


def _accepted(function: Callable[..., object], keywords: dict[str, object]) -> dict[str, object]:
    if not keywords:
        return {}
    from inspect import signature  # It is slow to import.

    return {key: value for key, value in keywords.items() if key in signature(function).parameters}


def _described(value: Any) -> tuple[str, object]:
    """Send a value as itself if it is plain, and otherwise as the text that Python shows."""
    if value is None or isinstance(value, bool):
        return "value", value
    if isinstance(value, str):
        return "value", value[:_LONGEST_TEXT]
    with suppress(TypeError):
        if type(value).__name__ not in ("bool", "bool_") and abs(operator.index(value)) < 2**63:
            return "value", int(value)
    return "other", reprlib.repr(value)[:_LONGEST_TEXT]


def _end_with(requests: IO[str]) -> None:
    """When the checker closes the pipe or dies, show where a hung function is, and end it."""
    requests.read()
    with suppress(OSError):
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        if frame and frame.f_code.co_filename != threading.__file__:
            _print_frames("Stopped at", frame)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _print_frames(heading: str, place: TracebackType | FrameType | None) -> None:
    import traceback  # It is slow to import.

    frames = (
        traceback.extract_stack(place)
        if isinstance(place, FrameType)
        else traceback.extract_tb(place)
    )
    theirs = [f for f in frames if f.filename != __file__ and not f.filename.startswith("<frozen")]
    if theirs:
        lines = "".join(traceback.format_list(theirs))
        print(f"\n{heading} (most recent call last):\n{lines}", end="", file=sys.stderr)


if __name__ == "__main__":
    main()
