//! A best-first search of the real game. It is complete: if it runs out of positions, the game is lost.
//!
//! Each position has a *cost*, which is low if the network scores it well, and the search always works on the
//! cheapest position that it knows. `tuning::CostWeights` lists what else goes into a cost.
//!
//! The search does not generate all of a position's children at once. It tries one move, and if the child is
//! cheaper than the parent it goes on from the child, and queues the parent with its remaining moves. So on
//! an easy deal most moves are never looked at.

use fearless_simd::Simd;

use super::novelty::Novelty;
use super::queue::{Queue, Queued};
use super::tuning::{
    CostWeights, FIRST_PROBE_ALLOWANCE, PLAYOUT_MERIT_PER_CARD, PLAYOUT_MERIT_RISE, Stage, Tuning,
};
use super::untried::UntriedMoves;
use super::{Progress, playout};
use crate::engine::{Build, CardSet, Engine, Move, Tableau, Variant};
use crate::solver::effort::{Budget, LimitReached};
use crate::solver::evaluation::Network;
use crate::solver::prune::forced;
use crate::solver::prune::patterns::{Pattern, PatternSearch};
use crate::solver::store::{Key, Row, Table};
use crate::solver::{Loss, Options};

/// This is added to every cost, so that even a very good position costs more than zero.
const BASE_COST: i32 = 100;
/// The root is the first entry of the table.
const ROOT_ID: u32 = 0;
/// `UntriedMoves` numbers a position's moves. Starting at this number gives them all.
const FIRST_MOVE: u8 = 0;
/// A value of `probe_allowance` so far below zero that it never recovers.
const NO_MORE_PROBES: i64 = i64::MIN / 2;

/// What stays the same during one run of the search.
#[derive(Clone, Copy)]
pub struct Context<'a, S, V> {
    pub engine: Engine<S, V>,
    pub weights: &'a CostWeights,
    pub options: &'a Options,
}

/// What the table remembers about a position.
#[derive(Clone, Copy)]
struct Note {
    /// The id of the position from which this one was first reached.
    parent: u32,
    /// The number of its first move that has not been tried (see `UntriedMoves`).
    next_move: u8,
}

/// The position whose moves are being tried.
struct Parent {
    id: u32,
    cost: i32,
    tableau: Tableau,
    untried: UntriedMoves,
}

/// Where the search goes on after it has tried a move.
enum Next {
    Parent,
    Child,
    Queue,
}

#[derive(Default)]
pub struct BestFirst {
    /// Every position that has been met.
    table: Table<Note>,
    /// The positions that may have untried moves, apart from the one that is being worked on.
    queue: Queue,
    novelty: Novelty,
    /// The merit that a position needs for a playout to be tried from it (see `playout_wins`).
    playout_threshold: i32,
    /// What may still be spent on probes, which are brief searches that try to prove a front dead. It is in
    /// hundredths of a node. Each new position adds a little, so probes take only a fixed part of the work.
    probe_allowance: i64,
    /// Whether any position or move has been skipped. If none has, the table holds all that play has reached.
    has_pruned: bool,
}

impl BestFirst {
    /// Starts a new search from `root`, which may take `bytes` of memory. The `seed` sets the
    /// random part of costs.
    #[inline(always)]
    pub fn start(
        &mut self,
        root: &Tableau,
        bytes: usize,
        weights: &CostWeights,
        seed: u64,
    ) -> Result<(), LimitReached> {
        let bytes_for_entries = bytes.saturating_sub(Novelty::bytes(weights));
        let max_entries = bytes_for_entries / (Table::<Note>::ENTRY_BYTES + Queue::ENTRY_BYTES);
        self.table.reset(max_entries);
        self.queue.reset(max_entries);
        self.table.insert(&Key::of(root), Note { parent: ROOT_ID, next_move: FIRST_MOVE })?;
        self.queue.allow_next_id()?;
        // The root's real cost is worked out when it is taken from the queue.
        self.queue.push(Queued { id: ROOT_ID, cost: 0 });
        self.playout_threshold = i32::MIN;
        self.probe_allowance = FIRST_PROBE_ALLOWANCE;
        self.has_pruned = false;
        self.novelty.reset(weights, seed)
    }

