"""`doublecross serve`, and `doublecross export` and `doublecross purge` for its database."""

import ipaddress
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublecross.cli.extras import needing
from doublecross.engine import warn_without_kernel
from doublecross.games.notation import count_of
from doublecross.records.writer import write_games

if TYPE_CHECKING:
    from doublecross.service.storage.database import Database

DEFAULT_DATABASE = "sqlite:///doublecross.db"
_DATABASE_SECONDS = 5.0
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


def _open(address: str, wait_seconds: float = _DATABASE_SECONDS) -> "Database":
    with needing("server"):
        from doublecross.service.storage.database import Database
    with needing("postgres"):
        return Database(address, wait_seconds)


def _open_existing(address: str) -> "Database":
    opened = _open(address)
    if opened.is_sqlite and not Path(opened.url.database or "").exists():
        raise ValueError(f"there is no database at {opened}")
    opened.migrate()
    return opened


def _split(values: list[str] | None) -> list[str]:
    return " ".join(values or []).replace(",", " ").split()


def _proxies(values: list[str]) -> list[str]:
    """Check them here, since uvicorn accepts a mistyped address and then never matches it."""
    if "*" in values:
        return ["*"]
    for value in values:
        try:
            named = ipaddress.ip_interface(value)
        except ValueError:
            fault = f"{value!r} is not an address or a network, such as 127.0.0.1 or 10.0.0.0/24"
            raise typer.BadParameter(fault, param_hint="--trusted-proxy") from None
        if named.ip != named.network.network_address:
            fault = f"{value!r} could mean the address {named.ip} or the network {named.network}"
            raise typer.BadParameter(f"{fault}: give one of them", param_hint="--trusted-proxy")
    return values


def _origin(value: str) -> str:
    """Spell an origin as browsers do, since any other spelling would match nothing."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", value.lower().rstrip("/"))
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[\w.:\[\]-]+", origin, re.ASCII):
        fault = f"{value!r} is not an origin, such as https://games.example"
        raise typer.BadParameter(fault, param_hint="--cors-origin")
    return origin


def serve(
    host: Annotated[
        str, typer.Option(envvar="DOUBLECROSS_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="DOUBLECROSS_PORT", min=0, max=65535, help="0 for any free one.")
    ] = 8000,
    database: DatabaseOption = DEFAULT_DATABASE,
    database_timeout: Annotated[
        float,
        typer.Option(
            envvar="DOUBLECROSS_DATABASE_TIMEOUT",
            metavar="SECONDS",
            help="How long a request waits for the database before it gets 503.",
        ),
    ] = _DATABASE_SECONDS,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="DOUBLECROSS_PUBLIC_URL",
            metavar="URL",
            help="Where players reach it, for invitation URLs.",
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
            envvar="DOUBLECROSS_RATE_LIMIT",
            help="Limit each client's games, streams and engine work.",
        ),
    ] = True,
    limit_scale: Annotated[
        float,
        typer.Option(
            envvar="DOUBLECROSS_LIMIT_SCALE",
            metavar="FACTOR",
            help="Multiply those limits, for many people at one address.",
        ),
    ] = 1.0,
    workers: Annotated[
        int | None,
        typer.Option(
            envvar="DOUBLECROSS_WORKERS",
            min=1,
            max=256,
            help="Processes for analysis, and as many for the computer's moves.",
        ),
    ] = None,
    access_log: Annotated[
        bool,
        typer.Option("--access-log", envvar="DOUBLECROSS_ACCESS_LOG", help="Log every request."),
    ] = False,
    metrics: Annotated[
        bool,
        typer.Option(
            "--metrics", envvar="DOUBLECROSS_METRICS", help="Serve /metrics for Prometheus."
        ),
    ] = False,
) -> None:
    """Host games and the web page."""
    if public_url and not re.fullmatch(r"https?://(?!.*[?#])[!-~]+", public_url):
        raise typer.BadParameter(
            "expected a URL such as https://games.example", param_hint="--public-url"
        )
    if not 0.1 <= database_timeout <= 600:
        raise typer.BadParameter("expected 0.1 to 600 seconds", param_hint="--database-timeout")
    if not 0.1 <= limit_scale <= 1000:
        raise typer.BadParameter("expected a factor from 0.1 to 1000", param_hint="--limit-scale")
    proxies, origins = _proxies(_split(trusted_proxy)), tuple(map(_origin, _split(cors_origin)))
    with needing("server"):
        from doublecross.service.http.app import monitored_app, run
        from doublecross.service.running import Service, Settings
    opened = _open(database, database_timeout)
    opened.migrate()
    warn_without_kernel()
    service = Service(opened, Settings(public_url, origins, rate_limit, limit_scale, workers))
    with needing("server"):
        app = monitored_app(service, access_log, metrics)
    run(service, app, host, port, proxies)


def export(
    database: DatabaseOption = DEFAULT_DATABASE,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    finished: Annotated[bool, typer.Option("--finished", help="Only the finished games.")] = False,
) -> None:
    """Write every game that the service has stored, as one record a line."""
    with needing("server"):
        from doublecross.service.storage.export import stored_records
    opened = _open_existing(database)
    if output and opened.is_sqlite:
        file = Path(opened.url.database or "").resolve()
        if str(output.resolve()) in (f"{file}{suffix}" for suffix in ("", "-wal", "-shm")):
            raise ValueError(f"{output} holds the database: choose another file for --output")
    with opened.explained():
        write_games(stored_records(opened, finished), output or sys.stdout)


def purge(
    older_than: Annotated[
        str, typer.Option(metavar="TIME", help="How long without a move, such as 30d or 12h.")
    ],
    database: DatabaseOption = DEFAULT_DATABASE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
) -> None:
    """Delete the service's abandoned games and rooms. Finished games and their rooms are kept."""
    duration = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", older_than.strip().lower())
    if not duration:
        raise typer.BadParameter("expected a number and s, m, h, d or w", param_hint="--older-than")
    with needing("server"):
        from doublecross.service.storage.purge import purge_abandoned
    opened = _open_existing(database)
    with opened.explained():
        seconds = float(duration[1]) * _UNIT_SECONDS[duration[2]]
        games, rooms = purge_abandoned(opened, seconds, dry_run)
    verb = "Would purge" if dry_run else "Purged"
    print(f"{verb} {count_of(games, 'abandoned game')}.")
    if rooms:
        print(f"{verb} {count_of(rooms, 'abandoned room')}.")
