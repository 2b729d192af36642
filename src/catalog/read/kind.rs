//! Reads a `[[piece]]` table.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::betza;
use super::block::Block;
use super::picture::picture;
use crate::catalog::reader::{Fields, Located, Reader, Value, as_number};
use crate::catalog::{Diagnostic, KindEntry, Origin, Span};
use crate::piece::{
    ConcretePieceType, Directions, LARGEST_VALUE, LONGEST_LEG, Leg, Letter, MOST_VECTORS, Movement, Path, UNLIMITED,
};
use crate::text::{as_symbol, quoted};

pub(crate) const MOVEMENT_KEYS: &[&str] = &["dx", "dy", "range", "directions", "path", "only", "from", "to", "then"];
const OWN_KEYS: &[&str] = &["name", "symbol", "letter", "picture", "value", "moves", "betza", "about", "description"];
pub(crate) static KIND_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| [MOVEMENT_KEYS, OWN_KEYS].concat());

#[derive(Debug)]
pub(crate) struct KindDefinition {
    pub(crate) kind: Arc<ConcretePieceType>,
    pub(crate) span: Span,
    pub(crate) letter: Option<Letter>,
    about: String,
    /// A kind with a mistake is kept, incomplete, so that games that use it cause no more errors.
    pub(crate) is_valid: bool,
    pub(crate) has_valid_letter: bool,
    pub(crate) lints: Lints,
}

/// The places in a kind's moves that are legal but seldom meant, for the warnings.
#[derive(Debug, Default)]
pub(crate) struct Lints {
    /// Riders in all directions that were given no path.
    pub(crate) jumping_riders: Vec<Span>,
    /// A Betza string that mentions en passant.
    pub(crate) en_passant_mark: Span,
    /// Groups of Betza that other programs read otherwise.
    pub(crate) disputed: Vec<Located<String>>,
}

impl KindDefinition {
    /// Wraps a kind that comes from no file.
    pub(crate) fn of(kind: Arc<ConcretePieceType>) -> KindDefinition {
        KindDefinition {
            kind,
            span: None,
            letter: None,
            about: String::new(),
            is_valid: true,
            has_valid_letter: true,
            lints: Lints::default(),
        }
    }

    pub(crate) fn read(reader: &mut Reader<'_>, block: Block<'_>) -> Option<KindDefinition> {
        let mistakes = reader.problems.len();
        let fields = reader.fields(block.table, &KIND_KEYS, "[[piece]], with its keys on the lines below")?;
        let name = block.name(reader, &fields);
        let symbol = reader.required(&fields, "symbol", "\"M\"").and_then(|value| symbol(reader, value));
        let letter = fields.get("letter").map(|value| reader.letter(value));
        let about: Vec<String> =
            ["about", "description"].into_iter().filter_map(|key| reader.sentence(fields.get(key)?)).collect();
        let picture = fields.get("picture").and_then(|value| picture(reader, value));
        let value = fields.get("value").and_then(|value| pawns(reader, value));
        let moves = Moves::read(reader, &fields);

        let name = name?;
        let build = |movements| ConcretePieceType::new(&name.value, symbol.unwrap_or('?'), movements);
        let mut kind = build(moves.movements)
            .or_else(|error| {
                let help = format!("each direction of each move counts toward the {MOST_VECTORS}");
                reader.problems.push(Diagnostic::error(name.span.clone(), error.to_string(), help));
                build(Vec::new())
            })
            .ok()?;
        (kind.picture, kind.value) = (picture, value);
        Some(KindDefinition {
            kind: Arc::new(kind),
            span: name.span,
            letter: letter.flatten(),
            about: about.join(" "),
            is_valid: reader.problems.len() == mistakes && block.has_valid_syntax(),
            has_valid_letter: letter.map_or(symbol.is_some(), |letter| letter.is_some())
                && !fields.misspelt.contains(&"letter")
                && block.has_valid_syntax(),
            lints: moves.lints,
        })
    }
}

impl KindEntry {
    pub(crate) fn new(
        mut definition: KindDefinition,
        replaced: Option<&KindEntry>,
        origin: Origin,
        problems: &mut Vec<Diagnostic>,
    ) -> KindEntry {
        let kind = Arc::clone(&definition.kind);
        let inherited = replaced.map(|old| old.letter).filter(|letter| !letter.has_plus).map(|letter| letter.character);
        let mut candidates = [kind.symbol()].into_iter().chain(inherited).chain(kind.name().chars());
        let letter = definition.letter.or(candidates.find(char::is_ascii_alphabetic).map(Letter::plain));
        if letter.is_none() && std::mem::take(&mut definition.has_valid_letter) {
            let message = format!("{} needs a letter for positions and moves", quoted(kind.name()));
            let help = "add `letter = \"X\"`, with one from A to Z";
            problems.push(Diagnostic::error(definition.span.clone(), message, help));
        }
        let letter = letter.unwrap_or(Letter::plain('X')).capital();
        KindEntry {
            kind,
            letter,
            about: std::mem::take(&mut definition.about),
            origin,
            is_user_defined: origin == Origin::Added,
            layer: 0,
            replaces: None,
            definition: Arc::new(definition),
        }
    }
}

fn symbol(reader: &mut Reader<'_>, value: Value<'_>) -> Option<char> {
    let text = reader.text(value)?;
    as_symbol(text).or_else(|| {
        let help = "write one visible character, such as \"R\" or \"♞\"";
        reader.refuse(value, format!("{} cannot be a symbol", quoted(text)), help)
    })
}

