"""The game itself. It takes commands and gestures, and says what to show. It knows no interface library.

Start reading at `commands.py` and `controller.py`.
"""
