//! The top level of a file: its kinds and games, in each of the ways that they may be listed.

use std::collections::HashMap;

use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::block::Block;
use super::game::{GAME_KEYS, GameDefinition};
use super::kind::{KIND_KEYS, KindDefinition};
use super::syntax::{self, Part};
use crate::catalog::reader::{Located, Reader, Value, as_number, items, standard_key};
use crate::catalog::{Diagnostic, Report, Source, Span, folded};
use crate::text::{quoted, suggestion};

pub(crate) const MOST_DEFINITIONS: usize = 1000;

#[derive(Default)]
pub(crate) struct Document {
    pub(crate) kinds: Vec<KindDefinition>,
    pub(crate) games: Vec<GameDefinition>,
    /// The text of blocks with syntax errors, in lower case. A name that occurs here may well be defined.
    pub(crate) unparsed: String,
}

impl Document {
    pub(crate) fn read(source: &Source, problems: &mut Vec<Diagnostic>) -> Document {
        let parsed = syntax::parse(source, problems);
        for span in problems.iter_mut().filter_map(|problem| problem.span.as_mut()) {
            *span = source.start + span.start..source.start + span.end;
        }
        match parsed {
            Ok(whole) => Document::of_parts(source, &[whole], problems),
            Err(recovered) => Document {
                unparsed: recovered.unparsed.to_lowercase(),
                ..Document::of_parts(source, &recovered.parts(), problems)
            },
        }
    }

    fn of_parts(source: &Source, parts: &[Part<'_>], problems: &mut Vec<Diagnostic>) -> Document {
        let mut reader = Reader {
            source,
            offset: 0,
            has_skipped_lines: false,
            has_limits: source.is_user_defined,
            regions: Vec::new(),
            problems,
        };
        let (mut kinds, mut games) = (Vec::new(), Vec::new());
        for part in parts {
            reader.offset = part.offset;
            collect_blocks(&mut reader, part, &mut kinds, &mut games);
        }
        for (blocks, what) in [(&mut kinds, "kinds"), (&mut games, "games")] {
            blocks.sort_by_key(|block| block.part.offset + block.table.span().start);
            if let Some(block) = blocks.get(MOST_DEFINITIONS) {
                reader.offset = block.part.offset;
                let message = format!("{} {what} are over the limit of 1,000 {what} a file", blocks.len());
                reader.add_error(block.table, message, "move some to another file");
                return Document::default();
            }
        }
        let kinds = read_all(&mut reader, &kinds, KindDefinition::read).into_iter().map(|read| read.0).collect();
        let games = read_all(&mut reader, &games, GameDefinition::read);
        Document { kinds, games: first_of_each(games, source, reader.problems), unparsed: String::new() }
    }
}

/// Adds a part's blocks to `kinds` and `games`, and reports its other keys as errors.
fn collect_blocks<'a>(
    reader: &mut Reader<'_>,
    part: &'a Part<'a>,
    kinds: &mut Vec<Block<'a>>,
    games: &mut Vec<Block<'a>>,
) {
    let mut lacks_header = false;
    for (key, value) in &part.table {
        if reader.problems.len() > Report::MOST_MISTAKES {
            return;
        }
        match &*standard_key(key.get_ref()) {
            "piece" | "pieces" => kinds.extend(blocks(value, part)),
            "game" | "games" => games.extend(blocks(value, part)),
            other if KIND_KEYS.contains(&other) || GAME_KEYS.contains(&other) => {
                if !std::mem::replace(&mut lacks_header, true) {
                    let help = "add a `[[piece]]` or `[[game]]` line above it";
                    reader.add_error(key, format!("`{other}` belongs to no kind or game"), help);
                }
            }
            other => {
                let help = suggestion(other, ["piece", "game"], "keys go under a `[[piece]]` or `[[game]]` line");
                reader.add_error(key, format!("unknown key {} at the top of the file", quoted(key.get_ref())), help);
            }
        }
    }
}

fn blocks<'a>(value: Value<'a>, part: &'a Part<'a>) -> Vec<Block<'a>> {
    let is_named_table = |(key, value): (&Spanned<DeString<'_>>, Value<'_>)| {
        value.get_ref().is_table() && standard_key(key.get_ref()) != "name"
    };
    match value.get_ref().as_table() {
        Some(table) if table.iter().all(is_named_table) => {
            table.iter().map(|(key, table)| Block { table, key: Some(key), part }).collect()
        }
        _ => items(value).into_iter().map(|table| Block { table, key: None, part }).collect(),
    }
}

fn read_all<'a, T>(
    reader: &mut Reader<'_>,
    blocks: &[Block<'a>],
    read: fn(&mut Reader<'_>, Block<'_>) -> Option<T>,
) -> Vec<(T, Value<'a>)> {
    let mut all = Vec::new();
    for &block in blocks {
        if reader.problems.len() > Report::MOST_MISTAKES {
            break;
        }
        reader.offset = block.part.offset;
        reader.has_skipped_lines = !block.part.is_whole;
        all.extend(read(reader, block).map(|definition| (definition, block.table)));
    }
    all
}

/// A game may be repeated with the same keys and values, as when files are joined.
fn first_of_each(
    games: Vec<(GameDefinition, Value<'_>)>,
    source: &Source,
    problems: &mut Vec<Diagnostic>,
) -> Vec<GameDefinition> {
    let (mut firsts, mut all) = (HashMap::<String, (Span, Value<'_>)>::new(), Vec::new());
    for (game, table) in games {
        let Located { value: name, span } = &game.name;
        match firsts.get(&folded(name)) {
            Some((_, first)) if is_same(first, table) => {}
            Some((first, _)) => problems.push(defined_twice(name, "keys", [first, span], source)),
            None => {
                firsts.insert(folded(name), (span.clone(), table));
                all.push(game);
            }
        }
    }
    all
}

/// Whether two values are equal, wherever they are written.
fn is_same(one: Value<'_>, other: Value<'_>) -> bool {
    match (one.get_ref(), other.get_ref()) {
        (DeValue::Table(one), DeValue::Table(other)) => {
            one.len() == other.len()
                && one.iter().all(|(key, value)| other.get(&**key.get_ref()).is_some_and(|other| is_same(value, other)))
        }
        (DeValue::Array(one), DeValue::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other.iter()).all(|(one, other)| is_same(one, other))
        }
        (DeValue::String(one), DeValue::String(other)) => one == other,
        (DeValue::Boolean(one), DeValue::Boolean(other)) => one == other,
        _ => as_number(one).is_some() && as_number(one) == as_number(other),
    }
}

/// The error for two definitions of `name` in one file that differ in `what`.
pub(crate) fn defined_twice(name: &str, what: &str, [first, second]: [&Span; 2], source: &Source) -> Diagnostic {
    let line = source.line_at(first.as_ref().map_or(0, |span| span.start - source.start)).0;
    let message = format!("{} is defined twice, with different {what}", quoted(name));
    Diagnostic::error(second.clone(), message, format!("rename this one, or remove the one on line {line}"))
}
