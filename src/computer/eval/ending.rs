//! Tapers the evaluation by the phase of the game, and scales it in endgames that are hard to win.

use super::placement::{centrality, scaled};
use super::profile::Class;
use super::{Army, Evaluator, Style};
use crate::computer::score::Tapered;
use crate::game::{NoMoves, Position};
use crate::grid::{Bits, Shape, Side, Square, WIDE};

/// The lead in officers that wins without soldiers. It is more than a minor piece and less than a rook, and both of
/// those are worth less on a small board.
pub(super) fn winning_material(shape: Shape) -> i32 {
    380 * (shape.last().x() + shape.last().y()).min(14) / 14
}

/// The quantity that measures the phase of the game, with its amount at the start.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Material(i32),
    Pieces(i32),
    FreeSquares(i32),
}

fn free_squares<const N: usize>(position: &Position) -> i32 {
    (position.shape().area() - position.board().blockers().resized::<N>().len()) as i32
}

impl Phase {
    pub(super) fn at(start: &Position, armies: &[Army<WIDE>; 2]) -> Phase {
        let material = armies.iter().map(|army| army.material + army.in_hand).sum::<i32>();
        match Style::of(start.rules()) {
            _ if start.rules().properties.fills_the_board => Phase::FreeSquares(free_squares::<WIDE>(start)),
            Style::Combat if material > 0 => Phase::Material(material.max(3000)),
            _ => Phase::Pieces(start.board().pieces().len() as i32),
        }
    }
}

/// Turns a middlegame and an endgame sum into White's score.
#[derive(Clone, Copy)]
pub(crate) struct Taper {
    /// The shares of the middlegame and endgame weights, out of [`Taper::WHOLE`].
    pub(crate) shares: Tapered,
    /// The mop-up bonus, which guides the mate of a bare royal.
    pub(crate) mop_up: i32,
}

impl Taper {
    pub(crate) const WHOLE: i32 = 256;

    #[inline(always)]
    pub(super) fn of(self, sum: Tapered) -> i32 {
        let scaled = i64::from(sum.0) * i64::from(self.shares.0) + i64::from(sum.1) * i64::from(self.shares.1);
        (scaled / i64::from(Taper::WHOLE)) as i32 + self.mop_up
    }

    /// Whether training learns from such positions. Mop-up and drawn endgames are scored by rule.
    #[inline(always)]
    pub(crate) fn is_fitted(self) -> bool {
        self.mop_up == 0 && self.shares.0 + self.shares.1 > Taper::WHOLE / 4
    }

    #[inline(always)]
    fn scale(&mut self, sixteenths: i32) {
        self.shares = Tapered(self.shares.0 * sixteenths / 16, self.shares.1 * sixteenths / 16);
    }
}

impl Evaluator {
    #[inline(always)]
    pub(super) fn taper<const N: usize>(&self, position: &Position, armies: &[Army<N>; 2], white_leads: bool) -> Taper {
        let (left, full) = match self.phase {
            Phase::Material(full) => (armies.iter().map(|army| army.material + army.in_hand).sum(), full),
            Phase::Pieces(full) => (position.board().pieces().resized::<N>().len() as i32, full),
            Phase::FreeSquares(full) => (free_squares::<N>(position), full),
        };
        let early = (Taper::WHOLE * (left - full / 8) / (full * 3 / 4).max(1)).clamp(0, Taper::WHOLE);
        let (mut taper, rules) = (Taper { shares: Tapered(early, Taper::WHOLE - early), mop_up: 0 }, &self.rules);
        if self.style == Style::Combat && self.rules.goals.is_empty() && !rules.has_drops() {
            self.scale_endgame(position, armies, if white_leads { Side::White } else { Side::Black }, &mut taper);
        }
        // A lead that brings no progress fades as the draw by the quiet limit nears.
        if rules.quiet_limit() > 0 && position.halfmove_clock() > 8 {
            taper.scale(16 - (4 * u64::from(position.halfmove_clock()) / u64::from(rules.quiet_limit())).min(8) as i32);
        }
        taper
    }

    /// Shrinks a lead that can hardly give mate, and drives a beaten royal to the edge.
    #[inline(always)]
    fn scale_endgame<const N: usize>(
        &self,
        position: &Position,
        armies: &[Army<N>; 2],
        leader: Side,
        taper: &mut Taper,
    ) {
        let (strong, weak) = (&armies[leader.index()], &armies[(!leader).index()]);
        let (Some(strong_royal), Some(weak_royal)) = (position.royal_in::<N>(leader), position.royal_in::<N>(!leader))
        else {
            return;
        };
        if strong.material - weak.material >= self.winning_material {
            if weak.material < self.winning_material {
                taper.mop_up = leader.forward() * self.mop_up(position, leader, strong_royal, weak_royal);
            }
        } else if self.rules.no_moves() == NoMoves::Draw {
            let colour = |army: &Army<N>, side: Side| {
                let only = army.officers.first().filter(|_| !army.officers.has_several())?;
                self.profiles(side)[position.board().slot_at(only)].keeps_colour.then(|| only.is_light())
            };
            let opposite_colours = colour(strong, leader).is_some_and(|light| colour(weak, !leader) == Some(!light));
            taper.scale(match strong.soldiers.len() as i32 {
                0 if strong.material < self.winning_material => 1,
                0 => 3,
                count if opposite_colours => (3 + count).min(10),
                count => (9 + 2 * count).min(16),
            });
        }
    }

    fn mop_up(&self, position: &Position, leader: Side, strong_royal: Square, weak_royal: Square) -> i32 {
        let shape = position.shape();
        let edge =
            200 + 18 * (6 - centrality(scaled(weak_royal, shape))) + 14 * (7 - strong_royal.distance(weak_royal));
        let Some(light) = self.mating_colour(position, leader) else { return edge };
        let corners =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| Square::at(x * shape.last().x(), y * shape.last().y()));
        let walk = |corner: Square| (corner.x() - weak_royal.x()).abs() + (corner.y() - weak_royal.y()).abs();
        let nearest = corners.into_iter().filter(|corner| corner.is_light() == light).map(walk).min();
        edge + nearest.map_or(0, |steps| 60 * (7 - steps).max(0))
    }

    /// Returns the colour of the mating corners, if the leader has only minors and those bound to a colour share it.
    fn mating_colour(&self, position: &Position, leader: Side) -> Option<bool> {
        let mut bound = Bits::<WIDE>::EMPTY;
        for (slot, profile) in self.profiles(leader).iter().enumerate().filter(|kind| kind.1.class != Class::Royal) {
            let pieces = position.board().of_type(slot, leader);
            if pieces.any() && (profile.class == Class::Soldier || profile.value >= self.winning_material) {
                return None;
            }
            bound |= pieces.when(profile.keeps_colour);
        }
        ((bound & Bits::LIGHT).any() != (bound - Bits::LIGHT).any()).then(|| (bound & Bits::LIGHT).any())
    }
}
