"""Write a programming assignment: an engine to complete, with tests in stages."""

from argparse import ArgumentParser, Namespace

lazy from ...teaching.assignment.writer import write_assignment


def configure_parser(parser: ArgumentParser) -> None:
    """Add the subcommand's arguments to `parser`."""
    parser.add_argument(
        "-o",
        "--out",
        required=True,
        metavar="DIR",
        help="the output directory; no file in it is overwritten",
    )
    parser.add_argument(
        "--solution",
        action="store_true",
        help="write the complete engine.py in place of the skeleton",
    )


def run_command(args: Namespace) -> None:
    """Write the assignment to `args.out`, and print how to start."""
    if not args.out:
        raise ValueError(f"--out must name a directory, got {args.out!r}")
    written_paths = write_assignment(args.out, solution=args.solution)
    for path in written_paths:
        print("wrote", path)
    if not written_paths:
        print(f"{args.out} already contains all files")
    print(f"Read README.md, then run `python -m pytest` in {args.out}")
