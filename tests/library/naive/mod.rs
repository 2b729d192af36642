//! A slow second opinion: random games, and their rules applied square by square. It shares no code with the engine.

mod random;
mod step;

use std::collections::{BTreeMap, BTreeSet};

pub use random::game;
use step::{Region, Step};

type Square = (i32, i32);
const LETTERS: [char; 5] = ['K', 'P', 'R', 'X', 'Y'];

#[derive(Clone, Debug)]
enum Castling {
    /// None, unless K is the royal.
    Plain,
    /// With the files that K goes to.
    Table([i32; 2]),
}

/// K castles with X. P and Y take en passant, and P may promote.
#[derive(Clone, Debug)]
pub struct Rules {
    kinds: BTreeMap<char, Vec<Step>>,
    capture: &'static str,
    royal: Option<char>,
    must_capture: bool,
    castling: Castling,
    /// It deals nothing, but has castling written to the partner's square.
    is_shuffled: bool,
    crossings: Option<Region>,
    /// Where, to what, and whether for White or Black alone.
    promotions: Vec<(Region, &'static str, Option<bool>)>,
}

#[derive(Clone, Debug)]
pub struct Position {
    /// Files and ranks.
    size: Square,
    /// Capitals are White, and `*` is a wall.
    pieces: BTreeMap<Square, char>,
    white_moves: bool,
    /// A king's square and a partner's.
    rights: BTreeSet<(Square, Square)>,
    /// The square crossed, and the piece that crossed it.
    passage: Option<(Square, Square)>,
}

fn name((x, y): Square) -> String {
    format!("{}{}", (b'a' + x as u8) as char, y + 1)
}

impl Rules {
    /// A file that defines the game `random`, which starts from `start`.
    pub fn toml(&self, start: &Position) -> String {
        let kind = |(letter, steps): (&char, &Vec<Step>)| {
            let moves = steps.iter().map(Step::toml).collect::<Vec<_>>().join(", ");
            format!("[[piece]]\nname = '{letter}'\nsymbol = '{letter}'\nmoves = [{moves}]\n")
        };
        let promotion = |(on, to, side): &(Region, &str, Option<bool>)| {
            let side = side.map_or("", |white| if white { ", side = 'white'" } else { ", side = 'black'" });
            format!("{{ piece = 'P', on = {}, to = {:?}{side} }}", on.toml(), to.chars().collect::<Vec<_>>())
        };
        let crossings = self.crossings.map(|region| format!(", on = {}", region.toml())).unwrap_or_default();
        let keys = [
            Some(format!(
                "[[game]]\nname = 'random'\npieces = {LETTERS:?}\nboard = '{}x{}'",
                start.size.0, start.size.1
            )),
            Some(format!(
                "start = '{}'\ncapture = '{}'\nmust_capture = {}",
                start.placement(),
                self.capture,
                self.must_capture
            )),
            Some(format!("promotion = [{}]", self.promotions.iter().map(promotion).collect::<Vec<_>>().join(", "))),
            (self.capture == "replace").then(|| format!("en_passant = {{ piece = ['P', 'Y']{crossings} }}")),
            self.royal.map(|royal| format!("royal = '{royal}'")),
            self.is_shuffled.then(|| "shuffle = ''".to_owned()),
            match self.castling {
                Castling::Plain => (self.royal == Some('K')).then(|| "castling = 'X'".to_owned()),
                Castling::Table(to) => Some(format!(
                    "castling = {{ with = 'X', king = 'K', to = {:?} }}",
                    to.map(|x| (b'a' + x as u8) as char)
                )),
            },
        ];
        self.kinds.iter().map(kind).chain(keys.into_iter().flatten()).collect::<Vec<_>>().join("\n")
    }

    fn with_rights(&self, mut start: Position) -> Position {
        let (files, ranks) = start.size;
        for (white, letter, partner) in [(true, 'K', 'X'), (false, 'k', 'x')] {
            let Some(king @ (x, y)) = start.squares_of(white).find(|square| start.pieces[square] == letter) else {
                continue;
            };
            let is_partner = |file: &i32| start.pieces.get(&(*file, y)) == Some(&partner);
            let partners = match self.castling {
                Castling::Table(_) => [(0..x).find(is_partner), (x + 1..files).rfind(is_partner)],
                _ if self.royal != Some('K') || king != (4, if white { 0 } else { ranks - 1 }) => continue,
                Castling::Plain => [Some(0), (files > 6).then_some(files - 1)].map(|file| file.filter(is_partner)),
            };
            start.rights.extend(partners.into_iter().flatten().map(|file| (king, (file, y))));
        }
        start
    }

