"""The package as a whole: its public names, and the direction of its imports."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import micrograd_de

PACKAGE_DIRECTORY = Path(micrograd_de.__file__).parent
CORE_MODULES = {"engine", "nn", "losses", "sgd"}
# A module may import from its own layer, and from those before it.
LAYERS = [
    "core",
    "common",
    "lessons",
    "training",
    "visualization",
    "teaching/problems",
    "teaching/symbolic",
    "teaching/messages",
    "teaching/rendering",
    "teaching/diagrams",
    "teaching/walkthrough",
    "teaching/exercises",
    "teaching/assignment",
    "teaching",
    "cli",
]


def find_imports(path):
    """Yield the package's files that `path` imports, whether lazily or not."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            targets = (
                [base / alias.name for alias in node.names] if base.is_dir() else [base]
            )
            for target in targets:
                if target.with_suffix(".py").exists():
                    yield target.with_suffix(".py")


def get_layer_index(path):
    directory = path.parent.relative_to(PACKAGE_DIRECTORY).as_posix()
    if directory == ".":
        return LAYERS.index("core" if path.stem in CORE_MODULES else "lessons")
    layer = next(name for name in LAYERS if f"{directory}/".startswith(f"{name}/"))
    return LAYERS.index(layer)


def test_imports_run_one_way():
    entry_points = {PACKAGE_DIRECTORY / "__init__.py", PACKAGE_DIRECTORY / "__main__.py"}
    paths = set(PACKAGE_DIRECTORY.rglob("*.py")) - entry_points
    imports = {path: list(find_imports(path)) for path in paths}
    TopologicalSorter(imports).prepare()  # raises for a cycle
    for path, targets in imports.items():
        for target in targets:
            assert get_layer_index(target) <= get_layer_index(path), (path, target)


def test_import_loads_the_core_alone():
    program = (
        "import sys; sys.path += sys.argv[1:]; import micrograd_de; print(*sys.modules)"
    )
    command = [sys.executable, "-S", "-I", "-c", program, PACKAGE_DIRECTORY.parent]
    loaded = subprocess.check_output(command, text=True).split()  # without site-packages
    submodules = {name for name in loaded if name.startswith("micrograd_de.")}
    assert submodules == {f"micrograd_de.{name}" for name in CORE_MODULES}


def test_public_names_all_load():
    assert all(callable(getattr(micrograd_de, name)) for name in micrograd_de.__all__)
    assert set(micrograd_de.__all__) <= set(dir(micrograd_de))
    assert not hasattr(micrograd_de, "nothing")
