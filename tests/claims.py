"""Checks that what the coach says in English is true, by the rules in reference.py.

A *reader* goes through a text phrase by phrase. For each phrase that the coach can use, the reader has a
`says_...` method that asserts whatever the phrase claims. Words that no method recognises fail the test, so
no sentence goes unchecked. `ExplanationReader` reads why a game is lost, and `PurposeReader` reads why a hint
is a good move.

The *row* is the cards of all the piles, in the order in which a redeal gathers them.
"""

import inspect
import itertools
import re

import cruel
import reference
from reference import after, cards_of, moved_card, rank

#: An explanation is a sentence or two, and must stay within this many characters.
MAX_EXPLANATION_LENGTH = 156


def phrase(pattern):
    """Mark a method as the check of a phrase. The method is called with the groups of the pattern.

    The pattern is a regular expression with two abbreviations. `CARD` matches a card such as "5S". `PLAY` is
    a group that matches what a card can do: "go home", "go on the 6S" or "take the 4S".
    """
    pattern = pattern.replace("PLAY", "(go home|go on the CARD|take the CARD)")
    pattern = pattern.replace("CARD", "[2-9TJQK][CDHS]")

    def mark(method):
        method.pattern = re.compile(pattern)
        return method

    return mark


def as_move(card, play):
    """The move that a card makes when it does the `play`: for the 5S, "take the 4S" is "4S-5S"."""
    if play == "go home":
        return f"{card}-F"
    other_card = play.split()[-1]
    if play.startswith("go on"):
        return f"{card}-{other_card}"
    return f"{other_card}-{card}"


def tops(position):
    return set(reference.top_cards(position))


def pile_of(position, card):
    """The number of the pile that holds the card. The first pile is 1."""
    return next(number for number, pile in enumerate(position.piles, 1) if card in pile)


def lies_over(position, upper, lower):
    """Whether the first card is anywhere above the second in the same pile."""
    return any(lower in pile and upper in pile[pile.index(lower) + 1 :] for pile in position.piles)


def is_lower_in_suit(card, other):
    """Whether the card must go home before the other can."""
    return card[1] == other[1] and rank(card) < rank(other)


def preview(position):
    """The position after the next redeal, even if the rules do not allow that redeal yet."""
    assert position.redeals_left != 0
    return after(position, "R")


class Reader:
    """Splits a text into phrases, and has the searches that the checks of those phrases need.

    A claim that something never happens is checked in the positions that can be reached. Each such search
    stops after `max_positions` positions, or is complete if that is None.
    """

    def __init__(self, max_positions):
        self.max_positions = max_positions
        self.searches_were_complete = True
        self.futures_by_start = {}

    def read(self, text):
        """Check every phrase of the text, in order."""
        checks = [method for _, method in inspect.getmembers(self) if hasattr(method, "pattern")]
        while text := text.lstrip(" .,;:"):
            matches = {check: match for check in checks if (match := check.pattern.match(text))}
            assert matches, f"no phrase matches {text!r}"
            # One phrase may be the beginning of another, so the longest match wins.
            check = max(matches, key=lambda check: matches[check].end())
            check(*matches[check].groups())
            text = text[matches[check].end() :]

    def futures(self, start):
        """The positions that can be reached from the start, itself included, up to `max_positions`."""
        if start not in self.futures_by_start:
            found = list(itertools.islice(reference.reachable(start), self.max_positions))
            if len(found) == self.max_positions:
                self.searches_were_complete = False
            self.futures_by_start[start] = found
        return self.futures_by_start[start]

    def assert_always_over(self, start, upper, lower):
        """Whatever is played from the start, the upper card stays somewhere above the lower in one pile."""
        for position in self.futures(start):
            assert lies_over(position, upper, lower)

    def assert_always_buried(self, start, card):
        for position in self.futures(start):
            assert card in cards_of(position)
            assert card not in tops(position)

    def assert_never_goes_home(self, start, card):
        for position in self.futures(start):
            assert card in cards_of(position)


