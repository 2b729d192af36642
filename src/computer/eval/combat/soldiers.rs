//! Evaluates soldier structure and passed soldiers, as chess programs do for pawns.

use super::Evaluation;
use crate::computer::eval::features as feature;
use crate::computer::eval::profile::FAR;
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side, Square};

impl<const N: usize> Evaluation<'_, N> {
    /// Counts what depends only on soldiers and royals, and returns the passed soldiers.
    #[inline(always)]
    pub(super) fn soldiers(&self, side: Side, tally: &mut impl Tally) -> Bits<N> {
        let (us, them) = (side.index(), (!side).index());
        let (ours, theirs) = (self.armies[us].soldiers, self.armies[them].soldiers);
        let (phalanx, mut passed) = (ours.stepped(1, 0) | ours.stepped(-1, 0), Bits::EMPTY);
        for square in ours {
            let profile = &self.evaluator.profiles(side)[self.position.board().slot_at(square)];
            let (front_span, file) = (profile.front_span[square].resized::<N>(), Bits::file(square.x()));
            let (place, is_unopposed) = (profile.row + profile.steps[square], (front_span & theirs).is_empty());
            profile.on_square[square].add_to(tally);
            tally.add_if(feature::SUPPORTED + place, self.attacks[us].by_soldiers().has(square));
            tally.add_if(feature::ABREAST + place, phalanx.has(square));
            let Some(next) = self.shape.offset(square, 0, side.forward()) else { continue };
            // Only soldiers that stay on their file can be doubled, isolated or backward.
            if (front_span - file).is_empty() {
                let is_isolated = ((file.stepped(1, 0) | file.stepped(-1, 0)) & ours).is_empty();
                let is_backward = (self.attacks[them].by_soldiers() | theirs).has(next)
                    && (self.evaluator.attack_spans[us][next].resized() & (ours - file)).is_empty();
                tally.add_if(feature::DOUBLED, (front_span & ours).any());
                tally.add_if(feature::ISOLATED + usize::from(is_unopposed), is_isolated);
                tally.add_if(feature::BACKWARD + usize::from(is_unopposed), is_backward && !is_isolated);
            }
            if (profile.stoppers[square].resized() & theirs).any() || (front_span & file & ours).any() {
                tally.add_if(feature::UNOPPOSED + place, is_unopposed);
                continue;
            }
            passed |= Bits::of(square);
            tally.add(feature::RUNNER + place, 1);
            tally.add(feature::RUNNER_FROM_EDGE, square.x().min(self.shape.files() - 1 - square.x()).min(3));
            if let [Some(own), Some(enemy)] = [self.royals[us], self.royals[them]] {
                tally.add(feature::RUNNER_FROM_OWN_ROYAL + profile.steps[square], own.distance(next).min(5) - 3);
                tally.add(feature::RUNNER_FROM_ENEMY_ROYAL + profile.steps[square], enemy.distance(next).min(5) - 3);
            }
        }
        passed
    }

    /// Counts how the other pieces block or support the passed soldiers.
    #[inline(always)]
    pub(super) fn passed_soldiers(&self, side: Side, passed: Bits<N>, tally: &mut impl Tally) {
        let (us, them) = (side.index(), (!side).index());
        let contested = self.attacks[them].all() - self.attacks[us].all();
        for square in passed & self.armies[us].soldiers {
            let profile = &self.evaluator.profiles(side)[self.position.board().slot_at(square)];
            let (front_span, steps) = (profile.front_span[square].resized::<N>(), profile.steps[square]);
            let Some(next) = self.shape.offset(square, 0, side.forward()).filter(|&at| !self.occupied.has(at)) else {
                continue;
            };
            let place = profile.row + steps;
            tally.add(feature::RUNNER_FREE + place, 1);
            tally.add_if(feature::RUNNER_SAFE + place, !contested.has(next));
            tally.add_if(feature::RUNNER_CLEAR + place, (front_span & (contested | self.occupied)).is_empty());
            if let Some(enemy) = self.royals[them].filter(|_| self.armies[them].officers.is_empty() && steps < FAR) {
                let chase = enemy.distance(Square::at(square.x(), self.shape.home_rank(!side)));
                let gets_away = chase + self.to_move(side) as i32 - 1 > steps as i32;
                tally.add_if(feature::RUNNER_OUT_OF_REACH, gets_away && (front_span & self.occupied).is_empty());
            }
        }
    }
}
