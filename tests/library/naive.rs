//! A slow second opinion: random games, and their rules applied square by square. It shares no code with the engine.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Random;

type Square = (i32, i32);
const LETTERS: [char; 4] = ['K', 'P', 'X', 'Y'];

struct Step {
    vector: Square,
    range: i32,
    directions: &'static str,
    path: &'static str,
    only: &'static str,
    /// The ranks, from its own side, that it may start on.
    from: (i32, i32),
}

/// With `royal`, K is the royal and castles with X. P and Y take en passant, and P may promote.
pub struct Rules {
    kinds: BTreeMap<char, Vec<Step>>,
    capture: &'static str,
    royal: bool,
    must_capture: bool,
    promotes_from_rank: i32,
    promotes_to: &'static str,
}

#[derive(Clone)]
pub struct Position {
    /// Capitals are White.
    pieces: BTreeMap<Square, char>,
    white_moves: bool,
    rights: BTreeSet<Square>,
    /// The square crossed, and the piece that crossed it.
    passage: Option<(Square, Square)>,
}

fn name((x, y): Square) -> String {
    format!("{}{}", (b'a' + x as u8) as char, y + 1)
}

fn own_rank(y: i32, white: bool) -> i32 {
    if white { y } else { 7 - y }
}

impl Step {
    fn random(random: &mut Random) -> Step {
        let vector =
            *[(1, 0), (0, 1), (1, 1), (0, 1), (1, 1), (0, 2), (2, 2), (2, 0), (1, 2), (-1, 2), (3, 1), (0, -3), (3, 2)]
                .choose(random)
                .unwrap();
        let path = *["over", "clear", "clear", "lame", "screen", "hop"].choose(random).unwrap();
        let ranges: &[i32] = if ["screen", "hop"].contains(&path) { &[2, 3, 7] } else { &[1, 1, 2, 3, 7] };
        Step {
            vector,
            range: *ranges.choose(random).unwrap(),
            directions: ["line", "single", "mirror", "all", "all"].choose(random).unwrap(),
            path,
            only: ["", "", "", "move", "capture"].choose(random).unwrap(),
            from: *[(0, 7), (0, 7), (0, 7), (1, 3)].choose(random).unwrap(),
        }
    }

    fn toml(&self) -> String {
        let Step { vector: (dx, dy), range, directions, path, only, from: (low, high) } = self;
        let only = if only.is_empty() { String::new() } else { format!(", only = '{only}'") };
        format!(
            "{{ dx = {dx}, dy = {dy}, range = {range}, directions = '{directions}', path = '{path}', from = 'a{}-h{}'{only} }}",
            low + 1,
            high + 1
        )
    }

    fn arrivals(&self, position: &Position, (x, y): Square, white: bool) -> Vec<Square> {
        let (a, b) = if white { self.vector } else { (-self.vector.0, -self.vector.1) };
        let vectors = match self.directions {
            "single" => vec![(a, b)],
            "line" => vec![(a, b), (-a, -b)],
            "mirror" => vec![(a, b), (-a, b)],
            _ => vec![(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)],
        };
        let mut arrivals = Vec::new();
        for (dx, dy) in vectors.into_iter().filter(|_| (self.from.0..=self.from.1).contains(&own_rank(y, white))) {
            let stop = |k: i32| (x + k * dx, y + k * dy);
            for k in (1..=self.range).filter(|&k| (0..8).contains(&stop(k).0) && (0..8).contains(&stop(k).1)) {
                let earlier: Vec<i32> = (1..k).filter(|&j| position.pieces.contains_key(&stop(j))).collect();
                let long = dx.abs().max(dy.abs());
                let inside = |j: i32, i: i32| {
                    (
                        stop(j).0 + dx.signum() * (i - long + dx.abs()).max(0),
                        stop(j).1 + dy.signum() * (i - long + dy.abs()).max(0),
                    )
                };
                let arrives = match self.path {
                    "over" => true,
                    "clear" => earlier.is_empty(),
                    "lame" => {
                        earlier.is_empty()
                            && (0..k).all(|j| (1..long).all(|i| !position.pieces.contains_key(&inside(j, i))))
                    }
                    "screen" => earlier.len() == 1,
                    _ => earlier == [k - 1],
                };
                arrivals.extend(arrives.then_some(stop(k)));
            }
        }
        arrivals
    }
}

