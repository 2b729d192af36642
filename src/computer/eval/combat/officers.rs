//! Each officer: its place and freedom, what it covers, and what it does to the enemy royal.

use super::Field;
use crate::computer::eval::features as feature;
use crate::computer::eval::placement::MOST_FREEDOM;
use crate::computer::eval::profile::{Class, Group, Profile};
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side, Square, lines};
use crate::piece::{Sources, Tables};

impl<const N: usize> Field<'_, N> {
    #[inline(always)]
    pub(super) fn officers<T: Tally>(&mut self, side: Side, tallies: &mut [T; 2]) {
        let (board, us, them, occupied) = (self.position.board(), side.index(), (!side).index(), self.occupied);
        let (tally, enemy_tally) = match (side, tallies) {
            (Side::White, [own, other]) | (Side::Black, [other, own]) => (own, other),
        };
        let (soldiers, own_pieces) = (self.armies[us].soldiers, board.of_side(side).resized::<N>());
        let stuck = soldiers & occupied.stepped(0, -side.forward());
        let unmoved = soldiers & Bits::rank(self.shape.home_rank(side) + side.forward());
        let usable =
            !(self.covers[them].by_soldiers() | stuck | unmoved | self.royals[us].map_or(Bits::EMPTY, Bits::of));
        let (target, ring, mut cover) = (self.target(!side), self.rings[them], self.covers[us]);
        let sight =
            target.map_or(Bits::EMPTY, |royal| lines::straight(royal, occupied) | lines::diagonal(royal, occupied));
        let kinds = self.evaluator.profiles(side).iter().zip(self.position.rules().roles(side)).zip(board.by_type());
        for ((profile, role), of_kind) in kinds {
            let (pieces, group) = (of_kind.resized() & own_pieces, profile.group as usize);
            if profile.class != Class::Officer || pieces.is_empty() {
                continue;
            }
            let sources = target.map_or_else(Sources::default, |royal| role.tables.sources::<N>(royal));
            let checking = (sources.leaps | (sources.slides & sight)) - own_pieces;
            cover.groups[group] |= pieces;
            self.company(side, profile, pieces, stuck, tally);
            for from in pieces {
                let targets = role.tables.targets(from, occupied);
                let landings = (targets.quiet - occupied) | (targets.capture & occupied);
                profile.on_square[from].add_to(tally);
                profile.mobility[(landings & usable).len().min(MOST_FREEDOM)].add_to(tally);
                cover.add(targets.capture);
                cover.by_group[group] |= targets.capture;
                self.post(side, profile, from, tally);
                let Some(royal) = target else { continue };
                cover.checks[group] |= landings & checking;
                for to in (landings & sources.others) - own_pieces {
                    let gives_check = role.tables.targets(to, occupied - Bits::of(from)).capture.has(royal);
                    cover.checks[group] |= Bits::of(to).when(gives_check);
                }
                let hits = (targets.capture & ring).len() as i32;
                enemy_tally.endanger(feature::DANGER_ATTACKER + group, hits.min(1));
                enemy_tally.endanger(profile.own + feature::KIND_DANGER_ATTACKER, hits.min(1));
                enemy_tally.endanger(feature::DANGER_HITS, hits);
                if (sources.slides | sources.others).has(from)
                    && let Some(sort) = self.aim(side, &role.tables, from, royal, sources.slides.has(from))
                {
                    tally.add(feature::AIMED + sort, 1);
                    tally.add(profile.own + feature::KIND_AIMED + sort % 3, 1);
                    enemy_tally.endanger(feature::DANGER_AIMED + sort, 1);
                }
            }
        }
        self.covers[us] = cover;
    }

    /// What stands between an officer and the royal that it is in line with, as a place in [`feature::AIMED`].
    #[inline(always)]
    fn aim(&self, side: Side, tables: &Tables, from: Square, royal: Square, slides: bool) -> Option<usize> {
        let lane = if slides { lines::between(from, royal) } else { tables.lane_squares(from, royal).resized::<N>() };
        let between = lane & self.occupied;
        match between.len() {
            3.. => None,
            1 if slides => Some(usize::from((between & self.position.board().of_side(side).resized()).is_empty())),
            count => Some(count + if slides { 0 } else { 3 }),
        }
    }

    /// How the `pieces` of one kind suit each other and their side's soldiers.
    #[inline(always)]
    fn company(&self, side: Side, profile: &Profile, pieces: Bits<N>, stuck: Bits<N>, tally: &mut impl Tally) {
        let (soldiers, group) = (self.armies[side.index()].soldiers, profile.group as usize);
        let beyond_usual = (soldiers.len() as i32 - 5 * self.shape.files() / 8).clamp(-5, 5);
        tally.add(feature::WITH_SOLDIERS + group, pieces.len() as i32 * beyond_usual);
        tally.add_if(feature::TWINS + group, pieces.has_several());
        if profile.keeps_colour {
            let [light, dark] = [pieces & Bits::LIGHT, pieces - Bits::LIGHT];
            let colours = Bits::LIGHT.when(light.any()) | (!Bits::LIGHT).when(dark.any());
            tally.add_if(feature::BOTH_COLOURS, light.any() && dark.any());
            tally.add(feature::SOLDIERS_ON_COLOUR, (soldiers & colours).len() as i32 - 3 * pieces.len().min(2) as i32);
            tally.add(feature::SOLDIERS_ON_COLOUR + 1, (stuck & colours).len() as i32);
        }
    }

    /// How one officer stands to the soldiers and the royals.
    #[inline(always)]
    fn post(&self, side: Side, profile: &Profile, from: Square, tally: &mut impl Tally) {
        let (us, them, group) = (side.index(), (!side).index(), profile.group as usize);
        let (ours, theirs) = (self.armies[us].soldiers, self.armies[them].soldiers);
        if profile.rides_files {
            let file = Bits::file(from.x());
            tally.add_if(feature::OPEN_FILE + usize::from((file & theirs).any()), (file & ours).is_empty());
        }
        if profile.group < Group::Middling {
            tally.add_if(feature::BEHIND_A_SOLDIER, (ours | theirs).stepped(0, -side.forward()).has(from));
            if self.covers[us].by_soldiers().has(from) && 8 * self.shape.own_rank(from, side) >= 3 * self.shape.ranks()
            {
                let is_lasting = (self.evaluator.menaces[them][from].resized() & theirs).is_empty();
                tally.add(
                    feature::OUTPOST + 2 * usize::from(profile.group == Group::Rider) + usize::from(is_lasting),
                    1,
                );
            }
        }
        if let [Some(own), Some(enemy)] = [self.royals[us], self.royals[them]] {
            let [near_own, near_enemy] = [from.distance(own) - 3, from.distance(enemy) - 5];
            tally.add(feature::FROM_OWN_ROYAL + group, near_own);
            tally.add(feature::FROM_ENEMY_ROYAL + group, near_enemy);
            tally.add(profile.own + feature::KIND_FROM_ROYALS, near_own);
            tally.add(profile.own + feature::KIND_FROM_ROYALS + 1, near_enemy);
        }
    }
}
