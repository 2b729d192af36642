//! Judges a position without looking ahead.

pub(super) mod combat;
pub(super) mod goals;
pub(super) mod profile;
pub(super) mod value;

use std::sync::Arc;

use crate::computer::score::Phased;
use crate::cpu::{accelerated, in_width};
use crate::game::{Capture, Move, Position, Rules};
use crate::grid::{Bits, Side, SquareSet, WIDE};
use goals::Prospects;
use profile::{Class, Profile, centrality, scaled};
use value::{Reach, wins_by_losing};

/// The worth of having the move.
const TEMPO: i32 = 14;
/// Far below any forced win.
const LARGEST: i32 = 20_000;

pub(crate) struct Evaluator {
    rules: Arc<Rules>,
    profiles: [Vec<Profile>; 2],
    prospects: [Prospects; 2],
    /// The officers' worth at the start, against which the phase of the game is measured.
    full_material: i32,
    /// Whether pieces attack each other, and it is good to win them.
    pub(crate) is_combat: bool,
    pub(crate) has_lines: bool,
}

/// What one side has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Army<const N: usize> {
    pub(crate) soldiers: Bits<N>,
    pub(crate) officers: Bits<N>,
    pub(crate) material: i32,
}

impl Evaluator {
    pub(crate) fn new(rules: &Arc<Rules>) -> Evaluator {
        let (start, reaches) = (Position::start(rules), Side::BOTH.map(|side| Reach::of_side(rules, side)));
        let mut evaluator = Evaluator {
            rules: Arc::clone(rules),
            profiles: Side::BOTH.map(|side| Profile::of_side(&start, side, &reaches)),
            prospects: Side::BOTH.map(|side| Prospects::new(rules, side)),
            full_material: 0,
            has_lines: rules.has_line_goal(),
            is_combat: rules.terms.capture == Capture::Replace && !wins_by_losing(rules),
        };
        evaluator.full_material =
            Side::BOTH.map(|side| evaluator.army::<WIDE>(&start, side).material).iter().sum::<i32>().max(3000);
        evaluator
    }

    pub(crate) fn is_for(&self, rules: &Arc<Rules>) -> bool {
        Arc::ptr_eq(&self.rules, rules)
    }

    pub(crate) fn profiles(&self, side: Side) -> &[Profile] {
        &self.profiles[side.index()]
    }

    pub(crate) fn value(&self, slot: usize) -> i32 {
        self.profiles[0][slot].value
    }

    /// What a move wins before any reply.
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> i32 {
        let worth = |square| self.value(position.board().slot_at(square));
        position.victims(mv).into_iter().map(worth).sum::<i32>()
            + mv.promotion().map_or(0, |slot| self.value(slot) - worth(mv.from))
    }

    pub(crate) fn winning_squares(&self, position: &Position, side: Side) -> SquareSet {
        if self.rules.goals.is_empty() {
            return SquareSet::EMPTY;
        }
        accelerated(
            #[inline(always)]
            || in_width!(position.shape(), N => self.prospects[side.index()].winning_squares::<N>(position).resized()),
        )
    }

    #[inline(always)]
    pub(crate) fn army<const N: usize>(&self, position: &Position, side: Side) -> Army<N> {
        let mut army = Army::default();
        for (profile, &of_kind) in self.profiles(side).iter().zip(position.board().by_type()) {
            let pieces = (of_kind & position.board().of_side(side)).resized();
            army.soldiers |= pieces.when(profile.class == Class::Soldier);
            if profile.class == Class::Officer {
                army.officers |= pieces;
                army.material += profile.value.abs() * pieces.len() as i32;
            }
        }
        army
    }

    /// For the side to move.
    pub(crate) fn evaluate(&self, position: &Position) -> i32 {
        accelerated(
            #[inline(always)]
            || in_width!(position.shape(), N => self.evaluate_in::<N>(position)),
        )
    }

    #[inline(always)]
    fn evaluate_in<const N: usize>(&self, position: &Position) -> i32 {
        let armies = [self.army::<N>(position, Side::White), self.army(position, Side::Black)];
        let mut total = self.standing::<N>(position, Side::White) - self.standing::<N>(position, Side::Black);
        if self.is_combat {
            total += combat::balance(self, position, &armies);
        }
        let material = armies[0].material + armies[1].material;
        let mut score = total.blended(material - self.full_material / 8, self.full_material * 3 / 4);
        if self.is_combat && self.rules.goals.is_empty() {
            score = self.toward_mate(position, &armies, score);
        }
        // A lead that brings no progress fades as the draw by the quiet limit nears.
        let limit = 2 * i64::from(self.rules.terms.quiet_limit);
        if limit > 0 {
            score -= (i64::from(score) * i64::from(position.quiet_plies()).min(limit) / (2 * limit)) as i32;
        }
        (score * position.turn().forward() + TEMPO).clamp(-LARGEST, LARGEST)
    }

    #[inline(always)]
    fn standing<const N: usize>(&self, position: &Position, side: Side) -> Phased {
        let (board, blockers) = (position.board(), position.board().blockers().resized::<N>());
        let mut total = Phased::both(self.prospects[side.index()].score::<N>(position));
        for (slot, profile) in self.profiles(side).iter().enumerate() {
            for square in board.of_type(slot, side).resized::<N>() {
                total += profile.on_square[square];
                if !self.is_combat {
                    // Choice is an asset in any game, and where captures are forced it is the main one.
                    let free = self.rules.roles(side)[slot].tables.targets(square, blockers).quiet - blockers;
                    total += Phased::both(free.len() as i32 * if profile.value < 0 { 5 } else { 1 });
                }
            }
        }
        total
    }

    /// Shrinks a lead that cannot give mate, and drives a beaten royal to the edge.
    #[inline(always)]
    fn toward_mate<const N: usize>(&self, position: &Position, armies: &[Army<N>; 2], score: i32) -> i32 {
        let leader = if score > 0 { Side::White } else { Side::Black };
        let (strong, weak) = (armies[leader.index()], armies[(!leader).index()]);
        let (Some(hunter), Some(hunted)) = (position.royal(leader), position.royal(!leader)) else { return score };
        let lead = strong.material - weak.material;
        if strong.soldiers.is_empty() && lead < 380 {
            score / if strong.material < 380 { 16 } else { 4 }
        } else if weak.material < 380 && lead >= 380 {
            score
                + leader.forward()
                    * (200
                        + 18 * (6 - centrality(scaled(hunted, position.shape())))
                        + 14 * (7 - hunter.distance(hunted)))
        } else {
            score
        }
    }
}
