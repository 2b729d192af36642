//! The players, their clocks and captures, and the moves so far.

use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::game::Game;
use crate::grid::Side;
use crate::session::{Player, Session};
use crate::tui::board::Face;
use crate::tui::lines::heading;
use crate::tui::theme::Theme;

pub(super) fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A line a side: who plays it, its clock, and what it has taken.
pub(super) fn players(session: &Session, faces: &[Face], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let game = &session.game;
    let line = |side: Side| {
        let is_to_move = side == game.turn() && game.outcome().is_none();
        let mut line = Line::from(vec![
            Span::styled(if is_to_move { "▸ " } else { "  " }, theme.accent()),
            Span::styled(format!(" {side} "), theme.badge(side)),
        ]);
        if let Some(left) = session.time_left(side) {
            let style = if left.as_secs() < 20 { theme.warning() } else { theme.strong() };
            line.push_span(Span::styled(format!(" {}", clock_face(left)), style));
        }
        let level = (session.player(side) == Player::Computer).then(|| session.seating.level.number());
        let taken = taken_by(side, game, faces);
        let count = game.capture_count(side).map(|(made, wanted)| format!("{made} of {wanted}"));
        let ending = |(who, verb, symbols): (&str, &'static str, String)| {
            let parts: Vec<String> =
                [symbols].into_iter().chain(count.clone()).filter(|part| !part.is_empty()).collect();
            Line::from(vec![
                Span::raw(level.map(|level| format!(" {who}level {level}")).unwrap_or_default()),
                Span::styled(if parts.is_empty() { "" } else { verb }, theme.faint()),
                Span::raw(parts.join(" · ")),
            ])
        };
        let wordy = [("computer, ", " took ", taken.join(" ")), ("", " took ", taken.join(" "))];
        let fitting = wordy.into_iter().map(ending).find(|ending| line.width() + ending.width() <= width.into());
        // Where captures win, their number matters more than their kinds.
        let terse = if count.is_some() { ("", " took ", String::new()) } else { ("", " ", taken.concat()) };
        line.spans.extend(fitting.unwrap_or_else(|| ending(terse)));
        line
    };
    vec![heading("Players", width, theme), line(Side::White), line(Side::Black)]
}

/// The symbol of each kind that `side` has taken, with any count above one.
fn taken_by(side: Side, game: &Game, faces: &[Face]) -> Vec<String> {
    let group = |(slot, face): (usize, &Face)| match game
        .position()
        .taken()
        .filter(|piece| piece.side() != side && piece.slot() == slot)
        .count()
    {
        0 => None,
        1 => Some(face.symbol(!side).to_string()),
        count => Some(format!("{}×{count}", face.symbol(!side))),
    };
    faces.iter().enumerate().filter_map(group).collect()
}

/// The last moves, two to a row.
pub(super) fn move_list(game: &Game, rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    if game.played().is_empty() {
        return vec![Line::styled("Use arrows and Enter, or click.", theme.faint())];
    }
    let moves: Vec<&str> = (game.first_ply() % 2 == 1).then_some("...").into_iter().chain(game.history()).collect();
    let pairs = (game.first_ply() / 2 + 1..).zip(moves.chunks(2));
    let row = |(number, pair): (u64, &[&str])| {
        Line::from(vec![
            Span::styled(format!("{number:>3}. "), theme.faint()),
            Span::raw(format!("{:<11}{}", pair[0], pair.get(1).unwrap_or(&""))),
        ])
    };
    pairs.skip(moves.len().div_ceil(2).saturating_sub(rows)).map(row).collect()
}
