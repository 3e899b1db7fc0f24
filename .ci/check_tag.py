"""Fails unless the tag that is given is "v" followed by the version in Cargo.toml, as in v0.2.0."""

import sys
import tomllib
from pathlib import Path

if len(sys.argv) != 2:
    sys.exit(__doc__)
tag = sys.argv[1]
version = tomllib.loads(Path("Cargo.toml").read_text(encoding="utf-8"))["package"]["version"]
if tag != f"v{version}":
    sys.exit(f"The tag is {tag}, but the version in Cargo.toml is {version}, so the tag must be v{version}.")
