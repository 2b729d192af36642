//! Judges a position without looking ahead.

pub(super) mod combat;
pub(super) mod goals;
pub(super) mod profile;
pub(super) mod value;

use std::sync::Arc;

use crate::computer::score::Phased;
use crate::cpu::{accelerated, in_width};
use crate::game::{Aim, Capture, Goal, KindSet, Move, Position, Rules};
use crate::grid::{Bits, Side, SquareSet, WIDE};
use goals::Prospects;
use profile::{Class, Profile, centrality, scaled};
use value::{Reach, captures_are_routine, wins_by_losing};

/// The worth of having the move.
const TEMPO: i32 = 14;
/// What taking a piece gains when that ends the game.
const VITAL: i32 = 5_000;
/// The worth of a square on which a drop would capture.
const OPENING: i32 = 22;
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
    pub(crate) captures_are_routine: bool,
    /// The kinds whose capture ends the game.
    vital: KindSet,
    /// The worth of a square to go to, where pieces do not fight.
    freedom: i32,
}

/// What one side has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Army<const N: usize> {
    pub(crate) soldiers: Bits<N>,
    pub(crate) officers: Bits<N>,
    pub(crate) material: i32,
    /// The worth of its hand, which is no part of the rest.
    pub(crate) in_hand: i32,
}

fn vital_kinds(start: &Position) -> KindSet {
    let rules = start.rules();
    let is_one_alone = |goal: &&Goal| {
        goal.aim == Aim::FewerThan(1)
            && goal.kinds.len() == 1
            && Side::BOTH.into_iter().all(|side| goal.head_count::<WIDE>(start, side) <= 1)
    };
    let royal = KindSet::of(rules.terms.royal.filter(|_| !rules.terms.spare_royals).as_slice());
    rules.goals.iter().filter(is_one_alone).fold(royal, |kinds, goal| kinds.with(goal.kinds))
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
            captures_are_routine: captures_are_routine(rules),
            vital: vital_kinds(&start),
            freedom: if rules.terms.wall.is_some() { 12 } else { 1 },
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

    pub(crate) fn is_vital(&self, slot: usize) -> bool {
        self.vital.has(slot)
    }

    /// What a move wins before any reply.
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> i32 {
        let worth = |square| {
            let slot = position.board().slot_at(square);
            if self.is_vital(slot) { VITAL } else { self.value(slot) }
        };
        let taken = position.victims(mv).into_iter().map(worth).sum::<i32>();
        if self.rules.terms.manner.blast && taken != 0 {
            return taken - position.casualties(mv).into_iter().map(worth).sum::<i32>();
        }
        taken + mv.promotion().map_or(0, |slot| self.value(slot) - self.value(position.board().slot_at(mv.from)))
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
        for kind in self.rules.droppings(side).iter().filter(|kind| !self.is_vital(kind.slot)) {
            army.in_hand += self.value(kind.slot) * position.board().held(kind.slot, side).min(64) as i32;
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
        // A piece in hand can go anywhere, which is worth a little more than standing somewhere.
        total += Phased::both((armies[0].in_hand - armies[1].in_hand) * 9 / 8);
        let material = armies.iter().map(|army| army.material + army.in_hand.abs()).sum::<i32>();
        let mut score = total.blended(material - self.full_material / 8, self.full_material * 3 / 4);
        if self.is_combat && self.rules.goals.is_empty() && self.rules.terms.drops.is_empty() {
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
                    total += Phased::both(free.len() as i32 * if profile.value < 0 { 5 } else { self.freedom });
                }
            }
        }
        if self.captures_are_routine {
            total += Phased::both(OPENING * position.drop_squares(side, |_| true).len() as i32);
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
