"""`doublecross serve`, and `doublecross purge` for its database."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublecross.cli.extras import needing
from doublecross.engine.kernel import warn_without_kernel
from doublecross.games.notation import count_of

if TYPE_CHECKING:
    from doublecross.service.storage.database import Database

DEFAULT_DATABASE = "sqlite:///doublecross.db"
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}

DatabaseOption = Annotated[
    str,
    typer.Option(
        "--database",
        envvar="DOUBLECROSS_DATABASE",
        metavar="URL",
        help="sqlite:///FILE or postgresql://...",
    ),
]


def _open(address: str) -> "Database":
    with needing("server"):
        from doublecross.service.storage.database import Database
    with needing("postgres"):
        return Database(address)


def _split(values: list[str] | None) -> list[str]:
    return " ".join(values or []).replace(",", " ").split()


def serve(
    host: Annotated[
        str, typer.Option(envvar="DOUBLECROSS_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="DOUBLECROSS_PORT", min=0, max=65535, help="0 for any free one.")
    ] = 8000,
    database: DatabaseOption = DEFAULT_DATABASE,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="DOUBLECROSS_PUBLIC_URL",
            metavar="URL",
            help="Where players reach it, for invitation links.",
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="DOUBLECROSS_TRUSTED_PROXIES",
            metavar="ADDRESS",
            help="An address or network whose X-Forwarded-For to believe.",
        ),
    ] = None,
    cors_origin: Annotated[
        list[str] | None,
        typer.Option(
            envvar="DOUBLECROSS_CORS_ORIGINS",
            metavar="ORIGIN",
            help="Another site whose pages may call this one.",
        ),
    ] = None,
    rate_limit: Annotated[
        bool,
        typer.Option(
            envvar="DOUBLECROSS_RATE_LIMIT", help="Limit each client's games and engine work."
        ),
    ] = True,
) -> None:
    """Host games and the web page."""
    if public_url and not re.fullmatch(r"https?://[!-~]+", public_url):
        raise typer.BadParameter(
            "expected a URL such as https://games.example", param_hint="--public-url"
        )
    with needing("server"):
        from doublecross.service.http.app import run
        from doublecross.service.running import Service, Settings
    opened = _open(database)
    opened.migrate()
    warn_without_kernel()
    settings = Settings(public_url, tuple(_split(cors_origin)), rate_limit)
    run(Service(opened, settings), host, port, _split(trusted_proxy))


def purge(
    older_than: Annotated[
        str, typer.Option(metavar="TIME", help="How long without a move, such as 30d or 12h.")
    ],
    database: DatabaseOption = DEFAULT_DATABASE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
) -> None:
    """Delete the service's abandoned games. Finished games are kept."""
    duration = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", older_than.strip().lower())
    if not duration:
        raise typer.BadParameter("expected a number and s, m, h, d or w", param_hint="--older-than")
    with needing("server"):
        from doublecross.service.storage.purge import purge_abandoned
    opened = _open(database)
    if opened.is_sqlite and not Path(opened.url.database or "").exists():
        raise ValueError(f"there is no database at {opened}")
    opened.migrate()
    with opened.explained():
        count = purge_abandoned(opened, float(duration[1]) * _UNIT_SECONDS[duration[2]], dry_run)
    print(f"{'Would purge' if dry_run else 'Purged'} {count_of(count, 'abandoned game')}.")
