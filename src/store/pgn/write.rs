//! A game as tags, its own definitions if it needs them, and moves.

use std::sync::Arc;

use super::{DEFINITION, ROSTER, STANDARD};
use crate::catalog::{Catalog, rules_document};
use crate::game::{Ending, Game, Rules};
use crate::grid::Side;
use crate::sitting::{Player, Sitting};
use crate::text::printable;

const LINE_LENGTH: usize = 79;

pub(crate) fn write(sitting: &Sitting) -> String {
    let game = &sitting.game;
    let result = game.outcome().map_or("*", |outcome| outcome.score());
    let built_in = Catalog::built_in().follow(&sitting.recipe).ok().filter(|rules| rules.plays_like(game.rules()));
    let tags = roster(sitting).chain([("Result", result.to_owned())]).chain(conditions(sitting, built_in.as_ref()));
    let escaped = |value: &str| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    let mut text: String = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(&value))).collect();
    if built_in.is_none() {
        let document = rules_document(game.rules());
        text.extend(document.lines().filter(|line| !line.is_empty()).map(|line| format!("{DEFINITION}{line}\n")));
    }
    text + &move_text(game, result)
}

fn roster(sitting: &Sitting) -> impl Iterator<Item = (&'static str, String)> {
    ROSTER.into_iter().map(|(tag, unknown)| {
        let is_computer = |side: Side| side.to_string() == tag && sitting.player(side) == Player::Computer;
        if Side::BOTH.into_iter().any(is_computer) {
            (tag, format!("fairyboard level {}", sitting.seating.level.number()))
        } else {
            (tag, sitting.pgn_tags.get(tag).map_or(unknown, String::as_str).to_owned())
        }
    })
}

/// The tags for whatever differs from an untimed game of standard chess.
fn conditions(sitting: &Sitting, built_in: Option<&Arc<Rules>>) -> Vec<(&'static str, String)> {
    let (game, swaps, mut tags) = (&sitting.game, &sitting.recipe.swaps, Vec::new());
    if built_in.is_none() || game.rules().name() != STANDARD || !swaps.is_empty() {
        tags.push(("Variant", game.rules().name().to_owned()));
    }
    if !swaps.is_empty() {
        tags.push(("Swap", swaps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")));
    }
    if !swaps.is_empty() || built_in.is_none_or(|rules| Game::new(rules).start() != game.start()) {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", game.start().to_string())]);
    }
    if let Some(control) = sitting.control() {
        tags.push(("TimeControl", format!("{}+{}", control.initial.as_secs_f64(), control.increment.as_secs_f64())));
    }
    if game.outcome().is_some_and(|outcome| outcome.ending == Ending::Timeout) {
        tags.push(("Termination", "time forfeit".to_owned()));
    }
    tags
}

fn move_text(game: &Game, result: &str) -> String {
    // Starting at a full line makes the blank one that follows the tags.
    let (mut text, mut column) = (String::new(), LINE_LENGTH);
    for word in game.numbered_moves().chain([result.to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_LENGTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n"
}
