//! Finds what a losing move changed, by comparing it with a line that would have won.

use super::blocks::Block;
use crate::coach::inspect::{cards_used, end_of, moved_card, pile_number, tops_after_redeal};
use crate::engine::{Card, CardSet, Move, Position, Redeal};

/// A move that turned a winnable position into a lost one.
pub struct Mistake {
    pub before: Position,
    pub made: Move,
    /// A line that would have won from `before`.
    pub winning_line: Vec<Move>,
}

/// A use of a card that the winning line makes, and that a mistake has prevented.
pub struct MissedUse {
    /// The move of the winning line that uses the card.
    pub by: Move,
    pub harm: Harm,
}

/// How a mistake prevented the use of a card.
pub enum Harm {
    /// The card was on top, and the mistake covered it. `was_playable` says whether the missed move was legal
    /// before the mistake.
    Covered { was_playable: bool },
    /// The mistake was a redeal, made while the card could still be uncovered.
    RedealtTooSoon,
    /// The next redeal would have brought the card to the top, but the mistake shifted the row.
    /// `was_playable` says whether its use would have been legal straight after that redeal.
    Shifted { piles: Option<PileRange>, was_playable: bool },
    /// The mistake moved this card, which the winning line leaves alone until the missed card is uncovered.
    MovedTooSoon(Card),
    /// The mistake sent this card home. The winning line moves it too, but keeps it in the piles until the
    /// missed card is uncovered.
    SentHomeTooSoon(Card),
    /// The winning line also moves the card that the mistake moved, but only after other moves.
    WrongOrder,
}

/// How a mistake changed what the next redeal puts in the first pile.
pub enum FirstPileChange {
    /// It emptied the first pile that held a card, which has this number.
    Emptied(usize),
    /// It left fewer than four cards in the first pile that held any, which has this number.
    LeftShort(usize),
    /// It moved cards along the row in some other way. The range says in which piles, if they can be named.
    Shifted(Option<PileRange>),
}

/// Two or more neighbouring piles, numbered from 1.
#[derive(Clone, Copy)]
pub struct PileRange {
    pub first: usize,
    pub last: usize,
}

impl Mistake {
    /// Returns the one of these cards that the winning line would have used first.
    pub fn first_missed(&self, cards: CardSet) -> Option<Card> {
        let index = self.index_of_first_use(cards)?;
        (cards_used(self.winning_line[index]) & cards).lowest()
    }

    /// Returns the cards that were on top or one redeal from the top, and after the mistake are neither.
    pub fn put_out_of_reach(&self) -> CardSet {
        let within_reach = |position: &Position| position.tableau().tops | tops_after_redeal(position);
        let after = self.after();
        (within_reach(&self.before) - within_reach(&after)) & after.tableau().cards
    }

    /// Finds how the winning line would have used a card, and how the mistake prevented that.
    pub fn missed_use(&self, card: Card) -> MissedUse {
        let index = self.index_of_first_use(card.set()).expect("a win sends every card home");
        MissedUse { by: self.winning_line[index], harm: self.harm(card, index) }
    }

    /// Finds how the mistake brought a block into the first pile of the next redeal. Returns `None` if the
    /// mistake was itself a redeal, or if the block was coming already.
    pub fn first_pile_change(&self, block: Block) -> Option<FirstPileChange> {
        let moved = moved_card(self.made)?;
        let has_block =
            |redealt: Position| block.is_in(&redealt) && pile_number(&redealt, block.blocker) == 1;
        if self.before.preview().is_some_and(has_block) {
            return None;
        }
        let pile = pile_number(&self.before, moved);
        let was_first_pile = pile == self.before.first_pile() + 1;
        let cards_left = self.after().piles()[pile - 1].len();
        Some(match cards_left {
            0 if was_first_pile => FirstPileChange::Emptied(pile),
            1..=3 if was_first_pile => FirstPileChange::LeftShort(pile),
            _ => FirstPileChange::Shifted(self.shifted_piles()),
        })
    }

    fn after(&self) -> Position {
        self.before.play_legal(self.made)
    }

    /// Finds the first move of the winning line that uses one of these cards. The losing move itself is
    /// passed over if the line makes it later on, because the player did not miss that move.
    fn index_of_first_use(&self, cards: CardSet) -> Option<usize> {
        self.winning_line.iter().position(|&made| made != self.made && !(cards_used(made) & cards).is_empty())
    }

    /// Finds how the mistake prevented the move at `use_index` of the winning line, which uses `card`.
    fn harm(&self, card: Card, use_index: usize) -> Harm {
        let missed_move = self.winning_line[use_index];
        if self.before.tableau().tops.contains(card) {
            return Harm::Covered { was_playable: self.before.is_legal(missed_move) };
        }
        let Some(moved) = moved_card(self.made) else { return Harm::RedealtTooSoon };
        if (tops_after_redeal(&self.before) - tops_after_redeal(&self.after())).contains(card) {
            let was_playable = self.before.preview().is_some_and(|redealt| redealt.is_legal(missed_move));
            return Harm::Shifted { piles: self.shifted_piles(), was_playable };
        }
        let uncovering = self.moves_until_on_top(card, use_index);
        if uncovering.iter().all(|&made| moved_card(made) != Some(moved)) {
            Harm::MovedTooSoon(moved)
        } else if self.made == Move::Home(moved) && !uncovering.contains(&self.made) {
            Harm::SentHomeTooSoon(moved)
        } else {
            Harm::WrongOrder
        }
    }

    /// Returns the opening moves of the winning line that bring a card to the top, but at most `max_moves`.
    fn moves_until_on_top(&self, card: Card, max_moves: usize) -> &[Move] {
        let is_on_top_after =
            |&count: &usize| end_of(&self.before, &self.winning_line[..count]).tableau().tops.contains(card);
        let count = (0..max_moves).find(is_on_top_after).unwrap_or(max_moves);
        &self.winning_line[..count]
    }

    /// Returns the piles whose cards the mistake shifts along the row, if they are a range that can be named.
    fn shifted_piles(&self) -> Option<PileRange> {
        let pile_of = |card| pile_number(&self.before, card);
        let (one_end, other_end) = match self.made {
            Move::Home(card) if self.before.rules().redeal != Redeal::Reverse => {
                let last_occupied_pile = self.before.occupied().ilog2() as usize + 1;
                (pile_of(card), last_occupied_pile)
            }
            Move::Build(card, target) => (pile_of(card), pile_of(target)),
            _ => return None,
        };
        (one_end != other_end)
            .then(|| PileRange { first: one_end.min(other_end), last: one_end.max(other_end) })
    }
}
