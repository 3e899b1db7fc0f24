"""Checks that what the coach says in English is true, by the rules in reference.py.

A *reader* goes through a text phrase by phrase. For each phrase that the coach can use, the reader has a
`says_...` method that asserts whatever the phrase claims. Words that no method recognises fail the test, so
no sentence goes unchecked. `LossReader` reads why a game is lost, `AdviceReader` reads what a player should
have done instead, and `PurposeReader` reads why a hint is a good move.

The *row* is the cards of all the piles, in the order in which a redeal gathers them.
"""

import inspect
import itertools
import re

import cruel
import method_reference
import reference
from reference import after, cards_of, moved_card, rank

#: An explanation must stay within this many characters, so that it fits under the table.
MAX_EXPLANATION_LENGTH = 290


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


class LossReader(Reader):
    """Checks the words that say why the position after a move is lost. The move may be None."""

    def __init__(self, position, move, max_positions):
        super().__init__(max_positions)
        before = reference.of(position)
        self.lost = before if move is None else reference.play(before, move)
        #: Where the explanation's first *try* ends. A try is a line of play from the lost position.
        self.end_of_try = None
        # A phrase may speak of cards that an earlier phrase named, so the reader remembers these.
        self.covering_card = None
        self.covered_card = None
        self.buried_cards = None

    def check(self, explanation, text):
        """Check the explanation's tries, its lists of cards, and the part of its text about the loss."""
        assert 1 <= len(explanation.tries) <= 3
        self.assert_is_lost()
        # Replaying a try also checks that its moves are legal.
        ends = [reference.replay(self.lost, line) for line in explanation.tries]
        self.end_of_try = ends[0]
        self.read(text)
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

    # A card that covers another for good

    @phrase(r"the (CARD) is stuck under the (CARD) for good")
    def says_stuck_under(self, lower, upper):
        self.assert_always_over(self.lost, upper, lower)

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

    # What the next redeal does

    @phrase(r"The next redeal (drops|traps) the (CARD) \w+ the (CARD) in pile 1, for good")
    def says_the_next_redeal_loses(self, verb, first_card, second_card):
        """For example, "The next redeal drops the KH over the JH in pile 1, for good".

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

    @phrase(r"a redeal traps the (CARD)")
    def says_a_redeal_traps(self, card):
        self.assert_always_buried(reference.play(self.lost, "R"), card)

    @phrase(r"Nothing played first can save the (CARD)")
    def says_cannot_be_saved(self, card):
        self.assert_never_goes_home(self.lost, card)

    @phrase(r"the (CARD)(?: and the (CARD))? can never go home")
    def says_never_home(self, card, other_card):
        self.assert_never_goes_home(self.lost, card)
        if other_card:
            self.assert_never_goes_home(self.lost, other_card)

    # Two piles that wait for each other

    @phrase(
        r"Piles (\d+) and (\d+) are locked for good\. "
        r"The (CARD) waits for the (CARD), under the (CARD), which waits for the (CARD), under the \3"
    )
    def says_locked(self, first_pile, second_pile, first_card, under_second, second_card, under_first):
        """For example, "Piles 1 and 3 are locked for good. The KC waits for the 8C, under the QD, which
        waits for the 7D, under the KC".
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

    # Cards that never come up

    @phrase(r"[Nn]othing can ever uncover the (CARD(?:(?:, | or )CARD)*)")
    def says_never_comes_up(self, list_of_cards):
        """For example, "Nothing can ever uncover the 2C or 5S"."""
        self.buried_cards = re.split(", | or ", list_of_cards)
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

    @phrase(r"Every other try loses too|and all else fails too|every try fails|Every line of play fails")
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


