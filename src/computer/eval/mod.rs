//! The static evaluation. It counts [features], which are derived from the rules, and sums their [weights]. A game that
//! has been trained adds the output of a [network].

mod combat;
mod ending;
pub(crate) mod features;
pub(crate) mod fingerprint;
mod goals;
pub(crate) mod inputs;
pub(crate) mod network;
mod non_combat;
mod placement;
mod profile;
mod scale;
pub(crate) mod sets;
pub(crate) mod symmetry;
pub(crate) mod tally;
pub(super) mod value;
pub(crate) mod weights;

use std::sync::Arc;

use crate::computer::score::Tapered;
use crate::cpu::{accelerated, apart, in_width};
use crate::game::{Capture, CapturedTo, Goal, KindSet, Move, MoveType, Objective, Position, Rules};
use crate::grid::{Bits, BySquare, Side, SquareSet, WIDE};
use combat::PawnTable;
pub(crate) use ending::Taper;
use features as feature;
use fingerprint::RulesFingerprint;
use goals::GoalEvaluator;
use inputs::Inputs;
use network::{Accumulator, Network, Parameters};
use profile::Class;
pub(crate) use profile::Profile;
use sets::Sets;
use tally::{Packed, PackedWeights, Tally, Trace, WeightedSum};
use value::{Reach, captures_are_routine, wins_by_losing};
use weights::Weights;

/// The gain from a capture that ends the game.
const VITAL_VALUE: i32 = 5_000;
/// The limit of an evaluation, which is far below any forced win.
const MAX_EVAL: i32 = 20_000;

/// How pieces interact in a game, which decides the features that apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Pieces attack each other, and winning material is good.
    Combat,
    Giveaway,
    Walls,
    /// Runs of pieces are flipped back and forth, so captures are ordinary moves.
    Flipping,
    Jumping,
    Other,
}

impl Style {
    fn of(rules: &Rules) -> Style {
        match rules.capture() {
            _ if wins_by_losing(rules) => Style::Giveaway,
            Capture::Replace => Style::Combat,
            _ if captures_are_routine(rules) => Style::Flipping,
            Capture::Jump => Style::Jumping,
            _ if rules.wall().is_some() => Style::Walls,
            _ => Style::Other,
        }
    }
}

pub(crate) struct Evaluator {
    pub(crate) rules: Arc<Rules>,
    pub(crate) weights: Weights,
    packed: Box<PackedWeights>,
    pub(crate) network: Option<Network>,
    pub(crate) style: Style,
    profiles: [Vec<Profile>; 2],
    goal_evaluators: [GoalEvaluator; 2],
    /// By side and square, the squares from which a soldier of that side could advance to attack it.
    attack_spans: [BySquare<SquareSet>; 2],
    /// The squares on which a piece can never be sandwiched. On `edge_squares` it can be along only one line.
    stable_squares: SquareSet,
    edge_squares: SquareSet,
    /// The centre. `space_area` is the wider area in which space is counted.
    middle: SquareSet,
    space_area: SquareSet,
    /// By side, the squares on which an officer can be an outpost.
    outpost_ranks: [SquareSet; 2],
    phase: ending::Phase,
    winning_material: i32,
    soldiers: KindSet,
    /// By side, the soldiers that win by reaching a goal.
    arriving_soldiers: [KindSet; 2],
    /// The kinds whose capture ends the game.
    vital: KindSet,
    /// By slot, how far capturing that kind may move the score.
    capture_values: Vec<i32>,
    /// Whether taking any piece, however small, may win.
    pub(crate) counts_pieces: bool,
    /// How far a quiet move shifts the score in this game, in percent of what it does in chess.
    pub(crate) scale: i32,
}

/// What one thread keeps from one evaluation to the next. It serves one evaluator only.
pub(crate) struct Cache {
    pawn_table: PawnTable,
    accumulator: Accumulator,
}

impl Cache {
    /// Creates a cache with room for this many pawn structures.
    pub(crate) fn new(entries: usize) -> Cache {
        Cache { pawn_table: PawnTable::new(entries), accumulator: Accumulator::default() }
    }
}

/// One side's material.
#[derive(Clone, Copy, Default)]
struct Army<const N: usize> {
    soldiers: Bits<N>,
    officers: Bits<N>,
    /// The officers' value.
    material: i32,
    /// The value of the pieces in hand, which `material` does not include.
    in_hand: i32,
}

