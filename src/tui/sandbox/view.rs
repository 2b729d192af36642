//! Draws the sandbox and its palette of kinds.

use ratatui::prelude::{Line, Rect, Span, Style};

use super::SandboxScreen;
use crate::board::Piece;
use crate::catalog::{Catalog, KindEntry, Origin};
use crate::grid::{Side, SquareSet};
use crate::piece::Mark;
use crate::text::{fitted, with_article};
use crate::tui::board::{Face, Highlights, Scene};
use crate::tui::lines::{rows_from, window_start, wrapped};
use crate::tui::panes::{piece_summary, piece_words, shared_types};
use crate::tui::{Action, Canvas, KeyBar, KeyMap, Layout, Notice, draw_info};

/// The radius of the move diagram that fits the pane.
fn radius(layout: &Layout) -> u16 {
    (layout.pane.height.saturating_sub(16) / 4).min(layout.pane.width.saturating_sub(20) / 4).clamp(3, 7)
}

/// Returns the area of the palette's names, and the index of the first visible one.
pub(super) fn palette_rows(layout: &Layout, chosen: usize, count: usize) -> (Rect, usize) {
    let rows = 2 * radius(layout) + 1;
    let list = Rect::new(layout.pane.x, layout.pane.y + 1, layout.pane.width.saturating_sub(2 * rows), rows);
    (list.intersection(layout.pane), window_start(chosen, count, rows.into()))
}

pub(super) fn draw(
    screen: &SandboxScreen,
    catalog: &Catalog,
    canvas: &mut Canvas,
    layout: &Layout,
    notices: &[Notice],
) {
    let (theme, board, cursor) = (canvas.theme, screen.sandbox.board(), &screen.cursor);
    let faces = Face::on_free_board(board, catalog, &theme);
    Scene::new(board, &faces, cursor, highlights(screen)).draw(canvas, &layout.board);

    let (kinds, chosen) = screen.palette(catalog);
    let kind = &kinds[chosen].kind;
    let title = [
        Span::styled("sandbox", theme.accent()),
        Span::styled(" · ", theme.faint()),
        "adding ".into(),
        Span::styled(format!(" {} ", screen.side), theme.badge(screen.side)),
        Span::styled(format!(" {}", kind.name()), theme.strong()),
    ];
    canvas.line(layout.title, title.to_vec());
    let below = draw_palette(canvas, layout, catalog, &kinds, chosen);

    let width = if layout.tall { layout.pane.width } else { layout.info.width };
    let text = if cursor.subject(board).is_some() || board.has_wall(cursor.square) || cursor.shows_distances {
        piece_words(board, None, cursor)
    } else {
        let moves = kind.moves_in_words(board.shape()).join("; ");
        format!("{} · empty; a adds {}, which {moves}", cursor.square, with_article(kind.name()))
    };
    let mut info = piece_summary(board, None, &faces, cursor, width, &canvas.theme);
    info.retain(|line| line.width() > 0);
    info.extend(wrapped(&text, width, Style::new()));
    let type_rows = usize::from(below.height).saturating_sub(if layout.tall { 6 } else { 0 });
    let mut pane = shared_types(board, None, &faces, cursor, below.width, type_rows, &theme);
    if layout.tall {
        pane.push(Line::default());
        pane.append(&mut info);
    }
    canvas.lines(below, pane);
    draw_info(canvas, layout.info, info, notices);
    let entries = [
        (Action::Add, "add"),
        (Action::Remove, "remove"),
        (Action::Kind(1), "kind"),
        (Action::Find, "find"),
        (Action::ChangeSide, "side"),
        (Action::Distances, "reach"),
        (Action::Confirm, "move"),
        (Action::Undo, "undo"),
        (Action::Resize, "board"),
        (Action::Wall, "wall"),
    ];
    KeyBar::fitting(KeyMap::Sandbox, &entries, layout.keys.width).draw(canvas, layout.keys);
}

fn highlights(screen: &SandboxScreen) -> Highlights {
    let (board, cursor) = (screen.sandbox.board(), &screen.cursor);
    let capturable = |piece: &Piece| board.targets(piece.last_square()).capture & board.of_side(!piece.side());
    Highlights {
        targets: cursor.selected.map(|from| screen.targets(from)).unwrap_or_default(),
        preview: if cursor.selected.is_none() { screen.targets(cursor.square) } else { SquareSet::EMPTY },
        victims: board.piece_at(cursor.selected.unwrap_or(cursor.square)).map(capturable).unwrap_or_default(),
        ..Highlights::default()
    }
}

/// Draws the palette, and returns the rest of the pane.
fn draw_palette(canvas: &mut Canvas, layout: &Layout, catalog: &Catalog, kinds: &[&KindEntry], chosen: usize) -> Rect {
    let (theme, pane, (list, first)) = (canvas.theme, layout.pane, palette_rows(layout, chosen, kinds.len()));
    let (radius, furthest) = (i32::from(radius(layout)), kinds[chosen].kind.diagram_radius());
    let cropped = if furthest > radius { format!(" · reaches {furthest} away") } else { String::new() };
    canvas.heading(pane, &format!("Kind {} of {}{cropped}", chosen + 1, kinds.len()));
    let symbol = |entry: &KindEntry| Face::in_catalog(&entry.kind, catalog, &theme).symbol(Side::White).to_string();
    let names = kinds.iter().enumerate().skip(first).map(|(index, entry)| {
        let name = format!("{} {}", fitted(&symbol(entry), 2), entry.kind.name());
        let usual = if entry.origin == Origin::BuiltIn { Style::new() } else { theme.accent() };
        let style = if index == chosen { theme.chosen() } else { usual };
        Line::from(vec![
            Span::styled(if index == chosen { "▸ " } else { "  " }, theme.accent()),
            Span::styled(fitted(&name, usize::from(list.width).saturating_sub(5)), style),
            Span::styled(" │", theme.faint()),
        ])
    });
    canvas.lines(list, names);

    let cell = |dx, dy| match kinds[chosen].kind.mark_at(dx, dy) {
        _ if (dx, dy) == (0, 0) => Span::styled(fitted(&symbol(kinds[chosen]), 2), theme.strong()),
        Mark::Nothing => Span::styled("· ", theme.faint()),
        mark @ Mark::Capture => Span::styled(format!("{} ", mark.symbol()), theme.warning()),
        mark => Span::styled(format!("{} ", mark.symbol()), theme.accent()),
    };
    let diagram = (-radius..=radius).rev().map(|dy| (-radius..=radius).map(|dx| cell(dx, dy)).collect());
    canvas.lines(Rect { x: list.right(), width: pane.width - list.width, ..list }, diagram);
    let legend = format!("{:>1$}", Mark::LEGEND, usize::from(pane.width).saturating_sub(1));
    canvas.line(rows_from(list.bottom(), pane), Line::styled(legend, theme.faint()));
    rows_from(list.bottom() + 1 + u16::from(layout.roomy), pane)
}
