//! Royals, drops, the parts of a turn, and passes.

use std::collections::BTreeMap;

use super::captures::around;
use super::keys::Drop;
use super::{LETTERS, Position, Rules, Square, name, own};

/// A move whose piece has arrived, before it is known who moves next.
pub struct Arrival {
    pub after: Position,
    pub from: Square,
    pub to: Square,
    pub captures: bool,
    pub promotes: bool,
    /// Whether it is a drop, and then whether of an entry that comes first.
    pub drop: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pending {
    Jump(Square),
    Wall { from: Square, to: Square },
}

impl Rules {
    pub(super) fn royals(&self, position: &Position, white: bool) -> Vec<Square> {
        position
            .squares_of(white)
            .filter(|square| Some(position.pieces[square].to_ascii_uppercase()) == self.royal)
            .collect()
    }

    pub(super) fn in_check(&self, position: &Position, white: bool) -> bool {
        let [royal] = self.royals(position, white)[..] else { return false };
        let spares_their_own = |from: Square| {
            let mut after = position.clone();
            after.shift(from, royal);
            self.blow_up(&mut after, royal);
            self.royals(position, !white).is_empty() || !self.royals(&after, !white).is_empty()
        };
        position
            .squares_of(!white)
            .any(|from| self.each_arrival(position, from, "move").any(|to| to == royal) && spares_their_own(from))
    }

    pub(super) fn royals_face(&self, position: &Position) -> bool {
        let ([(x, one)], [(other_x, other)]) = (&self.royals(position, true)[..], &self.royals(position, false)[..])
        else {
            return false;
        };
        self.keys.no_facing
            && x == other_x
            && (one.min(other) + 1..*one.max(other)).all(|y| !position.pieces.contains_key(&(*x, y)))
    }

    fn is_allowed(&self, before: &Position, after: &Position) -> bool {
        let white = before.white_moves;
        let is_gone = |white| !self.royals(before, white).is_empty() && self.royals(after, white).is_empty();
        let gives_forbidden_check = || self.keys.no_checks && self.in_check(after, !white);
        let is_safe = || !self.royals_face(after) && !self.in_check(after, white) && !gives_forbidden_check();
        !is_gone(white) && ((is_gone(!white) && before.began_with_royal[usize::from(white)]) || is_safe())
    }

    pub(super) fn drops_of(&self, letter: char, white: bool) -> impl Iterator<Item = &Drop> {
        let is_named = self.keys.drops.iter().any(|entry| entry.letters.contains(letter));
        let covers = move |entry: &&Drop| entry.letters.contains(letter) || (entry.letters.is_empty() && !is_named);
        self.keys.drops.iter().filter(covers).filter(move |entry| entry.white != Some(!white))
    }

    pub(super) fn is_endless(&self, letter: char, white: bool) -> bool {
        self.drops_of(letter, white).any(|entry| entry.flags.contains(&"endless"))
    }

    fn dropped(&self, position: &Position, letter: char, to @ (x, y): Square) -> Option<Arrival> {
        let (white, mut after) = (position.white_moves, position.next());
        if !self.is_endless(letter, white) {
            after.hands.remove(position.hands.iter().position(|&held| held == own(letter, white))?);
        }
        after.pieces.insert(to, own(letter, white));
        let victims = self.neighbours_taken(&after, to);
        victims.iter().for_each(|&square| self.take(&mut after, square, white));
        let allows = |entry: &&Drop| {
            let has_its_need = match entry.needs {
                "support" => y == 0 || position.pieces.contains_key(&(x, y - 1)),
                "capture" => !victims.is_empty(),
                "friend" => around(to).any(|square| position.holds(square, white)),
                _ => true,
            };
            let doubles =
                || position.pieces.iter().any(|(square, &other)| square.0 == x && other == own(letter, white));
            let mates = || {
                self.in_check(&after, !white)
                    && self.is_allowed(position, &after)
                    && self.first_parts(&after).is_empty()
            };
            entry.on.is_none_or(|region| region.holds(to, white, position.size))
                && has_its_need
                && !(entry.flags.contains(&"one_per_file") && doubles())
                && !(entry.flags.contains(&"no_mate") && mates())
        };
        let comes_first =
            self.drops_of(letter, white).filter(allows).map(|entry| entry.flags.contains(&"first")).max()?;
        Some(Arrival { after, from: to, to, captures: !victims.is_empty(), promotes: false, drop: Some(comes_first) })
    }

