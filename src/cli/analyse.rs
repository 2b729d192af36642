//! `analyse`: judges each move of a game.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Context;
use super::arguments::Analyse;
use super::records::{GivenFile, export};
use crate::computer::{Review, ReviewedMove};
use crate::game::Mark;
use crate::grid::Side;
use crate::session::Session;
use crate::text::{listed, printable};
use crate::tui::{Theme, graph};

pub(super) fn run(context: &Context, arguments: &Analyse, out: &mut impl Write) -> Result<()> {
    let file = GivenFile::new("analyse", &arguments.source, arguments.file.as_deref(), &arguments.number);
    let mut session = file.read_game(context)?;
    let plies = session.game.played().len();
    ensure!(plies > 0, "the game has no moves to judge; name one that has");
    let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} positions, {eta} left")?.progress_chars("=> ");
    let bar = ProgressBar::new(plies as u64 + 1).with_style(style);
    let review = Review::of(&session.game, &Arc::default(), || bar.inc(1)).context("the analysis was stopped")?;
    bar.finish_and_clear();
    if let Some(format) = arguments.export.format() {
        session.tree.annotate(&session.game, &review);
        return export(&session, format, out);
    }
    let text = if arguments.json {
        format!("{:#}\n", as_json(&session, &review))
    } else {
        as_text(&session, &review, &context.output_theme())
    };
    Ok(out.write_all(text.as_bytes())?)
}

fn sign(judged: &ReviewedMove) -> Option<&'static str> {
    judged.mark.and_then(Mark::sign)
}

/// Scripts depend on these keys, so add to them but never change one.
fn as_json(Session { game, choice, .. }: &Session, review: &Review) -> Value {
    let moves = game.history().zip(&review.0).enumerate().map(|(index, (mv, judged))| {
        json!({
            "move": mv,
            "side": game.mover(index).owner(),
            "mark": sign(judged),
            "best": game.after(index).position().line_in_algebraic(&judged.best).pop(),
            "score": judged.after.0,
            "mate": judged.after.moves_to_win(),
        })
    });
    let result = game.outcome().map_or("*", |outcome| outcome.score());
    let [white, black] = Side::BOTH.map(|side| review.accuracy(game, side));
    let accuracy = json!({ "white": white, "black": black });
    json!({ "game": choice.game, "result": result, "accuracy": accuracy, "moves": moves.collect::<Vec<_>>() })
}

fn as_text(session: &Session, review: &Review, theme: &Theme) -> String {
    let game = &session.game;
    let state = game.outcome().map_or("unfinished".to_owned(), |outcome| game.outcome_in_words(outcome));
    let mut text = format!("{} ({state})\n\n", session.choice);
    let chances: Vec<f64> = review.0.iter().map(|judged| judged.after.chances()).collect();
    let [white, black] = Side::BOTH.map(|side| game.rules().side_name(side));
    for (row, label) in graph::rows(&chances, chances.len().min(70), 4).into_iter().zip([white, "", "", black]) {
        text += &format!("{label:>6} │{}\n", row.trim_end());
    }
    text.push('\n');
    for (index, (mv, judged)) in game.written_history().zip(&review.0).enumerate() {
        let (number, mv) = (game.move_number(index), format!("{mv}{}", sign(judged).unwrap_or_default()));
        let row = format!("{number:>7} {mv:<11}{:>6}  {}", judged.after, judged.in_words().unwrap_or_default());
        text += &format!("{}\n", row.trim_end());
    }
    for side in Side::BOTH {
        let name = session.name_of(side).map_or(String::new(), |name| format!(" ({})", printable(&name)));
        let accuracy = review.accuracy(game, side).map_or(String::new(), |percent| format!("; accuracy {percent}%"));
        text += &format!(
            "\n{}{name}: {}{accuracy}",
            game.rules().side_name(side),
            listed(review.tally(game, side).map(|entry| entry.2), "and")
        );
    }
    theme.transliterate(&text) + "\n"
}
