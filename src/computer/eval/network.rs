//! A small, efficiently updatable neural network (NNUE), whose output is added to the weighted features.
//!
//! Each side has its own view of the [`Inputs`], and both views share one hidden layer. Its activation is the square
//! of a clipped ReLU. The output weighs the units of the side to move, and then those of the other side.

use data_encoding::BASE64;
use itertools::chain;

use super::inputs::{Active, Inputs};
use super::symmetry::Symmetry;
use crate::game::Position;

/// The hidden units of one view.
pub(crate) const WIDTH: usize = 64;
/// The integer that stands for 1 in the hidden layer.
pub(crate) const ONE: i16 = 127;
/// The centipawns that one step of an output weight stands for.
pub(crate) const OUTPUT_STEP: i32 = 4;

/// A number for each unit of White's view, and then of Black's. It is aligned for vector instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units([i16; 2 * WIDTH]);

/// A network as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameters {
    /// How the board is turned for Black's view.
    pub(crate) view: Symmetry,
    /// The output weights of the side to move, and then of the other side.
    pub(crate) output: [[i8; WIDTH]; 2],
    /// The weights from each input.
    pub(crate) rows: Vec<[i8; WIDTH]>,
}

pub(crate) struct Network {
    pub(crate) parameters: Parameters,
    inputs: Inputs,
    rows: Vec<Units>,
    /// By the side to move.
    output: [Units; 2],
}

/// The hidden layer for the last position that one thread evaluated. It serves one network only.
#[derive(Clone)]
pub(super) struct Accumulator {
    active: Active,
    sums: Units,
}

impl Default for Accumulator {
    fn default() -> Accumulator {
        Accumulator { active: Active::default(), sums: Units([0; 2 * WIDTH]) }
    }
}

impl Units {
    fn new(views: [[i8; WIDTH]; 2]) -> Units {
        Units(std::array::from_fn(|unit| views[unit / WIDTH][unit % WIDTH].into()))
    }
}

impl Parameters {
    /// Writes the view, the output weights and the rows in Base64, with a byte for each number.
    pub(super) fn text(&self) -> String {
        let weights = chain(&self.output, &self.rows).flatten().map(|weight| weight.cast_unsigned());
        BASE64.encode(&Vec::from_iter(chain([self.view.0], weights)))
    }

    pub(super) fn read(text: &str) -> Option<Parameters> {
        let bytes = BASE64.decode(text.as_bytes()).ok()?;
        let (&view, weights) = bytes.split_first()?;
        let ([own, other, rows @ ..], []) = weights.as_chunks() else { return None };
        let signed = |row: &[u8; WIDTH]| row.map(u8::cast_signed);
        Some(Parameters {
            view: Symmetry(view),
            output: [own, other].map(signed),
            rows: rows.iter().map(signed).collect(),
        })
    }
}

impl Network {
    /// Returns `None` if the parameters are for other inputs.
    pub(super) fn new(inputs: Inputs, parameters: Parameters) -> Option<Network> {
        let Parameters { view, output: [own, other], ref rows } = parameters;
        let fits = rows.len() == inputs.len() && Symmetry::all(inputs.shape).any(|possible| possible == view);
        let row = |input: usize| Units::new([rows[input], rows[inputs.seen_by_black(input, view)]]);
        let rows = fits.then(|| (0..inputs.len()).map(row).collect())?;
        Some(Network { parameters, inputs, rows, output: [[own, other], [other, own]].map(Units::new) })
    }

    /// Returns White's gain in centipawns.
    #[inline(always)]
    pub(super) fn evaluate<const N: usize>(&self, position: &Position, accumulator: &mut Accumulator) -> i32 {
        let mut sums = accumulator.sums.0;
        self.inputs.update::<N>(
            &mut accumulator.active,
            position,
            #[inline(always)]
            |input, is_on| {
                let sign = if is_on { 1 } else { -1 };
                for (sum, weight) in sums.iter_mut().zip(&self.rows[input].0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            },
        );
        accumulator.sums.0 = sums;
        let turn = position.turn();
        let mut total = 0;
        // Each product fits in 16 bits until the last factor, which lets one instruction multiply and add.
        for (&sum, &weight) in sums.iter().zip(&self.output[turn.index()].0) {
            let clipped = sum.clamp(0, ONE);
            total += i32::from(clipped * weight) * i32::from(clipped);
        }
        total / (i32::from(ONE * ONE) / OUTPUT_STEP) * turn.forward()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use crate::game::splitmix64;
    use crate::grid::WIDE;

    fn random_parameters(inputs: &Inputs) -> Parameters {
        let row = |row: usize| std::array::from_fn(|unit| splitmix64((row * WIDTH + unit) as u64) as i8 / 4);
        Parameters { view: Symmetry::MIRROR, output: [0, 1].map(row), rows: (0..inputs.len()).map(row).collect() }
    }

    #[test]
    fn an_updated_accumulator_agrees_with_a_new_one_in_every_game() {
        let catalog = Catalog::built_in();
        for name in catalog.game_names() {
            let rules = catalog.rules(name).unwrap();
            let inputs = Inputs::new(&rules);
            let network = Network::new(inputs.clone(), random_parameters(&inputs)).unwrap();
            let (mut position, kept, mut scores) = (Position::start(&rules), &mut Accumulator::default(), Vec::new());
            for ply in 0..80 {
                scores.push(network.evaluate::<WIDE>(&position, kept));
                assert_eq!(scores[ply], network.evaluate::<WIDE>(&position, &mut Accumulator::default()), "{name}");
                let moves = position.legal_moves();
                let Some(&mv) = moves.get(splitmix64(ply as u64) as usize % moves.len().max(1)) else { break };
                position.make(mv);
            }
            assert_eq!(network.evaluate::<WIDE>(&Position::start(&rules), kept), scores[0], "{name}");
            assert!(scores.iter().any(|&score| score != scores[0]), "{name}");
        }
    }

    #[test]
    fn parameters_read_back_and_serve_only_their_own_inputs() {
        let [small, large] = ["tictactoe", "chess"].map(|name| Inputs::new(&Catalog::built_in().rules(name).unwrap()));
        let (parameters, text) = (random_parameters(&small), random_parameters(&small).text());
        assert_eq!(Parameters::read(&text).as_ref(), Some(&parameters));
        assert_eq!([&text[..text.len() - 4], "", "no Base64"].map(Parameters::read), [None, None, None]);
        assert!(Network::new(large, parameters).is_none());
    }
}
