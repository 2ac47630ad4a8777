"""The `sandtable` command."""

import sys

import typer

from app.cli import keeping, serving

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (serving.serve, serving.link, keeping.backup, keeping.restore, keeping.export):
    cli.command()(command)
cli.command("import")(keeping.import_)


def main() -> None:
    """A bare `sandtable`, with or without options, serves."""
    arguments = sys.argv[1:]
    bare = not arguments or (arguments[0].startswith("-") and arguments[0] != "--help")
    cli(["serve", *arguments] if bare else arguments)
