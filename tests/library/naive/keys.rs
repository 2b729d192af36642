//! The keys that combine, and their TOML.

use super::step::Region;

#[derive(Clone, Debug)]
pub struct Drop {
    /// With none, those that no other entry names.
    pub letters: &'static str,
    pub on: Option<Region>,
    pub white: Option<bool>,
    pub needs: &'static str,
    /// Some of `endless`, `first`, `one_per_file`, `no_mate`, `either_face`, and `only` for an opening phase.
    pub flags: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// With the count, the value of `safe`, and whether it counts when blocked.
    Reach(Region, usize, &'static str, bool),
    /// With its directions, and whether it is exact.
    Line(i32, &'static str, bool),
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

/// One part of a pattern in `forbid`.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    /// A key that names kinds, and their letters.
    Kinds(&'static str, &'static str),
    Move(&'static str),
    Place(&'static str, Region),
    Count(&'static str, usize),
    Flag(&'static str, bool),
}

#[derive(Clone, Debug)]
pub struct Ban {
    pub tests: Vec<Test>,
    pub unless: Option<Test>,
    pub white: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// With none, every kind.
    pub letters: &'static str,
    pub after: &'static str,
    /// The value of `mover`, or the letter that it becomes.
    pub what: &'static str,
}

/// A word that is empty stands for a key that is left out.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// With the letters that it spares.
    pub blast: Option<&'static str>,
    pub has_diagonals: bool,
    pub longest: Option<i32>,
    pub hostile: Option<Region>,
    pub chain: &'static str,
    pub flying: bool,
    pub remove_last: bool,
    pub turning: &'static str,
    pub chain_promotion: &'static str,
    pub takes_the_most: bool,
    pub captured: &'static str,
    pub stays_promoted: bool,
    pub bans: Vec<Ban>,
    pub effects: Vec<Effect>,
    /// The lengths of the turns, and whether they then grow.
    pub series: Option<(Vec<usize>, bool)>,
    pub drops: Vec<Drop>,
    /// Whether Y has the letter `+P`.
    pub has_plus: bool,
    /// Where a move of P that starts there promotes, and to what.
    pub leaving: Option<(Region, &'static str)>,
    /// Where it goes, and whether it moves.
    pub wall: Option<(&'static str, bool)>,
    pub pass: &'static str,
    pub no_moves: &'static str,
    pub no_checks: bool,
    pub facing: &'static str,
    pub spare_royals: &'static str,
    /// Whether K and R are both royal.
    pub has_two_royals: bool,
    pub checkmate: &'static str,
    /// A word, or `points` for 1 a P, 3 an X, and half a point for Black.
    pub tiebreak: &'static str,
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

fn word(key: &str, value: &str) -> Option<String> {
    (!value.is_empty()).then(|| format!("{key} = '{value}'"))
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
        let flag =
            |&flag: &&str| Some(if flag == "only" { "first = 'only'".to_owned() } else { format!("{flag} = true") });
        table(fields.into_iter().chain(self.flags.iter().map(flag)))
    }
}

impl Test {
    pub fn key(self) -> &'static str {
        match self {
            Test::Move(_) => "move",
            Test::Kinds(key, _) | Test::Place(key, _) | Test::Count(key, _) | Test::Flag(key, _) => key,
        }
    }

    fn toml(self) -> String {
        let value = match self {
            Test::Kinds(_, letters) => names(letters),
            Test::Move(sort) => format!("'{sort}'"),
            Test::Place(_, region) => region.toml(),
            Test::Count(_, count) => count.to_string(),
            Test::Flag(_, flag) => flag.to_string(),
        };
        format!("{} = {value}", self.key())
    }
}

impl Ban {
    fn toml(&self) -> String {
        let unless = self.unless.map(|test| format!("unless = {{ {} }}", test.toml()));
        let only = self.white.map(|white| format!("side = {}", side(white)));
        table(self.tests.iter().map(|test| Some(test.toml())).chain([unless, only]))
    }
}

impl Effect {
    fn toml(&self) -> String {
        let what = format!("{} = '{}'", if self.what.len() == 1 { "becomes" } else { "mover" }, self.what);
        let piece = (!self.letters.is_empty()).then(|| format!("piece = {}", names(self.letters)));
        table([piece, word("after", self.after), Some(what)])
    }
}

impl Goal {
    fn toml(&self) -> String {
        let aim = match self.aim {
            Aim::Reach(region, count, safe, blocked) => {
                format!("reach = {}, count = {count}, safe = '{safe}', blocked = {blocked}", region.toml())
            }
            Aim::Line(length, directions, exact) => {
                format!("line = {length}, directions = '{directions}', exact = {exact}")
            }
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
            self.hostile.map(|region| format!("hostile = {}", region.toml())),
            word("chain", self.chain),
            self.flying.then(|| "flying = true".to_owned()),
            self.remove_last.then(|| "remove_last = true".to_owned()),
            word("turning", self.turning),
            word("promotion", self.chain_promotion),
        ]);
        let series = |(lengths, grows): &(Vec<usize>, bool)| {
            format!("moves_per_turn = {lengths:?}").replace(']', if *grows { ", '...']" } else { "]" })
        };
        let lines = [
            Some(format!("capture = {capture}\ndrops = {}\nquiet_limit = 0", list(&self.drops, Drop::toml))),
            Some(format!("win = {}\nlose = {}", list(&self.win, Goal::toml), list(&self.lose, Goal::toml))),
            Some(format!("forbid = {}\neffects = {}", list(&self.bans, Ban::toml), list(&self.effects, Effect::toml))),
            Some(format!("checks = {}\ndemote = {}", !self.no_checks, !self.stays_promoted)),
            self.series.as_ref().map(series),
            word("pass", self.pass),
            word("spare_royals", self.spare_royals),
            word("facing", self.facing),
            word("checkmate", self.checkmate),
            word("tiebreak", self.tiebreak)
                .map(|line| line.replace("'points'", "{ points = { P = 1, X = 3 }, komi = 0.5 }")),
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
