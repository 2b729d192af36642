//! A slow second opinion: random games, and their rules applied square by square. It shares no code with the engine.

mod bans;
mod captures;
mod combined;
mod drops;
mod effects;
mod endings;
mod jumps;
mod keys;
mod random;
mod royals;
mod step;
mod turns;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use combined::game as combined_game;
use keys::{Keys, names};
pub use random::game;
use step::{Region, Step};
use turns::{Arrival, Pending};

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
    keys: Keys,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    /// Files and ranks.
    size: Square,
    /// Capitals are White, and `*` is a wall.
    pieces: BTreeMap<Square, char>,
    pub white_moves: bool,
    /// A king's square and a partner's.
    rights: BTreeSet<(Square, Square)>,
    /// The square crossed, and the piece that crossed it.
    passage: Option<(Square, Square)>,
    /// Sorted.
    hands: Vec<char>,
    /// The pieces that go to a hand as P, though their letter does not say so.
    promoted: BTreeSet<Square>,
    /// White's and Black's, as are the next.
    checks: [u8; 2],
    began_with_royal: [bool; 2],
    pending: Option<Pending>,
    /// The pieces that were jumped, and stay until the turn ends.
    jumped: BTreeSet<Square>,
    gates: BTreeSet<Square>,
    passes: u8,
    /// How many turns have been played.
    turns: usize,
    start: Rc<BTreeMap<Square, char>>,
}