    /// Where the piece on `from` arrives by moves that are not limited to `excluded`.
    fn arrivals(&self, position: &Position, from: Square, excluded: &str) -> BTreeSet<Square> {
        let letter = position.pieces[&from];
        let steps = self.kinds[&letter.to_ascii_uppercase()].iter().filter(|step| step.only != excluded);
        steps.flat_map(|step| step.arrivals(position, from, letter.is_uppercase())).collect()
    }

    fn in_check(&self, position: &Position, white: bool) -> bool {
        let royal =
            position.squares_of(white).find(|square| Some(position.pieces[square].to_ascii_uppercase()) == self.royal);
        royal.is_some_and(|royal| {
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
            let applies = |rule: &&(Region, &str, Option<bool>)| {
                letter == 'P' && rule.0.holds(to, white, position.size) && rule.2 != Some(!white)
            };
            let choices: Vec<char> = self.promotions.iter().filter(applies).flat_map(|rule| rule.1.chars()).collect();
            let promotes = !choices.is_empty();
            for becomes in if promotes { choices } else { vec![letter] } {
                let mut after = position.next();
                after.pieces.retain(|&square, _| Some(square) != victim);
                after.shift(from, to);
                after.pieces.insert(to, if white { becomes } else { becomes.to_ascii_lowercase() });
                if self.capture == "surround" {
                    after.surround(to, white);
                }
                let crossed = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
                let long_step = to.1 - from.1 == if white { 2 } else { -2 } && [0, 2].contains(&(to.0 - from.0).abs());
                after.passage = (passes
                    && long_step
                    && self.crossings.is_none_or(|region| region.holds(crossed, white, position.size))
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
        let (white, files) = (position.white_moves, if let Castling::Table(to) = self.castling { to } else { [2, 6] });
        for &(king @ (x, y), partner) in position.rights.iter().filter(|right| position.holds(right.0, white)) {
            let (to, beside) = if partner.0 > x { (files[1], files[1] - 1) } else { (files[0], files[0] + 1) };
            let way = |a: i32, b: i32| (a.min(b)..=a.max(b)).map(move |x| (x, y));
            let is_taken = |square| square != king && square != partner && position.pieces.contains_key(&square);
            let is_attacked = |square: Square| {
                let mut crossing = position.next();
                crossing.shift(king, square);
                self.royal == Some('K') && self.in_check(&crossing, white)
            };
            if way(x, to).chain(way(partner.0, beside)).any(is_taken)
                || way(x, to).any(|at| (at.0 != to || at == king) && is_attacked(at))
            {
                continue;
            }
            let mut after = position.next();
            let lifted = [king, partner].map(|square| after.pieces.remove(&square).unwrap());
            after.pieces.extend([(to, y), (beside, y)].into_iter().zip(lifted));
            after.rights.retain(|right| right.0 != king);
            let is_unclear =
                to == x || files[0] == files[1] || self.arrivals(position, king, "capture").contains(&(to, y));
            moves.insert(name(king) + &name(if self.is_shuffled || is_unclear { partner } else { (to, y) }), after);
        }
    }
}

impl Position {
    /// The first field of a FEN, with a dot for each empty square.
    pub fn placement(&self) -> String {
        let rank = |y| (0..self.size.0).map(|x| self.pieces.get(&(x, y)).unwrap_or(&'.')).collect::<String>();
        (0..self.size.1).rev().map(rank).collect::<Vec<_>>().join("/")
    }

    fn holds(&self, square: Square, white: bool) -> bool {
        self.pieces.get(&square).is_some_and(|letter| *letter != '*' && letter.is_uppercase() == white)
    }

    fn has(&self, (x, y): Square) -> bool {
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)
    }

    fn squares_of(&self, white: bool) -> impl Iterator<Item = Square> {
        self.pieces.keys().copied().filter(move |&square| self.holds(square, white))
    }

    fn next(&self) -> Position {
        Position { white_moves: !self.white_moves, passage: None, ..self.clone() }
    }

    fn shift(&mut self, from: Square, to: Square) {
        self.rights.retain(|&(king, partner)| ![king, partner].iter().any(|square| [from, to].contains(square)));
        let letter = self.pieces.remove(&from).unwrap();
        self.pieces.insert(to, letter);
    }

    fn surround(&mut self, (x, y): Square, white: bool) {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let stop = |k: i32| (x + k * dx, y + k * dy);
            let end = (1..=16).find(|&k| !self.holds(stop(k), !white)).unwrap();
            if self.holds(stop(end), white) {
                self.pieces.retain(|square, _| (1..end).all(|k| stop(k) != *square));
                self.rights
                    .retain(|(king, partner)| self.pieces.contains_key(king) && self.pieces.contains_key(partner));
            }
        }
    }
}
