//! A variant as Fairy-Stockfish holds it: its parent's options, with those of its own section over them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::ini::{Entry, Section};
use super::options::{Form, SPECS, Value};
use super::piece_types::PieceType;
use crate::grid::{Shape, Side, SquareSet};
use crate::text::{quoted, suggestion};

/// Why a variant cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ImportError {
    pub(super) line: usize,
    pub(super) reason: String,
    /// The option at fault, if there is one.
    pub(super) option: Option<String>,
}

impl ImportError {
    pub(super) fn new(line: usize, reason: impl Into<String>) -> ImportError {
        ImportError { line, reason: reason.into(), option: None }
    }
}

/// Where an option was given. A parent that is built in has no lines.
#[derive(Clone)]
struct Place {
    line: Option<usize>,
    option: String,
}

#[derive(Clone)]
pub(super) struct Piece {
    /// The letter is in upper case.
    pub(super) letter: char,
    pub(super) betza: String,
}

#[derive(Clone, Default)]
pub(super) struct Variant {
    pub(super) name: String,
    pub(super) line: usize,
    /// The names of the nearest few ancestors, starting with the parent.
    pub(super) ancestors: Vec<String>,
    /// Whether it descends from shogi, whose impasse no option gives.
    pub(super) has_impasse: bool,
    /// Whether drops never run out. No option sets this: it is inherited from Fairy-Stockfish's own ataxx.
    pub(super) has_endless_drops: bool,
    pub(super) pieces: BTreeMap<PieceType, Piece>,
    /// The promoted form of each type that has one.
    pub(super) promoted: BTreeMap<PieceType, PieceType>,
    /// How many pieces of a type a side may have and still promote to it. Zero is no limit.
    pub(super) promotion_limits: BTreeMap<PieceType, u8>,
    /// If the variant is wanted even where it would play differently, the differences that were found.
    pub(super) tolerated: Option<Arc<Mutex<BTreeSet<ImportError>>>>,
    settings: BTreeMap<&'static str, (Value, Place)>,
    /// The errors in the variant's own lines, after the first of its parent's.
    errors: Vec<ImportError>,
}

/// A file of junk would otherwise yield an error for every line.
const MOST_ERRORS: usize = 10;
const MOST_ANCESTORS: usize = 8;

/// The order in which options are read: letters before the lists that use them, and general before particular.
fn precedence(option: &str, form: Form) -> (u8, Option<PieceType>) {
    match (option, form) {
        (_, Form::Piece(piece)) => (0, Some(piece)),
        ("maxRank", _) => (1, None),
        ("dropOnTop", _) => (2, None),
        _ if option.ends_with("Rank") || option.ends_with("RankMin") => (2, None),
        _ if !aliased_options(option).is_empty() => (2, None),
        _ => (if option.ends_with("White") || option.ends_with("Black") { 4 } else { 3 }, None),
    }
}

/// The options that this one is short for, or the old name of.
fn aliased_options(option: &str) -> &'static [&'static str] {
    match option {
        "pawnTypes" => &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"],
        "castlingRookPiece" => &["castlingRookPieces"],
        "whiteFlag" => &["flagRegionWhite"],
        "blackFlag" => &["flagRegionBlack"],
        "whiteDropRegion" => &["dropRegionWhite"],
        "blackDropRegion" => &["dropRegionBlack"],
        _ => &[],
    }
}

pub(super) fn sided(option: &str, side: Side) -> String {
    format!("{option}{side}")
}

