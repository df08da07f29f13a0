"""The `doublecross` command."""

import io
import os
import sys
import warnings
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from doublecross import __version__
from doublecross.cli.commands import (
    analyse,
    check,
    connect,
    convert,
    dataset,
    explain,
    judge,
    match,
    play,
    review,
    serve,
    show,
    solve,
    ugi,
)
from doublecross.cli.interrupts import handling
from doublecross.cli.output import describe_os_error, report
from doublecross.engine import describe_searcher


class _Commands(TyperGroup):
    """Turns every expected failure into a line of text and an exit status."""

    def invoke(self, ctx: Any) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
        except OSError as error:
            report("error", describe_os_error(error))
            _discard_output()
            raise typer.Exit(1) from None
        except ValueError as error:
            report("error", str(error))
            raise typer.Exit(1) from None
        except MemoryError as error:
            error.__traceback__ = None  # Its frames hold the memory that reporting needs.
            report("error", "out of memory")
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="Referee, solve, play, review and host Dots and Boxes and Tic-Tac-Toe-Tomek.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    judge.judge,
    check.check,
    check.cases,
    show.show,
    convert.convert,
    solve.solve,
    analyse.analyse,
    explain.explain,
    play.play,
    review.review,
    match.match,
    ugi.ugi,
    connect.connect,
    dataset.dataset,
    serve.serve,
    serve.export,
    serve.purge,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"doublecross {__version__} ({describe_searcher()})")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if context.invoked_subcommand != "serve":  # A server has its own way to stop.
        context.with_resource(handling("SIGTERM"))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: report("warning", str(message))
    app(prog_name="doublecross")


def _discard_output() -> None:
    """Otherwise the interpreter tries a failed write again as it exits, and complains."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
