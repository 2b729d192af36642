//! Draws a position that is being set up, with the game's kinds and the position's other fields beside it.

use ratatui::prelude::{Line, Rect, Span, Style};

use super::SetupScreen;
use crate::board::Board;
use crate::catalog::Catalog;
use crate::session::SetupEdit;
use crate::text::{capitalised, fitted};
use crate::tui::board::{Face, Highlights, Scene, Zones};
use crate::tui::lines::{rows_from, window_start, wrapped};
use crate::tui::panes::{counts, counts_heading};
use crate::tui::{Action, Canvas, KeyBar, KeyMap, Layout, Notice, draw_info, key_label};

/// The rows below the kinds, each with the action of its key and of a click on it.
fn fields(screen: &SetupScreen) -> Vec<(Action, String)> {
    let (rules, setup) = (&screen.draft.rules, &screen.draft.setup);
    let mut fields = vec![
        (Action::ChangeSide, format!("Placing for {}", rules.side_name(screen.side))),
        (Action::SetUp(SetupEdit::ChangeTurn), format!("{} moves first", rules.side_name(setup.turn))),
    ];
    if rules.has_hands() {
        fields.push((Action::ChangeHand(1), "One more in hand".to_owned()));
        fields.push((Action::ChangeHand(-1), "One fewer in hand".to_owned()));
    }
    fields.extend(rules.castling_rights(setup).into_iter().enumerate().map(|(index, (side, notation, is_allowed))| {
        let text = format!("[{}] {} may play {notation}", if is_allowed { 'x' } else { ' ' }, rules.side_name(side));
        (Action::SetUp(SetupEdit::Castling(index)), text)
    }));
    fields.push((Action::SetUp(SetupEdit::Clear), "Clear the board".to_owned()));
    fields.push((Action::SetUp(SetupEdit::Reset), "The game's own start".to_owned()));
    fields
}

fn draw_pane(screen: &SetupScreen, board: &Board, faces: &[Face], canvas: &mut Canvas, pane: Rect) {
    let (theme, rules, fields) = (canvas.theme, &screen.draft.rules, fields(screen));
    canvas.line(pane, counts_heading(board, pane.width, &theme));
    let room = usize::from(pane.height).saturating_sub(fields.len() + 2).max(3).min(faces.len());
    let list = Rect { y: pane.y + 1, height: room as u16, ..pane }.intersection(pane);
    for (slot, row) in (window_start(screen.slot, faces.len(), room)..).zip(list.rows()) {
        let (is_chosen, [white, black]) = (slot == screen.slot, counts(board, slot));
        let name = format!("{} {}", fitted(&faces[slot].label(screen.side), 2), rules.kind_name(slot));
        let name = fitted(&name, usize::from(row.width).saturating_sub(12).min(22));
        let pointer = Span::styled(if is_chosen { "▸ " } else { "  " }, theme.accent());
        let name = Span::styled(name, if is_chosen { theme.chosen() } else { Style::new() });
        canvas.line(row, vec![pointer, name, Span::styled(format!("{white:>5}{black:>5}"), theme.faint())]);
        canvas.on_click(row, Action::Hold(slot));
    }
    if room < faces.len() {
        let more = Line::styled(format!("  and {} more; [ ] choose", faces.len() - room), theme.faint());
        canvas.line(rows_from(list.bottom(), pane), more);
    }
    for ((action, text), row) in fields.into_iter().zip(rows_from(list.bottom() + 1, pane).rows()) {
        let key = KeyMap::Setup.key_of(action).map(key_label).unwrap_or_default();
        canvas.line(row, vec![Span::styled(key, theme.accent()), Span::raw(format!(" {text}"))]);
        canvas.on_click(row, action);
    }
}

pub(super) fn draw(screen: &SetupScreen, catalog: &Catalog, canvas: &mut Canvas, layout: &Layout, notices: &[Notice]) {
    let (theme, rules, board) = (canvas.theme, &screen.draft.rules, screen.draft.board());
    let faces = Face::in_game(rules, catalog, &theme);
    let highlights = Highlights { zones: Zones::of(rules), ..Highlights::default() };
    let mut scene = Scene::new(&board, &faces, &screen.cursor, highlights);
    scene.river = rules.presentation.look.river_characters(board.shape().files());
    scene.draw(canvas, &layout.board);
    let title = [
        Span::styled(format!("setting up {}", screen.draft.choice), theme.accent()),
        Span::styled(" · ", theme.faint()),
        Span::styled(format!(" {} ", rules.side_name(screen.side)), theme.badge(screen.side)),
        Span::styled(format!(" {}", rules.kind_name(screen.slot)), theme.strong()),
    ];
    canvas.line(layout.title, title.to_vec());
    if !layout.pane.is_empty() {
        draw_pane(screen, &board, &faces, canvas, layout.pane);
    }
    let state = match screen.draft.game().map(|game| game.outcome().map(|outcome| game.outcome_in_words(outcome))) {
        Ok(None) => format!("Ready, with {} to move.", rules.side_name(screen.draft.setup.turn)),
        Ok(Some(_)) if screen.draft.setup.pieces().next().is_none() => "The board is empty.".to_owned(),
        Ok(Some(ending)) => format!("The game is over here. {}.", capitalised(&ending)),
        Err(error) => format!("Not ready: {}.", error.cause),
    };
    draw_info(canvas, layout.info, wrapped(&state, layout.info.width, Style::new()), notices);
    let entries = [
        (
            Action::Confirm,
            if screen.has_piece(screen.cursor.square) || screen.cursor.selected.is_some() { "move" } else { "place" },
        ),
        (Action::Remove, "remove"),
        (Action::Kind(1), "kind"),
        (Action::Study, "study it"),
        (Action::Retry, "play it"),
        (Action::Undo, "undo"),
        (Action::Type, "FEN"),
    ];
    KeyBar::fitting(KeyMap::Setup, &entries, layout.keys.width).draw(canvas, layout.keys);
}