fn own(letter: char, white: bool) -> char {
    if white { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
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
            format!("{{ piece = 'P', on = {}, to = {}{side} }}", on.toml(), names(to))
        };
        let leaving = self
            .keys
            .leaving
            .map(|(from, to)| format!("{{ piece = 'P', on = '', from = {}, to = {} }}", from.toml(), names(to)));
        let crossings = self.crossings.map(|region| format!(", on = {}", region.toml())).unwrap_or_default();
        let duty = if self.keys.takes_the_most { "'most'".to_owned() } else { self.must_capture.to_string() };
        let keys = [
            Some(format!(
                "[[game]]\nname = 'random'\npieces = {LETTERS:?}\nboard = '{}x{}'",
                start.size.0, start.size.1
            )),
            Some(format!("start = '{}'\nmust_capture = {duty}", self.placement(start))),
            Some(self.keys.toml(self.capture)),
            Some(format!(
                "promotion = [{}]",
                self.promotions.iter().map(promotion).chain(leaving).collect::<Vec<_>>().join(", ")
            )),
            (self.capture == "replace").then(|| format!("en_passant = {{ piece = ['P', 'Y']{crossings} }}")),
            self.royal.map(|_| format!("royal = {}", names(self.royal_letters()))),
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

    /// Whether chains that take the same pieces are counted once, which [`Rules::perft`] does not do.
    pub fn merges_chains(&self) -> bool {
        self.keys.remove_last
    }

    fn has_hands(&self) -> bool {
        let is_held = |letter, white| self.drops_of(letter, white).next().is_some() && !self.is_endless(letter, white);
        self.keys.captured == "hand"
            || LETTERS.into_iter().any(|letter| is_held(letter, true) || is_held(letter, false))
    }

    /// The first field of a FEN, with a dot for each empty square.
    pub fn placement(&self, position: &Position) -> String {
        let square = |at: Square| {
            format!(
                "{}{}",
                position.pieces.get(&at).unwrap_or(&'.'),
                if position.promoted.contains(&at) { "~" } else { "" }
            )
        };
        let rank = |y| (0..position.size.0).map(|x| square((x, y))).collect::<String>();
        let ranks: Vec<String> = (0..position.size.1).rev().map(rank).collect();
        self.keys.spelled(&format!("{}[{}]", ranks.join("/"), String::from_iter(&position.hands)))
    }

    fn with_rights(&self, mut start: Position) -> Position {
        start.began_with_royal = [true, false].map(|white| self.has_a_royal(&start, white));
        (start.start, start.gates) = (Rc::new(start.pieces.clone()), self.first_gates(&start));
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
        self.each_arrival(position, from, excluded).collect()
    }

    fn each_arrival(&self, position: &Position, from: Square, excluded: &str) -> impl Iterator<Item = Square> {
        let letter = position.pieces[&from];
        let steps = self.kinds[&letter.to_ascii_uppercase()].iter().filter(move |step| step.only != excluded);
        steps.flat_map(move |step| step.arrivals(position, from, letter.is_uppercase()))
    }

    /// What the piece on `from` may become by a move to `to`.
    fn choices(&self, position: &Position, from: Square, to: Square) -> Vec<char> {
        let (white, size) = (position.white_moves, position.size);
        let arriving = self.promotions.iter().filter(|rule| rule.0.holds(to, white, size) && rule.2 != Some(!white));
        let leaving = self.keys.leaving.filter(|rule| rule.0.holds(from, white, size));
        let all = arriving.map(|rule| rule.1).chain(leaving.map(|rule| rule.1));
        all.flat_map(str::chars).filter(|_| position.pieces[&from] == own('P', white)).collect()
    }

    /// The squares that the piece on `from` can move to, each with the piece that it takes by replacement.
    fn targets(&self, position: &Position, from: Square) -> BTreeMap<Square, Option<Square>> {
        let (white, letter) = (position.white_moves, position.pieces[&from].to_ascii_uppercase());
        let quiet = self.arrivals(position, from, "capture").into_iter().chain(self.hops(position, from));
        let mut targets: BTreeMap<_, _> =
            quiet.filter(|to| !position.pieces.contains_key(to)).map(|to| (to, None)).collect();
        for to in self.arrivals(position, from, "move") {
            let passage = position.passage.filter(|passage| passage.0 == to && position.holds(passage.1, !white));
            let passed = passage.filter(|_| "PY".contains(letter)).map(|passage| passage.1);
            match passed.or(position.holds(to, !white).then_some(to)) {
                Some(victim) if self.capture == "replace" => targets.insert(to, Some(victim)),
                _ if !self.jumped(position, from, to).is_empty() => targets.insert(to, None),
                _ => None,
            };
        }
        targets
    }

    /// Makes a move whose piece has made a `choice` of kind, if it had one.
    fn arrive(
        &self,
        position: &Position,
        (from, to): (Square, Square),
        victim: Option<Square>,
        choice: Option<char>,
    ) -> Arrival {
        let (white, letter) = (position.white_moves, position.pieces[&from].to_ascii_uppercase());
        let (mut after, mut victims) = (position.next(), Vec::from_iter(victim));
        victims.iter().for_each(|&square| self.take(&mut after, square, white));
        for square in self.jumped(position, from, to) {
            victims.push(square);
            if self.keys.remove_last {
                after.jumped.insert(square);
            } else {
                self.take(&mut after, square, white);
            }
        }
        let (end, arrived) = self.by_effects(position, (from, to), victim.is_some(), choice);
        if end == to {
            after.shift(from, to);
        }
        if after.pieces.insert(end, arrived) != Some(arrived) {
            after.rights.retain(|right| right.0 != end && right.1 != end);
            let is_marked = letter == 'P' && !"Pp".contains(arrived) && !(self.keys.has_plus && "Yy".contains(arrived));
            after.promoted.extend((self.demotes() && is_marked).then_some(end));
        }
        for square in self.neighbours_taken(&after, end) {
            self.take(&mut after, square, white);
            victims.push(square);
        }
        let before_blast = after.squares_of(!white).count();
        victim.into_iter().for_each(|_| self.blow_up(&mut after, to));
        let taken = victims.len() + before_blast - after.squares_of(!white).count();
        let crossed = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
        let long_step = to.1 - from.1 == if white { 2 } else { -2 } && [0, 2].contains(&(to.0 - from.0).abs());
        after.passage = (self.capture == "replace"
            && "PY".contains(letter)
            && long_step
            && self.crossings.is_none_or(|region| region.holds(crossed, white, position.size))
            && victim.is_none()
            && arrived == own(letter, white)
            && !after.pieces.contains_key(&crossed))
        .then_some((crossed, to));
        Arrival { after, from, to, letter, victims, taken, promotion: choice.filter(|&new| new != letter), drop: None }
    }

    fn add_moves(&self, position: &Position, from: Square, moves: &mut BTreeMap<String, Arrival>) {
        for (to, victim) in self.targets(position, from) {
            let plain = self.arrive(position, (from, to), victim, None);
            let stays = self.by_effects(position, (from, to), victim.is_some(), None).0 == from;
            let mut choices = self.choices(position, from, to);
            if choices.is_empty() || stays || self.waits_to_promote(&plain) {
                choices.clear();
                let text = name(from) + &name(to);
                let end = self.by_effects(position, (from, to), victim.is_some(), None).1.to_ascii_uppercase();
                let sign = match (plain.letter, end, self.keys.has_plus) {
                    ('P', 'Y', true) => "+",
                    ('Y', 'P', true) => "-",
                    _ => "",
                };
                moves.extend(self.gated(position, &plain).map(|(held, gated)| (text.clone() + &held, gated)));
                moves.insert(text + sign, self.with_rebirth(position, plain));
            }
            for &becomes in &choices {
                let suffix = match becomes {
                    'Y' if self.keys.has_plus => "+".to_owned(),
                    'P' if self.keys.has_plus && choices.contains(&'Y') => String::new(),
                    _ => becomes.to_lowercase().to_string(),
                };
                let arrival = self.arrive(position, (from, to), victim, Some(becomes));
                moves.insert(name(from) + &name(to) + &suffix, self.with_rebirth(position, arrival));
            }
        }
    }

    fn add_castling(&self, position: &Position, moves: &mut BTreeMap<String, Arrival>) {
        let (white, files) = (position.white_moves, if let Castling::Table(to) = self.castling { to } else { [2, 6] });
        for &(king @ (x, y), partner) in position.rights.iter().filter(|right| position.holds(right.0, white)) {
            let (to, beside) = if partner.0 > x { (files[1], files[1] - 1) } else { (files[0], files[0] + 1) };
            let way = |a: i32, b: i32| (a.min(b)..=a.max(b)).map(move |x| (x, y));
            let is_taken = |square| square != king && square != partner && position.pieces.contains_key(&square);
            let is_attacked = |square: Square| {
                let mut crossing = position.next();
                crossing.shift(king, square);
                let is_checked = || match self.keys.spare_royals {
                    "all safe" => !self.captors(&crossing, square, !white).is_empty(),
                    _ => self.in_check(&crossing, white),
                };
                self.royal_letters().contains('K') && (is_checked() || self.royals_face(&crossing))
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
            let is_unclear = to == x
                || files[0] == files[1]
                || self.arrivals(position, king, "capture").contains(&(to, y))
                || self.hops(position, king).contains(&(to, y));
            let arrival = Arrival { after, from: king, to: (to, y), letter: 'K', ..Arrival::default() };
            moves.insert(name(king) + &name(if self.is_shuffled || is_unclear { partner } else { (to, y) }), arrival);
        }
    }
}

impl Position {
    fn empty_squares(&self) -> impl Iterator<Item = Square> {
        (0..self.size.0)
            .flat_map(|x| (0..self.size.1).map(move |y| (x, y)))
            .filter(|square| !self.pieces.contains_key(square))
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
        Position {
            white_moves: !self.white_moves,
            passage: None,
            pending: None,
            passes: 0,
            turns: self.turns + 1,
            ..self.clone()
        }
    }

    /// The position after a move, with the turn given back to the side that made it.
    fn same_turn(&self, pending: Option<Pending>) -> Position {
        Position { white_moves: !self.white_moves, pending, turns: self.turns - 1, ..self.clone() }
    }

    fn shift(&mut self, from: Square, to: Square) {
        self.rights.retain(|&(king, partner)| ![king, partner].iter().any(|square| [from, to].contains(square)));
        self.gates.remove(&from);
        let letter = self.pieces.remove(&from).unwrap();
        self.pieces.insert(to, letter);
        let was_promoted = self.promoted.remove(&from);
        self.promoted.extend(was_promoted.then_some(to));
    }
}
