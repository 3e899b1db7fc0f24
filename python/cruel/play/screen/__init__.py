"""The game in a terminal, drawn with Textual.

`game.py` joins the screen to the controller. `table.py` is the widget that shows the table, and it has
`painter.py` draw each frame on a `Canvas`. `dialogs.py` shows the menus, questions and pages.
"""
