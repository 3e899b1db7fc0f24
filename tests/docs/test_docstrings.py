"""Every public name has a docstring that an editor can show, and the examples in the docstrings are true."""

import ast
import dataclasses
import doctest
import inspect
import re
import typing
from pathlib import Path

import pytest

import cruel

STUB = ast.parse(Path(cruel.__file__).with_name("_core.pyi").read_bytes())


def public_objects():
    """Yield the name and the object of each public class, function, method and property."""
    for name in cruel.__all__:
        value = getattr(cruel, name)
        if typing.get_origin(value) is not None:
            continue  # An alias for a type cannot have a docstring.
        yield name, value
        if not inspect.isclass(value):
            continue
        for member_name in vars(value):
            if member_name.startswith("_"):
                continue
            member = getattr(value, member_name)
            if (
                inspect.isroutine(member)
                or isinstance(member, property)
                or inspect.isgetsetdescriptor(member)
            ):
                yield f"{name}.{member_name}", member


PUBLIC = dict(public_objects())


def stub_definitions():
    """Yield the name and the syntax tree of each class, function, method and property in the stub."""
    for node in STUB.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name, node
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                if isinstance(member, ast.FunctionDef):
                    yield f"{node.name}.{member.name}", member


def test_every_public_name_has_a_docstring_of_whole_sentences():
    assert {"solve", "Game.undo", "Position.piles", "Tally.deals", "Weighted.parse"} <= PUBLIC.keys()
    # This also refuses the docstring that `dataclass` makes up, which is only a signature.
    undocumented = [
        name for name, value in PUBLIC.items() if not re.match(r"[A-Z].*\.\n", f"{value.__doc__}\n")
    ]
    assert undocumented == []


def test_every_field_of_a_result_is_described():
    undescribed = []
    for name, value in PUBLIC.items():
        if dataclasses.is_dataclass(value):
            fields = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
            undescribed += [f"{name}.{field}" for field in fields if f" {field}: " not in value.__doc__]
    assert undescribed == []


def test_the_stub_has_the_same_docstrings_as_the_extension_module():
    """An editor reads the stub, while `help` reads the module."""
    from_core = [name for name in cruel.__all__ if getattr(cruel._core, name, None) is getattr(cruel, name)]
    assert {"Position", "deal", "CruelError"} <= set(from_core)
    in_stub = dict(stub_definitions())
    for name, value in PUBLIC.items():
        if name.partition(".")[0] in from_core:
            assert ast.get_docstring(in_stub[name]) == inspect.cleandoc(value.__doc__), name


DOCSTRINGS = {"cruel": cruel.__doc__} | {name: value.__doc__ or "" for name, value in PUBLIC.items()}


@pytest.mark.parametrize("name", [name for name, text in DOCSTRINGS.items() if ">>>" in text])
def test_the_examples_are_true(name):
    public_names = {public_name: getattr(cruel, public_name) for public_name in cruel.__all__}
    test = doctest.DocTestParser().get_doctest(DOCSTRINGS[name], public_names, name, None, None)
    report = []
    results = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    assert results.failed == 0, "".join(report)
