"""Writes positions in forms that are composed at random from separators, brackets, labels and spellings.

`forms` lists the forms that people are known to use. This reaches the ones that nobody has thought of.
"""

import random
from dataclasses import dataclass

import forms

# A choice that is listed twice is made more often. In brackets, "{}" stands for what they hold, so a bare
# "{}" means that there are none.
BETWEEN_CARDS = ["", " ", " ", "  ", ",", ", ", ";", "-", "/", "|", "\t", "\n", ",\n"]
BETWEEN_PILES = [
    *(" ", "  ", "    ", ",", ", ", ";", "; ", ". ", " - ", "/", " / ", "|", " | ", " || ", "\t"),
    *("\n", "\n", ",\n", "\n\n", "\n---\n"),
]
BRACKETS = ["({})", "[{}]", "[ {} ]", "{{{}}}", '"{}"', "'{}'", "“{}”", "`{}`", "**{}**", "[\n{}\n]"]
CARD_BRACKETS = ['"{}"', "'{}'", "[{}]"]
LABELS = [
    "{n}: ",
    "{n}) ",
    "({n}) ",
    "Pile {n} - ",
    "pile{n} = ",
    '"{n}": ',
    "{ordinal} pile: ",
    "{letter}: ",
]
ORDINALS = ["1st", "2nd", "3rd", *(f"{number}th" for number in range(4, 13))]
CAPTIONS = ["My layout: ", "piles = ", "Stuck on the train\n", "Deal 7\n\n"]
#: The separators, from the one that binds cards most tightly to the one that parts them most strongly.
STRENGTHS = ["", "-", " ", ",", ".", ";", "\t", "|", "/", "\n"]


@dataclass(frozen=True)
class Style:
    spelling: str
    card_brackets: str
    between_cards: str
    pile_brackets: str
    empty_pile: str
    label: str
    between_piles: str
    piles_in_a_row: int
    outer_brackets: str
    caption: str
    omits_last_empty_piles: bool

    def write(self, position):
        piles = [[str(card) for card in pile] for pile in position.piles]
        if self.omits_last_empty_piles:
            piles = forms.trimmed(piles)
        written = [self._write_pile(pile, index) for index, pile in enumerate(piles)]
        starts = range(0, len(written), self.piles_in_a_row)
        rows = [self.between_piles.join(written[start : start + self.piles_in_a_row]) for start in starts]
        return self.caption + self.outer_brackets.format("\n".join(rows))

    def _write_pile(self, pile, index):
        spell = forms.SPELLINGS[self.spelling]
        cards = self.between_cards.join(self.card_brackets.format(spell(card)) for card in pile)
        label = self.label.format(n=index + 1, ordinal=ORDINALS[index], letter="ABCDEFGHIJKL"[index])
        # An empty pile may be written as brackets with nothing in them. Without brackets it needs some mark.
        if cards or (self.empty_pile == "" and self.pile_brackets != "{}"):
            return label + self.pile_brackets.format(cards)
        return label + (self.empty_pile or "-")

    def shows_its_piles(self, position):
        """Tells whether a person could find the piles in the text, without being told its style."""
        if self.spelling == "words" and self.between_cards == "":
            return False
        # Quotes cannot be nested in quotes of their own kind, and Markdown's stars end with their line.
        layers = [self.outer_brackets, self.pile_brackets, self.card_brackets]
        if (
            layers.count('"{}"') > 1
            or layers.count("'{}'") > 1
            or layers.count("“{}”") + layers.count('"{}"') > 1
        ):
            return False
        if self.pile_brackets == "**{}**" and ("\n" in self.between_cards or self.empty_pile == ""):
            return False
        if self.label:
            return True
        # A slash or a bar joins piles, unless another separator shows that it does not.
        is_one_pile = self.omits_last_empty_piles and not any(position.piles[1:])
        if is_one_pile and self.between_cards in ("/", "|"):
            return False
        # Only a pile of several cards shows what stands inside a pile, and what is around one.
        if all(len(pile) < 2 for pile in position.piles):
            return False
        if self.pile_brackets != "{}":
            return True
        # A mark without spaces may stand inside piles that are joined with spaces, as in "KS,QS JS".
        inner, outer = self.between_cards, self.between_piles
        only_outer_has_spaces = inner.strip() == inner and outer.strip() != outer and inner != outer.strip()
        return only_outer_has_spaces or _strength(inner) < _strength(outer)


def _strength(separator):
    """Orders separators by their strongest mark, and then by how often they have it."""
    strongest = max(index for index, mark in enumerate(STRENGTHS) if mark in separator)
    return strongest, separator.count(STRENGTHS[strongest])


def random_style(chance):
    def sometimes(choices, otherwise):
        return chance.choice(choices) if chance.random() < 1 / 3 else otherwise

    between_piles = chance.choice(BETWEEN_PILES)
    between_cards = chance.choice(BETWEEN_CARDS)
    can_have_rows = "\n" not in between_cards + between_piles
    return Style(
        spelling=sometimes(list(forms.SPELLINGS), "clean"),
        card_brackets=sometimes([*CARD_BRACKETS, "{}", "{}"], "{}"),
        between_cards=between_cards,
        pile_brackets=sometimes(BRACKETS, "{}"),
        empty_pile=chance.choice(["-", "-", "", "empty", "[]"]),
        label=sometimes([*LABELS, "", "", ""], ""),
        between_piles=between_piles,
        piles_in_a_row=sometimes([6, 4, 3], 12) if can_have_rows else 12,
        outer_brackets=sometimes(["[{}]", "({})", '"{}"', "{}", "{}"], "{}"),
        caption=sometimes([*CAPTIONS, "", ""], ""),
        omits_last_empty_piles=chance.random() < 1 / 2,
    )


def texts(positions, count, seed):
    """Yields `count` pairs of a position and a text of it. Half the positions are endgames."""
    chance = random.Random(seed)
    endgames = [position for position in positions if sum(map(len, position.piles)) <= 10]
    while count:
        position = chance.choice(chance.choice([positions, endgames]))
        style = random_style(chance)
        if style.shows_its_piles(position):
            count -= 1
            yield position, style.write(position)
