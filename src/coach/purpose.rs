//! Says what a winning move is for.
//!
//! The winning line decides which effect of the move is worth telling. Everything that is said can be seen on
//! the table, in the preview of the next redeal, or in that line.

use super::inspect::{card_on, cards_used, first_used, moved_card, pile_number, set_of, tops_after_redeal};
use super::nudge::Nudge;
use super::phrases::use_phrase;
use crate::engine::{Card, CardSet, Move, Position};
use crate::solver::prune::first_pile::{self, Blocker};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purpose {
    /// A sentence that says what the move is for.
    pub text: String,
    /// The nudge that suits this purpose, if there is one.
    pub aim: Option<Nudge>,
    /// The cards that `text` names.
    pub cards: Vec<Card>,
}

/// Finds the purpose of the move `made`, after which the `rest` of a line wins.
pub fn purpose(before: &Position, made: Move, rest: &[Move]) -> Purpose {
    let after = before.play_legal(made);
    let winning_move = WinningMove { before, made, after: &after, rest };
    describe(made, winning_move.main_effect())
}

/// Something that a winning move achieves.
enum Effect {
    /// Every later move of the line sends a card home. `is_won` is true if this move has already won the
    /// game.
    Finishes { is_won: bool },
    /// Without this move, the next redeal would have left this `Blocker` in the first pile for ever. After
    /// the move, the redeal leaves no blocker there.
    GuardsFirstPile(Blocker),
    /// A card comes to the top, and can be used at once.
    Frees(CardUse),
    /// A card goes home, and this card of the same suit can follow it.
    LetsFollow(Card),
    /// The next redeal will bring a card to the top that can then be used.
    FreesAtRedeal(CardUse),
    /// The move takes a card off the pile that holds `card`, and the line uses `card` before its next redeal.
    /// `is_uncovered` says whether `card` is now the top.
    Digs { card: Card, is_uncovered: bool },
    /// The next redeal will bring this card to the top, and the line uses it later.
    RaisesAtRedeal(Card),
    /// This card comes to the top, and the line uses it later.
    Raises(Card),
    /// The move is a redeal, and nothing more can be said of it.
    OnlyRedeals,
    /// The pile with this number is left empty.
    Empties(usize),
}

/// A card, and a move that uses it.
struct CardUse {
    card: Card,
    by: Move,
}

struct WinningMove<'a> {
    before: &'a Position,
    made: Move,
    after: &'a Position,
    /// The moves that win from `after`.
    rest: &'a [Move],
}

impl WinningMove<'_> {
    /// Picks the effect that tells a player the most. If the winning line really uses a card, that is
    /// preferred to a use that is legal but that the line does not make.
    fn main_effect(&self) -> Effect {
        // A round is the play between two redeals.
        let mut rounds = self.rest.split(|&made| made == Move::Redeal);
        let this_round = rounds.next().unwrap_or_default();
        let next_round = rounds.next().unwrap_or_default();
        self.finishes()
            .or_else(|| self.guards_first_pile())
            .or_else(|| self.frees(this_round))
            .or_else(|| self.lets_follow())
            .or_else(|| self.frees_at_redeal(next_round))
            .or_else(|| self.digs(this_round))
            .or_else(|| self.frees(&self.after.legal_moves()))
            .or_else(|| self.frees_at_redeal(&self.after.preview()?.legal_moves()))
            .unwrap_or_else(|| self.distant_effect())
    }

    fn finishes(&self) -> Option<Effect> {
        let only_homes_are_left = self.rest.iter().all(|made| matches!(made, Move::Home(_)));
        only_homes_are_left.then(|| Effect::Finishes { is_won: self.after.is_won() })
    }

    fn guards_first_pile(&self) -> Option<Effect> {
        let threat = first_pile::blocker(&self.before.preview()?)?;
        let is_safe_now = first_pile::blocker(&self.after.preview()?).is_none();
        is_safe_now.then_some(Effect::GuardsFirstPile(threat))
    }

    /// Looks among the `candidates` for a move that can at once use a card that has just come to the top.
    fn frees(&self, candidates: &[Move]) -> Option<Effect> {
        first_legal_use(self.after, self.new_tops(), candidates).map(Effect::Frees)
    }

    fn lets_follow(&self) -> Option<Effect> {
        let Move::Home(gone) = self.made else { return None };
        (self.after.tableau().homeward() & gone.whole_suit()).lowest().map(Effect::LetsFollow)
    }

    /// Looks among the `candidates` for a move that can use a card as soon as the next redeal brings it up.
    fn frees_at_redeal(&self, candidates: &[Move]) -> Option<Effect> {
        if self.made == Move::Redeal {
            return None;
        }
        let redealt = self.after.preview()?;
        first_legal_use(&redealt, self.new_tops_at_redeal(), candidates).map(Effect::FreesAtRedeal)
    }

    fn digs(&self, this_round: &[Move]) -> Option<Effect> {
        let pile = pile_number(self.before, moved_card(self.made)?);
        let left_in_pile = set_of(self.after.piles()[pile - 1].iter().copied());
        let card = first_used(this_round, left_in_pile)?;
        Some(Effect::Digs { card, is_uncovered: card_on(self.after, card).is_none() })
    }

    /// Finds something to say of a move that has no immediate use.
    fn distant_effect(&self) -> Effect {
        let raised = first_used(self.rest, self.new_tops());
        let Some(moved) = moved_card(self.made) else {
            return raised.map_or(Effect::OnlyRedeals, Effect::Raises);
        };
        if let Some(card) = first_used(self.rest, self.new_tops_at_redeal()) {
            Effect::RaisesAtRedeal(card)
        } else if let Some(card) = raised {
            Effect::Raises(card)
        } else {
            Effect::Empties(pile_number(self.before, moved))
        }
    }

    /// Returns the cards that the move brings to the top.
    fn new_tops(&self) -> CardSet {
        self.after.tableau().tops - self.before.tableau().tops
    }

    /// Returns the covered cards that the next redeal brings to the top only because of the move. The cards
    /// that the move itself uses are left out.
    fn new_tops_at_redeal(&self) -> CardSet {
        let gained = tops_after_redeal(self.after) - tops_after_redeal(self.before);
        gained - self.after.tableau().tops - cards_used(self.made)
    }
}