impl Variant {
    /// `is_user_defined` is false for the parents that are built in.
    pub(super) fn new(section: &Section, parent: Option<&Variant>, is_user_defined: bool) -> Variant {
        let mut variant = parent.cloned().unwrap_or_default();
        variant.ancestors.splice(..0, parent.map(|parent| parent.name.clone()));
        variant.ancestors.truncate(MOST_ANCESTORS);
        variant.errors.truncate(1);
        (variant.name, variant.line) = (section.name.to_owned(), section.line);

        // Of two lines for one option the last stands, and an empty value says nothing, unless a comment follows.
        let mut entries = BTreeMap::new();
        for entry in section.entries.iter().filter(|entry| entry.value != Some("") || entry.has_tail) {
            match (SPECS.get_key_value(entry.key), entry.value) {
                (Some((option, spec)), Some(text)) if !text.is_empty() || spec.form == Form::Cosmetic => {
                    entries.insert((precedence(option, spec.form), option), (entry.line, spec.form, text));
                }
                _ if is_user_defined => variant.refuse_line(entry),
                _ => {}
            }
        }
        // Fairy-Stockfish ignores `doubleStepRankMin` beside a `doubleStepRank`.
        if entries.keys().any(|key| key.1 == "doubleStepRank") {
            entries.retain(|key, _| key.1 != "doubleStepRankMin");
        }
        for ((_, option), (line, form, text)) in entries {
            let place = Place { line: is_user_defined.then_some(line), option: option.clone() };
            if let Err(remedy) = variant.read(option, form, text, &place) {
                variant.add_error(line, || format!("`{option}` cannot be {}; {remedy}", quoted(text)));
            }
        }
        variant.normalize_double_step();
        variant
    }

    /// Fairy-Stockfish clears `doubleStep` and its regions together, so a child must set both to bring the step back.
    fn normalize_double_step(&mut self) {
        let has_origins =
            Side::BOTH.into_iter().any(|side| self.listed_squares(&sided("doubleStepRegion", side)).any());
        if !(has_origins && self.flag("doubleStep")) {
            let place = Place { line: None, option: "doubleStep".to_owned() };
            self.set("doubleStep", &Value::Flag(false), &place);
            for side in Side::BOTH {
                self.set(&sided("doubleStepRegion", side), &Value::Squares(SquareSet::EMPTY), &place);
            }
        }
    }

