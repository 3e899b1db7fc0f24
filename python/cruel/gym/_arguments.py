"""Checks the arguments that users give to the environments."""

from importlib.util import find_spec

import numpy as np

_ALL_RENDER_MODES = ["ansi", "rgb_array"]
#: The modes that the environments advertise. Gymnasium's `check_env` tries each one, and pixels need Pillow.
RENDER_MODES = _ALL_RENDER_MODES if find_spec("PIL") else ["ansi"]


def checked_integer(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}")
    return int(value)


def checked_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def checked_seed(seed: object) -> int | None:
    return None if seed is None else checked_integer(seed, "seed", least=0, most=2**64 - 1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is None or (isinstance(mode, str) and mode in _ALL_RENDER_MODES):
        return mode
    raise ValueError("render_mode must be 'ansi', 'rgb_array' or None")
