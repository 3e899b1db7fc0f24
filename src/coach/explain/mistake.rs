//! What a losing move changed, found by holding it against a line that would have won.

use super::knot::Hold;
use super::tries::end_of;
use crate::coach::glance::{deed, mover, named_by, next_tops, pile_number};
use crate::engine::{Card, CardSet, Move, Position, Redeal};

/// The move that made a winnable position lost.
pub struct Mistake {
    pub before: Position,
    pub made: Move,
    /// What would have won.
    pub line: Vec<Move>,
}

impl Mistake {
    /// The first of these cards that the win would have used.
    pub fn first_missed(&self, cards: CardSet) -> Option<Card> {
        (named_by(self.line[self.first_use(cards)?]) & cards).lowest()
    }

    /// The win may make the losing move too, later on. That is no chance missed.
    fn first_use(&self, cards: CardSet) -> Option<usize> {
        self.line.iter().position(|&made| made != self.made && !(named_by(made) & cards).is_empty())
    }

    /// The cards that were on top, or a redeal away, and now are neither.
    pub fn put_out_of_reach(&self) -> CardSet {
        let at_hand = |position: &Position| position.tableau().tops | next_tops(position);
        let after = self.before.play_legal(self.made);
        (at_hand(&self.before) - at_hand(&after)) & after.tableau().cards
    }

    /// A sentence on how the move cost a card its chance.
    pub fn cost(&self, card: Card) -> String {
        let used = self.first_use(card.set()).expect("a win sends every card home");
        let (before, missed) = (&self.before, deed(self.line[used], card));
        if before.tableau().tops.contains(card) {
            let how = if self.made == Move::Redeal { "The redeal buries" } else { "It covers" };
            let when = if before.is_legal(self.line[used]) { "was free to" } else { "could later" };
            return format!("{how} the {card}, which {when} {missed}.");
        }
        let Some(moved) = mover(self.made) else {
            return format!("The redeal comes too soon: the {card} could still be freed to {missed}.");
        };
        let is_up = |&moves: &usize| end_of(before, &self.line[..moves]).tableau().tops.contains(card);
        let earlier = &self.line[..(0..used).find(is_up).unwrap_or(used)];
        if (next_tops(before) - next_tops(&before.play_legal(self.made))).contains(card) {
            let is_ready = before.preview().is_some_and(|dealt| dealt.is_legal(self.line[used]));
            let missed = if is_ready { format!(" to {missed}") } else { String::new() };
            format!("{}, so the redeal no longer brings up the {card}{missed}.", self.shift())
        } else if earlier.iter().all(|&made| mover(made) != Some(moved)) {
            format!("It comes too soon. With the {moved} left alone, the {card} could be freed to {missed}.")
        } else if self.made == Move::Home(moved) && !earlier.contains(&self.made) {
            format!("The {moved} goes home too soon. With it in play, the {card} could be freed to {missed}.")
        } else {
            format!("It comes too soon. Other moves first could free the {card} to {missed}.")
        }
    }

    /// The part of the row that a card's move shifts, as the start of a sentence.
    fn shift(&self) -> String {
        let pile = |card| pile_number(&self.before, card);
        let (from, to) = match self.made {
            Move::Home(card) if self.before.rules().redeal != Redeal::Reverse => {
                (pile(card), self.before.occupied().ilog2() as usize + 1)
            }
            Move::Build(card, target) => (pile(card), pile(target)),
            _ => (0, 0),
        };
        match (from.min(to), from.abs_diff(to)) {
            (_, 0) => "It shifts the row".into(),
            (first, 1) => format!("It shifts piles {first} and {}", first + 1),
            (first, more) => format!("It shifts piles {first} to {}", first + more),
        }
    }

    /// How the move brought a hold into the next redeal's first pile, and what to call that pile after saying
    /// so. `None` if the hold was coming already.
    pub fn setting_up(&self, hold: Hold) -> Option<(String, &'static str)> {
        let has_it = |dealt: Position| hold.is_in(&dealt) && pile_number(&dealt, hold.card) == 1;
        let moved = mover(self.made).filter(|_| !self.before.preview().is_some_and(has_it))?;
        let pile = pile_number(&self.before, moved);
        let (is_first, place) =
            (pile == self.before.first_pile() + 1, if pile == 1 { "there" } else { "in pile 1" });
        Some(match self.before.play_legal(self.made).piles()[pile - 1].len() {
            0 if is_first => (format!("It empties pile {pile}"), place),
            1..4 if is_first => (format!("It leaves pile {pile} short"), place),
            _ => (self.shift(), "in pile 1"),
        })
    }
}
