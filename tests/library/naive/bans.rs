//! The entries of `forbid`.

use super::keys::{Ban, Test};
use super::turns::Arrival;
use super::{Position, Rules, Square, own};

impl Test {
    /// Whether it can be asked of a threat, which is not yet a move.
    pub fn is_about_the_board(self) -> bool {
        !matches!(
            self,
            Test::Count(..)
                | Test::Flag(..)
                | Test::Kinds("becomes", _)
                | Test::Move("drop" | "promotion" | "en passant")
        )
    }
}

impl Ban {
    pub fn all_tests(&self) -> impl Iterator<Item = Test> {
        self.tests.iter().copied().chain(self.unless)
    }
}

/// The squares between two on one rank, file or diagonal.
fn between(from: Square, to: Square) -> Vec<Square> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = if dx == 0 || dy == 0 || dx.abs() == dy.abs() { dx.abs().max(dy.abs()) } else { 0 };
    (1..length).map(|k| (from.0 + k * dx.signum(), from.1 + k * dy.signum())).collect()
}

impl Rules {
    fn passes(&self, test: Test, position: &Position, white: bool, mv: &Arrival) -> bool {
        let (from, captures) = (mv.drop.is_none().then_some(mv.from), !mv.victims.is_empty());
        let any_is = |letters: &str, squares: &[Square]| {
            squares
                .iter()
                .filter_map(|square| position.pieces.get(square))
                .any(|piece| letters.contains(piece.to_ascii_uppercase()))
        };
        let moves_so = |letter| {
            let mut other = position.clone();
            other.pieces.insert(mv.from, own(letter, white));
            let excluded = if captures && ["replace", "jump"].contains(&self.capture) { "move" } else { "capture" };
            // A king that castles without moving makes no move of any kind.
            mv.from != mv.to && self.arrivals(&other, mv.from, excluded).contains(&mv.to)
        };
        let kin = position.pieces.iter().filter(|piece| *piece.1 == own(mv.promotion.unwrap_or(mv.letter), white));
        match test {
            Test::Kinds("piece", letters) => letters.contains(mv.letter),
            Test::Kinds("takes", letters) => any_is(letters, &mv.victims),
            Test::Kinds("becomes", letters) => mv.promotion.is_some_and(|new| letters.contains(new)),
            Test::Kinds("hops", letters) => any_is(letters, &between(mv.from, mv.to)),
            Test::Kinds("like", letters) => from.is_some() && letters.chars().any(moves_so),
            Test::Kinds(key, letters) => from
                .is_some_and(|from| any_is(letters, &self.attackers(position, from, white == (key == "guarded_by")))),
            Test::Move("quiet") => from.is_some() && !captures,
            Test::Move("capture") => captures,
            Test::Move("drop") => from.is_none(),
            Test::Move("promotion") => mv.promotion.is_some(),
            Test::Move(_) => self.is_en_passant(mv),
            Test::Place("from", region) => from.is_some_and(|from| region.holds(from, white, position.size)),
            Test::Place(_, region) => region.holds(mv.to, white, position.size),
            Test::Count(key, count) => kin.filter(|piece| key == "having" || piece.0.0 == mv.to.0).count() >= count,
            Test::Flag("in_check", flag) => flag == self.in_check(position, white),
            Test::Flag("gives_check", flag) => flag == self.in_check(&mv.after, !white),
            Test::Flag(_, flag) => flag == (captures && Vec::from_iter(self.checkers(position, white)) == mv.victims),
        }
    }

    pub(super) fn is_en_passant(&self, mv: &Arrival) -> bool {
        self.capture == "replace" && mv.victims.iter().any(|&victim| victim != mv.to)
    }

    fn bans(&self, ban: &Ban, position: &Position, white: bool, mv: &Arrival) -> bool {
        ban.white != Some(!white)
            && ban.tests.iter().all(|&test| self.passes(test, position, white, mv))
            && !ban.unless.is_some_and(|test| self.passes(test, position, white, mv))
    }

    pub(super) fn is_banned(&self, position: &Position, mv: &Arrival) -> bool {
        self.keys.bans.iter().any(|ban| self.bans(ban, position, position.white_moves, mv))
    }

    /// The pieces of one side whose moves attack `to`.
    fn attackers(&self, position: &Position, to: Square, white: bool) -> Vec<Square> {
        position
            .squares_of(white)
            .filter(|&from| from != to && self.each_arrival(position, from, "move").any(|at| at == to))
            .collect()
    }

    /// Those of them that may capture there.
    pub(super) fn captors(&self, position: &Position, to: Square, white: bool) -> Vec<Square> {
        let may_capture = |&from: &Square| {
            let letter = position.pieces[&from].to_ascii_uppercase();
            let threat = Arrival { from, to, letter, victims: vec![to], ..Arrival::default() };
            let mut bans = self.keys.bans.iter().filter(|ban| ban.all_tests().all(Test::is_about_the_board));
            !bans.any(|ban| self.bans(ban, position, white, &threat))
        };
        self.attackers(position, to, white).into_iter().filter(may_capture).collect()
    }
}