fn vital_kinds(start: &Position) -> KindSet {
    let rules = start.rules();
    let is_one_alone = |goal: &&Goal| {
        goal.objective == Objective::FewerThan(1)
            && goal.kinds.len() == 1
            && Side::BOTH.into_iter().all(|side| goal.piece_count::<WIDE>(start, side) <= 1)
    };
    let royal = KindSet::of(rules.uncapturable_kinds());
    rules.goals.iter().filter(is_one_alone).fold(royal, |kinds, goal| kinds.with(goal.kinds))
}

/// Estimates the cost of losing a piece on an average square, including the enemy's gain from holding it.
fn capture_value(rules: &Rules, profile: &Profile) -> i32 {
    let squares = || rules.shape().squares().map(|square| profile.on_square[square].sum());
    let standing = squares().map(|sum| sum.0.max(sum.1)).sum::<i32>() / rules.shape().area() as i32;
    standing + if rules.captured_to() == CapturedTo::Hand { profile.in_hand.sum().0 } else { 0 }
}

impl Evaluator {
    pub(crate) fn new(rules: &Arc<Rules>) -> Evaluator {
        let (weights, network) = Sets::built_in().for_game(rules);
        Evaluator::with_weights(rules, weights).with_network(network)
    }

    /// Returns the evaluator that the game would have if nothing had been trained for its start.
    pub(crate) fn untrained(rules: &Arc<Rules>) -> Evaluator {
        Evaluator::with_weights(rules, Sets::built_in().for_rules(&RulesFingerprint::of(rules)))
    }

    pub(crate) fn with_network(self, parameters: Option<Parameters>) -> Evaluator {
        Evaluator { network: parameters.and_then(|all| Network::new(Inputs::new(&self.rules), all)), ..self }
    }

    pub(crate) fn with_weights(rules: &Arc<Rules>, weights: Weights) -> Evaluator {
        let (start, reaches) = (Position::start(rules), Side::BOTH.map(|side| Reach::of_side(rules, side)));
        let profiles = Side::BOTH.map(|side| Profile::of_side(&start, side, &reaches, &weights));
        let shape = rules.shape();
        let soldiers = || rules.slots().filter(|&slot| profiles[0][slot].class == Class::Soldier);
        let arriving = |side: Side| soldiers().filter(|&slot| profiles[side.index()][slot].wins_by_arriving).collect();
        let outposts = |side| shape.squares().filter(|&at| 8 * shape.own_rank(at, side) >= 3 * shape.ranks()).collect();
        let with_sandwich_lines =
            |count| shape.squares().filter(|&at| placement::sandwich_lines(rules, at) == count).collect();
        let mut evaluator = Evaluator {
            rules: Arc::clone(rules),
            packed: Box::new(weights.map(Packed::new)),
            weights,
            network: None,
            style: Style::of(rules),
            goal_evaluators: Side::BOTH.map(|side| GoalEvaluator::new(&start, side)),
            attack_spans: Side::BOTH.map(|side| profile::attack_spans(rules, &profiles[side.index()], side)),
            stable_squares: with_sandwich_lines(0),
            edge_squares: with_sandwich_lines(1),
            outpost_ranks: Side::BOTH.map(outposts),
            middle: placement::within(shape, 3, 3),
            space_area: placement::within(shape, 2, 1),
            phase: ending::Phase::Material(0),
            winning_material: ending::winning_material(shape),
            soldiers: soldiers().collect(),
            arriving_soldiers: Side::BOTH.map(arriving),
            vital: vital_kinds(&start),
            capture_values: profiles[0].iter().map(|profile| capture_value(rules, profile)).collect(),
            profiles,
            counts_pieces: Style::of(rules) != Style::Combat
                || rules.has_blast()
                || rules.goals.iter().any(|goal| matches!(goal.objective, Objective::FewerThan(_))),
            scale: 100,
        };
        evaluator.phase = ending::Phase::at(&start, &Side::BOTH.map(|side| evaluator.army(&start, side)));
        evaluator.scale = scale::of(&evaluator, &start);
        evaluator
    }

