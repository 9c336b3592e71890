"""Importing a package that only the `[demo]` extra installs."""

import importlib
from types import ModuleType

INSTALL_HINT = 'run pip install ".[demo]" in the micrograd-de directory'


def import_optional(module: str, package: str, feature: str) -> ModuleType:
    """Import `module`, or raise an ImportError that names the `package` to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        message = f"{package} is required for {feature}: pip install {package}"
        raise ImportError(f"{message}, or {INSTALL_HINT}") from error
