"""Installs each wheel, sdist or URL given into a new environment, and uses it far from the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path


def check(source: str, folder: Path) -> str:
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["CRUEL_HOME"] = str(folder / "home")

    def run(program: str, *arguments: str, typed: str = "") -> str:
        command = [str(scripts / program), *arguments]
        return subprocess.check_output(command, input=typed, cwd=folder, env=environment, encoding="utf-8")

    def answer(*arguments: str) -> dict:
        return json.loads(run("cruel", *arguments, "--json"))

    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source)
    package = Path(run("python", "-c", "import cruel; print(cruel.__file__)").strip()).parent
    assert package.resolve().is_relative_to(folder.resolve()), package
    assert all((package / name).is_file() for name in ("py.typed", "_core.pyi", "play/web/page/art.svg"))

    assert answer("replay", "pysol:24", " ".join(answer("solve", "pysol:24")["moves"]))["won"]
    line = "\n".join(answer("solve", "42")["moves"]) + "\n"
    assert "You won" in run("python", "-m", "cruel", "play", "42", "--plain", typed=line)
    assert answer("survey", "1..1000000", "--policy", "greedy", "--out", "results")["won"] == 52_924
    assert answer("survey", "1..100")["deals"] == 100
    return run("cruel", "--version").strip()


if __name__ == "__main__":
    for source in sys.argv[1:] or sys.exit(__doc__):
        with tempfile.TemporaryDirectory() as folder:
            version = check(source if "://" in source else str(Path(source).resolve()), Path(folder))
        print(f"{source}: {version} plays, solves and surveys on Python {sys.version.split()[0]}", flush=True)