    pub(super) fn add_error(&mut self, line: usize, reason: impl FnOnce() -> String) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(ImportError::new(line, reason()));
        }
    }

    fn refuse_line(&mut self, entry: &Entry) {
        self.add_error(entry.line, || match entry.value {
            None => format!("{} has no `=`; write `option = value`, or start the line with `#`", quoted(entry.key)),
            Some("") => format!("{} has no value; write one, or remove the line", quoted(entry.key)),
            Some(_) => {
                let help = suggestion(entry.key, SPECS.keys().map(String::as_str), "check its spelling, or remove it");
                format!("{} is no option that fairyboard knows; {help}", quoted(entry.key))
            }
        });
    }

    fn read(&mut self, option: &'static str, form: Form, text: &str, place: &Place) -> Result<(), String> {
        let value = form.read(text, |letter| self.type_of(letter))?;
        self.set(option, &value, place);
        match (option, form, value) {
            (_, Form::Piece(piece), _) => self.define(piece, text, place)?,
            (_, Form::Pairs, Value::Types(types)) => {
                self.promoted.extend(types.chunks(2).map(|pair| (pair[0], pair[1])));
                self.promoted.retain(|plain, promoted| plain != promoted);
            }
            (_, _, Value::Limits(limits)) => self.promotion_limits.extend(limits),
            ("promotionRank" | "doubleStepRank" | "doubleStepRankMin", _, Value::Number(rank))
                if rank > self.number("maxRank") =>
            {
                return Err(format!("write a rank from 1 to {}", self.number("maxRank")));
            }
            ("promotionRank", _, Value::Number(first)) => self.set_ranks("promotionRegion", first, i32::MAX, place),
            ("doubleStepRank", _, Value::Number(last)) => self.set_ranks("doubleStepRegion", 2, last, place),
            ("doubleStepRankMin", _, Value::Number(first)) => self.set_ranks("doubleStepRegion", first, 2, place),
            ("dropOnTop", _, Value::Flag(true)) => self.set("enclosingDrop", &Value::Text("top".to_owned()), place),
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, option: &str, value: &Value, place: &Place) {
        aliased_options(option).iter().for_each(|meaning| self.set(meaning, value, place));
        match SPECS.get_key_value(option) {
            Some((_, spec)) if spec.is_for_both => {
                Side::BOTH.into_iter().for_each(|side| self.set(&sided(option, side), value, place));
            }
            Some((option, spec)) if spec.form != Form::Cosmetic => {
                self.settings.insert(option, (value.clone(), place.clone()));
            }
            _ => {}
        }
    }

    /// Gives each side its own ranks from `first` to `last`.
    fn set_ranks(&mut self, option: &str, first: i32, last: i32, place: &Place) {
        let (ranks, all) = (self.shape(), Shape::LARGEST.squares());
        for side in Side::BOTH {
            let squares = all.clone().filter(|&at| (first..=last).contains(&(ranks.own_rank(at, side) + 1)));
            self.set(&sided(option, side), &Value::Squares(squares.collect()), place);
        }
    }

    /// Defines a piece type from `p` or `p:BETZA`, or removes it for `-`.
    fn define(&mut self, piece: PieceType, text: &str, place: &Place) -> Result<(), &'static str> {
        if text == "-" {
            self.remove(piece);
            return Ok(());
        }
        let (letter, betza) = text.split_once(':').map_or((text, None), |(letter, betza)| (letter.trim(), Some(betza)));
        let letter = letter.parse().ok().filter(char::is_ascii_alphabetic).ok_or("write one letter, or `-`")?;
        let betza = match betza {
            Some(_) if !piece.is_custom() && piece != PieceType::KING => {
                return Err("only the king and `customPiece1` to `customPiece25` take moves");
            }
            None if piece.is_custom() => return Err("write its letter and its moves, as in `p:mfWcfF`"),
            betza => betza.unwrap_or(piece.betza()).trim(),
        };
        // Taking a letter removes its holder, from promotions too, even if that is the same type.
        self.type_of(letter).into_iter().for_each(|holder| self.remove(holder));
        self.pieces.insert(piece, Piece { letter: letter.to_ascii_uppercase(), betza: betza.to_owned() });
        for side in Side::BOTH.into_iter().filter(|_| piece.is_custom() && betza.contains('e')) {
            let option = sided("enPassantTypes", side);
            self.set(&option, &Value::Types([self.types(&option), vec![piece]].concat()), place);
        }
        Ok(())
    }

    fn remove(&mut self, piece: PieceType) {
        self.pieces.remove(&piece);
        for side in Side::BOTH {
            if let Some((Value::Types(types), _)) = self.settings.get_mut(&*sided("promotionPieceTypes", side)) {
                types.retain(|&other| other != piece);
            }
        }
    }

    pub(super) fn type_of(&self, letter: char) -> Option<PieceType> {
        self.pieces.iter().find(|piece| piece.1.letter == letter.to_ascii_uppercase()).map(|piece| *piece.0)
    }

    fn value(&self, option: &str) -> Option<Value> {
        let default = || SPECS.get(option).and_then(|spec| spec.form.read(spec.default, |_| None).ok());
        self.settings.get(option).map(|setting| setting.0.clone()).or_else(default)
    }

    pub(super) fn flag(&self, option: &str) -> bool {
        self.value(option) == Some(Value::Flag(true))
    }

    pub(super) fn number(&self, option: &str) -> i32 {
        if let Some(Value::Number(number)) = self.value(option) { number } else { 0 }
    }

    pub(super) fn text(&self, option: &str) -> String {
        if let Some(Value::Text(text)) = self.value(option) { text } else { String::new() }
    }

    /// The squares that an option lists, including any that are off the board.
    pub(super) fn listed_squares(&self, option: &str) -> SquareSet {
        if let Some(Value::Squares(squares)) = self.value(option) { squares } else { SquareSet::EMPTY }
    }

    /// Each side's squares for an option, limited to the board.
    pub(super) fn squares(&self, option: &str) -> [SquareSet; 2] {
        Side::BOTH.map(|side| self.listed_squares(&sided(option, side)) & self.shape().all())
    }

    pub(super) fn types(&self, option: &str) -> Vec<PieceType> {
        if let Some((Value::Types(types), _)) = self.settings.get(option) {
            return types.clone();
        }
        match option.trim_end_matches("White").trim_end_matches("Black") {
            "promotionPawnTypes" | "enPassantTypes" | "nMoveRuleTypes" => vec![PieceType::PAWN],
            "castlingKingPiece" => vec![PieceType::KING],
            "castlingRookPieces" => vec![PieceType::ROOK],
            "mustDropType" | "flagPiece" => vec![PieceType::ANY],
            "connectPieceTypes" => PieceType::all().collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn lists(&self, option: &str, side: Side, piece: PieceType) -> bool {
        self.types(&sided(option, side)).contains(&piece)
    }

    pub(super) fn shape(&self) -> Shape {
        Shape::new(self.number("maxFile") as usize, self.number("maxRank") as usize).unwrap_or(Shape::STANDARD)
    }

    fn place_of(&self, option: &str) -> Option<&Place> {
        let options = [option.to_owned(), sided(option, Side::White), sided(option, Side::Black)];
        let places = options.into_iter().filter_map(|option| Some(&self.settings.get(&*option)?.1));
        places.max_by_key(|place| place.line)
    }

    pub(super) fn is_inherited_from_built_in(&self, option: &str) -> bool {
        self.place_of(option).is_some_and(|place| place.line.is_none())
    }

    /// Makes an error about an option, at the line that set it.
    pub(super) fn error_at(&self, option: &str, reason: &str) -> ImportError {
        let (line, written) = match self.place_of(option) {
            Some(Place { line: Some(line), option }) => (*line, format!("`{option}`")),
            Some(Place { option, .. }) => (self.line, format!("its parent's `{option}`")),
            None => (self.line, format!("the default `{option}`")),
        };
        ImportError { line, reason: format!("{written}: {reason}"), option: Some(option.to_owned()) }
    }

    /// Refuses a variant that could be played, but differently. If differences are tolerated, it notes one instead.
    pub(super) fn refuse_if(&self, condition: bool, option: &str, reason: &str) -> Result<(), ImportError> {
        self.fail_if(condition, option, reason).or_else(|error| self.tolerate(error))
    }

    /// Refuses a variant that cannot be translated while it has this option.
    pub(super) fn fail_if(&self, condition: bool, option: &str, reason: &str) -> Result<(), ImportError> {
        if condition { Err(self.error_at(option, reason)) } else { Ok(()) }
    }

    pub(super) fn tolerate(&self, error: ImportError) -> Result<(), ImportError> {
        let Some(mut tolerated) = self.tolerated.as_ref().and_then(|all| all.lock().ok()) else { return Err(error) };
        tolerated.insert(error);
        Ok(())
    }

    pub(super) fn differences(&self) -> Vec<ImportError> {
        let tolerated = self.tolerated.iter().flat_map(|all| all.lock()).flat_map(|all| all.clone());
        tolerated.dedup_by(|one, other| one.reason == other.reason).collect()
    }

    /// Takes an option back to its default, and returns whether it had been set.
    pub(super) fn forget(&mut self, option: &str) -> bool {
        let options = [option.to_owned(), sided(option, Side::White), sided(option, Side::Black)];
        options.map(|option| self.settings.remove(&*option)).iter().any(Option::is_some)
    }

    /// The errors in the variant's lines, and one for each unsupported option that it uses.
    pub(super) fn errors(&self) -> Vec<ImportError> {
        let refusal = |option: &str| {
            let (spec, text) = (&SPECS[option], self.text(option));
            let Form::Unsupported(rule) = spec.form else { return None };
            // Walls may go nowhere with `-`, where every other such option does nothing.
            let is_used = option.starts_with("wallingRegion") || (text != spec.default && text != "none");
            self.refuse_if(is_used, option, &format!("fairyboard has no {rule}")).err()
        };
        let refusals = self.settings.keys().copied().filter_map(refusal);
        self.errors.iter().cloned().chain(refusals).sorted().dedup_by(|one, other| one.reason == other.reason).collect()
    }
}