    fn first_parts(&self, position: &Position) -> BTreeMap<String, Arrival> {
        let mut moves = BTreeMap::new();
        position.squares_of(position.white_moves).for_each(|from| self.add_moves(position, from, &mut moves));
        self.add_castling(position, &mut moves);
        for letter in LETTERS.into_iter().filter(|&letter| self.drops_of(letter, position.white_moves).next().is_some())
        {
            let text = |to| format!("{}@{}", self.keys.spelled(&letter.to_string()), name(to));
            moves.extend(
                position.empty_squares().filter_map(|to| Some((text(to), self.dropped(position, letter, to)?))),
            );
        }
        moves.retain(|_, arrival| self.is_allowed(position, &arrival.after));
        if moves.values().any(|arrival| arrival.drop == Some(true)) {
            moves.retain(|_, arrival| arrival.drop.is_some());
        }
        if self.must_capture && moves.values().any(|arrival| arrival.captures) {
            moves.retain(|_, arrival| arrival.captures);
        }
        moves
    }

    fn jumps(&self, position: &Position, from: Square) -> BTreeMap<String, Arrival> {
        let mut moves = BTreeMap::new();
        self.add_moves(position, from, &mut moves);
        moves.retain(|_, arrival| arrival.captures);
        moves
    }

    fn walls(&self, position: &Position, from: Square, to: Square) -> BTreeMap<String, Position> {
        let Some((on, moves)) = self.keys.wall else { return BTreeMap::new() };
        let reach = if position.holds(to, position.white_moves) {
            self.arrivals(position, to, "capture")
        } else {
            Default::default()
        };
        let raise = |square: Square| {
            let mut after =
                Position { passage: position.passage.filter(|passage| passage.0 != square), ..position.next() };
            after.pieces.retain(|_, letter| !moves || *letter != '*');
            after.pieces.insert(square, '*');
            self.is_allowed(position, &after).then(|| (name(to) + &name(square), after))
        };
        let is_site =
            |square: &Square| on == "anywhere" || if on == "reach" { reach.contains(square) } else { *square == from };
        position.empty_squares().filter(is_site).filter_map(raise).collect()
    }

    fn with_check_counted(&self, mut after: Position) -> Position {
        after.checks[usize::from(after.white_moves)] += u8::from(self.in_check(&after, after.white_moves));
        after
    }

    /// The position once it is known whether the turn goes on.
    fn settled(&self, Arrival { after, from, to, captures, promotes, .. }: Arrival) -> Position {
        let same_turn = Position { white_moves: !after.white_moves, ..after.clone() };
        let pending = if self.meets_any_goal(&after) {
            None
        } else if self.keys.chain && captures && !promotes && !self.jumps(&same_turn, to).is_empty() {
            Some(Pending::Jump(to))
        } else {
            (!self.walls(&same_turn, from, to).is_empty()).then_some(Pending::Wall { from, to })
        };
        if pending.is_some() { Position { pending, ..same_turn } } else { self.with_check_counted(after) }
    }

    /// Each move in coordinates, with the position after it, whether or not a goal is met.
    pub(super) fn parts(&self, position: &Position) -> BTreeMap<String, Position> {
        let arrivals = match position.pending {
            Some(Pending::Wall { from, to }) => {
                return self
                    .walls(position, from, to)
                    .into_iter()
                    .map(|(text, after)| (text, self.with_check_counted(after)))
                    .collect();
            }
            Some(Pending::Jump(from)) => self.jumps(position, from),
            None => self.first_parts(position),
        };
        let may_pass = match arrivals.is_empty() && self.keys.no_moves == "pass" {
            true => !self.first_parts(&position.next()).is_empty(),
            false => self.keys.pass && position.pending.is_none(),
        };
        let pass =
            (may_pass && !self.in_check(position, position.white_moves)).then(|| ("0000".to_owned(), position.next()));
        arrivals.into_iter().map(|(text, arrival)| (text, self.settled(arrival))).chain(pass).collect()
    }

    /// Each legal move in coordinates, with the position after it.
    pub fn moves(&self, position: &Position) -> BTreeMap<String, Position> {
        if self.result_by_goals(position).is_some() { BTreeMap::new() } else { self.parts(position) }
    }

    /// How many sequences of so many whole turns there are, unless that is over `most`.
    pub fn perft(&self, position: &Position, depth: u32, most: u64) -> Option<u64> {
        self.moves(position).values().try_fold(0, |total, after| {
            let left = depth - u32::from(after.pending.is_none());
            Some(total + if left == 0 { 1 } else { self.perft(after, left, most - total)? })
                .filter(|&total| total <= most)
        })
    }
}