    /// Continues the search for about `nodes` nodes. After `LimitReached::Memory`, it must be started again.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        stage: Stage,
        nodes: u64,
        patterns: &mut PatternSearch,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        // The last generic argument is `IS_THOROUGH`. It gives the quick and broad stages a compiled copy of
        // their own, which is faster because it lacks the code of the thorough stage.
        if stage == Stage::Thorough {
            context.engine.outlined(
                #[inline(always)]
                || self.search::<S, V, true>(context, nodes, patterns, budget),
            )
        } else {
            context.engine.outlined(
                #[inline(always)]
                || self.search::<S, V, false>(context, nodes, patterns, budget),
            )
        }
    }

    /// The main loop. It takes the cheapest position from the queue and tries its moves one at a time.
    /// After each move it goes on with the same position, with the new child, or with the queue,
    /// whichever is cheapest.
    #[inline(always)]
    fn search<S: Simd, V: Variant, const IS_THOROUGH: bool>(
        &mut self,
        context: Context<S, V>,
        nodes: u64,
        patterns: &mut PatternSearch,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let Context { engine, weights, options } = context;
        let network = Network::for_rules(engine.rules());
        let mut row = Row::EMPTY;
        let node_deadline = budget.nodes.saturating_add(nodes);
        while budget.nodes < node_deadline {
            let Some(cheapest) = self.queue.pop() else { return Ok(Progress::Lost(self.loss())) };
            let mut parent = self.resume(context, network, cheapest);
            while let Some(made) = parent.untried.pop(engine, &parent.tableau) {
                if context.forbids(&parent.tableau, made) {
                    continue;
                }
                let child = engine.play(&parent.tableau, made);
                let Some(child_id) = self.add_child(context, parent.id, made, &child)? else { continue };
                budget.spend_node()?;
                if options.goal.is_met_with(child.cards.size()) {
                    return Ok(Progress::Won);
                }

                let mut novelty_cost = self.novelty.cost_of_fronts(engine, &child, weights);
                if IS_THOROUGH {
                    row.write(engine, &child);
                    if self.is_lost_by_pattern(context, &child, &row, patterns, budget)? {
                        self.has_pruned = true;
                        continue;
                    }
                    novelty_cost += self.novelty.cost_of_cards(&row, weights);
                }
                let score = network.score(engine, &child);
                // A playout ignores restrictions, so it might win by a forbidden move.
                if options.restriction.is_none() && self.playout_wins(context, &child, made, score) {
                    return Ok(Progress::Won);
                }

                let mut cost = novelty_cost + cost_of_score(score, &child, weights);
                if is_sideways(engine, &parent.tableau, made) {
                    cost = cost.max(parent.cost) + weights.sideways_move;
                }
                parent.cost += weights.per_tried_move;
                match self.choose_next(&parent, Queued { id: child_id, cost }) {
                    Next::Parent => {}
                    Next::Child => {
                        let untried = self.untried_moves(context, &child, FIRST_MOVE);
                        parent = Parent { id: child_id, cost, tableau: child, untried };
                    }
                    Next::Queue => break,
                }
            }
        }
        Ok(Progress::Paused)
    }

    /// Returns the reason for the loss, once the search has run out of positions.
    fn loss(&self) -> Loss {
        if self.has_pruned { Loss::DeadEnds } else { Loss::Searched(self.table.len() as u64) }
    }

    /// Unpacks a position that was taken from the queue, so that its remaining moves can be tried.
    #[inline(always)]
    fn resume<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        network: &Network,
        queued: Queued,
    ) -> Parent {
        let tableau = self.table.key(queued.id).unpack(context.engine);
        // The root is queued without being scored. It is the only entry the first time that it comes out.
        let cost = if self.table.len() == 1 {
            cost_of_score(network.score(context.engine, &tableau), &tableau, context.weights)
        } else {
            queued.cost
        };
        let untried = self.untried_moves(context, &tableau, self.table.notes[queued.id as usize].next_move);
        Parent { id: queued.id, cost, tableau, untried }
    }

    /// Returns a position's moves from the number `next_move` on. If some card may as well go home at once
    /// (see `prune::forced`), it returns only that move.
    #[inline(always)]
    fn untried_moves<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        tableau: &Tableau,
        next_move: u8,
    ) -> UntriedMoves {
        // This search does not work out which cards can become tops, so it assumes that any card can.
        let within_reach = CardSet::DECK;
        // The argument for forced moves assumes that every legal move is allowed. A restriction breaks that.
        if context.options.pruning.forced
            && context.options.restriction.is_none()
            && let Some(Move::Home(card)) = forced::find(context.engine, tableau, within_reach)
        {
            self.has_pruned = true;
            return UntriedMoves::only_home(card);
        }
        UntriedMoves::starting_at(context.engine, tableau, next_move)
    }

    /// Adds the position `child`, which the move `made` led to, to the table and returns its id. It returns
    /// `None` if the position has been met before, or is plainly lost.
    #[inline(always)]
    fn add_child<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        parent_id: u32,
        made: Move,
        child: &Tableau,
    ) -> Result<Option<u32>, LimitReached> {
        // While redeals are left, `rules_out` can find only a card that is trapped in the first pile. A move
        // other than a redeal seldom traps one, and if it does, the test after the next redeal will show it.
        let is_worth_testing = made == Move::Redeal || !context.engine.has_redeals(child);
        if is_worth_testing && context.options.pruning.rules_out(context.engine, child, context.options.goal)
        {
            self.has_pruned = true;
            return Ok(None);
        }
        let entry = self.table.insert(&Key::of(child), Note { parent: parent_id, next_move: FIRST_MOVE })?;
        if !entry.is_new {
            return Ok(None);
        }
        self.queue.allow_next_id()?;
        Ok(Some(entry.id))
    }

    /// Chooses the cheapest of the parent, its new child and the head of the queue to go on with. It queues
    /// whichever of the first two it does not choose, except for a parent that has no moves left.
    #[inline(always)]
    fn choose_next(&mut self, parent: &Parent, child: Queued) -> Next {
        let least_queued_cost = self.queue.least_cost();
        if let Some(next_move) = parent.untried.next_number() {
            if parent.cost < child.cost && parent.cost <= least_queued_cost {
                self.queue.push(child);
                return Next::Parent;
            }
            self.table.notes[parent.id as usize].next_move = next_move;
            self.queue.push(Queued { id: parent.id, cost: parent.cost });
        }
        if child.cost > least_queued_cost {
            self.queue.push(child);
            return Next::Queue;
        }
        Next::Child
    }

    /// Returns whether a dead pattern covers a position, whose row is `row`. While the probe allowance lasts,
    /// the pattern search may spend nodes on proving one of the position's fronts dead.
    #[inline(always)]
    fn is_lost_by_pattern<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        tableau: &Tableau,
        row: &Row,
        patterns: &mut PatternSearch,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let Context { engine, options, .. } = context;
        let nodes_before = budget.nodes;
        let may_probe = self.probe_allowance > 0;
        let position = Pattern::whole(tableau);
        let is_lost = match patterns.proves_lost(engine, &position, row, options.pruning, may_probe, budget) {
            Ok(is_lost) => is_lost,
            // The store of patterns is full. This search has memory of its own, so it goes on without probes.
            Err(LimitReached::Memory) => {
                self.probe_allowance = NO_MORE_PROBES;
                false
            }
            Err(reached) => return Err(reached),
        };
        let hundredths_earned = Tuning::for_rules(engine.rules()).probe_percent;
        let hundredths_spent = 100 * (budget.nodes - nodes_before).cast_signed();
        self.probe_allowance += hundredths_earned - hundredths_spent;
        Ok(is_lost)
    }

    /// Tries a playout (a quick attempt to win without search) from a position that the move `made` led to,
    /// if that seems worth it, and returns whether it won.
    ///
    /// It is worth it just after the last redeal. It is also worth it when the score is high, and the
    /// position's *merit* (its score, less something for each card left) reaches `playout_threshold`. Such a
    /// playout raises the threshold above its own merit, so that the next waits for a better position. The
    /// threshold sinks by one at each call, so that the wait does not last for ever.
    #[inline(always)]
    fn playout_wins<S: Simd, V: Variant>(
        &mut self,
        context: Context<S, V>,
        tableau: &Tableau,
        made: Move,
        score: i32,
    ) -> bool {
        let Context { engine, options, .. } = context;
        let merit = score - PLAYOUT_MERIT_PER_CARD * i32::from(tableau.cards.size());
        self.playout_threshold = self.playout_threshold.saturating_sub(1);
        let is_promising =
            score >= Tuning::for_rules(engine.rules()).min_playout_score && merit >= self.playout_threshold;
        if is_promising {
            self.playout_threshold = merit + PLAYOUT_MERIT_RISE;
        }
        let begins_last_round = made == Move::Redeal && !engine.has_redeals(tableau);
        (is_promising || begins_last_round)
            && options.goal.is_met_with(playout::play(engine, tableau, |_| ()))
    }

    /// Returns the moves of the win that `run` has just reported. They lead from the root to the newest
    /// position in the table, and go on with the playout from there.
    #[inline(always)]
    pub fn winning_line<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Vec<Move> {
        let newest_id = self.table.len() as u32 - 1;
        let mut line = Vec::new();
        let mut id = newest_id;
        while id != ROOT_ID {
            // The table does not store moves, so each is found again by trying all those of the parent.
            let parent_id = self.table.notes[id as usize].parent;
            let parent = self.table.key(parent_id).unpack(engine);
            for legal in engine.moves(&parent) {
                if Key::of(&engine.play(&parent, legal)) == *self.table.key(id) {
                    line.push(legal);
                    break;
                }
            }
            id = parent_id;
        }
        line.reverse();
        playout::play(engine, &self.table.key(newest_id).unpack(engine), |made| line.push(made));
        line
    }
}