class AdviceReader(Reader):
    """Checks the words that name the habit behind a losing move, and that give a better move."""

    def __init__(self, position, move, explanation):
        super().__init__(max_positions=50)
        self.cruel_position = position
        self.habit = explanation.habit
        self.move = str(move)
        self.better = str(explanation.better)
        #: The reference's positions before the move, after it, and after the better move in its place.
        self.before = reference.of(position)
        self.lost = reference.play(self.before, move)
        self.saved = reference.play(self.before, self.better)
        self.has_named_better = False
        #: The move that an earlier phrase said was spoilt, and whether it was in the preview.
        self.spoilt_move = None
        self.was_in_preview = None

    def check(self, text):
        rest_of_the_win = cruel.solve(self.cruel_position.play(self.better)).moves
        assert reference.wins(self.saved, rest_of_the_win)
        self.read(text)
        assert self.has_named_better

    def scores(self, rule):
        """How the losing move and the better one do by a rule of the method. A lower score is better."""
        return rule(self.before, self.move), rule(self.before, self.better)

    def assert_tie_by(self, rules):
        for rule in rules:
            of_move, of_better = self.scores(rule)
            assert of_move == of_better

    # The better move

    @phrase(
        r"(?:Send the (CARD) home|Put the (CARD) on the (CARD)|Redeal) (?:first|instead|before you redeal)"
    )
    def says_play(self, card_sent_home, card, target):
        if card_sent_home:
            assert self.better == f"{card_sent_home}-F"
        elif card:
            assert self.better == f"{card}-{target}"
        else:
            assert self.better == "R"
        self.has_named_better = True

    @phrase(r"No usual habit fits, so compare your moves further ahead in the preview")
    def says_no_habit(self):
        assert self.habit is None

    @phrase(r"((?:It|After it,|The redeal) .*)")
    def says_purpose(self, purpose):
        """Without a habit, the advice ends with what the better move is for."""
        assert self.habit is None
        PurposeReader(self.cruel_position, self.better, self.max_positions).read(purpose)

    # Pile 1

    @phrase(r"You left pile 1 unguarded|and always check that pile in the preview before you move")
    def says_unguarded(self):
        assert self.habit == "first_pile"

    @phrase(r"After your move, the next redeal drops the (CARD) over the (CARD) there")
    def says_blocked_at_the_next_redeal(self, upper, lower):
        assert not method_reference.guard_pile_1(self.before, self.better)
        self.assert_blocked(preview(self.lost), upper, lower)

    @phrase(r"Your (redeal dropped|move put) the (CARD) over the (CARD) there")
    def says_blocked(self, how, upper, lower):
        assert (how == "redeal dropped") == (self.move == "R")
        assert self.move == "R" or not lies_over(self.before, upper, lower)
        self.assert_blocked(self.lost, upper, lower)

    @phrase(r"You emptied it, so the pile with the (CARD) over the (CARD) takes its place")
    def says_emptied(self, upper, lower):
        first_pile_number = next(number for number, pile in enumerate(self.before.piles, 1) if pile)
        assert not self.lost.piles[first_pile_number - 1]
        self.assert_blocked(self.lost, upper, lower)

    def assert_blocked(self, position, upper, lower):
        assert method_reference.is_blocked(position)
        assert upper in next(pile for pile in position.piles if pile)
        self.assert_always_over(position, upper, lower)

    # Spoiling

    @phrase(r"You (spoilt a move|redealt too soon)")
    def says_spoilt(self, how):
        assert (how == "redealt too soon") == (self.move == "R") == (self.habit == "early_redeal")

    @phrase(r"as the method would here")
    def says_method_agrees(self):
        assert method_reference.choose(self.before) == self.move

    @phrase(r"the (CARD) can wait")
    def says_can_wait(self, card):
        """The better move spoils this card, and `check` has seen that it wins all the same."""
        self.assert_tie_by([method_reference.spoil_the_fewest_cards])
        assert card in method_reference.spoilt_cards(self.before, self.better)

    @phrase(r"The (CARD) could PLAY")
    def says_could(self, card, play):
        """For example, "The 5S could go home"."""
        assert self.habit in ("spoilt_table", "early_redeal")
        self.assert_spoilt(card, play, was_in_preview=False)

    @phrase(r"A redeal would have let the (CARD) PLAY")
    def says_could_after_a_redeal(self, card, play):
        assert self.habit in ("spoilt_preview", "early_redeal")
        self.assert_spoilt(card, play, was_in_preview=True)

    def assert_spoilt(self, card, play, was_in_preview):
        self.spoilt_move = as_move(card, play)
        self.was_in_preview = was_in_preview
        assert reference.is_allowed(preview(self.before) if was_in_preview else self.before, self.spoilt_move)
        assert card in method_reference.spoilt_cards(self.before, self.move)
        assert card not in method_reference.spoilt_cards(self.before, self.better)

    @phrase(r"but (?:you|your move|your redeal) (sent|covered|shifted) the (CARD)(?: home| out of reach)?")
    def says_how_it_was_spoilt(self, verb, card):
        """For example, "but your move shifted the 6S out of reach"."""
        assert card in self.spoilt_move
        if verb == "sent":
            assert self.move == f"{card}-F"
            return
        assert (verb == "shifted") == self.was_in_preview
        position = preview(self.lost) if self.was_in_preview else self.lost
        assert card in cards_of(position)
        assert card not in tops(position)

    @phrase(r"but not after your (move|redeal)")
    def says_not_afterwards(self, culprit):
        assert (culprit == "redeal") == (self.move == "R")

    @phrase(r"so that the (CARD) keeps its move")
    def says_keeps(self, card):
        assert card in method_reference.ready_cards(self.saved)

    # A missed card

    @phrase(r"You passed up a move that opens another")
    def says_missed(self):
        assert self.habit == "missed_card"
        assert not method_reference.gained_cards(self.before, self.move)

    @phrase(r"and the (CARD) can then PLAY")
    def says_gains(self, card, play):
        assert card in method_reference.gained_cards(self.before, self.better)
        assert reference.is_allowed(self.saved, as_move(card, play))

    @phrase(r"and a redeal then lets the (CARD) PLAY")
    def says_gains_after_a_redeal(self, card, play):
        assert card in method_reference.gained_cards(self.before, self.better)
        assert reference.is_allowed(preview(self.saved), as_move(card, play))

    # The order of moves

    @phrase(r"You played out of order")
    def says_out_of_order(self):
        assert self.habit == "wrong_order"
        self.assert_tie_by(method_reference.RULES[:4])

    @phrase(r"Your move opened no new move|and save such a move for later")
    def says_opened_nothing(self):
        assert not method_reference.gained_cards(self.before, self.move)

    @phrase(r"Your move did no better than a redeal")
    def says_no_better(self):
        assert self.better == "R"

    @phrase(r"When moves look equally good, work from the right")
    def says_work_from_the_right(self):
        assert pile_of(self.before, moved_card(self.better)) > pile_of(self.before, moved_card(self.move))

    @phrase(r"it is in pile (\d+), and your card was in pile (\d+)")
    def says_which_piles(self, better_pile, own_pile):
        assert pile_of(self.before, moved_card(self.better)) == int(better_pile)
        assert pile_of(self.before, moved_card(self.move)) == int(own_pile)


