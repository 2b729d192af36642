//! Writes a game as PGN: its tags, its own definitions if it needs them, and its moves.

use std::sync::Arc;

use itertools::Itertools;

use super::{DEFINITION, OTHER_GAME_TAGS, STANDARD, TAG_ROSTER, names};
use crate::catalog::{Catalog, rules_document};
use crate::game::{Game, Mark, Played, Rules};
use crate::grid::Side;
use crate::session::{NodeId, Session, Step};
use crate::store::error_message;
use crate::text::exportable;

const LINE_LENGTH: usize = 79;

/// The text ends with an empty line, so that exports can be joined.
pub(crate) fn write(session: &Session) -> String {
    let session = &session.to_study();
    let game = &session.game;
    let result = game.outcome().map_or("*", |outcome| outcome.score());
    // The further variants come from an importer that may change, so a record of one carries its rules.
    let catalog = Catalog::built_in();
    let is_built_in =
        |rules: &Arc<Rules>| catalog.game_called(rules.name()).is_some() && rules.plays_like(game.rules());
    let built_in = catalog.rules_for(&session.choice).ok().filter(is_built_in);
    let mut text = tag_text(session, result, conditions(session, built_in.as_ref()));
    if built_in.is_none() {
        let document = rules_document(game.rules());
        text.extend(document.lines().filter(|line| !line.is_empty()).map(|line| format!("{DEFINITION}{line}\n")));
    }
    let number =
        |index, after| (game.mover(index) == Side::White || after != After::Move).then(|| game.pgn_move_number(index));
    text + &move_text(session, |turn| &turn.algebraic, number, result)
}

/// The lines of all tags. `conditions` are those that say which game it is and where it starts.
pub(super) fn tag_text(session: &Session, result: &str, conditions: Vec<(&'static str, String)>) -> String {
    let roster = TAG_ROSTER.map(|(tag, unknown)| (tag, session.tags.get(tag).unwrap_or(unknown).to_owned()));
    let mut tags = roster.into_iter().chain([("Result", result.to_owned())]).chain(conditions).collect_vec();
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

/// A comment keeps its own line breaks and gets no others, so that it reads back as the same text.
fn braced(comment: &str) -> Option<String> {
    let text = comment.split('\n').map(exportable).join("\n").replace('}', ")");
    // At the start of a line, this tag would be taken for the next game.
    (!text.trim().is_empty()).then(|| format!("{{ {} }}", text.replace("\n[Event \"", "\n [Event \"")))
}

/// A move's own NAG, other NAGs, and then the comments.
fn note_words(marks: &[Mark], comments: &[String]) -> Vec<String> {
    let nags = marks.iter().sorted_by_key(|mark| !mark.judges_the_move()).map(|mark| format!("${}", mark.0));
    nags.chain(comments.iter().filter_map(|comment| braced(comment))).collect()
}

/// What a move stands after, which decides whether it needs a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    Move,
    Comment,
    /// The start of the game, or either bracket of a variation.
    Break,
}

/// `spelling` gives a turn's text, and `number` gives any number that the move at an index needs.
pub(super) fn move_text(
    session: &Session,
    spelling: fn(&Played) -> &str,
    number: impl Fn(usize, After) -> Option<String>,
    result: &str,
) -> String {
    let first = session.note_for_export(NodeId::ROOT);
    let (mut words, mut after) = (note_words(&first.marks, &first.comments), After::Break);
    for step in session.tree.steps() {
        let Step::Move(id) = step else {
            words.push(if step == Step::BeginVariation { "(" } else { ")" }.to_owned());
            after = After::Break;
            continue;
        };
        let (node, note) = (&session.tree[id], session.note_for_export(id));
        let mv = spelling(&node.turn);
        words.extend(note_words(&note.starting_marks, &note.starting_comments));
        words.push(number(node.ply - 1, after).map_or_else(|| mv.to_owned(), |number| format!("{number} {mv}")));
        words.extend(note_words(&note.marks, &note.comments));
        after = if note.comments.is_empty() { After::Move } else { After::Comment };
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
