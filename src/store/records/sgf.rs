//! SGF, for games in which stones are placed.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::codes::{built_in_start, game_coded};
use super::parsed::Parsed;
use crate::game::{Game, Setup};
use crate::grid::{Shape, Side, Square};
use crate::store::pgn::Place;
use crate::text::quoted;

const TAGS: [(&str, &str); 13] = [
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackRank"),
    ("WR", "WhiteRank"),
    ("EV", "Event"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("GN", "Title"),
    ("ON", "Opening"),
    ("AN", "Annotator"),
    ("SO", "Source"),
    ("RU", "RuleSet"),
    ("TM", "TimeLimit"),
];

/// The offset of the first game: a parenthesis, a semicolon and a property.
pub(super) fn start_in(text: &str) -> Option<usize> {
    let is_start = |&at: &usize| {
        let node = text[at + 1..].trim_start().strip_prefix(';').unwrap_or_default();
        let node = node.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        let rest = node.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        node.starts_with(|c: char| c.is_ascii_uppercase()) && rest.trim_start().starts_with('[')
    };
    text.match_indices('(').map(|found| found.0).find(is_start)
}

/// The encoding that the `CA` property names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    Encoding::for_label(value.split(|&byte| byte == b']').next()?)
}

/// One value of a property. A property with several values appears once for each.
struct Property {
    name: String,
    value: String,
    line: u64,
}

struct Node {
    parent: Option<usize>,
    is_main: bool,
    properties: Vec<Property>,
}

impl Node {
    /// A node's properties have no order, and its comment is about the position after its move.
    fn move_first(&self) -> impl Iterator<Item = &Property> {
        self.properties.iter().sorted_by_key(|property| side_in(&property.name).is_none())
    }
}

struct Lexer<'a> {
    characters: std::str::Chars<'a>,
    line: u64,
}

impl Lexer<'_> {
    fn next(&mut self) -> Option<char> {
        self.characters.next().inspect(|&c| self.line += u64::from(c == '\n'))
    }

    /// Reads a value after its `[`.
    fn value(&mut self) -> Result<String> {
        let (mut value, line) = (String::new(), self.line);
        loop {
            match self.next() {
                Some(']') => return Ok(value),
                Some('\\') => value.extend(self.next().filter(|&c| c != '\n')),
                Some(c) => value.push(c),
                None => bail!("line {line}: this value is never closed; end it with `]`"),
            }
        }
    }

    /// Reads a game after its `(`, and returns its nodes. Those of the main line come first.
    fn nodes(&mut self) -> Result<Vec<Node>> {
        let (mut nodes, opened) = (Vec::<Node>::new(), self.line);
        // The node that each open bracket follows, and the node that was read last in the innermost.
        let (mut forks, mut last, mut is_main) = (vec![None], None, true);
        let (mut name, mut is_name_used) = (String::new(), false);
        while !forks.is_empty() {
            let c =
                self.next().with_context(|| format!("line {opened}: this game is never closed; end it with `)`"))?;
            let line = self.line;
            if c != '[' && !c.is_whitespace() && std::mem::take(&mut is_name_used) {
                name.clear();
            }
            match c {
                '(' => forks.push(last),
                ')' => (last, is_main) = (forks.pop().flatten(), false),
                ';' if last.is_none_or(|last: usize| last + 1 < nodes.len() || !nodes[last].properties.is_empty()) => {
                    nodes.push(Node { parent: last.replace(nodes.len()), is_main, properties: Vec::new() })
                }
                '[' => {
                    ensure!(!name.is_empty(), "line {line}: this value has no name in capitals, as in B[hh]");
                    let property = Property { name: name.clone(), value: self.value()?, line };
                    if let Some(last) = last {
                        nodes[last].properties.push(property);
                    }
                    is_name_used = true;
                }
                'A'..='Z' | '0'..='9' if name.len() < 32 => name.push(c),
                // The older versions let a name have small letters, which do not count.
                _ if c == ';' || c.is_whitespace() || c.is_ascii_lowercase() => {}
                _ => bail!(
                    "line {line}: {} stands outside any value; write a `]` in a value as `\\]`",
                    quoted(&c.to_string())
                ),
            }
        }
        Ok(nodes)
    }
}

pub(super) fn games<'a>(text: &'a str, named: Option<&'a Game>) -> impl Iterator<Item = Result<Parsed>> {
    let mut lexer = Lexer { characters: text.chars(), line: 1 };
    std::iter::from_fn(move || {
        // Any text may stand between games.
        let rest = lexer.characters.as_str();
        let (before, game_text) = rest.split_at(start_in(rest)?);
        (lexer.characters, lexer.line) = (game_text[1..].chars(), lexer.line + before.matches('\n').count() as u64);
        let line = lexer.line;
        Some(lexer.nodes().and_then(|nodes| game(&nodes, Parsed::at(line), named)))
    })
}

/// The start of the game that is played, and the built-in game that the `GM` property means.
fn start<'a>(root: &[Property], line: u64, named: Option<&'a Game>) -> Result<(&'a Game, Option<&'static str>)> {
    let number = root.iter().find(|property| property.name == "GM");
    let game = number.and_then(|property| game_coded("SGF", property.value.trim()));
    if let (Some(Property { value, line, .. }), None) = (number, game) {
        let what = if value.trim() == "1" { "Go".to_owned() } else { format!("SGF's game {}", quoted(value)) };
        bail!(
            "line {line}: this is a record of {what}, which cannot be played; of SGF, only five in a row, GM[4], is read"
        );
    }
    let start = match (named, game) {
        (Some(start), _) => start,
        (None, Some(game)) => built_in_start(game)?,
        (None, None) => {
            bail!("line {line}: it has no GM property, and so is Go, which cannot be played")
        }
    };
    let name = start.rules().name();
    ensure!(
        start.position().stone().is_some(),
        "line {line}: SGF places stones, and {name} does not; name another game"
    );
    Ok((start, game))
}

