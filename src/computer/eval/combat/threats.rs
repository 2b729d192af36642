//! Evaluates threats to pieces, and the control of space.

use super::Evaluation;
use crate::computer::eval::features::{self as feature, GROUPS};
use crate::computer::eval::profile::Group;
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side};

#[inline(always)]
fn count<const N: usize>(squares: Bits<N>) -> i32 {
    squares.len() as i32
}

impl<const N: usize> Evaluation<'_, N> {
    #[inline(always)]
    pub(super) fn threats(&self, side: Side, tally: &mut impl Tally) {
        let (us, them, row) = (side.index(), (!side).index(), self.to_move(side));
        let (attacks, enemy, enemy_army) = (&self.attacks[us], &self.attacks[them], &self.armies[them]);
        let strongly_protected = enemy.by_soldiers() | (enemy.twice() - attacks.twice());
        let by_light = attacks.by_group[Group::Leaper as usize] | attacks.by_group[Group::Rider as usize];
        let attacked = (enemy_army.officers | enemy_army.soldiers) & attacks.all();
        for (group, &pieces) in enemy.groups.iter().enumerate() {
            let (victims, place) = (pieces & attacked, GROUPS * row + group);
            if victims.any() {
                // A soldier that another guards is in no danger from officers.
                let exposed = if group == Group::Soldier as usize { victims - strongly_protected } else { victims };
                let by_medium = exposed & attacks.by_group[Group::Medium as usize];
                let shielded = strongly_protected.when(group < Group::Heavy as usize);
                tally.add(feature::LOOSE + place, count(victims - enemy.all()));
                tally.add(feature::BY_SOLDIER + place, count(victims & attacks.by_soldiers()));
                tally.add(feature::BY_LIGHT + place, count(exposed & by_light));
                tally.add(feature::BY_MIDDLING + place, count(by_medium - shielded));
            }
        }
        tally.add_if(feature::BY_ROYAL + row, ((attacked & attacks.by_royal) - strongly_protected).any());
        let outnumbered = (attacked & attacks.twice()) - enemy.twice() - enemy.by_soldiers();
        tally.add(feature::OUTNUMBERED + row, count(outnumbered));
        tally.add(feature::UNGUARDED_OFFICER, count(self.armies[us].officers - attacks.all()));

        let squares = self.position.rules().squares.resized();
        let ahead = (self.armies[us].soldiers.stepped(0, side.forward()) & squares) - self.occupied;
        let safely = (ahead - enemy.by_soldiers()) & (attacks.all() | !enemy.all());
        let forked = (safely.stepped(1, 0) | safely.stepped(-1, 0)).stepped(0, side.forward());
        tally.add(feature::BY_ADVANCE + row, count(forked & enemy_army.officers));
        tally.add(feature::FREE_TO_ADVANCE, count(safely));
        tally.add(feature::CONTESTED, count((attacks.all() & enemy.all()) - strongly_protected));

        let middle = self.evaluator.middle.resized();
        let behind = self.armies[us].soldiers.stepped(0, -side.forward());
        let sheltered = (behind | behind.stepped(0, -side.forward())) & self.evaluator.space_area.resized();
        tally.add(feature::CENTRE, count(attacks.all() & middle));
        tally.add(feature::SPACE, count(sheltered - enemy.by_soldiers() - self.armies[us].soldiers));
    }
}
