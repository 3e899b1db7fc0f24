"""Holds what the coach says against the reference.

A text is read phrase by phrase. Words that no method reads are an error, so no sentence goes untested.
"""

import itertools
import re

import cruel
import reference
from reference import after, cards_of, rank


def phrase(pattern):
    """Marks the method that checks a phrase. `@` stands for a card, and `DEED` for what one could do."""

    def mark(method):
        full = pattern.replace("DEED", "(go home|go on the @|take the @)").replace("@", "[2-9TJQK][CDHS]")
        method.pattern = re.compile(full)
        return method

    return mark


def tops(position):
    return {pile[-1] for pile in position.piles if pile}


def pile_of(position, card):
    return next(number for number, pile in enumerate(position.piles, 1) if card in pile)


def lies_over(position, card, under):
    return any(under in pile and card in pile[pile.index(under) + 1 :] for pile in position.piles)


def is_lower(card, than):
    return card[1] == than[1] and rank(card) < rank(than)


def preview(position):
    assert position.redeals_left != 0
    return after(position, "R")


def as_move(card, deed):
    return (
        f"{card}-F" if deed == "go home" else f"{card}-{deed[-2:]}" if "on" in deed else f"{deed[-2:]}-{card}"
    )


class Reader:
    """Each search stops after the `most` positions, if any. `is_complete` tells whether none had to."""

    def __init__(self, most):
        self.most, self.is_complete, self.searched, self.phrases = most, True, {}, set()

    def read(self, text):
        methods = [getattr(self, name) for name in dir(self) if name.startswith("says_")]
        while text := text.lstrip(" .,;:"):
            matches = [(m.pattern.match(text), m) for m in methods]
            assert any(found for found, _ in matches), text
            found, method = max((pair for pair in matches if pair[0]), key=lambda pair: pair[0].end())
            method(*found.groups())
            self.phrases.add(method.__name__)
            text = text[found.end() :]

    def futures(self, start):
        if start not in self.searched:
            self.searched[start] = list(itertools.islice(reference.reachable(start), self.most))
            self.is_complete &= len(self.searched[start]) != self.most
        return self.searched[start]

    def assert_held(self, start, card, under):
        assert all(lies_over(position, card, under) for position in self.futures(start))

    def assert_buried(self, start, card):
        assert all(
            card in cards_of(position) and card not in tops(position) for position in self.futures(start)
        )


