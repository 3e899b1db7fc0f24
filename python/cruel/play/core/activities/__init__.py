"""The activities: the things that can be on the table. Each is one class in one file.

`activity.py` has what they share, and `line.py` has the line of play that a review or a replay steps through.
"""
