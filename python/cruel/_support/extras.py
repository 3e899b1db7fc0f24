"""Imports an optional dependency, or says exactly what to install."""

import importlib
from types import ModuleType


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import a module that is needed only for one `purpose`, and that our `extra` installs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{purpose} needs {package}, which could not be imported: run `pip install {package}`, "
            f'or `pip install ".[{extra}]"` in a clone of cruel-solitaire',
            name=module,
        ) from error
