"""The page of keys and rules."""

from rich.text import Text

import cruel
from cruel.play import words
from cruel.play.screen.looks import Look, pretty

_KEYS = (
    (("1-9 0 - =", "play from a pile"), ("r", "redeal"), ("h", "hint")),
    (("← → Enter", "pick a pile, play"), ("p", "preview redeal"), ("w", "still winnable?")),
    (("↑ ↓", "send home, build"), ("u y", "undo, redo"), ("b", "rewind to loss")),
    (("Esc", "cancel"), ("a", "restart"), ("s", "watch solution")),
    (("mouse", "click or drag"), ("f", "finish"), ("n", "new deal, rules")),
    (("m o t", "menu, options, stats"), ("v c", "marks, colours"), ("q", "save and quit")),
)
_WIDTHS = ((10, 21), (4, 15), (2, 0))


def help_text(rules: cruel.Rules, look: Look) -> Text:
    text = Text()
    for row in _KEYS:
        for (key, meaning), (key_width, width) in zip(row, _WIDTHS, strict=True):
            text.append(key.ljust(key_width), f"bold {look.accent}").append(meaning.ljust(width))
        text.append("\n")
    text.append("Marks: ● can move  ▲ is held  ▼ takes it  ↑ would come to the top\n")
    text.append("\n" + "\n".join(words.rules_lines(rules)) + "\n")
    before, after = words.redeal_example(rules)
    for depth in range(4):
        text.append("\n    ")
        _append_row(text, before, depth, look)
        text.append("── redeal ─→" if depth == 1 else " " * 12, f"bold {look.accent}").append("   ")
        _append_row(text, after, depth, look)
    return text


def _append_row(text: Text, position: cruel.Position, depth: int, look: Look) -> None:
    for pile in position.piles[:3]:
        if depth >= len(pile):
            text.append(" " * 7)
            continue
        paper = look.face if depth == len(pile) - 1 else look.covered[depth % 2]
        style = f"bold {look.ink(pile[depth].suit)} on {paper}" if paper else "reverse"
        text.append(pretty(str(pile[depth])).ljust(5), style).append("  ")
