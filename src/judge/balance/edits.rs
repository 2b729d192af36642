//! Small changes to a game: to its goals, or to its start in a way that keeps its symmetry.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::game::{Definition, Rules, Setup};
use crate::grid::{Shape, Side, Square};
use crate::judge::goals::{self, changed_keys, neighbours, objectives};
use crate::piece::Letter;

/// A symmetry that a start may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symmetry {
    /// The sides face each other along the files, as in chess.
    Mirror,
    HalfTurn,
    /// Each side's left wing is like its right.
    Wings,
}

impl Symmetry {
    fn image(self, shape: Shape, square: Square, letter: Option<Letter>) -> (Square, Option<Letter>) {
        let enemy = letter.map(|letter| letter.of(!letter.side()));
        match self {
            Symmetry::Mirror => (shape.opposite(square), enemy),
            Symmetry::HalfTurn => (shape.turned(square), enemy),
            Symmetry::Wings => (shape.opposite(shape.turned(square)), letter),
        }
    }

    fn holds_in(self, setup: &Setup) -> bool {
        setup.shape.squares().all(|square| {
            let (image, mark) = self.image(setup.shape, square, setup.mark_at(square));
            setup.mark_at(image) == mark
        })
    }
}

/// Edits a game, and the versions derived from it.
pub(super) struct Editor {
    rules: Arc<Rules>,
    symmetries: Vec<Symmetry>,
}

impl Editor {
    pub(super) fn new(rules: &Arc<Rules>) -> Editor {
        let all = [Symmetry::Mirror, Symmetry::HalfTurn, Symmetry::Wings];
        Editor {
            rules: Arc::clone(rules),
            symmetries: all.into_iter().filter(|symmetry| symmetry.holds_in(&rules.start)).collect(),
        }
    }

    /// Whether a change for one side is one for both.
    pub(super) fn sides_are_alike(&self) -> bool {
        self.symmetries.iter().any(|&symmetry| symmetry != Symmetry::Wings)
    }

    /// Sets a square and its images. Any two of the symmetries imply the third, so no image is missed.
    fn set(&self, setup: &mut Setup, square: Square, letter: Option<Letter>) {
        let images = self.symmetries.iter().map(|symmetry| symmetry.image(self.rules.shape(), square, letter));
        for (square, letter) in images.chain([(square, letter)]) {
            setup.letters[square] = letter;
        }
    }

    fn is_royal(&self, letter: Letter) -> bool {
        self.rules.slot_of(letter).is_some_and(|slot| self.rules.is_royal(slot))
    }

    /// Whether a piece may start on `square`. It may be at most one rank ahead of its side's foremost piece, not on a
    /// square that promotes it, and, if it only goes forward, not behind all others of its kind.
    fn may_stand(&self, letter: Letter, side: Side, square: Square) -> bool {
        let Some(slot) = self.rules.slot_of(letter) else { return false };
        let rank = |square: Square| self.rules.shape().own_rank(square, side);
        let own = || self.rules.start.pieces().filter(|piece| piece.2 == side);
        let front = own().map(|piece| rank(piece.0)).max().unwrap_or(0);
        let only_goes_forward = self.rules.kind(slot).only_goes_forward();
        let rear = own().filter(|piece| piece.1 == letter && only_goes_forward).map(|piece| rank(piece.0)).min();
        (rear.unwrap_or(0)..=front.max((front + 1).min(self.rules.shape().ranks() / 2 - 1))).contains(&rank(square))
            && !self.rules.roles(side)[slot].promotion_zone.has(square)
    }

    /// Makes one change to `game`, which is to a goal one time in four. It returns `None` if the change is not possible.
    pub(super) fn edit(
        &self,
        game: &mut Definition,
        leader: Option<Side>,
        random: &mut Xoshiro256PlusPlus,
    ) -> Option<()> {
        match objectives(&game.rule_set).enumerate().choose(random).filter(|_| random.random_ratio(1, 4)) {
            Some((index, old)) => {
                let [numbers, regions] = neighbours(old, self.rules.shape());
                let new = *if regions.is_empty() || random.random() { &numbers } else { &regions }.choose(random)?;
                goals::replace(&mut game.rule_set, index, new);
            }
            None => game.start = self.edited(&game.start, leader, random)?,
        }
        Some(())
    }

