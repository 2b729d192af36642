//! Finds a game's symmetries, each of which gives a network more positions to learn from.

use super::sample::NetworkSample;
use crate::computer::eval::inputs::Inputs;
use crate::computer::eval::symmetry::Symmetry;
use crate::game::Rules;
use crate::grid::{Side, SquareSet};

/// A symmetry of the moves counts if play is at least this much like its image. That rules out those which break
/// another rule, such as turning over a board on which stones fall.
const LEAST_OVERLAP: f32 = 0.8;
/// Mirroring the files seldom breaks a rule, and helps even in a game whose start is lopsided.
const LEAST_OVERLAP_MIRRORED: f32 = 0.4;

/// What each input is to White, and to Black.
pub(super) type Views = [Vec<u16>; 2];

/// How often each input is on.
pub(super) struct Frequencies<'a> {
    inputs: &'a Inputs,
    counts: Vec<f32>,
}

fn keeps_moves(rules: &Rules, symmetry: Symmetry) -> bool {
    let shape = rules.shape();
    let is_image = |here: SquareSet, there: SquareSet| {
        there & shape.all() == (here & shape.all()).into_iter().map(|square| symmetry.of(square, shape)).collect()
    };
    rules.roles(Side::White).iter().all(|role| {
        shape.squares().all(|from| {
            let [here, there] = [from, symmetry.of(from, shape)].map(|from| role.tables.stops(from));
            is_image(here.quiet, there.quiet) && is_image(here.capture, there.capture)
        })
    })
}

impl<'a> Frequencies<'a> {
    pub(super) fn new(inputs: &'a Inputs, samples: &[&NetworkSample]) -> Frequencies<'a> {
        let mut counts = vec![0.0; inputs.len()];
        samples.iter().flat_map(|sample| &sample.inputs).for_each(|&input| counts[usize::from(input)] += 1.0);
        Frequencies { inputs, counts }
    }

    pub(super) fn total(&self) -> f32 {
        self.counts.iter().sum()
    }

    /// The share of the counts that stays if each input is replaced by its image.
    fn overlap(&self, image: impl Fn(usize) -> usize) -> f32 {
        let shared = |(input, count): (usize, &f32)| count.min(self.counts[image(input)]);
        self.counts.iter().enumerate().map(shared).sum::<f32>() / self.total()
    }

    /// Returns the way to turn the board that makes Black's play look most like White's.
    pub(super) fn black_view(&self) -> Symmetry {
        let overlap = |view| self.overlap(|input| self.inputs.seen_by_black(input, view));
        let best = Symmetry::all(self.inputs.shape).max_by(|&one, &other| overlap(one).total_cmp(&overlap(other)));
        best.unwrap_or(Symmetry::IDENTITY)
    }

    /// Returns the views under each of the game's symmetries, beginning with the identity.
    pub(super) fn views(&self, rules: &Rules, black_view: Symmetry) -> Vec<Views> {
        let inputs = self.inputs;
        let holds = |&symmetry: &Symmetry| {
            let least = if symmetry == Symmetry::MIRROR { LEAST_OVERLAP_MIRRORED } else { LEAST_OVERLAP };
            keeps_moves(rules, symmetry) && self.overlap(|input| inputs.moved(input, symmetry)) >= least
        };
        let views = |symmetry| {
            let white = (0..inputs.len()).map(move |input| inputs.moved(input, symmetry));
            let black = white.clone().map(|input| inputs.seen_by_black(input, black_view) as u16);
            [white.map(|input| input as u16).collect(), black.collect()]
        };
        Symmetry::all(inputs.shape).filter(holds).map(views).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::catalog::Catalog;
    use crate::computer::train::sample::tests::random_samples;

    #[test]
    fn a_game_has_the_symmetries_of_its_moves_that_its_other_rules_allow() {
        for (name, count, view) in [("tictactoe", 8, None), ("four-in-a-row", 2, None), ("chess", 2, Some(2))] {
            let rules = Catalog::built_in().rules(name).unwrap();
            let (inputs, samples) = (Inputs::new(&rules), random_samples(&rules, 0..2_000));
            let frequencies = Frequencies::new(&inputs, &samples.iter().collect_vec());
            let black_view = frequencies.black_view();
            assert_eq!(frequencies.views(&rules, black_view).len(), count, "{name}");
            assert!(view.is_none_or(|view| Symmetry::all(rules.shape()).nth(view) == Some(black_view)), "{name}");
        }
    }
}
