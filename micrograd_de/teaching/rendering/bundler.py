"""Reads the files in the web directory, and bundles modules and styles for one page.

A page is a single file, so it cannot load ES modules. Each module becomes a function that
returns its exports. The bundler supports the subset of the module syntax for which that
is equivalent, and rejects the rest:

    import { a, b } from "./other.js";
    export function a() {}    // or: export const, export class
"""

import posixpath
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

IMPORT = re.compile(
    r'^import \{(?P<names>\s*\w+(?:,\s*\w+)*,?\s*)\} from "(?P<path>\.[^"]*)";$',
    re.MULTILINE,
)
EXPORT = re.compile(r"^export (?=(?:const|class|function) (?P<name>\w+))", re.MULTILINE)
UNSUPPORTED_SYNTAX = re.compile(r"^(?:(?:import|export)\b|.*\bimport[.(]).*", re.MULTILINE)
STYLE_IMPORT = re.compile(r'^@import "(?P<path>\.[^"]*)";\n', re.MULTILINE)
SCRIPT_DELIMITER = re.compile("</script|<!--", re.IGNORECASE)


class Import(NamedTuple):
    """An import statement, with its path resolved from the web directory."""

    path: str
    names: list[str]


class Module(NamedTuple):
    """A JavaScript module, taken apart."""

    imports: list[Import]
    exports: list[str]
    body: str


@cache
def read_asset(path: str) -> str:
    """Return a template, style or script, by its `path` in the web directory."""
    return files("micrograd_de.teaching").joinpath("web", path).read_text("utf-8")


def bundle_styles(path: str) -> str:
    """Return the style sheet at `path`, with each `@import` replaced by its file."""
    return STYLE_IMPORT.sub(
        lambda match: bundle_styles(_resolve_path(path, match["path"])),
        strip_comments(read_asset(path), path),
    )


def bundle_scripts(entry_path: str) -> str:
    """Return one script that runs the module at `entry_path` and defines no globals."""
    modules: dict[str, Module] = {}
    _collect_modules(entry_path, modules, importers=())
    definitions = "".join(_render_module(path, module) for path, module in modules.items())
    return f'"use strict";\n{{\nconst bundledModules = {{}};\n{definitions}}}\n'


def strip_comments(code: str, path: str) -> str:
    """Remove indentation, blank lines, and the comments that have lines to themselves.

    They would add about 40 kB to a walkthrough page. No line is changed otherwise, so a
    string that looks like a comment is safe, provided that it stays within one line.
    """
    kept_lines = []
    is_in_comment = False
    for line in map(str.strip, code.split("\n")):
        if is_in_comment or line.startswith("/*"):
            is_in_comment = "*/" not in line
            line = line.partition("*/")[2]
        if not line or line.startswith("//"):
            continue
        if line.count("`") % 2 == 1 or line.endswith("\\"):
            raise ValueError(f"{path} must not have multiline strings, got {line!r}")
        kept_lines.append(f"{line.strip()}\n")
    return "".join(kept_lines)


def _resolve_path(importer_path: str, relative_path: str) -> str:
    directory = posixpath.dirname(importer_path)
    return posixpath.normpath(posixpath.join(directory, relative_path))


def _collect_modules(
    path: str, modules: dict[str, Module], importers: tuple[str, ...]
) -> None:
    """Add the module at `path` to `modules`, after all that it imports."""
    if path in importers:
        cycle = " → ".join([*importers, path])
        raise ValueError(f"imports must not form a cycle, got {cycle}")
    if path in modules:
        return
    module = _parse_module(path)
    for imported_path, names in module.imports:
        _collect_modules(imported_path, modules, (*importers, path))
        for name in names:
            if name not in modules[imported_path].exports:
                raise ValueError(
                    f"{path} must import only exports of {imported_path}, got {name!r}"
                )
    modules[path] = module


def _parse_module(path: str) -> Module:
    code = strip_comments(read_asset(path), path)
    imports = [
        Import(_resolve_path(path, match["path"]), match["names"].replace(",", " ").split())
        for match in IMPORT.finditer(code)
    ]
    exports = EXPORT.findall(code)
    body = EXPORT.sub("", IMPORT.sub("", code)).lstrip("\n")
    unsupported = UNSUPPORTED_SYNTAX.search(body)
    if unsupported:
        raise ValueError(
            f"{path} must use only named imports, and export only const, class and "
            f"function declarations, got {unsupported[0]!r}"
        )
    delimiter = SCRIPT_DELIMITER.search(body)
    if delimiter:
        raise ValueError(f"{path} must not end its script element, got {delimiter[0]!r}")
    return Module(imports, exports, body)


def _render_module(path: str, module: Module) -> str:
    lines = [f'bundledModules["{path}"] = (() => {{']
    for imported_path, names in module.imports:
        lines.append(f'const {{ {", ".join(names)} }} = bundledModules["{imported_path}"];')
    lines.append(f"{module.body}return {{ {', '.join(module.exports)} }};")
    lines.append("})();\n")
    return "\n".join(lines)
