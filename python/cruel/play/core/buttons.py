"""The commands that several activities offer, each with its one key."""

from cruel.play.core.view import Button

REDEAL = Button("r", "Redeal", "play R")
UNDO, REDO = Button("u", "Undo", "undo"), Button("y", "Redo", "redo")
RESTART, FINISH = Button("a", "Restart", "restart"), Button("f", "Finish", "finish")
PREVIEW = Button("p", "Preview", "toggle preview")
HINT, WINNABLE = Button("h", "Hint", "hint"), Button("w", "Winnable?", "toggle indicator")
WHY, REWIND = Button("x", "Why?", "why"), Button("b", "Rewind", "rewind")
REVIEW, SOLUTION = Button("e", "Review", "review"), Button("s", "Solution", "solution")
NEW, LEARN = Button("n", "New", "open new"), Button("l", "Learn", "open learn")
BRING, GAMES = Button("i", "Bring a position", "enter"), Button("g", "Unfinished games", "open games")
STATISTICS, OPTIONS = Button("t", "Statistics", "open statistics"), Button("o", "Options", "open options")
MENU, HELP = Button("m", "Menu", "open main"), Button("?", "Help", "open help")
CLOSE, CANCEL = Button("Esc", "Leave", "close"), Button("Esc", "Cancel", "cancel")
BACK, FORWARD = Button("←", "Back", "back"), Button("→", "Forward", "next")

_MARKS, _LOOK = Button("v", "Marks", "toggle mark_movable"), Button("c", "Colours", "look")
ANYWHERE = tuple(
    button.hidden for button in (NEW, LEARN, BRING, GAMES, STATISTICS, OPTIONS, MENU, HELP, _MARKS, _LOOK)
)
