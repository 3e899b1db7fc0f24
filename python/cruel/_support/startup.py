"""Makes a command start and end sooner. The library itself must leave the garbage collector alone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Keep the garbage collector away from the modules that the block imports.

    Importing makes many objects and no garbage. The collector would go through them again and again, and once
    more as the program ends.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