/// Reads a number of pawns as centipawns.
fn pawns(reader: &mut Reader<'_>, value: Value<'_>) -> Option<i32> {
    let hundredths = as_number(value).map(|pawns| (100.0 * pawns).round());
    hundredths.filter(|number| number.abs() <= LARGEST_VALUE.into()).map(|number| number as i32).or_else(|| {
        let help = format!("write a number of pawns up to {}, such as 8.75", LARGEST_VALUE / 100);
        reader.invalid("value", value, help)
    })
}

/// Reads the `dx`, `dy` and `range` of a table.
fn leg(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<Leg> {
    let [dx, dy] = if fields.lacks("dx") && fields.lacks("dy") && !reader.has_skipped_lines {
        let help = "add them, such as `dx = 1` and `dy = 2`; a kind may have `moves` or `betza` instead";
        [reader.refuse(fields.table, "`dx` and `dy` are missing", help); 2]
    } else {
        let allowed = || -LONGEST_LEG..=LONGEST_LEG;
        ["dx", "dy"]
            .map(|key| reader.required(fields, key, "0").and_then(|value| reader.integer(key, value, allowed())))
    };
    let range = fields.get("range").map_or(Some(1), |value| range(reader, value));
    if (dx?, dy?) == (0, 0) {
        let help = "change one; for a piece that never moves, write `moves = []`";
        return reader.refuse(fields.get("dx")?, "`dx` and `dy` are both 0, which is no move", help);
    }
    Some(Leg { dx: dx?, dy: dy?, range: range? })
}

fn range(reader: &mut Reader<'_>, value: Value<'_>) -> Option<i32> {
    match as_number(value) {
        _ if value.get_ref().as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case("any")) => Some(UNLIMITED),
        Some(number) if number >= 1.0 && number.fract() == 0.0 => Some(number as i32),
        _ => reader.invalid("range", value, "write a whole number from 1 up, or \"any\""),
    }
}

/// A kind's moves from all three places where they may be given.
#[derive(Default)]
struct Moves {
    movements: Vec<Movement>,
    lints: Lints,
}

impl Moves {
    fn read(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Moves {
        let mut moves = Moves::default();
        if !fields.lacks("dx") || !fields.lacks("dy") || (fields.lacks("moves") && fields.lacks("betza")) {
            moves.add_movement(reader, fields);
        } else {
            for (key, value) in fields.given.iter().filter(|field| MOVEMENT_KEYS.contains(&field.0)) {
                reader.add_error(
                    value,
                    format!("`{key}` belongs to a vector, and this kind has no `dx` and `dy`"),
                    "move it into one of the `moves`, or add `dx` and `dy`",
                );
            }
        }
        if let Some(list) = fields.get("moves") {
            reader.list(list, |reader, table| {
                let fields = reader.fields(table, MOVEMENT_KEYS, "{ dx = 1, dy = 2 }")?;
                moves.add_movement(reader, &fields)
            });
        }
        if let Some(value) = fields.get("betza") {
            moves.add_betza(reader, value);
        }
        moves
    }

    fn add_movement(&mut self, reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<()> {
        let first = leg(reader, fields);
        let directions = fields.get("directions").map_or(Some(Directions::Line), |value| {
            reader.one_of("directions", value, Directions::VARIANTS, Into::into, &Directions::MEANINGS)
        });
        let path = fields.get("path").map_or(Some(Path::Over), |value| reader.keyword("path", value));
        let only = fields.optional("only", |value| reader.keyword("only", value));
        let [from, to] = ["from", "to"].map(|key| reader.region_or_anywhere(fields, key));
        let then = fields.optional("then", |table| {
            let fields = reader.fields(table, &["dx", "dy", "range"], "{ dx = 0, dy = 1, range = \"any\" }")?;
            leg(reader, &fields)
        });

        if path.is_some_and(Path::needs_hurdle) {
            if let Some(value) = fields.get("then") {
                let cause = "`then` goes on from the first stop, where this path never arrives";
                return reader.refuse(value, cause, "remove it, or choose the path `over`, `clear` or `lame`");
            }
            if fields.lacks("range") || fields.get("range").and_then(as_number) == Some(1.0) {
                let cause = "this path passes another piece, so at range 1 it could never arrive";
                reader.add_error(fields.get("path")?, cause, "add `range = \"any\"`, or any range above 1");
            }
        }
        let Leg { dx, dy, range } = first?;
        let (directions, path, only) = (directions?, path?, only?);
        self.movements.push(Movement { dx, dy, range, directions, path, only, from: from?, to: to?, then: then? });
        if directions == Directions::All && range > 1 && fields.lacks("path") {
            self.lints.jumping_riders.push(fields.get("directions").map(|value| reader.span(value)));
        }
        Some(())
    }

    fn add_betza(&mut self, reader: &mut Reader<'_>, value: Value<'_>) {
        let Some(text) = reader.text(value) else { return };
        let span = reader.span(value);
        match betza::parse(text) {
            Ok(reading) => {
                self.movements.extend(reading.movements);
                let placed = |group| Located { value: group, span: Some(span.clone()) };
                self.lints.disputed = reading.disputed.into_iter().map(placed).collect();
                self.lints.en_passant_mark = reading.mentions_en_passant.then_some(span);
            }
            Err(error) => {
                // Escapes shift the columns, so a string that has any is marked whole.
                let start = reader.source_text(value).find(text).map(|start| span.start + start);
                let exact = start
                    .zip(text.char_indices().nth(error.column - 1))
                    .map(|(start, (at, c))| start + at..start + at + c.len_utf8());
                let message = format!("Betza, column {}: {}", error.column, error.cause);
                reader.problems.push(Diagnostic::error(exact.unwrap_or(span), message, error.remedy));
            }
        }
    }
}
