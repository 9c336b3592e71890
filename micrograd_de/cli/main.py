"""Running a subcommand, and reporting an error as one line."""

import io
import os
import sys
from collections.abc import Sequence

from .parser import PROGRAM_NAME, parse_arguments

EXIT_INVALID_INPUT = 2
EXIT_INTERRUPTED = 130  # 128 + SIGINT
EXIT_BROKEN_PIPE = 141  # 128 + SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # δ and ∂, also in a pipe on Windows
    try:
        args = parse_arguments(sys.argv[1:] if argv is None else argv)
        args.run_command(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    except (ValueError, ArithmeticError, ImportError, OSError, MemoryError) as error:
        _print_error(_describe_error(error))
        return EXIT_INVALID_INPUT
    except KeyboardInterrupt:
        _print_error("interrupted")
        return EXIT_INTERRUPTED
    return 0


def _describe_error(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.filename:
        return f"cannot use {error.filename}: {error.strerror}"
    return str(error)


def _print_error(message: str) -> None:
    single_line = " ".join(message.split())
    print(f"{PROGRAM_NAME}: {single_line}", file=sys.stderr)