impl Rules {
    pub fn random(random: &mut Random) -> Rules {
        let capture = *["replace", "replace", "replace", "replace", "surround", "none"].choose(random).unwrap();
        Rules {
            kinds: LETTERS
                .map(|letter| (letter, (0..random.random_range(1..4)).map(|_| Step::random(random)).collect()))
                .into(),
            capture,
            royal: capture == "replace" && random.random_bool(0.85),
            must_capture: random.random_bool(0.2),
            promotes_from_rank: random.random_range(4..8),
            promotes_to: ["X", "XY", "PY"].choose(random).unwrap(),
        }
    }

    /// A file that defines the game `random`, which starts from `start`.
    pub fn toml(&self, start: &Position) -> String {
        let kind = |(letter, steps): (&char, &Vec<Step>)| {
            format!(
                "[[piece]]\nname = '{letter}'\nsymbol = '{letter}'\nmoves = [{}]\n",
                steps.iter().map(Step::toml).collect::<Vec<_>>().join(", ")
            )
        };
        let mut text: String = self.kinds.iter().map(kind).collect();
        text += &format!(
            "[[game]]\nname = 'random'\npieces = {LETTERS:?}\nstart = '{}'\ncapture = '{}'\nmust_capture = {}\n",
            start.placement(),
            self.capture,
            self.must_capture
        );
        text += &format!(
            "promotion = {{ piece = 'P', on = 'a{}-h8', to = {:?} }}\n",
            self.promotes_from_rank + 1,
            self.promotes_to.chars().collect::<Vec<_>>()
        );
        text += if self.capture == "replace" { "en_passant = ['P', 'Y']\n" } else { "" };
        text + if self.royal { "royal = 'K'\ncastling = 'X'\n" } else { "" }
    }

    /// Where the piece on `from` arrives by moves that are not limited to `excluded`.
    fn arrivals(&self, position: &Position, from: Square, excluded: &str) -> BTreeSet<Square> {
        let letter = position.pieces[&from];
        let steps = self.kinds[&letter.to_ascii_uppercase()].iter().filter(|step| step.only != excluded);
        steps.flat_map(|step| step.arrivals(position, from, letter.is_uppercase())).collect()
    }

    fn in_check(&self, position: &Position, white: bool) -> bool {
        let royal = position.squares_of(white).find(|square| position.pieces[square].eq_ignore_ascii_case(&'K'));
        self.royal
            && royal.is_some_and(|royal| {
                position.squares_of(!white).any(|from| self.arrivals(position, from, "move").contains(&royal))
            })
    }

    /// Each legal move in coordinates, with the position after it.
    pub fn moves(&self, position: &Position) -> BTreeMap<String, Position> {
        let white = position.white_moves;
        let mut moves = BTreeMap::new();
        for from in position.squares_of(white) {
            self.add_moves(position, from, &mut moves);
        }
        self.add_castling(position, &mut moves);
        moves.retain(|_, after| !self.in_check(after, white));
        let captures = |after: &Position| after.pieces.len() < position.pieces.len();
        if self.must_capture && moves.values().any(captures) {
            moves.retain(|_, after| captures(after));
        }
        moves
    }