fn shape_in(Property { value, line, .. }: &Property) -> Result<Shape> {
    let (files, ranks) = value.split_once(':').unwrap_or((value, value));
    let shape =
        files.trim().parse().ok().zip(ranks.trim().parse().ok()).and_then(|(files, ranks)| Shape::new(files, ranks));
    shape.with_context(|| format!("line {line}: the board's size is {}, and the limit is 16x16", quoted(value)))
}

/// Reads a point such as `hh`, whose letters count from the top left.
fn point(text: &str, line: u64, shape: Shape) -> Result<Square> {
    let offsets = text.trim().bytes().map(|byte| i32::from(byte) - i32::from(b'a')).collect_tuple();
    let square = offsets.and_then(|(x, row)| shape.square(x, shape.ranks() - 1 - row));
    square.with_context(|| {
        format!("line {line}: {} is not a point of the {shape} board; write two small letters", quoted(text))
    })
}

fn side_in(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.to_string()[..1].eq_ignore_ascii_case(name))
}

fn read_result(value: &str, line: u64, parsed: &mut Parsed) {
    let (winner, reason) = value.split_once('+').unwrap_or((value, ""));
    match (side_in(winner), &*value.to_ascii_lowercase()) {
        (Some(side), _) => parsed.result = Some((Some(side), line)),
        (_, "0" | "draw" | "jigo") => parsed.result = Some((None, line)),
        (_, "" | "?" | "void") => {}
        _ => parsed.pass_over((value, line)),
    }
    let reasons = [('R', "resignation"), ('T', "time forfeit"), ('F', "rules infraction")];
    parsed.add_tag(
        "Termination",
        reasons.iter().find(|entry| reason.starts_with(entry.0)).map_or("", |entry| entry.1),
        line,
    );
}

fn move_text(value: &str, line: u64, shape: Shape) -> Result<String> {
    Ok(if ["", "tt"].contains(&value.trim()) { "--".to_owned() } else { point(value, line, shape)?.to_string() })
}

/// Reads a node of a variation in which `turn` is to move, and returns who moves next. What cannot be a move is passed
/// on as it was written, and so ends up in a comment.
fn read_variation(node: &Node, mut turn: Side, shape: Shape, parsed: &mut Parsed) -> Result<Side> {
    for &Property { ref name, ref value, line } in node.move_first() {
        let as_written = format!("{name}[{value}]");
        match (&**name, side_in(name)) {
            (_, Some(side)) => {
                parsed.add_move(
                    move_text(value, line, shape).ok().filter(|_| side == turn).unwrap_or(as_written),
                    line,
                )?;
                turn = !side;
            }
            ("AB" | "AW" | "AE", _) => parsed.add_move(as_written, line)?,
            ("C" | "N", _) => parsed.add_comment(value),
            _ => {}
        }
    }
    Ok(turn)
}

fn game(nodes: &[Node], mut parsed: Parsed, named: Option<&Game>) -> Result<Parsed> {
    let root = nodes.first().map_or(&[][..], |node| &node.properties);
    let (start, game) = start(root, parsed.line, named)?;
    let shape = root.iter().find(|property| property.name == "SZ").map_or(Ok(start.rules().shape()), shape_in)?;
    let stone = start.rules().letter(start.position().stone().unwrap_or_default());
    let (mut setup, mut last_mover) = (Setup { turn: start.turn(), ..Setup::empty(shape) }, None);
    // The place after each node, and who has moved last there.
    let mut places = Vec::new();
    for node in nodes.iter().take_while(|node| node.is_main) {
        for &Property { ref name, ref value, line } in node.move_first() {
            match (&**name, side_in(name)) {
                (_, Some(side)) => {
                    ensure!(
                        last_mover != Some(side),
                        "line {line}: {side} moves twice in a row; add the move that is missing"
                    );
                    setup.turn = if last_mover.replace(side).is_none() { side } else { setup.turn };
                    parsed.add_move(move_text(value, line, shape)?, line)?;
                }
                ("AB" | "AW" | "AE", _) => {
                    ensure!(
                        last_mover.is_none(),
                        "line {line}: stones are set up after a move; set them up before the first"
                    );
                    let (first, last) = value.split_once(':').unwrap_or((value, value));
                    let (first, last) = (point(first, line, shape)?, point(last, line, shape)?);
                    for (x, y) in (first.x()..=last.x()).cartesian_product(last.y()..=first.y()) {
                        setup.letters[Square::at(x, y)] = side_in(&name[1..]).map(|side| stone.of(side));
                    }
                }
                ("PL", _) if last_mover.is_none() => setup.turn = side_in(value.trim()).unwrap_or(setup.turn),
                ("C" | "GC" | "N", _) => parsed.add_comment(value),
                ("DT", _) => parsed.add_date(value, line),
                ("RE", _) => read_result(value.trim(), line, &mut parsed),
                _ => TAGS.iter().filter(|tag| tag.0 == name).for_each(|tag| parsed.add_tag(tag.1, value, line)),
            }
        }
        places.push((parsed.place(), last_mover));
    }
    for node in &nodes[places.len()..] {
        let (place, mover) = node.parent.map_or((Place::Main(0), None), |parent| places[parent]);
        parsed.variation = Some(place);
        let turn = read_variation(node, mover.map_or(setup.turn, |mover| !mover), shape, &mut parsed)?;
        places.push((parsed.place(), Some(!turn)));
    }
    Ok(Parsed { game, shape: Some(shape), start: Some((setup.to_string(), parsed.line)), ..parsed })
}
