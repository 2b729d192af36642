//! Writes a game as PGN: its tags, its own definitions if it needs them, and its moves.

use std::sync::Arc;

use itertools::Itertools;

use super::{DEFINITION, OTHER_GAME_TAGS, STANDARD, TAG_ROSTER, names};
use crate::catalog::{Catalog, rules_document};
use crate::game::{Ending, Game, Mark, Rules};
use crate::grid::Side;
use crate::session::{Note, Player, Session};
use crate::store::error_message;
use crate::text::exportable;

const LINE_LENGTH: usize = 79;

/// The text ends with an empty line, so that exports can be joined.
pub(crate) fn write(session: &Session) -> String {
    let game = &session.game;
    let result = game.outcome().map_or("*", |outcome| outcome.score());
    let built_in = Catalog::built_in().rules_for(&session.choice).ok().filter(|rules| rules.plays_like(game.rules()));
    let mut text = tag_text(session, result, conditions(session, built_in.as_ref()));
    if built_in.is_none() {
        let document = rules_document(game.rules());
        text.extend(document.lines().filter(|line| !line.is_empty()).map(|line| format!("{DEFINITION}{line}\n")));
    }
    let number = |index, follows_a_move: bool| {
        (game.mover(index) == Side::White || !follows_a_move).then(|| game.pgn_move_number(index))
    };
    text + &move_text(session, game.history(), number, result)
}

/// The lines of all tags. `conditions` are those that say which game it is and where it starts.
pub(super) fn tag_text(session: &Session, result: &str, conditions: Vec<(&'static str, String)>) -> String {
    let mut tags: Vec<(&str, String)> =
        roster(session).chain([("Result", result.to_owned())]).chain(conditions).chain(clock(session)).collect();
    for (name, value) in session.tags.iter() {
        if !tags.iter().any(|tag| tag.0.eq_ignore_ascii_case(name)) {
            tags.push((name, value.to_owned()));
        }
    }
    // The standard puts the other tags after those seven, in ASCII order.
    tags[TAG_ROSTER.len() + 1..].sort_by_key(|tag| tag.0);
    let escaped = |value: &str| exportable(value).replace('\\', "\\\\").replace('"', "\\\"");
    tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect()
}

/// A warning if `text`, an export of `game`, does not read back as it.
pub(crate) fn why_not_reopened(text: &str, game: &Game) -> Option<String> {
    let cause = match super::read(text.as_bytes(), 1, None, &Catalog::built_in()) {
        Ok(read) if read.session.game.fen() == game.fen() => return None,
        Ok(_) => "it reads back as another position".to_owned(),
        Err(error) => error_message(&error),
    };
    Some(format!("fairyboard could not open this export again: {cause}"))
}

fn roster(session: &Session) -> impl Iterator<Item = (&'static str, String)> {
    TAG_ROSTER.into_iter().map(|(tag, unknown)| {
        let is_computer = |side: Side| side.to_string() == tag && session.player(side) == Player::Computer;
        if Side::BOTH.into_iter().any(is_computer) {
            (tag, format!("fairyboard {}", session.seating.strength()))
        } else {
            (tag, session.tags.get(tag).unwrap_or(unknown).to_owned())
        }
    })
}

/// The tags for whatever differs from a game of standard chess.
fn conditions(session: &Session, built_in: Option<&Arc<Rules>>) -> Vec<(&'static str, String)> {
    let (game, swaps, mut tags) = (&session.game, &session.choice.swaps, Vec::new());
    let is_named_otherwise = OTHER_GAME_TAGS.iter().any(|name| session.tags.get(name).is_some());
    if built_in.is_none() || game.rules().name() != STANDARD || !swaps.is_empty() || is_named_otherwise {
        let name = game.rules().name();
        tags.push(("Variant", if built_in.is_some() { names::exported(name) } else { name }.to_owned()));
    }
    if !swaps.is_empty() {
        tags.push(("Swap", swaps.iter().join("; ")));
    }
    if !swaps.is_empty() || built_in.is_none_or(|rules| rules.is_shuffled() || Game::new(rules).start() != game.start())
    {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", game.start().to_string())]);
    }
    tags
}

fn clock(session: &Session) -> Vec<(&'static str, String)> {
    let (game, mut tags) = (&session.game, Vec::new());
    if let Some(control) = session.control() {
        tags.push(("TimeControl", format!("{}+{}", control.initial.as_secs_f64(), control.increment.as_secs_f64())));
    }
    if game.outcome().is_some_and(|outcome| outcome.ending == Ending::Timeout) {
        tags.push(("Termination", "time forfeit".to_owned()));
    }
    tags
}

/// Splits a note into words between which a line may break: the move's own NAG, other NAGs, then the comment.
fn note_words(note: &Note) -> Vec<String> {
    let (of_move, others): (Vec<Mark>, Vec<Mark>) = note.marks.iter().partition(|mark| mark.judges_the_move());
    let mut words: Vec<String> = of_move.iter().chain(&others).map(|mark| format!("${}", mark.0)).collect();
    let comment = exportable(&note.comment.replace('\n', " ")).replace('}', ")");
    if !comment.trim().is_empty() {
        words.push("{".to_owned());
        for word in comment.split_whitespace() {
            // At the start of a line, these would be taken for a tag or a line to pass over.
            match words.last_mut().filter(|_| word.starts_with(['[', '%'])) {
                Some(last) => *last += &format!(" {word}"),
                None => words.push(word.to_owned()),
            }
        }
        words.push("}".to_owned());
    }
    words
}

/// `number` gives any number that a move needs, from its index and whether it follows another move directly.
pub(super) fn move_text<'a>(
    Session { notes, .. }: &Session,
    moves: impl Iterator<Item = &'a str>,
    number: impl Fn(usize, bool) -> Option<String>,
    result: &str,
) -> String {
    let mut words = notes.get(&0).map(note_words).unwrap_or_default();
    for (index, mv) in moves.enumerate() {
        let follows_a_move = index > 0 && words.last().is_some_and(|word| word != "}");
        words.push(number(index, follows_a_move).map_or_else(|| mv.to_owned(), |number| format!("{number} {mv}")));
        words.extend(notes.get(&(index + 1)).into_iter().flat_map(note_words));
    }
    // Starting at a full line makes the blank one that follows the tags.
    let (mut text, mut column) = (String::new(), LINE_LENGTH);
    for word in words.into_iter().chain([result.to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_LENGTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n\n"
}
