"""Output paths, and writing a file so that a failure leaves its old content intact."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

type StrPath = str | os.PathLike[str]


def resolve_output_path(name: StrPath, directory: StrPath = "") -> Path:
    """Return the path of the file `name` in `directory`, with `~` expanded."""
    # The check needs the text: Path("models/") would drop the trailing slash.
    text = os.path.join(os.path.expanduser(directory), os.path.expanduser(name))
    path = Path(text)
    has_file_name = os.path.basename(text) not in ("", ".", "..")
    if not has_file_name or (path.exists() and not path.is_file()):
        raise ValueError(f"path must name a file, not a directory or device, got {text!r}")
    return path


def write_atomically(name: StrPath, content: bytes) -> None:
    """Write `content` to the file `name`, creating its directory if necessary.

    The content goes to a temporary file that then replaces the target, so an existing
    file is never truncated. It keeps its permissions, and a symbolic link is followed.
    """
    target = resolve_output_path(name).resolve()
    with _create_temporary_file(name) as temporary_path:
        with temporary_path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            temporary_path.chmod(target.stat().st_mode)
        temporary_path.replace(target)


def check_writable(name: StrPath) -> None:
    """Raise now what `write_atomically(name, ...)` would raise after a long computation."""
    with _create_temporary_file(name):
        pass


@contextmanager
def _create_temporary_file(name: StrPath) -> Iterator[Path]:
    """Yield an empty file beside the file `name`. An OSError is reported for `name`."""
    target = resolve_output_path(name).resolve()
    if target.exists() and _is_read_only(target):  # a rename would ignore that
        raise PermissionError(errno.EACCES, "the file is read-only", str(name))
    temporary_path = target.with_name(f".{os.urandom(8).hex()}")
    try:
        temporary_path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path.touch()
        try:
            yield temporary_path
        finally:
            temporary_path.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(name)) from error


def _is_read_only(path: Path) -> bool:
    has_write_bit = path.stat().st_mode & 0o222  # os.access alone is always true for root
    return not (has_write_bit and os.access(path, os.W_OK))
