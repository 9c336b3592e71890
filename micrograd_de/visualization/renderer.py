"""Rendering of DOT source: the one place that runs Graphviz."""

import errno
import math
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import overload

import graphviz

from ..common.paths import StrPath, check_writable, resolve_output_path, write_atomically

FONT = "Helvetica,Arial,sans-serif"
DEFAULT_FILENAME = "Picture.gv"
IMAGE_EXTENSIONS = (".svg", ".png", ".pdf")
SOURCE_EXTENSIONS = (".gv", ".dot")
RASTER_FORMATS = ("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp")

# pygraphviz's Graphviz runs in a subprocess, as `dot` does. That keeps the font warnings
# of its C libraries out of the user's terminal. The script frees nothing, because
# pygraphviz 2.0.4 can crash when it frees the layout of a diagram with pinned positions.
_BUNDLED_GRAPHVIZ_SCRIPT = """
import os, sys, pygraphviz
pygraphviz.graphviz.gvFreeLayout = pygraphviz.graphviz.gvFreeContext = lambda *_: None
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog=sys.argv[2]))
sys.stdout.flush()
os._exit(0)
"""
_BUNDLED_GRAPHVIZ_HINT = 'for a bundled copy, pip install "pygraphviz>=2"'


class Diagram(graphviz.Digraph):  # type: ignore[misc]  # graphviz ships no type hints
    """A `graphviz.Digraph` that renders where no `dot` is installed.

    It writes files atomically, and never writes DOT source under an image's name.
    """

    def __init__(self, *args: object, **options: object) -> None:
        super().__init__(*args, **options)
        if self.filename == f"{type(self).__name__}.gv":  # the default of graphviz
            self.filename: str = DEFAULT_FILENAME
        self._build_body: Callable[[str], list[str]] | None = None
        self._body_rankdir = ""
        self._body_length = 0

    def follow_rankdir(self, build_body: Callable[[str], list[str]]) -> None:
        """Have `build_body(rankdir)` replace the statements so far if rankdir changes.

        Ports and tables depend on the direction, which a user may set in `graph_attr`.
        """
        self._build_body = build_body
        self._body_rankdir = self.graph_attr["rankdir"]
        self._body_length = len(self.body)

    def __iter__(self, subgraph: bool = False) -> Iterator[str]:
        """Yield the lines of the DOT source."""
        self._update_body()
        yield from super().__iter__(subgraph=subgraph)

    def _update_body(self) -> None:
        rankdir = self.graph_attr.get("rankdir", "TB")
        if self._build_body is not None and rankdir != self._body_rankdir:
            body = self._build_body(rankdir)
            self.body[: self._body_length] = body
            self._body_rankdir = rankdir
            self._body_length = len(body)

    @overload
    def pipe(
        self,
        format: str | None = None,
        *,
        engine: str | None = None,
        dpi: float | None = None,
    ) -> bytes: ...

    @overload
    def pipe(
        self,
        format: str | None = None,
        *,
        engine: str | None = None,
        dpi: float | None = None,
        encoding: str,
    ) -> str: ...

    def pipe(
        self,
        format: str | None = None,
        *,
        engine: str | None = None,
        dpi: float | None = None,
        encoding: str | None = None,
    ) -> bytes | str:
        """Return the image as bytes, or as text if `encoding` is given."""
        format = validate_format(format or self.format)
        self._update_body()
        diagram = self.copy()
        if engine is not None:
            self._validate_engine(engine)
            diagram.engine = engine
        if dpi is not None:
            _validate_dpi(dpi, format)
            diagram.graph_attr["dpi"] = str(dpi)
        image = _run_graphviz(diagram.source, format, diagram.engine)
        return image.decode(encoding) if encoding else image

    def render(
        self,
        filename: StrPath | None = None,
        directory: StrPath | None = None,
        view: bool = False,
        cleanup: bool = False,
        format: str | None = None,
        *,
        outfile: StrPath | None = None,
        engine: str | None = None,
        dpi: float | None = None,
        raise_if_result_exists: bool = False,
    ) -> str:
        """Write the image and return its path.

        `render("a.png")` and `render(outfile="a.png")` write only that file.
        `render("a")` writes the image to `a.svg` and, unless `cleanup` is set, the DOT
        source to `a`.
        """
        source_path, image_path = self._resolve_paths(filename, directory, format, outfile)
        if raise_if_result_exists and image_path.exists():
            reason = os.strerror(errno.EEXIST)
            raise graphviz.FileExistsError(errno.EEXIST, reason, str(image_path))
        # Everything that can fail comes before the first write.
        image = self.pipe(_get_format(image_path, format), engine=engine, dpi=dpi)
        if source_path and not cleanup:
            check_writable(image_path)
            self.save(source_path, directory="")
        write_atomically(image_path, image)
        if view:
            graphviz.view(image_path)
        return str(image_path)

    def view(
        self,
        filename: StrPath | None = None,
        directory: StrPath | None = None,
        cleanup: bool = False,
    ) -> str:
        """Render the image, open it in the system's viewer, and return its path."""
        return self.render(filename, directory, view=True, cleanup=cleanup)

    def save(
        self, filename: StrPath | None = None, directory: StrPath | None = None
    ) -> str:
        """Write the DOT source and return its path."""
        path = self._resolve_path(filename, directory)
        _validate_source_path(path)
        write_atomically(path, self.source.encode())
        self.filename = str(path)
        self.directory: str = ""
        return str(path)

    def _resolve_path(self, name: StrPath | None, directory: StrPath | None) -> Path:
        return resolve_output_path(
            self.filename if name is None else name,
            self.directory if directory is None else directory,
        )

    def _resolve_paths(
        self,
        filename: StrPath | None,
        directory: StrPath | None,
        format: str | None,
        outfile: StrPath | None,
    ) -> tuple[Path | None, Path]:
        """Return the path for the DOT source, if it is to be written, and the image's."""
        if outfile is not None:
            image_path = self._resolve_path(outfile, directory)
            if filename is None:
                return None, image_path
            source_path = self._resolve_path(filename, directory)
            _validate_source_path(source_path)
            return source_path, image_path
        path = self._resolve_path(filename, directory)
        if _is_source_path(path):
            return path, Path(f"{path}.{validate_format(format or self.format)}")
        return None, path

    def _validate_engine(self, engine: str) -> None:
        if engine not in graphviz.ENGINES:
            choices = ", ".join(sorted(graphviz.ENGINES))
            raise ValueError(f"engine must be one of {choices}, got {engine!r}")
        if "layout" in self.graph_attr:  # Graphviz would ignore the engine
            raise TypeError(f"engine must be None for a fixed layout, got {engine!r}")

    def _repr_image_svg_xml(self) -> str:
        """Return the SVG for a notebook: at its natural size, but at most as wide as
        the cell."""
        fixed_size = r'<svg width="([\d.]+pt)" height="[\d.]+pt"'
        fitted_size = r'<svg style="width: 100%; max-width: \1"'
        return re.sub(fixed_size, fitted_size, self.pipe("svg", encoding="utf-8"), count=1)

    def __repr__(self) -> str:
        """An untrusted notebook shows this text in place of the image."""
        return "<Diagram: call render('a.svg'), or in a notebook run this cell again>"


