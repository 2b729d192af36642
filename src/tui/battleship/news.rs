//! The two rows below the grids: the ship in hand, the last shots, or the final tally.

use ratatui::prelude::{Line, Span};

use super::{OWN, Pointer};
use crate::battleship::{Phase, Report, Shot, View};
use crate::text::counted;
use crate::tui::Theme;

pub(super) fn news(view: &View, pointer: &Pointer, theme: &Theme) -> Vec<Line<'static>> {
    let other = 1 - view.player;
    match view.phase {
        Phase::Placing(_) => placing(view, pointer, theme),
        Phase::Firing { .. } => vec![
            shots("You", &view.fired[view.fired.len().saturating_sub(1)..], theme),
            shots(&view.names[other], &view.received[view.received.len() - view.last_received..], theme),
        ],
        Phase::Won(_) => vec![tally(view, view.player, &view.fired), tally(view, other, &view.received)],
    }
}

fn placing(view: &View, pointer: &Pointer, theme: &Theme) -> Vec<Line<'static>> {
    let Some(ship) = pointer.in_hand.map(|ship| &view.ships[ship]) else { return vec!["The fleet is placed.".into()] };
    let way = if pointer.horizontal { "across" } else { "down" };
    let under = view.own_ship_at(pointer.cursors[OWN]).map(|under| view.ships[under].name());
    let advice = under.map(|under| format!("Move it to open water; Enter here would pick up the {under}."));
    vec![
        format!("In hand: {}, {} long, running {way}", ship.name(), ship.size()).into(),
        Line::styled(advice.unwrap_or_default(), theme.faint()),
    ]
}

pub(super) fn shots(who: &str, reports: &[Report], theme: &Theme) -> Line<'static> {
    let mut line = Line::default();
    for (index, Report { cell, shot }) in reports.iter().enumerate() {
        line.spans.extend([
            Span::raw(if index == 0 { format!("{who} fired at {cell}: ") } else { format!(", {cell}: ") }),
            Span::styled(shot.in_words(), if *shot == Shot::Miss { theme.strong() } else { theme.warning() }),
        ]);
    }
    line
}

fn tally(view: &View, player: usize, reports: &[Report]) -> Line<'static> {
    let hits = reports.iter().filter(|report| report.shot != Shot::Miss).count();
    let accuracy = (200 * hits / reports.len().max(1)).div_ceil(2);
    let winning_shot = reports.last().filter(|_| view.phase == Phase::Won(player) && view.resigner.is_none());
    let last = winning_shot.and_then(|report| Some(format!(" · {}: SUNK {}", report.cell, report.shot.sunk()?.name())));
    let (shots, hits) = (counted(reports.len(), "shot"), counted(hits, "hit"));
    Line::from(format!("{}: {shots}, {hits}, {accuracy}% accuracy{}", view.names[player], last.unwrap_or_default()))
}