/// Finds the first of the `candidates` that is legal in `position` and uses one of the `cards`.
fn first_legal_use(position: &Position, cards: CardSet, candidates: &[Move]) -> Option<CardUse> {
    let legal = position.legal_moves();
    candidates.iter().filter(|candidate| legal.contains(candidate)).find_map(|&by| {
        let card = (cards_used(by) & cards).lowest()?;
        Some(CardUse { card, by })
    })
}

/// Puts the effect of the move `made` into words.
fn describe(made: Move, effect: Effect) -> Purpose {
    let get_at = |card| Some(Nudge::GetAt(card));
    let bring_up = |card| Some(Nudge::BringUpAtRedeal(card));
    let it_raises = if made == Move::Redeal { "The redeal brings up" } else { "It uncovers" };
    let it_shifts = "It shifts the row, so the next redeal brings up";
    match effect {
        Effect::Finishes { is_won } => {
            let text =
                if is_won { "It wins the game." } else { "After it, every card can go straight home." };
            Purpose::new(text, Some(Nudge::AllGoHome), CardSet::EMPTY)
        }
        Effect::GuardsFirstPile(Blocker { card, covered }) => Purpose::new(
            format!("It stops the next redeal from fixing the {card} over the {covered} in pile 1."),
            Some(Nudge::GuardFirstPile),
            card.set() | covered.set(),
        ),
        Effect::Frees(CardUse { card, by }) => Purpose::new(
            format!("{it_raises} the {card}, which can then {}.", use_phrase(by, card)),
            get_at(card),
            cards_used(by),
        ),
        Effect::LetsFollow(card) => {
            Purpose::new(format!("It lets the {card} follow it home."), None, card.set())
        }
        Effect::FreesAtRedeal(CardUse { card, by }) => Purpose::new(
            format!("{it_shifts} the {card}, which can then {}.", use_phrase(by, card)),
            bring_up(card),
            cards_used(by),
        ),
        Effect::Digs { card, is_uncovered } => {
            let verb = if is_uncovered { "uncovers" } else { "digs towards" };
            let text = format!("It {verb} the {card}, which a win can use before the next redeal.");
            Purpose::new(text, get_at(card), card.set())
        }
        Effect::RaisesAtRedeal(card) => {
            Purpose::new(format!("{it_shifts} the {card}."), bring_up(card), card.set())
        }
        Effect::Raises(card) => Purpose::new(format!("{it_raises} the {card}."), get_at(card), card.set()),
        Effect::OnlyRedeals => {
            Purpose::new("The redeal cuts the row into fours again.", None, CardSet::EMPTY)
        }
        Effect::Empties(pile) => Purpose::new(format!("It empties pile {pile}."), None, CardSet::EMPTY),
    }
}

impl Purpose {
    fn new(text: impl Into<String>, aim: Option<Nudge>, cards: CardSet) -> Self {
        Self { text: text.into(), aim, cards: cards.collect() }
    }
}
