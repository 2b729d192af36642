//! The part of the evaluation for games in which pieces attack each other: freedom, threats, soldiers and the royal's safety.

use super::profile::{Class, Profile};
use super::{Army, Evaluator};
use crate::computer::score::Phased;
use crate::game::Position;
use crate::grid::{Bits, Shape, Side, Square, lines};

/// An officer that is worth this much can attack a royal almost alone.
const HEAVY: i32 = 720;

/// The squares on which one side could capture.
#[derive(Clone, Copy, Default)]
struct Cover<const N: usize> {
    by_soldiers: Bits<N>,
    /// By officers worth less than a rook, and less than a queen.
    by_light: Bits<N>,
    by_middling: Bits<N>,
    /// By anything but the royal.
    by_any: Bits<N>,
    by_two: Bits<N>,
    by_royal: Bits<N>,
    /// How hard the officers press on the squares around the enemy royal.
    pressure: i32,
    /// Where light, middling and heavy officers could go to give check.
    checks: [Bits<N>; 3],
    has_heavy: bool,
}

impl<const N: usize> Cover<N> {
    #[inline(always)]
    fn add(&mut self, squares: Bits<N>) {
        self.by_two |= self.by_any & squares;
        self.by_any |= squares;
    }

    fn all(&self) -> Bits<N> {
        self.by_any | self.by_royal
    }
}

/// The nearest of `count` files or ranks that is not at an edge, if there is one.
fn inner(line: i32, count: i32) -> i32 {
    line.min(count - 2).max(1).min(count - 1)
}

fn weight_class(profile: &Profile) -> usize {
    usize::from(profile.value >= 420) + usize::from(profile.value >= HEAVY)
}

struct Field<'a, const N: usize> {
    shape: Shape,
    evaluator: &'a Evaluator,
    position: &'a Position,
    armies: &'a [Army<N>; 2],
    covers: [Cover<N>; 2],
    royals: [Option<Square>; 2],
    occupied: Bits<N>,
}

/// White's advantage.
#[inline(always)]
pub(crate) fn balance<const N: usize>(evaluator: &Evaluator, position: &Position, armies: &[Army<N>; 2]) -> Phased {
    let royals = [position.royal_in::<N>(Side::White), position.royal_in::<N>(Side::Black)];
    let mut field = Field {
        shape: position.shape(),
        evaluator,
        position,
        armies,
        covers: [Cover::default(); 2],
        royals,
        occupied: position.board().blockers().resized(),
    };
    let mut total = Phased::default();
    for side in Side::BOTH {
        field.cover_with_soldiers_and_royal(side);
    }
    for side in Side::BOTH {
        total += field.officers(side) * side.forward();
    }
    for side in Side::BOTH {
        total += (field.soldiers(side) + field.threats(side) + field.royal_safety(side)) * side.forward();
    }
    total
}

