"""The open activities, which lie one on another."""

from cruel.play.core.activities.activity import Activity


class ActivityStack:
    """The player's game is at the bottom, and a review, say, lies over it. The top one is "in front"."""

    def __init__(self) -> None:
        self._activities: list[Activity] = []
        #: This goes up whenever another activity comes to the front.
        self.activity_number = 0

    @property
    def front(self) -> Activity:
        return self._activities[-1]

    @property
    def bottom(self) -> Activity:
        return self._activities[0]

    def start_over(self, bottom: Activity) -> None:
        """Closes every activity, and begins again with this one."""
        self._change_to([bottom])

    def open(self, activity: Activity) -> None:
        """Puts an activity in front of the present one."""
        self._change_to([*self._activities, activity])

    def open_over_game(self, activity: Activity) -> None:
        """Closes all that lies over the player's game, and puts an activity there."""
        self._change_to([self.bottom, activity])

    def close_front(self) -> None:
        """Closes the activity in front, unless it is the only one."""
        self._change_to(self._activities[:-1] or self._activities)

    def return_to_game(self) -> Activity:
        """Closes all that lies over the player's game, and returns the game."""
        self._change_to([self.bottom])
        return self.bottom

    def close_all(self) -> None:
        """Cancels every activity's searches, as the program ends."""
        self.front.leave_front()
        for activity in self._activities:
            activity.close()

    def _change_to(self, activities: list[Activity]) -> None:
        if self._activities:
            self.front.leave_front()
        for activity in self._activities:
            if activity not in activities:
                activity.close()
        self._activities = activities
        self.activity_number += 1
        self.front.come_to_front()
