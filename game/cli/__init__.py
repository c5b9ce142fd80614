"""This package is the `ashaegis` command, with a module for each subcommand.

A subcommand imports the battle and the window inside its function, so that `--help` doesn't wait for them.
"""

import io
import sys
from importlib import import_module

import typer

from game.cli.output import BAD_INPUT, show_error
from game.cli.play import title
from game.files.reading import BadInput, files_read
from rules.names import RuleError

SUBCOMMANDS = {
    "play": ("play", "play"),
    "campaign": ("campaign", "campaign"),
    "edit": ("edit", "edit"),
    "list": ("listing", "listing"),
    "odds": ("odds", "odds"),
    "measure": ("measure", "measure"),
    "simulate": ("simulate", "simulate"),
    "check": ("check", "check"),
    "import": ("importing", "import_map"),
    "template": ("importing", "template"),
    "render": ("render", "render"),
    "generate": ("generate", "generate"),
    "contract": ("contract", "contract"),
    "pack": ("pack", "pack"),
    "sheet": ("sheet", "sheet"),
    "replay": ("replay", "replay"),
    "kiosk": ("kiosk", "kiosk"),
}
"""This gives each subcommand's module and function."""


def build_app(only: str | None = None) -> typer.Typer:
    """Return the command with one subcommand, so as not to import the others, or else with them all."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(title)
    for name, (module, function) in SUBCOMMANDS.items():
        if name == only or only not in SUBCOMMANDS:
            # A negative coordinate of `measure` would be taken for an option.
            settings = {"ignore_unknown_options": name == "measure"}
            command = getattr(import_module(f"game.cli.{module}"), function)
            app.command(name, context_settings=settings)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    files_read.clear()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        build_app(next(iter(arguments), None))(arguments, prog_name="ashaegis")
    except (BadInput, RuleError) as error:
        show_error(error)
        raise SystemExit(BAD_INPUT) from None