def validate_format(format: str) -> str:
    """Return `format` in lower case, or raise a ValueError if Graphviz does not have it."""
    if not isinstance(format, str) or format.lower() not in graphviz.FORMATS:
        raise ValueError(
            f"format must be svg, png, pdf or another Graphviz format, got {format!r}"
        )
    return format.lower()


def _validate_dpi(dpi: float, format: str) -> None:
    if format not in RASTER_FORMATS:
        raise TypeError(f"dpi requires a raster format such as png, got {format!r}")
    if not isinstance(dpi, int | float) or not 0 < dpi < math.inf:
        raise ValueError(f"dpi must be a positive number, got {dpi!r}")


def _get_format(image_path: Path, format: str | None) -> str:
    """Return the format that the extension names. It must agree with `format`."""
    extension = image_path.suffix.removeprefix(".").lower()
    if format is not None and extension != validate_format(format):
        raise ValueError(f"path must end in .{format}, got {str(image_path)!r}")
    if extension not in graphviz.FORMATS:
        raise ValueError(f"path must end in .svg, .png or .pdf, got {str(image_path)!r}")
    return extension


def _is_source_path(path: Path) -> bool:
    """Any other extension promises another kind of file. "lr0.5" has no extension."""
    has_extension = path.suffix[1:2].isalpha()
    return not has_extension or path.suffix.lower() in SOURCE_EXTENSIONS


def _validate_source_path(path: Path) -> None:
    if not _is_source_path(path):
        raise ValueError(
            f"filename for DOT source must end in .gv or .dot, got {str(path)!r}; "
            "for an image, call render(filename)"
        )


def _run_graphviz(source: str, format: str, engine: str) -> bytes:
    """Try the system's Graphviz, then the bundled one, which may have more plugins."""
    commands = []
    dot_executable = shutil.which("dot")
    if dot_executable:
        commands.append([dot_executable, f"-T{format}", f"-K{engine}"])
    has_bundled_graphviz = find_spec("pygraphviz") is not None
    if has_bundled_graphviz:
        # -P keeps files in the working directory from shadowing the script's imports.
        commands.append(
            [sys.executable, "-P", "-c", _BUNDLED_GRAPHVIZ_SCRIPT, format, engine]
        )
    if not commands:
        raise ImportError(
            f"install Graphviz from https://graphviz.org or, {_BUNDLED_GRAPHVIZ_HINT}"
        )

    errors = []
    for command in commands:
        process = subprocess.run(command, input=source.encode(), capture_output=True)
        if process.returncode == 0 and process.stdout:
            return process.stdout
        errors.append(_extract_error(process.stderr))
    message = f"Graphviz could not render the diagram as {format}: {errors[0]}"
    if not has_bundled_graphviz:
        message += f". Install its missing plugin or, {_BUNDLED_GRAPHVIZ_HINT}"
    raise ValueError(message)


def _extract_error(stderr: bytes) -> str:
    """Return the last line of `stderr`, without Graphviz's long list of alternatives."""
    text = stderr.decode(errors="replace").partition(" Use one of")[0]
    lines = text.strip().splitlines()
    return lines[-1].rstrip(".") if lines else "it wrote no output"
