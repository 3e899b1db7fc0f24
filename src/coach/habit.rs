//! Names the habit behind a losing move, and says what to do instead.
//!
//! The *better* move is the winning move that the method likes best. A habit is named if a rule of the method
//! prefers that move to the losing one. There is one other case. If the two moves spoil equally many cards,
//! and the losing move spoils one that the better move keeps, the habit is still that of spoiling.

use super::inspect::{cards_used, first_used, moved_card, pile_number, tops_after_redeal};
use super::phrases::{instruction, use_phrase};
use crate::engine::{Card, CardSet, Move, Position};
use crate::policy::{LookAhead, MethodRule, look_ahead, method_move, useful_move};
use crate::solver::prune::first_pile::{self, Blocker};

/// A move that turned a winnable position into a lost one.
pub struct Mistake {
    pub before: Position,
    pub made: Move,
    /// A line that wins from `before`. It begins with the better move.
    pub winning_line: Vec<Move>,
}

/// A habit, with what shows it in one mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// The move blocked the first pile, or left it to be blocked by the next redeal.
    FirstPile { blocker: Blocker, is_blocked_now: bool },
    /// A card's move spoilt this card, which could move on the table.
    SpoiltTable(Card),
    /// A card's move spoilt this card, which could move only in the preview.
    SpoiltPreview(Card),
    /// A redeal spoilt this card.
    EarlyRedeal(Card),
    /// The move made no card ready, and the better move makes this card ready.
    MissedCard(Card),
    /// The move was made before a redeal, or a move further right, that was as good by the other rules.
    WrongOrder,
}

impl Habit {
    /// The name that `cruel.Explanation` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstPile { .. } => "first_pile",
            Self::SpoiltTable(_) => "spoilt_table",
            Self::SpoiltPreview(_) => "spoilt_preview",
            Self::EarlyRedeal(_) => "early_redeal",
            Self::MissedCard(_) => "missed_card",
            Self::WrongOrder => "wrong_order",
        }
    }
}

/// The move by which a card is ready.
struct ReadyMove {
    made: Move,
    /// This is false if the move is only in the preview.
    is_on_table: bool,
}

impl ReadyMove {
    /// Looks on the table first, and then in the preview. The card must be ready.
    fn of(position: &Position, card: Card) -> Self {
        if let Some(made) = useful_move(position, card) {
            return Self { made, is_on_table: true };
        }
        let in_preview = position.preview().and_then(|redealt| useful_move(&redealt, card));
        Self { made: in_preview.expect("the card is ready"), is_on_table: false }
    }
}

impl Mistake {
    pub fn better(&self) -> Move {
        self.winning_line[0]
    }

    /// Returns `None` if no habit fits.
    pub fn habit(&self) -> Option<Habit> {
        let made = look_ahead(&self.before, self.made);
        let better = look_ahead(&self.before, self.better());
        match made.faults.rule_that_drops_it_for(better.faults) {
            // A dead end that does not concern the first pile comes of spoiling the last ready card.
            Some(MethodRule::AvoidDeadEnds | MethodRule::GuardFirstPile) => {
                self.first_pile_habit().or_else(|| self.spoiling_habit(&made, &better))
            }
            Some(MethodRule::SpoilFewest) => self.spoiling_habit(&made, &better),
            Some(MethodRule::MakeReady) => self.first_needed(better.gained).map(Habit::MissedCard),
            Some(MethodRule::RedealOrRightmost) => Some(Habit::WrongOrder),
            None if self.spoils_as_many_as_better() => self.spoiling_habit(&made, &better),
            None => None,
        }
    }

    /// Returns the cards that the account of a habit speaks of.
    pub fn cards_showing(&self, habit: Habit) -> CardSet {
        match habit {
            Habit::FirstPile { blocker, .. } => blocker.card.set() | blocker.covered.set(),
            Habit::SpoiltTable(card) | Habit::SpoiltPreview(card) | Habit::EarlyRedeal(card) => {
                cards_used(ReadyMove::of(&self.before, card).made)
            }
            Habit::MissedCard(card) => card.set(),
            Habit::WrongOrder => CardSet::EMPTY,
        }
    }

    /// Returns the one of these cards that the winning line uses first.
    pub fn first_needed(&self, cards: CardSet) -> Option<Card> {
        first_used(&self.winning_line, cards)
    }

    fn after(&self) -> Position {
        self.before.play_legal(self.made)
    }

    fn first_pile_habit(&self) -> Option<Habit> {
        let after = self.after();
        if let Some(blocker) = first_pile::blocker(&after) {
            return Some(Habit::FirstPile { blocker, is_blocked_now: true });
        }
        let threat = |position: Position| first_pile::blocker(&position.preview()?);
        // The danger is not to blame if the better move leaves it too.
        if threat(self.before.play_legal(self.better())).is_some() {
            return None;
        }
        threat(after).map(|blocker| Habit::FirstPile { blocker, is_blocked_now: false })
    }

    fn spoiling_habit(&self, made: &LookAhead, better: &LookAhead) -> Option<Habit> {
        let card = self.first_needed(made.spoilt - better.spoilt)?;
        if self.made == Move::Redeal {
            Some(Habit::EarlyRedeal(card))
        } else if ReadyMove::of(&self.before, card).is_on_table {
            Some(Habit::SpoiltTable(card))
        } else {
            Some(Habit::SpoiltPreview(card))
        }
    }

