"""This package is the `ashaegis` command, with a module for each subcommand.

A subcommand imports the battle and the window inside its function, so that `--help` doesn't wait for them.
"""

import io
import sys

import typer

from game.cli import (
    campaign,
    check,
    generate,
    importing,
    kiosk,
    listing,
    measure,
    odds,
    play,
    render,
    replay,
    sheet,
    simulate,
)
from game.cli.output import BAD_INPUT, show_error
from game.files.reading import BadInput, files_read
from rules.names import RuleError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.title)
app.command()(play.play)
app.command()(campaign.campaign)
app.command("list")(listing.listing)
app.command()(odds.odds)
app.command(context_settings={"ignore_unknown_options": True})(measure.measure)
app.command()(simulate.simulate)
app.command()(check.check)
app.command("import")(importing.import_map)
app.command()(importing.template)
app.command()(render.render)
app.command()(generate.generate)
app.command()(sheet.sheet)
app.command()(replay.replay)
app.command()(kiosk.kiosk)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    files_read.clear()
    try:
        app(arguments, prog_name="ashaegis")
    except (BadInput, RuleError) as error:
        show_error(error)
        raise SystemExit(BAD_INPUT) from None
