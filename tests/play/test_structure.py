"""Which of the game's modules may import which."""

import ast
import graphlib
import re
from pathlib import Path

import cruel

PACKAGE = Path(cruel.__file__).parent


def imports_of(path):
    """The full name of everything that a file imports, even inside a function."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which these tests cannot follow"
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def imports_in(folder):
    return {name for path in (PACKAGE / folder).rglob("*.py") for name in imports_of(path)}


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def test_the_core_imports_no_front_end_and_no_submodule_of_the_store():
    names = imports_in("play/core")
    libraries = {name.split(".")[0] for name in names}
    assert not libraries & {"textual", "rich", "click", "tornado"}
    assert "cruel.play.store.Store" in names
    assert not any(re.match(r"cruel\.play\.(store\.\w+\.|screen|web|plain)", name) for name in names)


def test_play_and_cli_import_nothing_private_but_support_and_the_policy_names():
    names = (imports_in("play") | imports_in("cli")) - {"cruel._core.POLICIES"}
    assert {name.split(".")[1] for name in names if name.startswith("cruel._")} == {"_support"}


def test_the_games_modules_import_in_no_circle():
    paths = {module_name(path): path for path in (PACKAGE / "play").rglob("*.py")}
    graph = {}
    for module, path in paths.items():
        # An imported name is either a module itself, or something in one.
        imported = {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        graph[module] = imported & paths.keys()
    assert "cruel.play.core.commands" in graph["cruel.play.core.controller"]
    graphlib.TopologicalSorter(graph).prepare()  # This raises `CycleError`, which names the circle.
