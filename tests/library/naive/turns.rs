//! The parts of a turn, and passes.

use std::collections::BTreeMap;

use super::{Position, Rules, Square, name};

/// A move whose piece has arrived, before it is known who moves next.
#[derive(Clone, Default)]
pub struct Arrival {
    pub after: Position,
    pub from: Square,
    pub to: Square,
    pub letter: char,
    pub victims: Vec<Square>,
    /// How many enemies it takes, including those in a blast.
    pub taken: usize,
    pub promotion: Option<char>,
    /// For a drop, 1 if it comes before moves, and 2 if it comes before other drops too.
    pub drop: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pending {
    Jump {
        from: Square,
        to: Square,
    },
    Wall {
        from: Square,
        to: Square,
    },
    /// So many moves of a series are made.
    Moves(usize),
}

impl Rules {
    pub(super) fn first_parts(&self, position: &Position) -> BTreeMap<String, Arrival> {
        let mut moves = BTreeMap::new();
        position.squares_of(position.white_moves).for_each(|from| self.add_moves(position, from, &mut moves));
        self.add_castling(position, &mut moves);
        self.add_drops(position, &mut moves);
        moves.retain(|_, arrival| self.is_allowed(position, &arrival.after) && !self.is_banned(position, arrival));
        if self.is_challenged(position) {
            moves.retain(|_, arrival| !self.royals_see_each_other(&arrival.after));
        }
        self.remove_short_landings(&mut moves);
        if let Some(urgency @ 1..) = moves.values().filter_map(|arrival| arrival.drop).max() {
            moves.retain(|_, arrival| arrival.drop.is_some_and(|own| urgency == 1 || own == urgency));
        }
        self.keep_compulsory_captures(&mut moves);
        moves
    }

    pub(super) fn keep_compulsory_captures(&self, moves: &mut BTreeMap<String, Arrival>) {
        let worth = |arrival: &Arrival| {
            if self.keys.takes_the_most {
                self.most_taken(arrival)
            } else {
                usize::from(self.must_capture && arrival.taken > 0)
            }
        };
        let most = moves.values().map(worth).max();
        moves.retain(|_, arrival| Some(worth(arrival)) == most);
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

    /// The position once the turn is over. Jumped pieces leave, and a check is counted.
    fn at_end_of_turn(&self, mut after: Position) -> Position {
        let white = !after.white_moves;
        std::mem::take(&mut after.jumped).into_iter().for_each(|square| self.take(&mut after, square, white));
        after.checks[usize::from(after.white_moves)] += u8::from(self.in_check(&after, after.white_moves));
        after
    }

    /// The turn that has the same length as this one, and is followed by the same lengths.
    pub(super) fn phase(&self, turn: usize) -> usize {
        self.keys.series.as_ref().map_or(0, |(lengths, grows)| if *grows { turn } else { turn.min(lengths.len() - 1) })
    }

    fn rest_of_series(&self, before: &Position, after: &Position) -> Option<Pending> {
        let (lengths, turn) = (&self.keys.series.as_ref()?.0, self.phase(before.turns));
        let length =
            lengths.get(turn).copied().unwrap_or_else(|| lengths[lengths.len() - 1] + turn + 1 - lengths.len());
        let made = 1 + if let Some(Pending::Moves(made)) = before.pending { made } else { 0 };
        let goes_on = made < length && !self.in_check(after, after.white_moves);
        (goes_on && !self.first_parts(&after.same_turn(None)).is_empty()).then_some(Pending::Moves(made))
    }

    /// The position once it is known whether the turn goes on.
    fn settled(&self, before: &Position, mut arrival: Arrival) -> Position {
        let (white, Arrival { after, from, to, .. }) = (before.white_moves, &mut arrival);
        let stands = |&(crossed, passer): &(Square, Square)| {
            passer != *from && after.pieces.contains_key(&passer) && !after.pieces.contains_key(&crossed)
        };
        after.passage = after.passage.or(before.passage.filter(|passage| before.pending.is_some() && stands(passage)));
        if !self.can_ever_gate(after, white) {
            after.gates.retain(|gate| gate.1 != if white { 0 } else { before.size.1 - 1 });
        }
        let (from, to, after) = (*from, *to, &arrival.after);
        let wall = || (!self.walls(&after.same_turn(None), from, to).is_empty()).then_some(Pending::Wall { from, to });
        let pending = self.rest_of_chain(&arrival).or_else(wall).or_else(|| self.rest_of_series(before, after));
        match pending.map(|pending| after.same_turn(Some(pending))) {
            Some(going_on) if !self.meets_any_goal(&going_on) => going_on,
            _ => self.at_end_of_turn(arrival.after),
        }
    }

    fn pass(&self, position: &Position, has_moves: bool) -> Option<Position> {
        let is_free = ["true", "two end the game"].contains(&self.keys.pass);
        let may_pass = match !has_moves && (self.keys.no_moves == "pass" || self.keys.pass == "when stuck") {
            true => !self.first_parts(&position.next()).is_empty(),
            false => is_free,
        };
        let passes = match position.pending {
            Some(Pending::Jump { .. }) if self.keys.chain == "optional" => {
                return Some(self.at_end_of_turn(position.next()));
            }
            Some(_) => return None,
            None if self.is_challenged(position) => 2,
            None if !may_pass || self.in_check(position, position.white_moves) => return None,
            None => position.passes + u8::from(self.keys.pass == "two end the game"),
        };
        Some(Position { passes, ..position.next() })
    }

    /// Each move in coordinates, with the position after it, whether or not a goal is met.
    pub(super) fn parts(&self, position: &Position) -> BTreeMap<String, Position> {
        let arrivals = match position.pending {
            Some(Pending::Wall { from, to }) => {
                return self
                    .walls(position, from, to)
                    .into_iter()
                    .map(|(text, after)| (text, self.at_end_of_turn(after)))
                    .collect();
            }
            Some(Pending::Jump { from, to }) => self.next_jumps(position, from, to),
            Some(Pending::Moves(_)) | None => self.first_parts(position),
        };
        let pass = self.pass(position, !arrivals.is_empty()).map(|after| ("0000".to_owned(), after));
        arrivals.into_iter().map(|(text, arrival)| (text, self.settled(position, arrival))).chain(pass).collect()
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