    #[inline(always)]
    pub(crate) fn profiles(&self, side: Side) -> &[Profile] {
        &self.profiles[side.index()]
    }

    pub(crate) fn value(&self, slot: usize) -> i32 {
        self.profiles[0][slot].value
    }

    pub(crate) fn is_vital(&self, slot: usize) -> bool {
        self.vital.has(slot)
    }

    /// Whether the side to move has any officer, and whether more than two.
    pub(crate) fn has_officers(&self, position: &Position) -> (bool, bool) {
        let board = position.board();
        let others = self.soldiers.with(KindSet::of(self.rules.royals()));
        let officers = others.slots().fold(board.of_side(position.turn()), |all, slot| all - board.by_type()[slot]);
        (officers.any(), officers.len() > 2)
    }

    /// Returns each side's soldiers, and then each side's other pieces.
    #[inline(always)]
    pub(crate) fn soldiers_and_others<const N: usize>(&self, position: &Position) -> [[Bits<N>; 2]; 2] {
        let board = position.board();
        let soldiers = self.soldiers.slots().fold(Bits::EMPTY, |all, slot| all | board.by_type()[slot].resized());
        let sides = Side::BOTH.map(|side| board.of_side(side).resized());
        [sides.map(|side| side & soldiers), sides.map(|side| side - soldiers)]
    }

    /// Returns how many more checks win for the side to move, in games that count them.
    #[inline(always)]
    pub(crate) fn checks_left(&self, position: &Position) -> Option<usize> {
        self.goal_evaluators[position.turn().index()].checks_left(position)
    }

    /// Whether a move neither promotes nor captures. In flipping games, captures are quiet too.
    #[inline(always)]
    pub(crate) fn is_quiet(&self, position: &Position, mv: Move) -> bool {
        mv.promotion().is_none()
            && match mv.move_type {
                MoveType::None if self.rules.capture() == Capture::Replace => {
                    !position.board().of_side(!position.turn()).has(mv.to)
                }
                MoveType::Drop if self.rules.capture() == Capture::Replace => true,
                _ => self.style == Style::Flipping || position.victims(mv).is_empty(),
            }
    }

    /// Returns the material that a move wins before any reply.
    #[inline(always)]
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> i32 {
        self.gain_by(position, mv, |slot| self.value(slot))
    }

    /// Returns how far a move's capture or promotion may move the score.
    #[inline(always)]
    pub(crate) fn capture_value(&self, position: &Position, mv: Move) -> i32 {
        self.gain_by(position, mv, |slot| self.capture_values[slot])
    }

    #[inline(always)]
    fn gain_by(&self, position: &Position, mv: Move, value: impl Fn(usize) -> i32) -> i32 {
        let (board, rules) = (position.board(), &self.rules);
        let worth =
            |square| if self.is_vital(board.slot_at(square)) { VITAL_VALUE } else { value(board.slot_at(square)) };
        if mv.is_plain() && rules.capture() == Capture::Replace && !rules.has_blast() && !rules.has_effects {
            return if board.of_side(!position.turn()).has(mv.to) { worth(mv.to) } else { 0 };
        }
        let taken = position.victims(mv).into_iter().map(worth).sum::<i32>();
        if rules.has_blast() && taken != 0 {
            return taken - position.own_losses(mv).into_iter().map(worth).sum::<i32>();
        }
        if let Some(slot) = position.mover(mv).filter(|_| rules.has_effects && taken != 0) {
            let after = position.aftermath(mv, slot, position.victims(mv));
            let lost = if after.side == position.turn() { 0 } else { 2 * value(after.slot) };
            return taken - after.reborn.map_or(0, |reborn| value(reborn.1)) + value(after.slot) - value(slot) - lost;
        }
        taken + mv.promotion().map_or(0, |slot| value(slot) - value(board.slot_at(mv.from)))
    }

    #[inline(always)]
    pub(crate) fn winning_squares(&self, position: &Position, side: Side) -> SquareSet {
        if !self.goal_evaluators[side.index()].has_places {
            return SquareSet::EMPTY;
        }
        self.find_winning_squares(position, side)
    }

    fn find_winning_squares(&self, position: &Position, side: Side) -> SquareSet {
        accelerated(
            #[inline(always)]
            || in_width!(position.shape(), N => self.goal_evaluators[side.index()].winning_squares::<N>(position).resized()),
        )
    }

