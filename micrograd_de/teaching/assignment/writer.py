"""Writing the assignment's files, without overwriting any."""

import os
from importlib.resources import files
from pathlib import Path

from ...common.paths import StrPath, write_atomically
from .engine_source import build_engine_source

# Each is in templates/, under its file name with the extension .template appended.
TEMPLATE_PATHS = [
    "README.md",
    "pytest.ini",
    "tests/test_engine.py",
    "tests/checks.py",
    "tests/diagnosis.py",
    "tests/conftest.py",
]


def build_assignment_files(*, solution: bool) -> dict[str, bytes]:
    """Return the content of each file of the assignment, by its relative path."""
    contents = {"engine.py": build_engine_source(solution=solution).encode("utf-8")}
    template_directory = files(__name__) / "templates"
    for path in TEMPLATE_PATHS:
        contents[path] = (template_directory / f"{Path(path).name}.template").read_bytes()
    return contents


def write_assignment(output_directory: StrPath, *, solution: bool = False) -> list[Path]:
    """Write the files that `output_directory` lacks, and return their paths.

    With `solution`, engine.py is complete. If a file exists with other content, this
    raises before it writes anything.
    """
    directory = Path(os.path.expanduser(output_directory))
    missing_files = {}
    for relative_path, content in build_assignment_files(solution=solution).items():
        path = directory / relative_path
        _validate_parent_directories(path)
        if not os.path.lexists(path):  # Path.exists() is false for a dangling symlink
            missing_files[path] = content
        elif not path.is_file() or path.read_bytes() != content:
            raise FileExistsError(
                f"{str(path)!r} exists with other content and would be overwritten, so "
                "nothing was written; choose a new output directory"
            )
    for path, content in missing_files.items():
        write_atomically(path, content)
    return list(missing_files)


def _validate_parent_directories(path: Path) -> None:
    for parent in path.parents:
        if os.path.lexists(parent) and not parent.is_dir():
            raise NotADirectoryError(
                f"{str(parent)!r} must be a directory, got a file; "
                "choose a new output directory"
            )
