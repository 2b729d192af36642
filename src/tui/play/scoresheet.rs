//! The players, their clocks and captures, and the moves so far.

use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::game::Game;
use crate::grid::Side;
use crate::sitting::{Player, Sitting};
use crate::tui::board::Face;
use crate::tui::lines::heading;
use crate::tui::theme::Theme;

pub(super) fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A line a side: who plays it, its clock, and what it has taken.
pub(super) fn players(sitting: &Sitting, faces: &[Face], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let game = &sitting.game;
    let line = |side: Side| {
        let is_to_move = side == game.turn() && game.outcome().is_none();
        let mut line = Line::from(vec![
            Span::styled(if is_to_move { "▸ " } else { "  " }, theme.accent()),
            Span::styled(format!(" {side} "), theme.badge(side)),
        ]);
        if let Some(left) = sitting.time_left(side) {
            line.push_span(Span::styled(
                format!(" {}", clock_face(left)),
                if left.as_secs() < 20 { theme.warning() } else { theme.strong() },
            ));
        }
        if sitting.player(side) == Player::Computer {
            line.push_span(format!(" level {}", sitting.seating.level.number()));
        }
        let taken =
            |slot: usize| game.position().taken().filter(|piece| piece.side() != side && piece.slot() == slot).count();
        let groups: Vec<(char, usize)> = game
            .rules()
            .slots()
            .map(|slot| (faces[slot].symbol(!side), taken(slot)))
            .filter(|group| group.1 > 0)
            .collect();
        let spelled = |gap: &str| {
            groups
                .iter()
                .map(|&(symbol, count)| if count > 1 { format!("{symbol}{count}") } else { symbol.to_string() })
                .collect::<Vec<_>>()
                .join(gap)
        };
        if !groups.is_empty() {
            let roomy = line.width() + 6 + Span::raw(spelled(" ")).width() <= width.into();
            line.spans.extend([
                Span::styled(if roomy { " took " } else { " " }, theme.faint()),
                Span::raw(spelled(if roomy { " " } else { "" })),
            ]);
        }
        line
    };
    vec![heading("Players", width, theme), line(Side::White), line(Side::Black)]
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
