//! Some squares, named so as to fit any board: `d4-e5`, `rank 2`, `last 3 ranks`, `files d-f`, `not rank 1`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Shape, Square, SquareSet};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) squares: SquareSet,
    /// Whole ranks and whole files are bit masks.
    pub(crate) ranks: u16,
    pub(crate) files: u16,
    /// The number of whole ranks at the top of the board.
    pub(crate) last_ranks: u8,
    /// Whether it is every square but these.
    pub(crate) is_inverted: bool,
}

fn lines(bits: u16) -> impl Iterator<Item = i32> {
    (0..16).filter(move |line| bits >> line & 1 != 0)
}

impl Area {
    pub(crate) const NOWHERE: Area = Area::of(SquareSet::EMPTY);

    pub(crate) const fn of(squares: SquareSet) -> Area {
        Area { squares, ranks: 0, files: 0, last_ranks: 0, is_inverted: false }
    }

    /// The squares of both. There is no such area if one is inverted, unless the other is empty.
    pub(crate) fn with(self, other: Area) -> Option<Area> {
        let is_inverted = self.is_inverted || other.is_inverted;
        (!is_inverted || [self, other].contains(&Area::NOWHERE)).then_some(Area {
            squares: self.squares | other.squares,
            ranks: self.ranks | other.ranks,
            files: self.files | other.files,
            last_ranks: self.last_ranks.max(other.last_ranks),
            is_inverted,
        })
    }

    /// The area's squares on a board of this shape.
    pub(crate) fn on(&self, shape: Shape) -> SquareSet {
        let ranks = lines(self.ranks).chain((0..shape.ranks()).rev().take(self.last_ranks.into())).map(SquareSet::rank);
        let named = ranks.chain(lines(self.files).map(SquareSet::file)).fold(self.squares, |set, line| set | line);
        if self.is_inverted { shape.all() - named } else { shape.all() & named }
    }

    /// The part of the area that is off a board of this shape, if any.
    pub(super) fn beyond(&self, shape: Shape) -> Option<Area> {
        let past = |bits: u16, count: i32| (u32::from(bits) >> count << count) as u16;
        let beyond = Area {
            squares: self.squares - shape.all(),
            ranks: past(self.ranks, shape.ranks()),
            files: past(self.files, shape.files()),
            last_ranks: if i32::from(self.last_ranks) > shape.ranks() { self.last_ranks } else { 0 },
            is_inverted: false,
        };
        (beyond != Area::NOWHERE).then_some(beyond)
    }
}

/// Reads a range of ranks or files, such as `1-3` or `d`, as a bit mask.
fn span(text: &str, line: impl Fn(&str) -> Option<i32>) -> Option<u16> {
    let (one, other) = text.split_once('-').unwrap_or((text, text));
    let (one, other) = (line(one)?, line(other)?);
    Some((one.min(other)..=one.max(other)).fold(0, |bits, line| bits | 1 << line))
}

impl FromStr for Area {
    type Err = String;

    fn from_str(text: &str) -> Result<Area, String> {
        Area::read(text, &[])
    }
}

impl Area {
    pub(crate) const MISPLACED_NOT: &str = "`not` must come first, and leaves out all the squares after it";

