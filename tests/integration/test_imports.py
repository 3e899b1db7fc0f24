"""What `import cruel` loads, and which names it offers."""

import inspect
import subprocess
import sys

import cruel

# This program plays a little, and prints the packages outside the standard library that were loaded.
SCRIPT = """
import sys
before = set(sys.modules)
import cruel, pickle
game = pickle.loads(pickle.dumps(cruel.Game(42)))
game.play(cruel.hint(game.position).move)
packages = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*(packages - sys.stdlib_module_names))
"""


def test_dealing_playing_and_solving_load_only_the_standard_library():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == ["cruel"]


def test_every_public_name_is_listed():
    names = [name for name in dir(cruel) if not name.startswith("_")]
    public = {name for name in names if not inspect.ismodule(getattr(cruel, name))}
    assert public == set(cruel.__all__)
