"""A sequence of diagrams with one layout, as a GIF, as numbered files or in a notebook."""

import base64
import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from xml.etree import ElementTree

from ..common.optional_imports import import_optional
from ..common.paths import StrPath, check_writable, resolve_output_path, write_atomically
from .renderer import IMAGE_EXTENSIONS, Diagram

SECONDS_PER_FRAME = 1.5
MIN_SECONDS_PER_FRAME = 0.01  # the resolution of a GIF's delay
MAX_SECONDS_PER_FRAME = 60  # a larger duration is probably in milliseconds
LAST_FRAME_FACTOR = 2  # the result stays longer before the animation repeats
MIN_NUMBER_WIDTH = 2
SVG_NAMESPACE = "http://www.w3.org/2000/svg"


@dataclass(frozen=True, repr=False)
class Animation:
    """The frames of a backward pass. Save it, or let a notebook show it."""

    frames: list[Diagram]

    def save(
        self, path: StrPath, *, dpi: float | None = None, duration: float | None = None
    ) -> list[str]:
        """Write the frames and return the paths of the files.

        `a.gif` is one animation with `duration` seconds for each frame. `a.svg`, `a.png`
        and `a.pdf` stand for numbered files: `a-00.pdf`, `a-01.pdf`, and so on. If a
        longer series has that name, a FileExistsError lists its extra files.
        """
        path = resolve_output_path(path)
        extension = path.suffix.lower()
        if extension == ".gif":
            contents = {path: self._encode_gif(dpi, duration)}
        elif extension not in IMAGE_EXTENSIONS:
            raise ValueError(
                f"path must end in .gif, .svg, .png or .pdf, got {str(path)!r}"
            )
        elif duration is not None:
            raise TypeError(f"duration requires a .gif path, got {str(path)!r}")
        else:
            width = max(MIN_NUMBER_WIDTH, len(str(len(self.frames) - 1)))
            contents = {}
            for index, frame in enumerate(self.frames):
                frame_path = path.with_stem(f"{path.stem}-{index:0{width}}")
                contents[frame_path] = frame.pipe(extension.removeprefix("."), dpi=dpi)
            _reject_leftover_frames(path, contents.keys())
        for file_path in contents:  # so that a failure replaces none of them
            check_writable(file_path)
        for file_path, content in contents.items():
            write_atomically(file_path, content)
        return [str(file_path) for file_path in contents]

    def _encode_gif(self, dpi: float | None, duration: float | None) -> bytes:
        if duration is None:
            duration = SECONDS_PER_FRAME
        _validate_duration(duration)
        pillow = import_optional("PIL.Image", "pillow", "a GIF")
        images = [
            pillow.open(io.BytesIO(frame.pipe("png", dpi=dpi)))
            .convert("RGB")
            .quantize(method=pillow.Quantize.MAXCOVERAGE)
            for frame in self.frames
        ]
        milliseconds = [1000 * duration] * len(images)
        milliseconds[-1] *= LAST_FRAME_FACTOR
        gif = io.BytesIO()
        images[0].save(
            gif,
            "GIF",
            save_all=True,
            append_images=images[1:],
            duration=milliseconds,
            loop=0,
        )
        return gif.getvalue()

    def _repr_html_(self) -> str:
        """Return an animated SVG for a notebook. It needs no Pillow and no script."""
        images = [frame.pipe("svg") for frame in self.frames]
        size = ElementTree.fromstring(images[0]).attrib
        last_index = len(images) - 1
        schedule = [*range(last_index), *repeat(last_index, LAST_FRAME_FACTOR)]
        seconds = len(schedule) * SECONDS_PER_FRAME
        svg = f'<svg xmlns="{SVG_NAMESPACE}" width="{size["width"]}" '
        svg += f'height="{size["height"]}" viewBox="{size["viewBox"]}">'
        for index, image in enumerate(images):
            states = ["visible" if shown == index else "hidden" for shown in schedule]
            svg += (
                f'<image width="100%" height="100%" href="{_encode_data_url(image)}">'
                f'<animate attributeName="visibility" values="{";".join(states)}" '
                f'dur="{seconds}s" repeatCount="indefinite"/></image>'
            )
        svg += "</svg>"
        source = _encode_data_url(svg.encode())
        return f'<img alt="The backward pass" style="max-width: 100%" src="{source}">'

    def __repr__(self) -> str:
        return f"<Animation of {len(self.frames)} frames: call save('a.gif')>"


def _validate_duration(duration: float) -> None:
    is_number = isinstance(duration, int | float)
    if not is_number or not MIN_SECONDS_PER_FRAME <= duration <= MAX_SECONDS_PER_FRAME:
        raise ValueError(
            f"duration must be from {MIN_SECONDS_PER_FRAME} to {MAX_SECONDS_PER_FRAME} "
            f"seconds per frame, got {duration!r}; for 500 milliseconds, pass 0.5"
        )


def _reject_leftover_frames(path: Path, frame_paths: Collection[Path]) -> None:
    """Raise if numbered files of `path` exist that `frame_paths` would not replace."""
    pattern = re.compile(f"{re.escape(path.stem)}-([0-9]+){re.escape(path.suffix)}")
    new_names = {frame_path.name for frame_path in frame_paths}
    names = new_names | {sibling.name for sibling in path.parent.glob("*")}
    numbers = {name: match[1] for name in names if (match := pattern.fullmatch(name))}
    # A series starts at 0 and has one width, so a-2024.png is not a frame.
    series_widths = {len(number) for number in numbers.values() if int(number) == 0}
    leftover_names = sorted(
        name for name in numbers.keys() - new_names if len(numbers[name]) in series_widths
    )
    if leftover_names:
        raise FileExistsError(
            f"path must have no numbered files other than the {len(frame_paths)} frames, "
            f"got {str(path)!r} with {', '.join(leftover_names)}; delete those files or "
            "choose another path"
        )


def _encode_data_url(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
