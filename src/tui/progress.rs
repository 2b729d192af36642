//! A person's progress in one game as rows of text, for the screen and for the command.

use itertools::Itertools;

use super::graph;
use crate::progress::{GameProgress, PuzzleScore, RatingHistory, Score};
use crate::text::counted;

pub(crate) const NOTHING_YET: &str =
    "Nothing is recorded yet. Finish a game against the computer or try a puzzle, and your rating will show here.";

const GRAPH_ROWS: usize = 4;
/// A graph is as wide as this many columns for each rating, if that fits.
const WIDEST_COLUMN: usize = 3;
const LABEL_WIDTH: usize = 6;

/// The newest ratings that fit, between round numbers.
fn graph_rows(history: &RatingHistory, width: usize) -> Vec<String> {
    let (all, room) = (history.numbers(), width.saturating_sub(LABEL_WIDTH).max(1));
    let shown = &all[all.len().saturating_sub(room)..];
    let Some((least, most)) = shown.iter().minmax().into_option().filter(|_| history.has_results()) else {
        return Vec::new();
    };
    let (low, high) = (((least - 30.0) / 50.0).floor() * 50.0, (most / 50.0).ceil() * 50.0);
    let columns = (room / shown.len()).min(WIDEST_COLUMN);
    let heights =
        shown.iter().flat_map(|rating| vec![2.0 * (rating - low) / (high - low) - 1.0; columns]).collect_vec();
    let label = |row| [(0, high), (GRAPH_ROWS - 1, low)].into_iter().find(|label| label.0 == row);
    let rows = graph::rows(&heights, heights.len(), GRAPH_ROWS).into_iter().enumerate();
    let labelled = |(row, cells): (usize, String)| {
        format!("{:>5} {cells}", label(row).map_or(String::new(), |label| label.1.to_string())).trim_end().to_owned()
    };
    rows.map(labelled).collect()
}

fn rating_in_words(history: &RatingHistory) -> String {
    match history.number() {
        _ if !history.has_results() => "no rating yet".to_owned(),
        number if history.is_provisional() => format!("rating {number} (provisional)"),
        number => format!("rating {number}"),
    }
}

pub(crate) fn report(game: &GameProgress, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut add = |text: String, history: RatingHistory| {
        rows.extend(textwrap::wrap(&format!("{text}; {}", rating_in_words(&history)), width).into_iter().map_into());
        rows.extend(graph_rows(&history, width));
    };
    if !game.results.is_empty() {
        let [won, drawn, lost] = [Score::Win, Score::Draw, Score::Loss]
            .map(|score| game.results.iter().filter(|result| result.score == score).count());
        let unrated = game.results.iter().filter(|result| result.opponent.is_none()).count();
        let unrated = if unrated > 0 { format!(" ({unrated} unrated)") } else { String::new() };
        let games = counted(game.results.len(), "game");
        add(format!("{games}{unrated}: {won} won, {drawn} drawn, {lost} lost"), game.rating());
    }
    if !game.attempts.is_empty() {
        let solved = game.first_attempts().filter(|attempt| attempt.score == PuzzleScore::Solved).count();
        let (tried, again) = (counted(game.first_attempts().count(), "puzzle"), game.unsolved.len());
        add(format!("{tried}: {solved} solved at the first try, {again} to come back"), game.puzzle_rating());
    }
    rows
}
