//! What each side attacks: pieces, and ground.

use super::Field;
use crate::computer::eval::features::{self as feature, GROUPS};
use crate::computer::eval::profile::Group;
use crate::computer::eval::tally::Tally;
use crate::grid::{Bits, Side};

#[inline(always)]
fn count<const N: usize>(squares: Bits<N>) -> i32 {
    squares.len() as i32
}

impl<const N: usize> Field<'_, N> {
    #[inline(always)]
    pub(super) fn threats(&self, side: Side, tally: &mut impl Tally) {
        let (us, them, row) = (side.index(), (!side).index(), self.to_move(side));
        let (cover, enemy, prey) = (&self.covers[us], &self.covers[them], &self.armies[them]);
        let firm = enemy.by_soldiers() | (enemy.twice() - cover.twice());
        let by_light = cover.by_group[Group::Leaper as usize] | cover.by_group[Group::Rider as usize];
        let attacked = (prey.officers | prey.soldiers) & cover.all();
        for (group, &pieces) in enemy.groups.iter().enumerate() {
            let (victims, place) = (pieces & attacked, GROUPS * row + group);
            if victims.any() {
                // A soldier that another guards is in no danger from officers.
                let exposed = if group == Group::Soldier as usize { victims - firm } else { victims };
                let by_middling = exposed & cover.by_group[Group::Middling as usize];
                tally.add(feature::LOOSE + place, count(victims - enemy.all()));
                tally.add(feature::BY_SOLDIER + place, count(victims & cover.by_soldiers()));
                tally.add(feature::BY_LIGHT + place, count(exposed & by_light));
                tally.add(feature::BY_MIDDLING + place, count(by_middling - firm.when(group < Group::Heavy as usize)));
            }
        }
        tally.add_if(feature::BY_ROYAL + row, ((attacked & cover.by_royal) - firm).any());
        tally.add(feature::OUTNUMBERED + row, count((attacked & cover.twice()) - enemy.twice() - enemy.by_soldiers()));
        tally.add(feature::UNGUARDED_OFFICER, count(self.armies[us].officers - cover.all()));

        let squares = self.position.rules().squares.resized();
        let ahead = (self.armies[us].soldiers.stepped(0, side.forward()) & squares) - self.occupied;
        let safely = (ahead - enemy.by_soldiers()) & (cover.all() | !enemy.all());
        let forked = (safely.stepped(1, 0) | safely.stepped(-1, 0)).stepped(0, side.forward());
        tally.add(feature::BY_ADVANCE + row, count(forked & prey.officers));
        tally.add(feature::FREE_TO_ADVANCE, count(safely));
        tally.add(feature::CONTESTED, count((cover.all() & enemy.all()) - firm));

        let middle = self.evaluator.middle.resized();
        let behind = self.armies[us].soldiers.stepped(0, -side.forward());
        let sheltered = (behind | behind.stepped(0, -side.forward())) & self.evaluator.inland.resized();
        tally.add(feature::CENTRE, count(cover.all() & middle));
        tally.add(feature::SPACE, count(sheltered - enemy.by_soldiers() - self.armies[us].soldiers));
    }
}