class ExplanationReader(Reader):
    def __init__(self, position, move, most):
        super().__init__(most)
        self.position, self.before, self.move = position, reference.of(position), move and str(move)
        self.lost = reference.play(self.before, move) if move else self.before

    def check(self, explanation):
        assert len(explanation.text) <= 156 and 1 <= len(explanation.tries) <= 3
        assert not any(map(reference.is_won, self.futures(self.lost)))
        self.end, *_ = (reference.replay(self.lost, line) for line in explanation.tries)
        self.read(explanation.text)
        start = self.end if explanation.kind in ("threat", "tries") else self.lost
        stuck, blockers = list(map(str, explanation.stuck)), list(map(str, explanation.blockers))
        assert all(card in explanation.text for card in stuck)
        assert all(card in cards_of(position) for position in self.futures(start) for card in stuck)
        shown = preview(self.lost) if explanation.kind == "redeal" else start
        assert all(any(lies_over(shown, card, under) for under in stuck) for card in blockers)

    def win_up_to(self, card, deed):
        """The positions of a win from before the move, until the card does that."""
        line = list(map(str, cruel.solve(self.position).moves))
        assert reference.wins(self.before, line)
        moves = line[: line.index(as_move(card, deed))]
        return list(itertools.accumulate(moves, after, initial=self.before)), moves

    def moves_to_free(self, card, deed):
        positions, moves = self.win_up_to(card, deed)
        return moves[: next((at for at, reached in enumerate(positions) if card in tops(reached)), None)]

    @phrase(r"(The redeal drops|It puts) the (@) over the (@) in pile (\d+)")
    def says_put_over(self, subject, card, under, pile):
        assert (self.move == "R") == (subject != "It puts") and not lies_over(self.before, card, under)
        self.says_covers(card, under, pile)

    @phrase(r"(The redeal|It) traps the (@) under the (@) in pile (\d+)")
    def says_traps(self, subject, under, card, pile):
        assert (self.move == "R") == (subject != "It") and cruel.solve(self.position).moves
        self.says_covers(card, under, pile)

    @phrase(r"The (@) covers the (@) in pile (\d+)")
    def says_covers(self, card, under, pile):
        assert lies_over(self.lost, card, under) and pile_of(self.lost, card) == int(pile)
        self.hold = card, under

    @phrase(r"(?:A king|From the (@), the (@)) can only go home, after the (@)")
    def says_only_home(self, target, card, under):
        assert card == self.hold[0] and lies_over(self.lost, card, target) if card else self.hold[0][0] == "K"
        assert is_lower(under, self.hold[0])
        self.says_nowhere_to_go(self.hold[0])

    @phrase(r"The (@) has nowhere to go")
    def says_nowhere_to_go(self, card):
        assert not any(move[:2] == card for p in self.futures(self.lost) for move in reference.card_moves(p))

    @phrase(r"The (@) needs the (@), which (is under it too|never comes up)")
    def says_needs(self, card, target, how):
        assert [t for t in cards_of(self.lost) if reference.fits(card, t, self.lost.rules)] == [target]
        assert lies_over(self.lost, card, target) == (how == "is under it too")
        self.assert_buried(self.lost, target)

    @phrase(r"and no (?:redeal|shift of the row) can part them")
    def says_never_parted(self):
        self.assert_held(self.lost, *self.hold)

    @phrase(r"and no redeal is left|with no redeal left")
    def says_no_redeal_left(self):
        assert self.lost.redeals_left == 0

    @phrase(r"It (?:empties pile (\d+)|leaves pile (\d+) short)")
    def says_leaves_pile(self, emptied, short):
        number = int(emptied or short)
        assert pile_of(self.before, self.move[:2]) == number
        assert len(self.lost.piles[number - 1]) in ((0,) if emptied else (1, 2, 3))

    @phrase(r"It shifts (?:the row|piles (\d+) (?:to|and) (\d+))")
    def says_shifts(self, first, last):
        card, target = self.move.split("-")
        if first:
            end = cards_of(self.before)[-1] if target == "F" else target
            assert {int(first), int(last)} == {pile_of(self.before, card), pile_of(self.before, end)}

    @phrase(
        r"(so the redeal|It leaves the danger: the redeal still|The next redeal) "
        r"(drops|traps) the (@) \w+ the (@) (?:there|in pile 1), for good"
    )
    def says_redeal_would(self, subject, verb, one, other):
        card, under = (one, other) if verb == "drops" else (other, one)
        dealt = reference.play(self.lost, "R")
        assert lies_over(self.lost, card, under) == (verb == "traps") and pile_of(dealt, card) == 1
        self.assert_held(dealt, card, under)
        if subject != "The next redeal":
            earlier = preview(self.before)
            assert (lies_over(earlier, card, under) and pile_of(earlier, card) == 1) == ("still" in subject)

    @phrase(r"Nothing played first can save the (@)")
    def says_cannot_be_saved(self, card):
        assert all(card in cards_of(position) for position in self.futures(self.lost))

    @phrase(r"Every other try loses too|Now every line fails|Every line of play fails")
    def says_all_lose(self):
        assert not any(map(reference.is_won, self.futures(self.lost)))

    @phrase(
        r"(?:(?:The redeal|It) locks p|P)iles (\d+) and (\d+) (?:are locked )?for good\. "
        r"The (@) waits for the (@), under the (@), which waits for the (@), under the \3"
    )
    def says_locked(self, *groups):
        first, second, one, under_other, other, under_one = groups
        assert (pile_of(self.lost, one), pile_of(self.lost, other)) == (int(first), int(second))
        for card, under, awaited in (one, under_one, under_other), (other, under_other, under_one):
            assert is_lower(awaited, card) or reference.fits(card, awaited, self.lost.rules)
            self.assert_held(self.lost, card, under)
            self.says_nowhere_to_go(card)

    @phrase(r"(The redeal buries|It covers) the (@), which (was free to|could later) DEED")
    def says_buries(self, subject, card, when, deed):
        assert (self.move == "R") == (subject != "It covers") and card in tops(self.before) - tops(self.lost)
        assert reference.is_allowed(self.before, as_move(card, deed)) == (when == "was free to")
        self.win_up_to(card, deed)

    @phrase(r"so the redeal no longer brings up the (@)(?: to DEED)?")
    def says_not_brought_up(self, card, deed):
        assert card in tops(preview(self.before)) - tops(preview(self.lost))
        assert not deed or reference.is_allowed(preview(self.before), as_move(card, deed))

    @phrase(
        r"(The redeal comes too soon:|It comes too soon\. Other moves first could free) the (@) "
        r"(?:could still be freed )?to DEED"
    )
    def says_too_soon(self, subject, card, deed):
        assert (self.move == "R") == subject.startswith("The redeal") and card not in tops(self.before)
        self.win_up_to(card, deed)

    @phrase(r"It comes too soon\. With the (@) left alone, the (@) could be freed to DEED")
    def says_left_alone(self, moved, card, deed):
        assert moved == self.move[:2] and not any(
            move[:2] == moved for move in self.moves_to_free(card, deed)
        )

    @phrase(r"The (@) goes home too soon\. With it in play, the (@) could be freed to DEED")
    def says_kept_in_play(self, moved, card, deed):
        assert self.move == f"{moved}-F" and self.move not in self.moves_to_free(card, deed)

    @phrase(r"Now the (@) never comes up(?: again)?|Nothing can ever bring the (.*?) to the top")
    def says_never_up(self, card, cards):
        self.buried = re.split(", | or ", card or cards)
        for card in self.buried:
            self.assert_buried(self.lost, card)

    @phrase(r"whatever is played beyond pile (\d+)")
    def says_rest_is_no_help(self, pile):
        assert all(pile_of(self.lost, card) <= int(pile) for card in self.buried)

    @phrase(r"and (no|only one|at most \d) more cards? can go home")
    def says_few_go_home(self, amount):
        most = {"no": 0, "only one": 1}.get(amount) if amount[-1].isalpha() else int(amount[-1])
        cards = set(cards_of(self.lost))
        gone = set().union(*(cards - set(cards_of(position)) for position in self.futures(self.lost)))
        assert len(gone) == most if self.is_complete else len(gone) <= most

    @phrase(r"one ends with the (@) over the (@) in pile (\d+)")
    def says_ends_held(self, card, under, pile):
        assert pile_of(self.end, card) == int(pile) and lies_over(self.end, card, under)
        self.assert_buried(self.end, under)

    @phrase(r"one ends with the (@) buried")
    def says_ends_buried(self, card):
        self.assert_buried(self.end, card)