    fn add_moves(&self, position: &Position, from: Square, moves: &mut BTreeMap<String, Position>) {
        let (white, letter) = (position.white_moves, position.pieces[&from].to_ascii_uppercase());
        let passes = self.capture == "replace" && "PY".contains(letter);
        let mut arrivals: BTreeMap<Square, Option<Square>> = self
            .arrivals(position, from, "capture")
            .into_iter()
            .filter(|to| !position.pieces.contains_key(to))
            .map(|to| (to, None))
            .collect();
        for to in self.arrivals(position, from, "move").into_iter().filter(|_| self.capture == "replace") {
            let passed = position.passage.filter(|passage| passes && passage.0 == to).map(|passage| passage.1);
            if let Some(victim) = passed.or(position.holds(to, !white).then_some(to)) {
                arrivals.insert(to, Some(victim));
            }
        }
        for (to, victim) in arrivals {
            let promotes = letter == 'P' && own_rank(to.1, white) >= self.promotes_from_rank;
            for becomes in if promotes { self.promotes_to.chars().collect() } else { vec![letter] } {
                let mut after = position.next();
                after.pieces.retain(|&square, _| Some(square) != victim);
                after.shift(from, to);
                after.pieces.insert(to, if white { becomes } else { becomes.to_ascii_lowercase() });
                if self.capture == "surround" {
                    after.surround(to, white);
                }
                let crossed = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
                let long_step =
                    own_rank(to.1, white) - own_rank(from.1, white) == 2 && [0, 2].contains(&(to.0 - from.0).abs());
                after.passage = (passes
                    && long_step
                    && victim.is_none()
                    && becomes == letter
                    && !after.pieces.contains_key(&crossed))
                .then_some((crossed, to));
                moves.insert(
                    name(from) + &name(to) + &if promotes { becomes.to_lowercase().to_string() } else { String::new() },
                    after,
                );
            }
        }
    }

    fn add_castling(&self, position: &Position, moves: &mut BTreeMap<String, Position>) {
        let white = position.white_moves;
        let y = own_rank(0, white);
        for (corner, crossed, to, between) in [(7, 5, 6, 5..7), (0, 3, 2, 1..4)] {
            if !self.royal
                || !position.rights.contains(&(corner, y))
                || between.into_iter().any(|x| position.pieces.contains_key(&(x, y)))
            {
                continue;
            }
            let mut after = position.next();
            after.shift((4, y), (crossed, y));
            if !self.in_check(position, white) && !self.in_check(&after, white) {
                after.shift((crossed, y), (to, y));
                after.shift((corner, y), (crossed, y));
                let written = if self.arrivals(position, (4, y), "capture").contains(&(to, y)) { corner } else { to };
                moves.insert(name((4, y)) + &name((written, y)), after);
            }
        }
    }
}

impl Position {
    pub fn random(random: &mut Random) -> Position {
        let mut pieces = BTreeMap::new();
        for _ in 0..random.random_range(4..26) {
            pieces.insert(
                (random.random_range(0..8), random.random_range(1..7)),
                *['P', 'P', 'X', 'Y', 'p', 'p', 'x', 'y'].choose(random).unwrap(),
            );
        }
        pieces.extend([((0, 0), 'X'), ((4, 0), 'K'), ((7, 0), 'X'), ((0, 7), 'x'), ((4, 7), 'k'), ((7, 7), 'x')]);
        Position { pieces, white_moves: true, rights: [(0, 0), (7, 0), (0, 7), (7, 7)].into(), passage: None }
    }

    /// The first field of a FEN, with a dot for each empty square.
    pub fn placement(&self) -> String {
        let rank = |y| (0..8).map(|x| self.pieces.get(&(x, y)).unwrap_or(&'.')).collect::<String>();
        (0..8).rev().map(rank).collect::<Vec<_>>().join("/")
    }

    fn holds(&self, square: Square, white: bool) -> bool {
        self.pieces.get(&square).is_some_and(|letter| letter.is_uppercase() == white)
    }

    fn squares_of(&self, white: bool) -> impl Iterator<Item = Square> {
        self.pieces.keys().copied().filter(move |&square| self.holds(square, white))
    }

    fn next(&self) -> Position {
        Position { white_moves: !self.white_moves, passage: None, ..self.clone() }
    }

    fn shift(&mut self, from: Square, to: Square) {
        self.rights.retain(|&corner| corner != from && corner != to && from != (4, corner.1));
        let letter = self.pieces.remove(&from).unwrap();
        self.pieces.insert(to, letter);
    }

    fn surround(&mut self, (x, y): Square, white: bool) {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let stop = |k: i32| (x + k * dx, y + k * dy);
            let end = (1..9).find(|&k| !self.holds(stop(k), !white)).unwrap();
            if self.holds(stop(end), white) {
                self.pieces.retain(|square, _| (1..end).all(|k| stop(k) != *square));
            }
        }
    }
}