class ExplanationReader(Reader):
    """Checks an explanation of why a move loses, or of why the position is lost if the move is None."""

    def __init__(self, position, move, max_positions):
        super().__init__(max_positions)
        self.cruel_position = position
        self.move = None if move is None else str(move)
        #: The reference's positions before the move and after it.
        self.before = reference.of(position)
        self.lost = self.before if move is None else reference.play(self.before, move)
        #: Where the explanation's first *try* ends. A try is a line of play from the lost position.
        self.end_of_try = None
        # A phrase may speak of cards that an earlier phrase named, so the reader remembers these.
        self.covering_card = None
        self.covered_card = None
        self.buried_cards = None

    def check(self, explanation):
        """Check the explanation's text, its tries and its lists of cards."""
        assert len(explanation.text) <= MAX_EXPLANATION_LENGTH
        assert 1 <= len(explanation.tries) <= 3
        self.assert_is_lost()
        # Replaying a try also checks that its moves are legal.
        ends = [reference.replay(self.lost, line) for line in explanation.tries]
        self.end_of_try = ends[0]
        self.read(explanation.text)
        self.check_cards(explanation)

    def check_cards(self, explanation):
        """The `stuck` cards must be named and can never go home, and each blocker must lie over one."""
        stuck_cards = [str(card) for card in explanation.stuck]
        # An explanation of the kind "threat" or "tries" says only that the cards are stuck after its first
        # try.
        stuck_from = self.end_of_try if explanation.kind in ("threat", "tries") else self.lost
        for card in stuck_cards:
            assert card in explanation.text
            self.assert_never_goes_home(stuck_from, card)

        # Under the kind "redeal", it is the next redeal that brings the blockers over the stuck cards.
        blocked = preview(self.lost) if explanation.kind == "redeal" else stuck_from
        for blocker in explanation.blockers:
            assert any(lies_over(blocked, str(blocker), card) for card in stuck_cards)

    def assert_is_lost(self):
        assert not any(reference.is_won(position) for position in self.futures(self.lost))

    def assert_subject_fits_the_move(self, subject):
        """A sentence calls the move "The redeal" if it is one, and "It" if it is not."""
        assert subject.startswith("The redeal") == (self.move == "R")

    def assert_a_win_makes_the_play(self, card, play):
        """Assert that the card makes that play in the solver's win from before the losing move.

        Returns the moves of that win which come before the play.
        """
        line = [str(move) for move in cruel.solve(self.cruel_position).moves]
        assert reference.wins(self.before, line)
        assert as_move(card, play) in line
        return line[: line.index(as_move(card, play))]

    def moves_that_free(self, card, play):
        """The first moves of a win in which the card makes that play, until the card is on top of a pile."""
        position = self.before
        moves = []
        for move in self.assert_a_win_makes_the_play(card, play):
            if card in tops(position):
                break
            position = after(position, move)
            moves.append(move)
        return moves

    # A card that covers another for good

    @phrase(r"(The redeal drops|It puts) the (CARD) over the (CARD) in pile (\d+)")
    def says_put_over(self, subject, upper, lower, pile):
        """For example, "It puts the KH over the JH in pile 1"."""
        self.assert_subject_fits_the_move(subject)
        assert not lies_over(self.before, upper, lower)
        self.says_covers(upper, lower, pile)

    @phrase(r"(The redeal|It) traps the (CARD) under the (CARD) in pile (\d+)")
    def says_traps(self, subject, lower, upper, pile):
        """For example, "It traps the TC under the KC in pile 2"."""
        self.assert_subject_fits_the_move(subject)
        # The card was not trapped before the move, because the game could still be won.
        assert cruel.solve(self.cruel_position).moves
        self.says_covers(upper, lower, pile)

    @phrase(r"The (CARD) covers the (CARD) in pile (\d+)")
    def says_covers(self, upper, lower, pile):
        """For example, "The KS covers the 9S in pile 1"."""
        assert lies_over(self.lost, upper, lower)
        assert pile_of(self.lost, upper) == int(pile)
        self.covering_card = upper
        self.covered_card = lower

    @phrase(r"(?:A king|From the (CARD), the (CARD)) can only go home, after the (CARD)")
    def says_can_only_go_home(self, resting_on, card, awaited):
        """For example, "A king can only go home, after the 9S". It speaks of the covering card."""
        if card is None:
            assert self.covering_card.startswith("K")
        else:
            assert card == self.covering_card
            assert lies_over(self.lost, card, resting_on)
        assert is_lower_in_suit(awaited, self.covering_card)
        self.says_nowhere_to_go(self.covering_card)

    @phrase(r"The (CARD) has nowhere to go")
    def says_nowhere_to_go(self, card):
        for position in self.futures(self.lost):
            assert card not in [moved_card(move) for move in reference.card_moves(position)]

    @phrase(r"The (CARD) needs the (CARD), which (is under it too|never comes up)")
    def says_needs(self, card, target, why_not):
        """For example, "The 9S needs the TS, which never comes up"."""
        targets = [other for other in cards_of(self.lost) if reference.fits(card, other, self.lost.rules)]
        assert targets == [target]
        assert lies_over(self.lost, card, target) == (why_not == "is under it too")
        self.assert_always_buried(self.lost, target)

    @phrase(r"and no (?:redeal|shift of the row) can part them")
    def says_never_parted(self):
        self.assert_always_over(self.lost, self.covering_card, self.covered_card)

    @phrase(r"and no redeal is left|with no redeal left")
    def says_no_redeal_left(self):
        assert self.lost.redeals_left == 0

    # What the move does to the next redeal

    @phrase(r"It empties pile (\d+)")
    def says_empties_pile(self, pile):
        """For example, "It empties pile 1"."""
        assert pile_of(self.before, moved_card(self.move)) == int(pile)
        assert not self.lost.piles[int(pile) - 1]

    @phrase(r"It leaves pile (\d+) short")
    def says_leaves_pile_short(self, pile):
        """For example, "It leaves pile 1 short". A short pile has fewer than four cards, but is not empty."""
        assert pile_of(self.before, moved_card(self.move)) == int(pile)
        assert 1 <= len(self.lost.piles[int(pile) - 1]) <= 3

    @phrase(r"It shifts (?:the row|piles (\d+) (?:to|and) (\d+))")
    def says_shifts(self, first_pile, last_pile):
        """For example, "It shifts piles 2 to 5": the cards between the move's two ends change places."""
        assert self.move not in (None, "R")
        if first_pile is None:
            return
        card, target = self.move.split("-")
        # A card that goes home shifts all the cards after it, as far as the last one.
        other_end = cards_of(self.before)[-1] if target == "F" else target
        ends = {pile_of(self.before, card), pile_of(self.before, other_end)}
        assert {int(first_pile), int(last_pile)} == ends

    @phrase(
        r"(so the redeal|It leaves the danger: the redeal still|The next redeal) "
        r"(drops|traps) the (CARD) \w+ the (CARD) (?:there|in pile 1), for good"
    )
    def says_the_next_redeal_loses(self, subject, verb, first_card, second_card):
        """For example, "so the redeal drops the KH over the JH there, for good".

        The redeal *drops* a card over one that it does not cover yet, and *traps* a card that is covered.
        """
        if verb == "drops":
            upper, lower = first_card, second_card
        else:
            lower, upper = first_card, second_card
        assert lies_over(self.lost, upper, lower) == (verb == "traps")
        redealt = reference.play(self.lost, "R")
        assert pile_of(redealt, upper) == 1
        self.assert_always_over(redealt, upper, lower)

        # The other two subjects also say whether a redeal would have done the same before the move.
        if subject != "The next redeal":
            redealt_earlier = preview(self.before)
            was_a_danger = lies_over(redealt_earlier, upper, lower) and pile_of(redealt_earlier, upper) == 1
            assert was_a_danger == ("still" in subject)

    @phrase(r"Nothing played first can save the (CARD)")
    def says_cannot_be_saved(self, card):
        self.assert_never_goes_home(self.lost, card)

    # Two piles that wait for each other

    @phrase(
        r"(?:The redeal locks piles|It locks piles|Piles) (\d+) and (\d+) (?:are locked )?for good\. "
        r"The (CARD) waits for the (CARD), under the (CARD), which waits for the (CARD), under the \3"
    )
    def says_locked(self, first_pile, second_pile, first_card, under_second, second_card, under_first):
        """For example, "It locks piles 1 and 3 for good. The KC waits for the 8C, under the QD, which waits
        for the 7D, under the KC".
        """
        assert pile_of(self.lost, first_card) == int(first_pile)
        assert pile_of(self.lost, second_card) == int(second_pile)
        self.assert_waits_for_ever(first_card, awaited=under_second, covered=under_first)
        self.assert_waits_for_ever(second_card, awaited=under_first, covered=under_second)

    def assert_waits_for_ever(self, card, awaited, covered):
        """The awaited card must go home before this one, or be its target. Meanwhile this one stays put."""
        assert is_lower_in_suit(awaited, card) or reference.fits(card, awaited, self.lost.rules)
        self.assert_always_over(self.lost, card, covered)
        self.says_nowhere_to_go(card)

    # A card that the move buries

    @phrase(r"(The redeal buries|It covers) the (CARD), which (was free to|could later) PLAY")
    def says_buries(self, subject, card, when, play):
        """For example, "The redeal buries the 5S, which was free to go on the 6S"."""
        self.assert_subject_fits_the_move(subject)
        assert card in tops(self.before)
        assert card not in tops(self.lost)
        assert reference.is_allowed(self.before, as_move(card, play)) == (when == "was free to")
        self.assert_a_win_makes_the_play(card, play)

    @phrase(r"so the redeal no longer brings up the (CARD)(?: to PLAY)?")
    def says_not_brought_up(self, card, play):
        """For example, "so the redeal no longer brings up the 7H to go on the 8H"."""
        assert card in tops(preview(self.before))
        assert card not in tops(preview(self.lost))
        if play is not None:
            assert reference.is_allowed(preview(self.before), as_move(card, play))

    @phrase(
        r"(The redeal comes too soon:|It comes too soon\. Other moves first could free) the (CARD) "
        r"(?:could still be freed )?to PLAY"
    )
    def says_too_soon(self, subject, card, play):
        """For example, "The redeal comes too soon: the 5S could still be freed to go home"."""
        self.assert_subject_fits_the_move(subject)
        assert card not in tops(self.before)
        self.assert_a_win_makes_the_play(card, play)

    @phrase(r"It comes too soon\. With the (CARD) left alone, the (CARD) could be freed to PLAY")
    def says_left_alone(self, left_alone, card, play):
        """For example, "It comes too soon. With the 9D left alone, the 5S could be freed to go home"."""
        assert left_alone == moved_card(self.move)
        assert left_alone not in [moved_card(move) for move in self.moves_that_free(card, play)]

    @phrase(r"The (CARD) goes home too soon\. With it in play, the (CARD) could be freed to PLAY")
    def says_kept_in_play(self, sent_home, card, play):
        """For example, "The 2C goes home too soon. With it in play, the 5S could be freed to go home"."""
        assert self.move == f"{sent_home}-F"
        assert self.move not in self.moves_that_free(card, play)

    @phrase(r"Now the (CARD) never comes up(?: again)?|Nothing can ever bring the (.*?) to the top")
    def says_never_comes_up(self, card, list_of_cards):
        """For example, "Now the 7H never comes up" or "Nothing can ever bring the 2C or 5S to the top"."""
        self.buried_cards = [card] if card else re.split(", | or ", list_of_cards)
        for buried in self.buried_cards:
            self.assert_always_buried(self.lost, buried)

    @phrase(r"whatever is played beyond pile (\d+)")
    def says_later_piles_are_no_help(self, pile):
        """For example, "whatever is played beyond pile 4". It speaks of the cards that never come up."""
        assert all(pile_of(self.lost, card) <= int(pile) for card in self.buried_cards)

    @phrase(r"and (no|only one|at most \d) more cards? can go home")
    def says_few_go_home(self, amount):
        """For example, "and at most 3 more cards can go home"."""
        if amount == "no":
            claimed = 0
        elif amount == "only one":
            claimed = 1
        else:
            claimed = int(amount.removeprefix("at most "))

        cards_in_piles = set(cards_of(self.lost))
        can_go_home = set()
        for position in self.futures(self.lost):
            can_go_home |= cards_in_piles - set(cards_of(position))

        if self.searches_were_complete:
            assert len(can_go_home) == claimed
        else:
            assert len(can_go_home) <= claimed

    # Lines of play that all fail

    @phrase(r"Every other try loses too|Now every line fails|Every line of play fails")
    def says_all_lose(self):
        self.assert_is_lost()

    @phrase(r"one ends with the (CARD) over the (CARD) in pile (\d+)")
    def says_a_try_ends_covered(self, upper, lower, pile):
        """For example, "one ends with the KC over the 8C in pile 1"."""
        assert pile_of(self.end_of_try, upper) == int(pile)
        assert lies_over(self.end_of_try, upper, lower)
        self.assert_always_buried(self.end_of_try, lower)

    @phrase(r"one ends with the (CARD) buried")
    def says_a_try_ends_buried(self, card):
        self.assert_always_buried(self.end_of_try, card)


