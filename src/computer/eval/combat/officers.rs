//! Evaluates officers: their squares, mobility, attacks and pressure on the enemy royal.

use super::Evaluation;
use crate::computer::eval::features as feature;
use crate::computer::eval::placement::MAX_MOBILITY;
use crate::computer::eval::profile::{Class, Group, Profile};
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side, Square, lines};
use crate::piece::Tables;

impl<const N: usize> Evaluation<'_, N> {
    #[inline(always)]
    pub(super) fn officers<T: Tally>(&mut self, side: Side, tallies: &mut [T; 2]) {
        let (board, us, them, occupied) = (self.position.board(), side.index(), (!side).index(), self.occupied);
        let (mut tally, mut enemy_tally) = (tallies[us].empty(), tallies[them].empty());
        let (soldiers, own_pieces) = (self.armies[us].soldiers, board.of_side(side).resized::<N>());
        let stuck = soldiers & occupied.stepped(0, -side.forward());
        let unmoved = soldiers & Bits::rank(self.shape.home_rank(side) + side.forward());
        let usable =
            !(self.attacks[them].by_soldiers() | stuck | unmoved | self.royals[us].map_or(Bits::EMPTY, Bits::of));
        let (checkable_royal, ring, mut attacks) = (self.checkable_royal(!side), self.rings[them], self.attacks[us]);
        let royal_rays = checkable_royal
            .map_or(Bits::EMPTY, |royal| lines::straight(royal, occupied) | lines::diagonal(royal, occupied));
        let (mut file_riders, mut hits) = (Bits::EMPTY, 0);
        let kinds = self.evaluator.profiles(side).iter().zip(self.position.rules().roles(side)).zip(board.by_type());
        for ((profile, role), of_kind) in kinds {
            let (pieces, group) = (of_kind.resized() & own_pieces, profile.group as usize);
            if profile.class != Class::Officer || pieces.is_empty() {
                continue;
            }
            let (mut attacked, mut reached, mut attackers) = (Bits::EMPTY, Bits::EMPTY, 0);
            for from in pieces {
                let targets = role.tables.targets(from, occupied);
                let landings = (targets.quiet - occupied) | (targets.capture & occupied);
                profile.on_square[from].add_to(&mut tally);
                profile.mobility[(landings & usable).len().min(MAX_MOBILITY)].add_to(&mut tally);
                attacks.add(targets.capture);
                (attacked, reached) = (attacked | targets.capture, reached | landings);
                let count = (targets.capture & ring).len() as i32;
                (hits, attackers) = (hits + count, attackers + count.min(1));
            }
            attacks.groups[group] |= pieces;
            attacks.by_group[group] |= attacked;
            file_riders |= pieces.when(profile.rides_files);
            self.coordination(side, profile, pieces, stuck, &mut tally);
            let Some(royal) = checkable_royal else { continue };
            tally.add_danger(profile.first_weight + feature::KIND_DANGER_PRESENT, pieces.len() as i32);
            enemy_tally.add_danger(profile.first_weight + feature::KIND_DANGER_PRESENT + 1, pieces.len() as i32);
            enemy_tally.add_danger(feature::DANGER_ATTACKER + group, attackers);
            enemy_tally.add_danger(profile.first_weight + feature::KIND_DANGER_ATTACKER, attackers);
            let (sources, reached) = (role.tables.sources::<N>(royal), reached - own_pieces);
            attacks.checks[group] |= reached & (sources.leaps | (sources.slides & royal_rays));
            for to in reached & sources.others {
                attacks.checks[group] |= Bits::of(to).when(role.tables.targets(to, occupied).capture.has(royal));
            }
            for from in pieces & (sources.slides | sources.others) {
                if let Some(sort) = self.line_to_royal(side, &role.tables, from, royal, sources.slides.has(from)) {
                    tally.add(feature::AIMED + sort, 1);
                    tally.add(profile.first_weight + feature::KIND_AIMED + sort % 3, 1);
                    enemy_tally.add_danger(feature::DANGER_AIMED + sort, 1);
                }
            }
        }
        enemy_tally.add_danger(feature::DANGER_HITS, hits);
        self.attacks[us] = attacks;
        self.files_and_outposts(side, file_riders, &mut tally);
        tallies[us].merge(tally);
        tallies[them].merge(enemy_tally);
    }

    /// Classifies the blockers between an officer and the enemy royal, as an offset into [`feature::AIMED`].
    #[inline(always)]
    fn line_to_royal(&self, side: Side, tables: &Tables, from: Square, royal: Square, slides: bool) -> Option<usize> {
        let lane = if slides { lines::between(from, royal) } else { tables.lane_squares(from, royal).resized::<N>() };
        let between = lane & self.occupied;
        match between.len() {
            3.. => None,
            1 if slides => Some(usize::from((between & self.position.board().of_side(side).resized()).is_empty())),
            count => Some(count + if slides { 0 } else { 3 }),
        }
    }

    /// Counts how the `pieces` of one kind work with each other, with their soldiers and with the royals.
    #[inline(always)]
    fn coordination(&self, side: Side, profile: &Profile, pieces: Bits<N>, stuck: Bits<N>, tally: &mut impl Tally) {
        let (soldiers, group) = (self.armies[side.index()].soldiers, profile.group as usize);
        let beyond_usual = (soldiers.len() as i32 - 5 * self.shape.files() / 8).clamp(-5, 5);
        tally.add(feature::WITH_SOLDIERS + group, pieces.len() as i32 * beyond_usual);
        tally.add_if(feature::TWINS + group, pieces.has_several());
        if let [Some(own), Some(enemy)] = [self.royals[side.index()], self.royals[(!side).index()]] {
            let (mut from_own, mut from_enemy) = (0, 0);
            for from in pieces {
                from_own += lines::distance::<N>(own, from) - 3;
                from_enemy += lines::distance::<N>(enemy, from) - 5;
            }
            tally.add(feature::FROM_OWN_ROYAL + group, from_own);
            tally.add(feature::FROM_ENEMY_ROYAL + group, from_enemy);
            tally.add(profile.first_weight + feature::KIND_FROM_ROYALS, from_own);
            tally.add(profile.first_weight + feature::KIND_FROM_ROYALS + 1, from_enemy);
        }
        if profile.keeps_colour {
            let [light, dark] = [pieces & Bits::LIGHT, pieces - Bits::LIGHT];
            let colours = Bits::LIGHT.when(light.any()) | (!Bits::LIGHT).when(dark.any());
            tally.add_if(feature::BOTH_COLOURS, light.any() && dark.any());
            tally.add(feature::SOLDIERS_ON_COLOUR, (soldiers & colours).len() as i32 - 3 * pieces.len().min(2) as i32);
            tally.add(feature::SOLDIERS_ON_COLOUR + 1, (stuck & colours).len() as i32);
        }
    }

    /// Counts open files, outposts and minor pieces behind a soldier.
    #[inline(always)]
    fn files_and_outposts(&self, side: Side, file_riders: Bits<N>, tally: &mut impl Tally) {
        let (us, them, attacks) = (side.index(), (!side).index(), &self.attacks[side.index()]);
        let (ours, theirs) = (self.armies[us].soldiers, self.armies[them].soldiers);
        let (open, barred) = (file_riders - ours.files(), theirs.files());
        tally.add(feature::OPEN_FILE, (open - barred).len() as i32);
        tally.add(feature::OPEN_FILE + 1, (open & barred).len() as i32);
        let riders = attacks.groups[Group::Rider as usize];
        let light = attacks.groups[Group::Leaper as usize] | riders;
        tally.add(feature::BEHIND_A_SOLDIER, ((ours | theirs).stepped(0, -side.forward()) & light).len() as i32);
        for from in light & attacks.by_soldiers() & self.evaluator.outpost_ranks[us].resized() {
            let is_lasting = (self.evaluator.attack_spans[them][from].resized() & theirs).is_empty();
            tally.add(feature::OUTPOST + 2 * usize::from(riders.has(from)) + usize::from(is_lasting), 1);
        }
    }
}
