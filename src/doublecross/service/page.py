"""Serves the web page's files."""

import json
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from doublecross.engine import MAX_DOTS, Level, favoured_player
from doublecross.games import DotsAndBoxes
from doublecross.games.setup import FOR_PEOPLE
from doublecross.puzzles.collection import MAX_DIFFICULTY
from doublecross.render.levels import level_description

_STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The files' names never change, so after an upgrade a browser must not mix old with new.
    "Cache-Control": "no-cache",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


@cache
def _index() -> str:
    """The page, with each screen's template in it."""
    page, *templates = (
        path.read_text(encoding="utf-8")
        for path in [_STATIC / "index.html", *sorted(_STATIC.glob("templates/*.html"))]
    )
    # Otherwise each level of imports would cost a round trip.
    preloads = "".join(
        f'<link rel="modulepreload" href="page/{path.relative_to(_STATIC).as_posix()}" />'
        for path in sorted(_STATIC.rglob("*.js"))
    )
    page = page.replace("<!-- modules -->", preloads)
    return page.replace("<!-- templates -->", "".join(templates))


@cache
def choices_module(public_url: str | None) -> str:
    """Write the page's `choices.js`: the settings that it offers, their limits, and its URL."""
    assert FOR_PEOPLE.rows
    preselected = {"size": FOR_PEOPLE.rows - 1, "rules": FOR_PEOPLE.rules, "level": Level.one}
    address = f"{public_url.rstrip('/')}/" if public_url else None
    sides = range(2, MAX_DOTS + 1)
    favoured = [[favoured_player(DotsAndBoxes(rows, cols)) for cols in sides] for rows in sides]
    ladder = [{"level": n, "description": level_description(n)} for n in Level if n.isdigit()]
    return (
        f"export const FAVOURED_SEATS = {json.dumps(favoured)};\n"
        f"export const LADDER = {json.dumps(ladder)};\n"
        f"export const MAX_DIFFICULTY = {MAX_DIFFICULTY};\n"
        f"export const MOST_BOXES = {MAX_DOTS - 1};\n"
        f"export const PRESELECTED = {json.dumps(preselected)};\n"
        f"export const PUBLIC_URL = {json.dumps(address)};\n"
    )


def add_page(app: FastAPI) -> None:
    async def index(_: Request) -> Response:
        return Response(_index(), media_type="text/html", headers=_HEADERS)

    async def choices(_: Request) -> Response:
        module = choices_module(app.state.service.settings.public_url)
        return Response(module, media_type="text/javascript", headers=_HEADERS)

    app.add_api_route("/", index, include_in_schema=False)
    app.add_api_route("/page/choices.js", choices, include_in_schema=False)
    app.mount("/page", _Files(directory=_STATIC))
