//! What a winning move is for. The winning line chooses what is worth saying, and all that is said
//! can be seen on the table, in the preview of the next redeal, or in that line.

use super::glance::{deed, lying_on, mover, named_by, next_tops, pile_number};
use crate::engine::{Card, CardSet, Move, Position};
use crate::solver::prune::first_pile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purpose {
    pub text: String,
    /// Points the way, without naming the card to move.
    pub nudge: String,
    /// Those that `text` names.
    pub cards: Vec<Card>,
}

/// Of the move `made`, after which the `rest` of a line wins.
pub fn purpose(before: &Position, made: Move, rest: &[Move]) -> Purpose {
    let after = before.play_legal(made);
    let step = Step { before, made, after: &after, rest };
    step.finishes()
        .or_else(|| step.guards())
        .or_else(|| step.frees(true))
        .or_else(|| step.shifts(true))
        .or_else(|| step.digs())
        .or_else(|| step.frees(false))
        .or_else(|| step.shifts(false))
        .unwrap_or_else(|| step.plainly())
}

struct Step<'a> {
    before: &'a Position,
    made: Move,
    after: &'a Position,
    rest: &'a [Move],
}

fn saying(text: impl Into<String>, nudge: impl Into<String>, cards: CardSet) -> Purpose {
    Purpose { text: text.into(), nudge: nudge.into(), cards: cards.collect() }
}

fn get_at(card: Card) -> String {
    format!("Find a way to get at the {card}.")
}

impl Step<'_> {
    /// The moves of the line up to its next redeal, or of the round so many redeals later.
    fn round(&self, later: usize) -> &[Move] {
        self.rest.split(|&made| made == Move::Redeal).nth(later).unwrap_or_default()
    }

    /// The other covered cards that the next redeal brings up, and would not have before.
    fn rising(&self) -> CardSet {
        next_tops(self.after) - next_tops(self.before) - self.after.tableau().tops - named_by(self.made)
    }

    fn finishes(&self) -> Option<Purpose> {
        let is_home = |made: &Move| matches!(made, Move::Home(_));
        let text = if self.after.is_won() {
            "It wins the game."
        } else {
            "After it, every card can go straight home."
        };
        let nudge = if is_home(&self.made) {
            "Every card can go straight home."
        } else {
            "One move lets every card go home."
        };
        self.rest.iter().all(is_home).then(|| saying(text, nudge, CardSet::EMPTY))
    }

    fn guards(&self) -> Option<Purpose> {
        let threat = |position: &Position| position.preview().map(|dealt| first_pile::blocker(&dealt));
        let first_pile::Blocker { card, covered: under } =
            threat(self.before)?.filter(|_| threat(self.after) == Some(None))?;
        let text = format!("It stops the next redeal from fixing the {card} over the {under} in pile 1.");
        Some(saying(text, "See what a redeal would do to pile 1.", card.set() | under.set()))
    }

    /// One of the `fresh` cards, and a move that `position` has for it: from the line's `round` if it
    /// `is_planned`.
    fn use_of(position: &Position, fresh: CardSet, round: &[Move], is_planned: bool) -> Option<(Card, Move)> {
        let legal = position.legal_moves();
        let moves = if is_planned { round } else { &legal[..] };
        moves
            .iter()
            .filter(|made| legal.contains(made))
            .find_map(|&made| Some(((named_by(made) & fresh).lowest()?, made)))
    }

    /// It brings a card to the top, or to its turn, that can be used at once.
    fn frees(&self, is_planned: bool) -> Option<Purpose> {
        let (before, after) = (self.before.tableau(), self.after.tableau());
        if let Some((card, next)) =
            Self::use_of(self.after, after.tops - before.tops, self.round(0), is_planned)
        {
            let how = if self.made == Move::Redeal { "The redeal brings up" } else { "It uncovers" };
            let text = format!("{how} the {card}, which can then {}.", deed(next, card));
            return Some(saying(text, get_at(card), named_by(next)));
        }
        let Move::Home(gone) = self.made else { return None };
        let card = (after.homeward() & gone.whole_suit()).lowest()?;
        let nudge = format!("The {card} is nearly ready to go home.");
        Some(saying(format!("It lets the {card} follow it home."), nudge, card.set()))
    }

    /// It makes the next redeal bring up a card that can be used.
    fn shifts(&self, is_planned: bool) -> Option<Purpose> {
        let dealt = self.after.preview().filter(|_| self.made != Move::Redeal)?;
        let (card, next) = Self::use_of(&dealt, self.rising(), self.round(1), is_planned)?;
        let text = format!(
            "It shifts the row, so the next redeal brings up the {card}, which can then {}.",
            deed(next, card)
        );
        Some(saying(text, format!("Make the next redeal bring up the {card}."), named_by(next)))
    }

    /// It takes a card off one that the line uses before it redeals.
    fn digs(&self) -> Option<Purpose> {
        let pile = pile_number(self.before, mover(self.made)?);
        let beneath =
            self.after.piles()[pile - 1].iter().fold(CardSet::EMPTY, |cards, card| cards | card.set());
        let card = self.round(0).iter().find_map(|&made| (named_by(made) & beneath).lowest())?;
        let how = if lying_on(self.after, card).is_none() { "uncovers" } else { "digs towards" };
        Some(saying(
            format!("It {how} the {card}, which a win can use before the next redeal."),
            get_at(card),
            card.set(),
        ))
    }

    /// Nothing comes of it at once.
    fn plainly(&self) -> Purpose {
        let first_used =
            |cards: CardSet| self.rest.iter().find_map(|&made| (named_by(made) & cards).lowest());
        let fresh = self.after.tableau().tops - self.before.tableau().tops;
        match (mover(self.made), first_used(fresh), first_used(self.rising())) {
            (None, Some(card), _) => {
                saying(format!("The redeal brings up the {card}."), get_at(card), card.set())
            }
            (None, ..) => {
                saying("The redeal cuts the row into fours again.", "Look at the preview.", CardSet::EMPTY)
            }
            (_, _, Some(card)) => saying(
                format!("It shifts the row, so the next redeal brings up the {card}."),
                format!("Make the next redeal bring up the {card}."),
                card.set(),
            ),
            (_, Some(card), _) => saying(format!("It uncovers the {card}."), get_at(card), card.set()),
            (Some(card), ..) => {
                let pile = pile_number(self.before, card);
                let half = if pile <= 6 { "left" } else { "right" };
                saying(
                    format!("It empties pile {pile}."),
                    format!("Look at the piles on the {half}."),
                    CardSet::EMPTY,
                )
            }
        }
    }
}
