"""Prints pip constraints that pin each dependency that users install to its lowest declared version."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
requirements = list(project["dependencies"])
for extra, extra_requirements in project["optional-dependencies"].items():
    if extra != "dev":
        requirements += extra_requirements

for requirement in requirements:
    # A requirement begins with its package and its lowest version, as in "numpy>=1.26".
    floor = re.match(r"(?P<package>[\w.-]+)>=(?P<version>[\d.]+)", requirement)
    if floor is None:
        sys.exit(f"{requirement} has no floor")
    print(f"{floor['package']}=={floor['version']}")
