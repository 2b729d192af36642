//! Reads a `[[game]]` table as written, with kinds still by name and its base not yet applied.

use std::sync::Arc;

use super::document::Block;
use super::reader::{Placed, Reader, Value, as_boolean, items};
use crate::catalog::{Span, Swap};
use crate::game::{Aim, Capture, NoMoves, Setup};
use crate::grid::{Region, Side};
use crate::text::quoted;

pub(crate) const GAME_KEYS: [&str; 16] = [
    "name",
    "about",
    "base",
    "swap",
    "pieces",
    "letters",
    "start",
    "capture",
    "must_capture",
    "royal",
    "castling",
    "en_passant",
    "promotion",
    "win",
    "no_moves",
    "quiet_limit",
];
/// Those that say how it is played, and so whether its start is valid.
pub(crate) const RULE_KEYS: &[&str] = GAME_KEYS.split_at(2).1;
const MOST_RULES: usize = 1000;

pub(crate) type Name = Placed<String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PromotionRule<Kind> {
    pub(crate) piece: Kind,
    pub(crate) on: Region,
    pub(crate) to: Arc<[Kind]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GoalRule<Kind> {
    pub(crate) aim: Aim,
    pub(crate) kinds: Arc<[Kind]>,
    pub(crate) side: Option<Side>,
}

/// A key is `None` where the base's value stands. `false` has been read as the rule's absence.
#[derive(Debug, Default)]
pub(crate) struct GameDefinition {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) base: Option<Name>,
    pub(crate) swaps: Vec<Placed<Swap>>,
    pub(crate) pieces: Option<Vec<Name>>,
    pub(crate) letters: Vec<(Name, char)>,
    pub(crate) forgets_letters: bool,
    pub(crate) start: Option<Option<Setup>>,
    pub(crate) capture: Option<Capture>,
    pub(crate) must_capture: Option<bool>,
    pub(crate) royal: Option<Vec<Name>>,
    pub(crate) castling: Option<Vec<Name>>,
    pub(crate) en_passant: Option<Vec<Name>>,
    pub(crate) promotions: Option<Vec<PromotionRule<Name>>>,
    pub(crate) goals: Option<Vec<GoalRule<Name>>>,
    pub(crate) no_moves: Option<Option<NoMoves>>,
    pub(crate) quiet_limit: Option<u32>,
    pub(crate) spans: Vec<(&'static str, Span)>,
    /// Keys with a mistake that has been reported. Checks that rest on them are left out.
    pub(crate) unsure: Vec<&'static str>,
}

impl GameDefinition {
    pub(crate) fn read(reader: &mut Reader<'_>, block: Block<'_>) -> Option<GameDefinition> {
        let fields = reader.fields(block.table, &GAME_KEYS, "[[game]], with its keys on the lines below")?;
        let name = block.name(reader, &fields);
        let mut game = GameDefinition { unsure: fields.misspelt.clone(), ..GameDefinition::default() };
        for &(key, value) in &fields.given {
            game.spans.push((key, Some(reader.span(value))));
            let mistakes = reader.problems.len();
            if as_boolean(value) == Some(false) && (key != "about" || value.get_ref().is_bool()) {
                game.remove(key);
            } else if game.set(reader, key, value).is_none() || reader.problems.len() > mistakes {
                game.unsure.push(key);
            }
        }
        game.unsure.extend((!block.has_sound_syntax()).then_some("base"));
        game.name = name?;
        Some(game)
    }

    /// Where the first of `keys` that this game gives itself is written, or else its name.
    pub(crate) fn span_of(&self, keys: &[&str]) -> Span {
        let own = keys.iter().find_map(|key| self.spans.iter().find(|span| span.0 == *key));
        own.map_or(&self.name.span, |span| &span.1).clone()
    }

    fn remove(&mut self, key: &str) {
        match key {
            "pieces" => self.pieces = Some(Vec::new()),
            "letters" => self.forgets_letters = true,
            "start" => self.start = Some(None),
            "capture" => self.capture = Some(Capture::None),
            "must_capture" => self.must_capture = Some(false),
            "royal" => self.royal = Some(Vec::new()),
            "castling" => self.castling = Some(Vec::new()),
            "en_passant" => self.en_passant = Some(Vec::new()),
            "promotion" => self.promotions = Some(Vec::new()),
            "win" => self.goals = Some(Vec::new()),
            "no_moves" => self.no_moves = Some(None),
            "quiet_limit" => self.quiet_limit = Some(0),
            _ => {}
        }
    }

    fn set(&mut self, reader: &mut Reader<'_>, key: &str, value: Value<'_>) -> Option<()> {
        match key {
            "about" => self.about = reader.sentence(value)?,
            "base" => self.base = Some(reader.name(value)?),
            "swap" => self.read_swaps(reader, value, None)?,
            "pieces" => self.pieces = Some(names(reader, value)?),
            "letters" => {
                for (name, letter) in reader.table(value, "{ runner = \"U\" }")? {
                    self.letters.extend(reader.name_from(name.get_ref(), name).zip(reader.letter(letter)));
                }
            }
            "start" => self.start = Some(Some(start(reader, value)?)),
            "capture" => self.capture = Some(reader.keyword(key, value, &Capture::NAMES)?),
            "must_capture" => self.must_capture = Some(reader.boolean(key, value)?),
            "royal" => self.royal = Some(vec![reader.name(value)?]),
            "castling" => self.castling = Some(names(reader, value)?),
            "en_passant" => self.en_passant = Some(names(reader, value)?),
            "promotion" | "win" if items(value).len() > MOST_RULES && reader.has_limits => {
                return reader.refuse(
                    value,
                    format!("`{key}` is over the limit of 1,000 tables"),
                    "merge or remove some",
                );
            }
            "promotion" => self.promotions = Some(reader.list(value, promotion)?),
            "win" => self.goals = Some(reader.list(value, goal)?),
            "no_moves" => self.no_moves = Some(Some(reader.keyword(key, value, &NoMoves::NAMES)?)),
            "quiet_limit" => self.quiet_limit = Some(reader.integer(key, value, 0..=i32::MAX)?.unsigned_abs()),
            _ => {}
        }
        Some(())
    }

    fn read_swaps(&mut self, reader: &mut Reader<'_>, value: Value<'_>, side: Option<Side>) -> Option<()> {
        for (key, value) in reader.table(value, "{ queen = \"amazon\" }")? {
            if side.is_none() && value.get_ref().is_table() {
                match Side::named(key.get_ref()) {
                    Some(side) => self.read_swaps(reader, value, Some(side))?,
                    None => reader.complain(
                        key,
                        format!("{} is not a side", quoted(key.get_ref())),
                        "write `white` or `black`",
                    ),
                }
            } else if let (Some(old), Some(new)) = (reader.name_from(key.get_ref(), key), reader.name(value)) {
                let span = Some(reader.span(key).start..reader.span(value).end);
                self.swaps.push(Placed { value: Swap { side, old: old.value, new: new.value }, span });
            }
        }
        Some(())
    }
}

fn names(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Vec<Name>> {
    if value.get_ref().is_bool() {
        return reader.refuse(value, "this key names kinds", "write a kind's name in quotes, or a list of them in [ ]");
    }
    reader.list(value, Reader::name)
}

/// A FEN, eight lines, or a list of eight rows.
fn start(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Setup> {
    match reader.list(value, Reader::text)?.join("\n").parse::<Setup>() {
        Ok(setup) => Some(setup),
        Err(error) => reader.refuse(value, error.cause, error.remedy),
    }
}

fn promotion(reader: &mut Reader<'_>, table: Value<'_>) -> Option<PromotionRule<Name>> {
    let fields =
        reader.fields(table, &["piece", "on", "to"], "{ piece = \"pawn\", on = \"a8-h8\", to = [\"queen\"] }")?;
    let piece = reader.required(&fields, "piece", table, "\"pawn\"").and_then(|value| reader.name(value));
    let on = reader.required(&fields, "on", table, "\"a8-h8\"").and_then(|value| reader.region(value));
    let to = reader.required(&fields, "to", table, "[\"queen\"]").and_then(|value| match names(reader, value)? {
        names if names.is_empty() => reader.refuse(value, "there is nothing to promote to", "name at least one kind"),
        names => Some(names),
    });
    Some(PromotionRule { piece: piece?, on: on?, to: to?.into() })
}

fn goal(reader: &mut Reader<'_>, table: Value<'_>) -> Option<GoalRule<Name>> {
    const AIMS: [&str; 3] = ["reach", "line", "fewer_than"];
    let fields = reader.fields(
        table,
        &["reach", "line", "fewer_than", "count", "on", "piece", "side"],
        "{ reach = \"a8-h8\" }; checkmate needs no goal, only a `royal`",
    )?;
    let kinds = fields.get("piece").map_or(Some(Vec::new()), |value| names(reader, value));
    let side = fields
        .get("side")
        .map_or(Some(None), |value| reader.keyword("side", value, &Side::BOTH.map(|side| (side.owner(), Some(side)))));
    for (key, owner) in [("count", "reach"), ("on", "line")] {
        if let Some(value) = fields.get(key).filter(|_| fields.lacks(owner)) {
            reader.complain(value, format!("`{key}` belongs to a `{owner}` goal"), "remove it");
        }
    }
    let number = |reader: &mut Reader<'_>, key, allowed| {
        fields.get(key).map_or(Some(1), |value| reader.integer(key, value, allowed)).map(|number| number as usize)
    };
    let aim = match AIMS.map(|key| fields.get(key)) {
        [Some(region), None, None] => reader
            .region(region)
            .zip(number(reader, "count", 1..=64))
            .map(|(region, count)| Aim::Reach { region, count }),
        [None, Some(_), None] => {
            let on = fields.get("on").map_or(Some(Region::ANYWHERE), |value| reader.region(value));
            number(reader, "line", 2..=8).zip(on).map(|(length, on)| Aim::Line { length, on })
        }
        [None, None, Some(_)] => number(reader, "fewer_than", 1..=64).map(Aim::FewerThan),
        [None, None, None] if !AIMS.iter().all(|key| fields.lacks(key)) => None,
        _ => reader.refuse(
            table,
            "a goal has exactly one of `reach`, `line` and `fewer_than`",
            "give each goal a table of its own: [{ line = 5 }, { fewer_than = 5 }]",
        ),
    };
    Some(GoalRule { aim: aim?, kinds: kinds?.into(), side: side? })
}
