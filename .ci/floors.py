"""Prints pip constraints that hold every dependency of users at its lowest declared version."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [group for name, group in project["optional-dependencies"].items() if name != "dev"]
for group in [project["dependencies"], *extras]:
    for requirement in group:
        floor = re.match(r"([\w.-]+)>=([\d.]+)", requirement) or sys.exit(f"{requirement} has no floor")
        print(f"{floor[1]}=={floor[2]}")