    fn spoils_as_many_as_better(&self) -> bool {
        let spoilt_count = |made| look_ahead(&self.before, made).spoilt.size();
        spoilt_count(self.made) == spoilt_count(self.better())
    }

    /// Says what the habit is, how this mistake shows it, and what to do instead.
    pub fn describe(&self, habit: Habit) -> String {
        let do_better = instruction(self.better());
        match habit {
            Habit::FirstPile { blocker, is_blocked_now } => {
                let harm = self.how_pile_1_is_blocked(blocker, is_blocked_now);
                let remedy = match (self.made, self.better()) {
                    (Move::Redeal, _) => format!("{do_better} before you redeal"),
                    (_, Move::Redeal) => "Redeal first".into(),
                    _ => format!("{do_better} instead"),
                };
                format!(
                    "You left pile 1 unguarded. {harm}. {remedy}, \
                     and always check that pile in the preview before you move."
                )
            }
            Habit::SpoiltTable(card) | Habit::SpoiltPreview(card) | Habit::EarlyRedeal(card) => {
                let fault = if self.made == Move::Redeal { "redealt too soon" } else { "spoilt a move" };
                let is_the_methods_move = method_move(&self.before) == Some(self.made);
                let excuse = if is_the_methods_move { ", as the method would here" } else { "" };
                format!("You {fault}{excuse}. {}. {}.", self.how_it_was_spoilt(card), self.how_to_save(card))
            }
            Habit::MissedCard(card) => format!(
                "You passed up a move that opens another. {do_better} instead, and {}.",
                self.how_it_is_gained(card)
            ),
            Habit::WrongOrder => match (moved_card(self.made), moved_card(self.better())) {
                (Some(own_card), Some(better_card)) => format!(
                    "You played out of order. When moves look equally good, work from the right. \
                     {do_better} first: it is in pile {}, and your card was in pile {}.",
                    pile_number(&self.before, better_card),
                    pile_number(&self.before, own_card)
                ),
                // The last rule prefers the redeal to every other move, so here the better move is the redeal.
                _ if look_ahead(&self.before, self.made).gained.is_empty() => {
                    "You played out of order. Your move opened no new move. \
                     Redeal first, and save such a move for later."
                        .into()
                }
                _ => "You played out of order. Your move did no better than a redeal. Redeal first.".into(),
            },
        }
    }

    fn how_pile_1_is_blocked(&self, Blocker { card, covered }: Blocker, is_blocked_now: bool) -> String {
        if !is_blocked_now {
            format!("After your move, the next redeal drops the {card} over the {covered} there")
        } else if self.made == Move::Redeal {
            format!("Your redeal dropped the {card} over the {covered} there")
        } else if pile_number(&self.after(), card) == pile_number(&self.before, card) {
            // The blocker has not moved, so its pile can only have come first by pile 1 being emptied.
            format!("You emptied it, so the pile with the {card} over the {covered} takes its place")
        } else {
            format!("Your move put the {card} over the {covered} there")
        }
    }

    /// Says which move a spoilt card had, on the table or in the preview, and what took that move away.
    fn how_it_was_spoilt(&self, card: Card) -> String {
        let ReadyMove { made: missed, is_on_table } = ReadyMove::of(&self.before, card);
        let after = self.after();
        let (could, tops_after) = if is_on_table {
            (format!("The {card} could {}", use_phrase(missed, card)), after.tableau().tops)
        } else {
            let could = format!("A redeal would have let the {card} {}", use_phrase(missed, card));
            (could, tops_after_redeal(&after))
        };

        let culprit = if self.made == Move::Redeal { "your redeal" } else { "your move" };
        let Some(lost_card) = (cards_used(missed) - tops_after).lowest() else {
            return format!("{could}, but not after {culprit}");
        };
        if self.made == Move::Home(lost_card) {
            format!("{could}, but you sent the {lost_card} home")
        } else if is_on_table {
            format!("{could}, but {culprit} covered the {lost_card}")
        } else {
            format!("{could}, but {culprit} shifted the {lost_card} out of reach")
        }
    }

    /// Tells the player to make the better move, which plays the spoilt card or keeps it ready.
    fn how_to_save(&self, card: Card) -> String {
        let do_better = instruction(self.better());
        let remedy = if self.better() == Move::Redeal || moved_card(self.better()) == Some(card) {
            format!("{do_better} first")
        } else {
            format!("{do_better} instead, so that the {card} keeps its move")
        };
        // A player who counts will see that the better move spoils something too.
        match look_ahead(&self.before, self.better()).spoilt.lowest() {
            Some(other) if self.spoils_as_many_as_better() => format!("{remedy}: the {other} can wait"),
            _ => remedy,
        }
    }

    /// Says which move the better move gives to a card, on the table or in the preview.
    fn how_it_is_gained(&self, card: Card) -> String {
        let gained = ReadyMove::of(&self.before.play_legal(self.better()), card);
        let play = use_phrase(gained.made, card);
        if gained.is_on_table {
            format!("the {card} can then {play}")
        } else {
            format!("a redeal then lets the {card} {play}")
        }
    }
}