    /// Reads an area in which each of `names`, which are in lower case, stands for its squares.
    pub(crate) fn read(text: &str, names: &[(String, Area)]) -> Result<Area, String> {
        const ANY: Shape = Shape::LARGEST;
        let tight = text.split('-').map(str::trim).join("-").to_ascii_lowercase();
        let words: Vec<&str> =
            tight.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
        let is_inverted = words.first() == Some(&"not");
        let (mut area, mut rest, mut named) = (Area::NOWHERE, &words[is_inverted.into()..], Vec::new());
        let refusal = |word: &str, what: &str| format!("{} is not {what}", quoted(word));
        while !rest.is_empty() {
            let count = match *rest {
                ["rank" | "ranks", ranks, ..] => {
                    area.ranks |=
                        span(ranks, |rank| ANY.read_rank(rank)).ok_or_else(|| refusal(ranks, "a rank from 1 to 16"))?;
                    2
                }
                ["file" | "files", files, ..] => {
                    let file = |letter: &str| ANY.read_file(letter.parse().ok()?);
                    area.files |= span(files, file).ok_or_else(|| refusal(files, "a file from a to p"))?;
                    2
                }
                ["last", "rank", ..] => {
                    area.last_ranks = area.last_ranks.max(1);
                    2
                }
                ["last", count, "rank" | "ranks", ..] => {
                    let rank = ANY.read_rank(count).ok_or_else(|| refusal(count, "a number of ranks from 1 to 16"))?;
                    area.last_ranks = area.last_ranks.max(rank as u8 + 1);
                    3
                }
                ["not", ..] => return Err(Area::MISPLACED_NOT.to_owned()),
                [word, ..] if let Some(entry) = names.iter().find(|entry| entry.0 == word) => {
                    named.push(entry.1);
                    1
                }
                _ => {
                    let (corner, opposite) = rest[0].split_once('-').unwrap_or((rest[0], rest[0]));
                    let square = |text| ANY.read_square(text).map_err(|_| refusal(text, "a square"));
                    area.squares |= SquareSet::rectangle(square(corner)?, square(opposite)?);
                    1
                }
            };
            rest = &rest[count..];
        }
        let area = named.into_iter().try_fold(area, Area::with).ok_or(Area::MISPLACED_NOT)?;
        Ok(Area { is_inverted: area.is_inverted != is_inverted, ..area })
    }
}

/// Names each run of set bits, as in `ranks 1-3`.
fn runs(noun: &str, bits: u16, name: impl Fn(i32) -> String) -> Vec<String> {
    let words = |run: &[i32]| match *run {
        [first, .., last] => {
            // Some games count their ranks or files from the other end.
            let ends = [name(first), name(last)].into_iter().sorted_by_key(|name| (name.len(), name.clone()));
            format!("{noun}s {}", ends.format("-"))
        }
        _ => format!("{noun} {}", name(run[0])),
    };
    lines(bits).collect::<Vec<_>>().chunk_by(|a, b| a + 1 == *b).map(words).collect()
}

/// Splits `left` greedily into rectangles, and names them.
fn rectangles(mut left: SquareSet, name: impl Fn(Square) -> String) -> Vec<String> {
    let mut parts = Vec::new();
    while let Some(corner) = left.into_iter().min() {
        let fits = |far: &Square| (SquareSet::rectangle(corner, *far) - left).is_empty();
        let mut far = corner;
        for (dx, dy) in [(1, 0), (0, 1)] {
            while let Some(further) = Shape::LARGEST.offset(far, dx, dy).filter(fits) {
                far = further;
            }
        }
        parts.push(if far == corner { name(corner) } else { format!("{}-{}", name(corner), name(far)) });
        left -= SquareSet::rectangle(corner, far);
    }
    parts
}

/// Returns the names of a square's file, of its rank, and of the square itself.
pub(crate) type Labels<'a> = &'a dyn Fn(Square) -> [String; 3];

pub(super) fn algebraic_labels(square: Square) -> [String; 3] {
    [square.file_letter().to_string(), square.rank_number().to_string(), square.to_string()]
}

impl Area {
    pub(super) fn in_words(&self, labels: Labels<'_>) -> String {
        let mut parts = runs("rank", self.ranks, |y| labels(Square::at(0, y))[1].clone());
        parts.extend(match self.last_ranks {
            0 => None,
            1 => Some("last rank".to_owned()),
            count => Some(format!("last {count} ranks")),
        });
        parts.extend(runs("file", self.files, |x| labels(Square::at(x, 0))[0].clone()));
        parts
            .extend(self.squares.any().then(|| rectangles(self.squares, |square| labels(square)[2].clone()).join(" ")));
        format!("{}{}", if self.is_inverted { "not " } else { "" }, parts.join(", "))
    }
}

/// Writes what [`FromStr`] reads.
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(&algebraic_labels))
    }
}