    /// Moves, exchanges, replaces, adds or removes one piece. `leader` is likelier to lose one, and the other to gain one.
    fn edited(&self, setup: &Setup, leader: Option<Side>, random: &mut Xoshiro256PlusPlus) -> Option<Setup> {
        let side = Side::BOTH[random.random_range(0..2)];
        let own: Vec<(Square, Letter, Side)> = setup.pieces().filter(|piece| piece.2 == side).collect();
        let (&(square, letter, _), &(other, other_letter, _)) = (own.choose(random)?, own.choose(random)?);
        let is_free = |&to: &Square| setup.mark_at(to).is_none() && self.may_stand(letter, side, to);
        let free = setup.shape.squares().filter(is_free).choose(random);
        let [piece, other_piece] = [square, other].map(|square| setup.letters[square]);
        let [removals, additions] = match leader.filter(|_| !self.sides_are_alike()) {
            None => [15, 15],
            Some(leader) if leader == side => [70, 0],
            Some(_) => [0, 70],
        };
        let mut edited = setup.clone();
        let changes = match random.random_range(0..100) {
            roll if roll < removals => vec![(square, None)],
            roll if roll < removals + additions => vec![(free?, piece)],
            roll if roll % 5 < 2 => vec![(square, None), (free?, piece)],
            roll if roll % 5 == 2 && self.may_stand(other_letter, side, square) => vec![(square, other_piece)],
            _ if self.may_stand(letter, side, other) && self.may_stand(other_letter, side, square) => {
                vec![(square, other_piece), (other, piece)]
            }
            _ => return None,
        };
        changes.into_iter().for_each(|(square, letter)| self.set(&mut edited, square, letter));
        let royals = |setup: &Setup| setup.pieces().filter(|piece| self.is_royal(piece.1)).count();
        (edited != *setup && royals(&edited) == royals(setup)).then_some(edited)
    }

    /// Lists how `game` differs from the original, as in `line = 4 -Ra1 +Nc3`. For symmetric sides it lists only White's part.
    pub(super) fn changes(&self, game: &Definition) -> Vec<String> {
        let (start, setup) = (&self.rules.start, &game.start);
        let goals = objectives(self.rules.rule_set()).zip(objectives(&game.rule_set));
        let keys = goals.flat_map(|(old, new)| changed_keys(old, new, start.shape)).collect();
        let only_in = |sign: char, one: &Setup, other: &Setup| {
            let differs = |piece: &(Square, Letter, Side)| {
                one.letters[piece.0] != other.letters[piece.0] && (piece.2 == Side::White || !self.sides_are_alike())
            };
            let words = |(square, ..): (Square, Letter, Side)| Some(format!("{sign}{}{square}", one.letters[square]?));
            one.pieces().filter(differs).filter_map(words).collect::<Vec<_>>()
        };
        [keys, only_in('-', start, setup), only_in('+', setup, start)].concat()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Catalog;

    #[test]
    fn any_run_of_edits_keeps_the_symmetries_and_the_royals() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for (name, symmetries, royals) in [("chess", 1, 2), ("lineup", 1, 0), ("breakthrough", 3, 0)] {
            let rules = Catalog::built_in().rules(name).unwrap();
            let (editor, mut setup, mut edits) = (Editor::new(&rules), rules.start.clone(), 0);
            assert_eq!(editor.symmetries.len(), symmetries, "{name}");
            for _ in 0..200 {
                let Some(edited) = editor.edited(&setup, Some(Side::White), random) else { continue };
                (setup, edits) = (edited, edits + 1);
                assert!(editor.symmetries.iter().all(|symmetry| symmetry.holds_in(&setup)), "{setup}");
                assert_eq!(setup.pieces().filter(|piece| editor.is_royal(piece.1)).count(), royals, "{setup}");
            }
            assert!(edits > 20, "{name}: {edits}");
        }
    }
}
