"""The page of keys and rules."""

from rich.text import Text

import cruel
from cruel.play.core import words
from cruel.play.core.view import Piles
from cruel.play.screen.looks import Look, pretty

_KEYS = (
    (("1-9 0 - =", "play from a pile"), ("r p", "redeal, preview"), ("h", "hint")),
    (("← → Enter", "pick a pile, play"), ("u y", "undo, redo"), ("w x", "winnable, why")),
    (("↑ ↓", "send home, build"), ("a f", "restart, finish"), ("b e", "rewind, review")),
    (("mouse", "click or drag"), ("n i", "new deal, bring"), ("s l", "solution, learn")),
    (("m o t", "menu, options, stats"), ("v c", "marks, colours"), ("q", "save and quit")),
)
_WIDTHS = ((11, 22), (5, 17), (5, 0))


def help_text(rules: cruel.Rules, look: Look) -> Text:
    text = Text()
    for row in _KEYS:
        for (key, meaning), (key_width, width) in zip(row, _WIDTHS, strict=True):
            text.append(key.ljust(key_width), f"bold {look.accent}").append(meaning.ljust(width))
        text.append("\n")
    text.append("● can move  ▲ held  ▼ takes it  ↑ comes up  ■ blocks  ✗ stuck  ★ look here\n")
    text.append("\nPiles hang down: the buried card is at the head, and the free one at the foot.\n")
    text.append("\n".join(words.rules_lines(rules)) + "\n")
    before, after = (position.piles[:3] for position in words.redeal_example(rules.redeal))
    return text + redeal_picture(before, after, look)


def redeal_picture(before: Piles, after: Piles, look: Look) -> Text:
    text = Text()
    for depth in range(max(map(len, (*before, *after)))):
        text.append("\n     ")
        _append_row(text, before, depth, look)
        text.append("── redeal ─→" if depth == 1 else " " * 12).append("  ")
        _append_row(text, after, depth, look)
    return text


def _append_row(text: Text, piles: Piles, depth: int, look: Look) -> None:
    for pile in piles:
        if depth >= len(pile):
            text.append(" " * 7)
            continue
        paper = look.face if depth == len(pile) - 1 else look.covered[depth % 2]
        style = f"bold {look.ink(pile[depth].suit)} on {paper}" if paper else "reverse"
        text.append(pretty(str(pile[depth])).ljust(5), style).append("  ")
