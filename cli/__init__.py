"""The `dashpot` command. Its modules import the heavy packages only inside a command."""

from dashpot.cli.app import main

__all__ = ["main"]