def check_explanation(position, move, explanation, max_positions):
    """Check all that an explanation says. After a mistake its text has advice first, and then the loss."""
    assert len(explanation.text) <= MAX_EXPLANATION_LENGTH
    loss_text = explanation.text
    if explanation.better:
        advice_text, loss_text = explanation.text.split(" As played, you lose: ")
        AdviceReader(position, move, explanation).check(advice_text)
        assert all(str(card) in advice_text for card in explanation.cards)
    else:
        assert explanation.habit is None
    LossReader(position, move, max_positions).check(explanation, loss_text)


def obeys_nudge(position, move, nudge):
    """Whether a player who made this move could fairly think that they had done as the nudge says."""
    result = after(position, move)
    tops_after_redeal = tops(preview(result)) if result.redeals_left != 0 else set()
    source_pile = None if move == "R" else pile_of(position, moved_card(move))
    numbers = [int(number) for number in re.findall(r"\b\d+\b", nudge)]
    card = next(iter(re.findall(r"\b[2-9TJQK][CDHS]\b", nudge)), None)

    if nudge == "Every card can go straight home.":
        return move.endswith("-F")
    if nudge == "Stop the next redeal from blocking pile 1.":
        return not method_reference.is_blocked(preview(result) if result.redeals_left != 0 else result)
    if nudge == f"Find a way to get at the {card}.":
        return count_over(result, card) < count_over(position, card) or card in tops_after_redeal
    if nudge == f"Make the next redeal bring up the {card}.":
        return card in tops_after_redeal
    if nudge == f"Do not spoil the move that the {card} has, now or after a redeal.":
        return card not in method_reference.spoilt_cards(position, move)
    if nudge == "No card needs to move yet.":
        return move == "R"
    if nudge.startswith("Move a card from piles"):
        first_pile, last_pile = numbers
        return source_pile in range(first_pile, last_pile + 1)
    if nudge.startswith("Send a card home from pile"):
        return move.endswith("-F") and [source_pile] == numbers
    assert nudge.startswith("Build from pile")
    is_build = move != "R" and not move.endswith("-F")
    return is_build and [source_pile, pile_of(position, move.split("-")[1])] == numbers


def count_over(position, card):
    """How many cards lie over a card. None lie over one that has gone home."""
    return sum(lies_over(position, other, card) for other in cards_of(position))