class PurposeReader(Reader):
    """Checks the *purpose* of a hint or of a puzzle's answer: the sentence that says what the move is for."""

    def __init__(self, position, move, max_positions):
        super().__init__(max_positions)
        self.move = str(move)
        #: The reference's positions before the move and after it.
        self.before = reference.of(position)
        self.after = reference.play(self.before, move)
        #: The card that a phrase beginning "which" speaks of, and the position in which it does so.
        self.card = None
        self.position_of_card = self.after

    @phrase(r"It wins the game")
    def says_wins(self):
        assert reference.is_won(self.after)

    @phrase(r"After it, every card can go straight home")
    def says_straight_home(self):
        position = self.after
        while moves := reference.foundation_moves(position):
            position = after(position, moves[0])
        assert reference.is_won(position)

    @phrase(r"It stops the next redeal from fixing the (CARD) over the (CARD) in pile 1")
    def says_guards(self, upper, lower):
        redealt_without_the_move = preview(self.before)
        self.assert_always_over(redealt_without_the_move, upper, lower)
        assert pile_of(redealt_without_the_move, upper) == 1
        redealt_after_the_move = cruel.Position.from_piles(preview(self.after).piles, str(self.after.rules))
        assert redealt_after_the_move.blocker is None

    @phrase(r"(It uncovers|The redeal brings up) the (CARD)")
    def says_uncovers(self, subject, card):
        """For example, "It uncovers the 5S"."""
        assert subject.startswith("The redeal") == (self.move == "R")
        assert card not in tops(self.before)
        assert card in tops(self.after)
        self.card = card

    @phrase(r"It digs towards the (CARD)")
    def says_digs(self, card):
        assert lies_over(self.before, moved_card(self.move), card)
        assert card not in tops(self.after)
        self.card = card

    @phrase(r"It shifts the row, so the next redeal brings up the (CARD)")
    def says_shifts(self, card):
        self.card = card
        self.position_of_card = preview(self.after)
        assert card in tops(self.position_of_card)
        assert card not in tops(preview(self.before))
        assert card not in tops(self.after)

    @phrase(r"which can then PLAY")
    def says_can_then(self, play):
        """For example, "which can then go home"."""
        assert reference.is_allowed(self.position_of_card, as_move(self.card, play))

    @phrase(r"which a win can use before the next redeal")
    def says_a_win_can_use_it(self):
        """Look for a move of the card, or onto it, that needs no redeal first and after which we can win."""
        without_redeals = self.after._replace(redeals_left=0)
        for position in reference.reachable(without_redeals):
            for move in reference.card_moves(position):
                if self.card in move and self.can_be_won(after(position, move).piles):
                    return
        raise AssertionError(f"no win uses the {self.card} before the next redeal")

    def can_be_won(self, piles):
        """Whether the solver finds a win from these piles, with the redeals that are left after the move."""
        position = cruel.Position.from_piles(
            piles, str(self.after.rules), redeals_left=self.after.redeals_left
        )
        line = cruel.solve(position, shorten=False, node_limit=20_000).moves
        if not line:
            return False
        assert reference.wins(reference.of(position), line)
        return True

    @phrase(r"It lets the (CARD) follow it home")
    def says_follows(self, card):
        assert self.move.endswith("-F")
        assert is_lower_in_suit(moved_card(self.move), card)
        assert reference.is_allowed(self.after, f"{card}-F")

    @phrase(r"It empties pile (\d+)")
    def says_empties(self, pile):
        """For example, "It empties pile 3"."""
        index = int(pile) - 1
        assert self.before.piles[index]
        assert not self.after.piles[index]

    @phrase(r"The redeal cuts the row into fours again")
    def says_cuts(self):
        assert self.move == "R"
