"""The command that exports quizzes for a learning platform."""

import typer

commands = typer.Typer()
