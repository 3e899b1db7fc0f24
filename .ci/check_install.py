"""Installs each wheel, sdist or URL given into a new environment, and tries it outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import Any
from urllib.request import urlopen

#: The greedy policy wins this many of deals 1 to 1,000,000.
GREEDY_WINS = 52_924

#: A program that ends while a daemon thread is still running in the extension module.
EXIT_DURING_A_CALL = """
import threading, time, cruel, numpy
threading.Thread(target=cruel.solve_many, args=[range(10**7)], daemon=True).start()
time.sleep(1)
"""


def check(source: str, folder: Path) -> str:
    """Installs `source` in `folder`, uses each main part of it, and returns what `cruel --version` prints."""
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["CRUEL_HOME"] = str(folder / "home")

    def run(program: str, *arguments: str, typed: str = "") -> str:
        command = [str(scripts / program), *arguments]
        return subprocess.check_output(command, input=typed, cwd=folder, env=environment, text=True)

    def cruel_json(*arguments: str) -> dict[str, Any]:
        return json.loads(run("cruel", *arguments, "--json"))

    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source)

    # The package comes from the new environment, and has its files that are not Python source.
    package = Path(run("python", "-c", "import cruel; print(cruel.__file__)").strip()).parent
    assert package.resolve().is_relative_to(folder.resolve()), package
    for name in ("py.typed", "_core.pyi", "play/web/page/art.svg"):
        assert (package / name).is_file(), name

    # The solver's moves win, both in a replay and in the game.
    moves = cruel_json("solve", "pysol:24")["moves"]
    assert cruel_json("replay", "pysol:24", " ".join(moves))["won"]
    moves = cruel_json("solve", "42")["moves"]
    assert "You won" in run("python", "-m", "cruel", "play", "42", "--plain", typed="\n".join(moves) + "\n")

    # The browser game's server starts, and sends the page.
    serve = [str(scripts / "cruel"), "play", "42", "--web", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, cwd=folder, env=environment, text=True) as server:
        try:
            first_line = server.stdout.readline()
            address = re.search(r"http://\S+", first_line)
            assert address, first_line
            with urlopen(address[0], timeout=60) as page:
                assert b"main.js" in page.read()
        finally:
            server.kill()

    # Surveys run, by a policy into a folder and by the solver.
    assert cruel_json("survey", "1..1000000", "--policy", "greedy", "--out", "results")["won"] == GREEDY_WINS
    assert cruel_json("survey", "1..100")["deals"] == 100

    # A wheel that was linked against the wrong unwinder crashes here. build-wheel says why.
    run("python", "-c", EXIT_DURING_A_CALL)

    return run("cruel", "--version").strip()


def main(sources: list[str]) -> None:
    if not sources:
        sys.exit(__doc__)
    for source in sources:
        # pip runs in another folder, so a path must be made absolute.
        location = source if "://" in source else str(Path(source).resolve())
        # Windows cannot delete the files of a server that has been killed but has not yet gone.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            version = check(location, Path(folder))
        print(f"{source}: {version} plays, solves and surveys on Python {sys.version.split()[0]}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
