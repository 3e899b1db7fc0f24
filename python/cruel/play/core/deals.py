"""How a new deal is chosen."""

import datetime
import random
from threading import Event

import msgspec

import cruel
from cruel.play.store import CHOICES

DAILY = "daily"
ANY = "any"
#: The kinds of deal that a player can ask for: the daily one, "winnable", each grade, and "any".
DEAL_KINDS = (DAILY, *CHOICES["deals"])
#: New deals are drawn from these numbers, which are short enough to read out to a friend.
RANDOM_DEALS = range(1, 10_000_000)


class ChosenDeal(msgspec.Struct, frozen=True):
    game: cruel.Game
    #: How it was chosen, for the game's title.
    note: str = ""
    #: The day whose daily deal it is.
    daily: datetime.date | None = None


class DealRequest(msgspec.Struct, frozen=True):
    """A deal that has yet to be found."""

    #: One of `DEAL_KINDS`.
    kind: str
    rules: cruel.Rules

    @property
    def description(self) -> str:
        if self.kind == DAILY:
            return "the daily deal"
        if self.kind == ANY:
            return "a deal"
        article = "an" if self.kind in (cruel.Difficulty.EASY, cruel.Difficulty.EXPERT) else "a"
        return f"{article} {self.kind} deal"

    @property
    def failure(self) -> str:
        """What to say if there is no such deal."""
        return f"Could not find {self.description} under these rules. Try another kind of deal."

    def find(self, cancel: Event) -> ChosenDeal | None:
        """Looks for the deal, which may be slow. None if none is found or `cancel` is set."""
        if self.kind == ANY:
            return ChosenDeal(cruel.Game(random.choice(RANDOM_DEALS), self.rules))
        if self.kind == DAILY:
            today = datetime.date.today()
            # It is the first winnable deal from a number made of the date, so everyone gets the same one.
            number = cruel.find_deal(int(f"{today:%Y%m%d}000"), rules=self.rules, cancel=cancel)
            if number is None:
                return None
            return ChosenDeal(cruel.Game(number, self.rules), f"{DAILY} {today}", today)
        # The kind "winnable" takes a deal of any grade.
        grade = self.kind if self.kind in list(cruel.Difficulty) else None
        number = cruel.find_deal(random.choice(RANDOM_DEALS), grade, rules=self.rules, cancel=cancel)
        if number is None:
            return None
        return ChosenDeal(cruel.Game(number, self.rules), self.kind)