impl<S: Simd, V: Variant> Context<'_, S, V> {
    /// Returns whether the options have a restriction that forbids this legal move.
    #[inline(always)]
    fn forbids(self, tableau: &Tableau, legal: Move) -> bool {
        // A search with a restriction always runs in the copy that is compiled for any rules. Testing
        // `IS_GENERAL` keeps this code out of the copies for `cruel` and `pysol`.
        V::IS_GENERAL
            && self
                .options
                .restriction
                .is_some_and(|restriction| !restriction.allows(self.engine, tableau, legal))
    }
}

/// Returns whether a move is the build of a card that already lies on a card that it fits. Only building in
/// alternating colours allows that.
#[inline(always)]
fn is_sideways<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, made: Move) -> bool {
    match (engine.rules().build, made) {
        (Build::Alternate, Move::Build(card, _)) => engine.on_fitting_card(tableau).contains(card),
        _ => false,
    }
}

/// Returns the part of a position's cost that comes from the network's score and the number of cards left.
#[inline(always)]
fn cost_of_score(score: i32, tableau: &Tableau, weights: &CostWeights) -> i32 {
    // Both `per_card` and the score are in quarters of a unit of cost, so the shift divides by four.
    let quarter_units = weights.per_card * i32::from(tableau.cards.size()) - score;
    BASE_COST + (quarter_units >> 2)
}