class PurposeReader(Reader):
    def __init__(self, position, move, most):
        super().__init__(most)
        self.before, self.move = reference.of(position), str(move)
        self.shown = self.after = reference.play(self.before, move)

    @phrase(r"It wins the game")
    def says_wins(self):
        assert reference.is_won(self.after)

    @phrase(r"After it, every card can go straight home")
    def says_straight_home(self):
        position = self.after
        while moves := reference.foundation_moves(position):
            position = after(position, moves[0])
        assert reference.is_won(position)

    @phrase(r"It stops the next redeal from fixing the (@) over the (@) in pile 1")
    def says_guards(self, card, under):
        self.assert_held(preview(self.before), card, under)
        assert pile_of(preview(self.before), card) == 1
        assert cruel.Position.from_piles(preview(self.after).piles, str(self.after.rules)).blocker is None

    @phrase(r"(It uncovers|The redeal brings up) the (@)")
    def says_uncovers(self, subject, card):
        assert (self.move == "R") == (subject != "It uncovers") and card in tops(self.after) - tops(
            self.before
        )
        self.card = card

    @phrase(r"It digs towards the (@)")
    def says_digs(self, card):
        assert lies_over(self.before, self.move[:2], card) and card not in tops(self.after)
        self.card = card

    @phrase(r"It shifts the row, so the next redeal brings up the (@)")
    def says_shifts(self, card):
        self.card, self.shown = card, preview(self.after)
        assert card in tops(self.shown) - tops(preview(self.before)) - tops(self.after)

    @phrase(r"which can then DEED")
    def says_can_then(self, deed):
        assert reference.is_allowed(self.shown, as_move(self.card, deed))

    @phrase(r"which a win can use before the next redeal")
    def says_of_use(self):
        left, rules = self.after.redeals_left, str(self.after.rules)
        for position in reference.reachable(self.after._replace(redeals_left=0)):
            for move in filter(lambda move: self.card in move, reference.card_moves(position)):
                used = cruel.Position.from_piles(after(position, move).piles, rules, redeals_left=left)
                if line := cruel.solve(used, shorten=False, node_limit=20_000).moves:
                    assert reference.wins(reference.of(used), line)
                    return
        raise AssertionError(self.card)

    @phrase(r"It lets the (@) follow it home")
    def says_follows(self, card):
        assert self.move.endswith("F") and is_lower(self.move[:2], card)
        assert reference.is_allowed(self.after, f"{card}-F")

    @phrase(r"It empties pile (\d+)")
    def says_empties(self, pile):
        assert self.before.piles[int(pile) - 1] and not self.after.piles[int(pile) - 1]

    @phrase(r"The redeal cuts the row into fours again")
    def says_cuts(self):
        assert self.move == "R"
