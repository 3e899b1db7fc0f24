"""Imports an optional dependency, or says exactly what to install."""

import importlib
from types import ModuleType


def require(module: str, *, extra: str, purpose: str, package: str | None = None) -> ModuleType:
    """Import an optional module, or raise an `ImportError` that says how to install it.

    `extra` is the pip extra that installs the module, such as "plot". `purpose` is what the module is needed
    for, such as "a plot", and begins the error's message. `package` is the name that pip knows the module
    by, if that is not the module's own.
    """
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = package or module.partition(".")[0]
        raise ImportError(
            f"{purpose} needs {package}, which could not be imported: run `pip install {package}`, "
            f'or `pip install ".[{extra}]"` in a clone of cruel-solitaire',
            name=module,
        ) from error
