"""The command that writes a practice site."""

import typer

commands = typer.Typer()