    #[inline(always)]
    fn army<const N: usize>(&self, position: &Position, side: Side) -> Army<N> {
        let (mut army, ours) = (Army::default(), position.board().of_side(side).resized::<N>());
        for (profile, &of_kind) in self.profiles(side).iter().zip(position.board().by_type()) {
            let pieces = of_kind.resized() & ours;
            army.soldiers |= pieces.when(profile.class == Class::Soldier);
            if profile.class == Class::Officer {
                army.officers |= pieces;
                army.material += profile.value.abs() * pieces.len() as i32;
            }
        }
        for kind in self.rules.drop_tables(side).iter().filter(|kind| !self.is_vital(kind.slot)) {
            army.in_hand += self.value(kind.slot).abs() * position.board().held(kind.slot, side).min(64) as i32;
        }
        army
    }

    /// Returns the score for the side to move.
    #[inline(never)]
    pub(crate) fn evaluate(&self, position: &Position, cache: &mut Cache) -> i32 {
        accelerated(
            #[inline(always)]
            || in_width!(position.shape(), N => self.evaluate_in::<N>(position, cache)),
        )
    }

    #[inline(always)]
    fn evaluate_in<const N: usize>(&self, position: &Position, cache: &mut Cache) -> i32 {
        let (mut total, taper) = self.weighted_sum::<N>(position, &mut cache.pawn_table);
        if let Some(network) = self.network.as_ref().filter(|_| taper.is_fitted()) {
            let gain = apart(
                #[inline(always)]
                || network.evaluate::<N>(position, &mut cache.accumulator),
            );
            total = total + Tapered(gain, gain);
        }
        (taper.of(total) * position.turn().forward()).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    fn weighted_sum<const N: usize>(&self, position: &Position, pawn_table: &mut PawnTable) -> (Tapered, Taper) {
        let mut tallies = [WeightedSum::new(&self.packed), WeightedSum::new(&self.packed)];
        let armies = self.count::<N, _>(position, pawn_table, &mut tallies);
        let total = tallies[0].sum.total() - tallies[1].sum.total();
        (total, self.taper(position, &armies, total.1 > 0))
    }

    /// Returns White's score without the network, and its taper.
    #[cold]
    pub(crate) fn without_network(&self, position: &Position) -> (i32, Taper) {
        let (total, taper) = self.weighted_sum::<WIDE>(position, &mut PawnTable::none());
        (taper.of(total), taper)
    }

    /// Returns each side's features, and the taper that [`Evaluator::evaluate`] would apply to their sums.
    #[cold]
    pub(crate) fn trace(&self, position: &Position) -> ([Trace; 2], Taper) {
        let mut trace = [Trace::default(), Trace::default()];
        let armies = self.count::<WIDE, _>(position, &mut PawnTable::none(), &mut trace);
        let white_leads = trace[0].sum(&self.weights).1 > trace[1].sum(&self.weights).1;
        (trace, self.taper(position, &armies, white_leads))
    }

    #[inline(always)]
    fn count<const N: usize, T: Tally>(
        &self,
        position: &Position,
        pawn_table: &mut PawnTable,
        tallies: &mut [T; 2],
    ) -> [Army<N>; 2] {
        let armies = [self.army::<N>(position, Side::White), self.army(position, Side::Black)];
        tallies[position.turn().index()].add(feature::TEMPO + self.style as usize, 1);
        if self.style == Style::Combat {
            combat::count(self, position, &armies, pawn_table, tallies);
        } else {
            non_combat::count::<N>(self, position, tallies);
        }
        for side in Side::BOTH {
            let tally = &mut tallies[side.index()];
            self.goal_evaluators[side.index()].count::<N>(position, tally);
            for kind in self.rules.drop_tables(side).iter().filter(|kind| !self.is_vital(kind.slot)) {
                let (profile, held) = (&self.profiles(side)[kind.slot], position.board().held(kind.slot, side).min(64));
                if !kind.is_endless {
                    (0..held).for_each(|_| profile.in_hand.add_to(tally));
                    tally.add_if(profile.first_weight + feature::KIND_IN_HAND + 1, held > 0);
                }
            }
        }
        armies
    }
}

#[cfg(test)]
mod tests;