impl<const N: usize> Field<'_, N> {
    #[inline(always)]
    fn cover_with_soldiers_and_royal(&mut self, side: Side) {
        let cover = &mut self.covers[side.index()];
        for (slot, (profile, role)) in
            self.evaluator.profiles(side).iter().zip(self.position.rules().roles(side)).enumerate()
        {
            let pieces = self.position.board().of_type(slot, side).resized::<N>();
            match profile.class {
                Class::Soldier if !role.tables.shifts().is_empty() => role
                    .tables
                    .shifts()
                    .iter()
                    .for_each(|shift| cover.add(shift.targets(pieces, self.occupied).capture)),
                Class::Soldier => {
                    pieces.into_iter().for_each(|from| cover.add(role.tables.targets(from, self.occupied).capture))
                }
                Class::Royal => {
                    cover.by_royal =
                        pieces.first().map_or(Bits::EMPTY, |from| role.tables.targets(from, self.occupied).capture)
                }
                Class::Officer => {}
            }
        }
        cover.by_soldiers = cover.by_any;
    }

    #[inline(always)]
    fn officers(&mut self, side: Side) -> Phased {
        let (board, us, them) = (self.position.board(), side.index(), (!side).index());
        let (ours, enemy) = (self.armies[us], self.covers[them]);
        let stuck = ours.soldiers
            & (self.occupied.stepped(0, -side.forward()) | Bits::rank(self.shape.home_rank(side) + side.forward()));
        let usable = !(enemy.by_soldiers | stuck | self.royals[us].map_or(Bits::EMPTY, Bits::of));
        let ring = self.royals[them].map_or(Bits::EMPTY, |royal| {
            Bits::of(Square::at(inner(royal.x(), self.shape.files()), inner(royal.y(), self.shape.ranks()))).grown()
                | enemy.by_royal
        });
        let sight = self.royals[them]
            .map_or(Bits::EMPTY, |royal| lines::straight(royal, self.occupied) | lines::diagonal(royal, self.occupied));
        let (cover, mut total) = (&mut self.covers[us], Phased::default());
        for (slot, (profile, role)) in
            self.evaluator.profiles(side).iter().zip(self.position.rules().roles(side)).enumerate()
        {
            let pieces = board.of_type(slot, side).resized::<N>();
            if profile.class != Class::Officer || pieces.is_empty() {
                continue;
            }
            let class = weight_class(profile);
            let checking = self.royals[them]
                .map(|royal| role.tables.sources::<N>(royal))
                .map_or(Bits::EMPTY, |sources| sources.leaps | (sources.slides & sight));
            cover.has_heavy |= class == 2;
            if profile.keeps_colour && (pieces & Bits::LIGHT).any() && (pieces - Bits::LIGHT).any() {
                total += Phased(profile.value / 12, profile.value / 6);
            }
            for from in pieces {
                let targets = role.tables.targets(from, self.occupied);
                let landings = (targets.quiet - self.occupied) | (targets.capture & self.occupied);
                total += profile.mobility[(landings & usable).len().min(31)];
                cover.add(targets.capture);
                cover.by_light |= targets.capture.when(class == 0);
                cover.by_middling |= targets.capture.when(class <= 1);
                cover.checks[class] |= (landings & checking) - board.of_side(side).resized();
                if (targets.capture & ring).any() {
                    cover.pressure += 18 + 11 * (targets.capture & ring).len() as i32;
                }
                let file = Bits::file(from.x());
                if profile.rides_files && (file & ours.soldiers).is_empty() {
                    total += if (file & self.armies[them].soldiers).is_empty() { Phased(28, 8) } else { Phased(12, 6) };
                }
                if class == 0
                    && cover.by_soldiers.has(from)
                    && 8 * self.shape.own_rank(from, side) >= 3 * self.shape.ranks()
                    && !enemy.by_soldiers.has(from)
                {
                    total += Phased(12, 8);
                }
                if profile.keeps_colour {
                    let colour: Bits<N> = if Bits::<N>::LIGHT.has(from) { Bits::LIGHT } else { !Bits::LIGHT };
                    total -= Phased(2, 5) * ((ours.soldiers & colour).len() as i32 - 3);
                }
            }
        }
        total
    }

    #[inline(always)]
    fn soldiers(&self, side: Side) -> Phased {
        let (us, them) = (side.index(), (!side).index());
        let (ours, theirs) = (self.armies[us].soldiers, self.armies[them].soldiers);
        let linked = ours & (self.covers[us].by_soldiers | ours.stepped(1, 0) | ours.stepped(-1, 0));
        let mut total = Phased::default();
        for square in ours {
            let profile = &self.evaluator.profiles(side)[self.position.board().slot_at(square)];
            let (road, steps) = (profile.road[square].resized(), profile.steps[square]);
            if linked.has(square) {
                total += [
                    Phased(0, 0),
                    Phased(50, 50),
                    Phased(26, 24),
                    Phased(12, 9),
                    Phased(7, 4),
                    Phased(4, 2),
                    Phased(3, 1),
                    Phased(3, 1),
                ][steps];
            }
            let file = Bits::file(square.x());
            // Only soldiers that keep to their file can be doubled or isolated.
            if (road - file).is_empty() {
                total -= Phased(8, 20) * i32::from((road & ours).any());
                total -= Phased(9, 11) * i32::from(((file.stepped(1, 0) | file.stepped(-1, 0)) & ours).is_empty());
            }
            if (profile.stoppers[square].resized() & theirs).is_empty() && (road & file & ours).is_empty() {
                total += self.free_runner(side, square, steps, road);
            }
        }
        total
    }

    /// A soldier that no enemy soldier can stop.
    #[inline(always)]
    fn free_runner(&self, side: Side, square: Square, steps: usize, road: Bits<N>) -> Phased {
        let (us, them) = (side.index(), (!side).index());
        let urgency = [0, 13, 8, 4, 1, 0, 0, 0][steps];
        let mut bonus = Phased(2, 10) + Phased(6, 7) * urgency;
        let Some(next) = self.shape.offset(square, 0, side.forward()) else { return bonus };
        if !self.occupied.has(next) {
            let contested = self.covers[them].all() - self.covers[us].all();
            bonus += Phased(2, 3)
                * urgency
                * (i32::from(!contested.has(next)) + 2 * i32::from((road & (contested | self.occupied)).is_empty()));
        }
        if let [Some(own), Some(enemy)] = [self.royals[us], self.royals[them]] {
            bonus.1 += urgency * (5 * enemy.distance(next).min(5) - 2 * own.distance(next).min(5) - 6) / 2;
            let head_start = enemy.distance(Square::at(square.x(), self.shape.home_rank(!side)))
                - i32::from(self.position.turn() != side)
                - steps as i32;
            if self.armies[them].officers.is_empty() && head_start > 0 && steps < 7 && (road & self.occupied).is_empty()
            {
                bonus.1 += 400;
            }
        }
        bonus
    }

    #[inline(always)]
    fn threats(&self, side: Side) -> Phased {
        let (cover, enemy, army) =
            (&self.covers[side.index()], &self.covers[(!side).index()], &self.armies[(!side).index()]);
        let loose = (army.officers | army.soldiers) & (cover.all() - enemy.all());
        let mut total =
            Phased(22, 20) * loose.len() as i32 + Phased(55, 40) * (army.officers & cover.by_soldiers).len() as i32;
        for square in army.officers & cover.by_middling {
            let class = weight_class(&self.evaluator.profiles(!side)[self.position.board().slot_at(square)]);
            total += match (class, cover.by_light.has(square)) {
                (2, _) | (1, true) => Phased(42, 32),
                (0, true) => Phased(10, 12),
                _ => Phased::default(),
            };
        }
        total
    }

    #[inline(always)]
    fn royal_safety(&self, side: Side) -> Phased {
        let Some(royal) = self.royals[side.index()].filter(|_| self.position.rules().terms.checks) else {
            return Phased::default();
        };
        let (cover, enemy) = (&self.covers[side.index()], &self.covers[(!side).index()]);
        let castled = self.position.castles_of(side).map(|castle| self.exposure(side, castle.king_to) + 8);
        let exposure = castled.fold(self.exposure(side, royal), i32::min);

        let weak = enemy.all() - cover.by_any;
        let safe = !cover.all() | (weak & (enemy.by_two | (enemy.by_any & enemy.by_royal)));
        let checks: i32 = enemy
            .checks
            .iter()
            .zip([75, 105, 80])
            .map(|(&squares, weight)| weight * [0, 2, 3][(squares & safe).len().min(2)] / 2)
            .sum();
        let in_hand = self.armies[(!side).index()].in_hand.min(1500) / 8;
        let danger = in_hand + enemy.pressure + checks + 32 * (weak & cover.by_royal).len() as i32 + exposure
            - if enemy.has_heavy { 20 } else { 150 };
        let danger = danger.clamp(0, 800);
        Phased(
            12 * i32::from(self.position.castles_of(side).next().is_some()) - exposure - danger * danger / 640,
            -danger / 12,
        )
    }

    /// How poorly soldiers would shelter a royal on `square`.
    #[inline(always)]
    fn exposure(&self, side: Side, square: Square) -> i32 {
        let (ours, theirs) = (self.armies[side.index()].soldiers, self.armies[(!side).index()].soldiers);
        let front = Bits::<N>::of(Square::at(inner(square.x(), self.shape.files()), square.y()));
        let near = (front | front.stepped(1, 0) | front.stepped(-1, 0)).stepped(0, side.forward());
        let further = near.stepped(0, side.forward());
        let mut exposure = 8 * ((further | further.stepped(0, side.forward())) & theirs).len() as i32;
        for ahead in near - ours - ours.stepped(0, side.forward()) {
            let file = Bits::file(ahead.x());
            exposure += if (file & further & ours).any() {
                7
            } else if (file & ours).any() {
                18
            } else {
                28
            };
        }
        exposure
    }
}
