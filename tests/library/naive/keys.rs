//! The keys that combine, and their TOML.

use super::step::Region;

#[derive(Clone, Debug)]
pub struct Drop {
    /// With none, those that no other entry names.
    pub letters: &'static str,
    pub on: Option<Region>,
    pub white: Option<bool>,
    pub needs: &'static str,
    /// Some of `endless`, `first`, `one_per_file` and `no_mate`.
    pub flags: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Reach(Region),
    Line(i32),
    FewerThan(usize),
    Checks(u8),
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub aim: Aim,
    pub letter: Option<char>,
    pub white: Option<bool>,
    /// Whether White may reply, and Black.
    pub replies: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// With the letters that it spares.
    pub blast: Option<&'static str>,
    pub has_diagonals: bool,
    pub longest: Option<i32>,
    pub chain: bool,
    pub captured: &'static str,
    pub drops: Vec<Drop>,
    /// Whether Y has the letter `+P`.
    pub has_plus: bool,
    /// Where a move of P that starts there promotes, and to what.
    pub leaving: Option<(Region, &'static str)>,
    /// Where it goes, and whether it moves.
    pub wall: Option<(&'static str, bool)>,
    pub pass: bool,
    pub no_moves: &'static str,
    pub no_checks: bool,
    pub no_facing: bool,
    pub spare_royals: bool,
    pub win: Vec<Goal>,
    pub lose: Vec<Goal>,
    /// The count, the result and that of perpetual check.
    pub repetition: Option<(usize, &'static str, &'static str)>,
}

fn side(white: bool) -> &'static str {
    if white { "'white'" } else { "'black'" }
}

fn table(fields: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{ {} }}", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn list<T>(items: &[T], write: fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(", "))
}

pub fn names(letters: &str) -> String {
    format!("{:?}", letters.chars().collect::<Vec<_>>())
}

impl Drop {
    fn toml(&self) -> String {
        let fields = [
            (!self.letters.is_empty()).then(|| format!("piece = {}", names(self.letters))),
            self.on.map(|region| format!("on = {}", region.toml())),
            self.white.map(|white| format!("side = {}", side(white))),
            (!self.needs.is_empty()).then(|| format!("needs = '{}'", self.needs)),
        ];
        table(fields.into_iter().chain(self.flags.iter().map(|flag| Some(format!("{flag} = true")))))
    }
}

impl Goal {
    fn toml(&self) -> String {
        let aim = match self.aim {
            Aim::Reach(region) => format!("reach = {}", region.toml()),
            Aim::Line(length) => format!("line = {length}"),
            Aim::FewerThan(count) => format!("fewer_than = {count}"),
            Aim::Checks(count) => format!("checks = {count}"),
        };
        let reply = match self.replies {
            [true, true] => "true",
            [false, false] => "false",
            [white, _] => side(white),
        };
        let (piece, only) = (self.letter.map(|letter| format!("piece = '{letter}'")), self.white.map(side));
        table([Some(aim), piece, only.map(|side| format!("side = {side}")), Some(format!("reply = {reply}"))])
    }
}

impl Keys {
    pub fn toml(&self, capture: &str) -> String {
        let capture = table([
            Some(format!("by = '{capture}'")),
            self.blast.map(|spared| format!("blast = true, spares = {}", names(spared))),
            self.has_diagonals.then(|| "directions = 'all'".to_owned()),
            self.longest.map(|most| format!("longest = {most}")),
            self.chain.then(|| "chain = true".to_owned()),
        ]);
        let word = |key: &str, value: &str| (!value.is_empty()).then(|| format!("{key} = '{value}'"));
        let lines = [
            Some(format!("capture = {capture}\ndrops = {}\nquiet_limit = 0", list(&self.drops, Drop::toml))),
            Some(format!("win = {}\nlose = {}", list(&self.win, Goal::toml), list(&self.lose, Goal::toml))),
            Some(format!("pass = {}\nspare_royals = {}", self.pass, self.spare_royals)),
            Some(format!("checks = {}\nfacing = {}", !self.no_checks, !self.no_facing)),
            word("captured", self.captured),
            word("no_moves", self.no_moves),
            self.has_plus.then(|| "letters = { Y = '+P' }".to_owned()),
            self.wall.map(|(on, moves)| format!("wall = {{ on = '{on}', moves = {moves} }}")),
            Some(self.repetition.map_or("repetition = false".to_owned(), |(count, result, checking)| {
                format!("repetition = {{ count = {count}, result = '{result}', perpetual_check = '{checking}' }}")
            })),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// What stands for a letter of either case in a position or a move.
    pub fn spelled(&self, letters: &str) -> String {
        if self.has_plus { letters.replace('Y', "+P").replace('y', "+p") } else { letters.to_owned() }
    }
}
