"""The command line. Each subcommand is a module in commands/."""

from .main import main

__all__ = ["main"]
