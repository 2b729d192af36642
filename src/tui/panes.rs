//! The table of types and the piece descriptions that games and the sandbox share.

use itertools::Itertools;
use ratatui::prelude::{Line, Span, Style};
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::board::{BoardView, Cursor, Face};
use super::dialog::Paragraph;
use super::lines::{at_most, heading, window_start, wrapped};
use crate::board::{Board, Piece};
use crate::game::{Notation, Rules};
use crate::grid::{Side, SquareSet};
use crate::piece::PieceType;
use crate::text::{counted, fitted};

fn side_name(rules: Option<&Rules>, side: Side) -> &str {
    rules.map_or(side.into(), |rules| rules.side_name(side))
}

fn kind_name<'a>(board: &'a Board, rules: Option<&'a Rules>, slot: usize) -> &'a str {
    rules.map_or(board.factory().types()[slot].name(), |rules| rules.kind_name(slot))
}

fn is_in_use(board: &Board, slot: usize) -> bool {
    board.by_type()[slot].any() || Side::BOTH.into_iter().any(|side| board.held(slot, side) > 0)
}

/// The number of pieces of one type for each side: `7`, or `7+2` with two more in hand.
pub(crate) fn counts(board: &Board, slot: usize) -> [String; 2] {
    Side::BOTH.map(|side| match (board.of_type(slot, side).len(), board.held(slot, side)) {
        (standing, 0) => standing.to_string(),
        (standing, held) => format!("{standing}+{held}"),
    })
}

pub(crate) fn counts_heading(board: &Board, width: u16, theme: &Theme) -> Line<'static> {
    let types = (0..board.type_count()).filter(|&slot| is_in_use(board, slot)).count();
    let pieces = board.piece_count() + board.held_count();
    let verb = if pieces == 1 { "shares" } else { "share" };
    heading(&format!("{} {verb} {}", counted(pieces, "piece"), counted(types, "type")), width, theme)
}

/// [`shared_types`] in a few lines: each symbol, with White's pieces and Black's.
pub(crate) fn folded_types(board: &Board, faces: &[Face], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let entry = |(slot, face): (usize, &Face)| {
        let [white, black] = counts(board, slot);
        format!("{}\u{a0}{white}·{black} ", face.label(Side::White))
    };
    let mut entries =
        faces.iter().enumerate().filter(|face| !face.1.is_promoted || is_in_use(board, face.0)).map(entry);
    let mut lines = at_most(wrapped(&entries.join(" "), width, Style::new()), 3);
    let offer = Span::styled("  s unfolds", theme.faint());
    if let Some(last) = lines.last_mut().filter(|last| last.width() + offer.width() <= width.into()) {
        last.push_span(offer);
    }
    [vec![counts_heading(board, width, theme)], lines].concat()
}

/// The table of the board's types and their piece counts, in at most `rows` rows.
pub(crate) fn shared_types(
    board: &Board,
    rules: Option<&Rules>,
    faces: &[Face],
    cursor: &Cursor,
    width: u16,
    rows: usize,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let types = board.factory().types();
    let pointed = cursor.subject(board).map(|square| board.slot_at(square));
    let mut lines = vec![counts_heading(board, width, theme)];
    let names = Side::BOTH.map(|side| side_name(rules, side));
    let initials = names.map(|name| name.chars().take(1).collect::<String>());
    let (sides, count_width) = if width >= 42 {
        let words = names.map(|name| fitted(&name.to_lowercase(), 6).trim_end().to_owned());
        let widest = words.iter().map(|word| word.width()).max().unwrap_or(0);
        (words, widest.max(5) + 1)
    } else {
        (initials, if board.held_count() > 0 { 5 } else { 3 })
    };
    let id_width = types.len().to_string().len().max(2);
    let shared = usize::from(width).saturating_sub(id_width + 5 + 2 * count_width);
    let name_width = (0..types.len())
        .map(|slot| kind_name(board, rules, slot).width() + 1)
        .max()
        .unwrap_or(0)
        .clamp(5, shared.saturating_sub(8).max(5));
    let row = |id: &str, symbol: &str, name: &str, moves: &str, [white, black]: [&str; 2]| {
        let (symbol, name, moves) =
            (fitted(symbol, 2), fitted(name, name_width), fitted(moves, shared.saturating_sub(name_width)));
        format!("{id:>id_width$} {symbol} {name} {moves}{white:>count_width$}{black:>count_width$}")
    };
    lines.push(Line::styled(row("id", "", "kind", "moves", [&sides[0], &sides[1]]), theme.faint()));
    let room = rows.saturating_sub(lines.len());
    let shown = if types.len() > room { room.saturating_sub(1) } else { room };
    let first = window_start(pointed.unwrap_or(types.len()), types.len(), shown);
    for (slot, kind) in types.iter().enumerate().skip(first).take(shown) {
        let [white, black] = counts(board, slot);
        let usual = if is_in_use(board, slot) { Style::new() } else { theme.faint() };
        let style = if pointed == Some(slot) { theme.strong() } else { usual };
        let id = board.factory().id_of(kind).unwrap_or_default().to_string();
        let (symbol, moves) = (faces[slot].label(Side::White), kind.notation_on(board.shape()));
        lines.push(Line::styled(row(&id, &symbol, kind_name(board, rules, slot), &moves, [&white, &black]), style));
    }
    if types.len() > shown {
        lines.push(Line::styled(format!("   and {} more", types.len() - shown), theme.faint()));
    }
    lines
}

/// Where a piece stands, both as messages name the square and as the board is labelled.
fn whereabouts(piece: &Piece, rules: &Rules, theme: &Theme) -> String {
    let (square, name) = (piece.last_square(), rules.square_name(piece.last_square()));
    let file = BoardView::of(rules, theme, false).file_label(square, piece.side(), theme);
    match rules.notation() {
        Notation::Columns => format!("in column {file}"),
        Notation::Wxf if !theme.names_squares => format!("at {name}, file {file}"),
        Notation::Numbers if name != square.to_string() => format!("at {name} ({square})"),
        _ => format!("at {name}"),
    }
}

/// The piece pointed at, as its shared type describes it, but with the game's names and the character on its face.
/// A notation other than the algebraic has its own names for the squares, which coordinates would be mistaken for.
pub(crate) fn piece_summary(
    board: &Board,
    rules: Option<&Rules>,
    faces: &[Face],
    cursor: &Cursor,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let line = cursor.subject(board).and_then(|square| board.piece_at(square)).map(|piece| {
        let (kind, at, owner) = (piece.kind(), piece.last_square(), side_name(rules, piece.side()).to_lowercase());
        if let Some(rules) = rules.filter(|rules| rules.notation() != Notation::Algebraic) {
            let (name, symbol) = (rules.kind_name(piece.slot()), faces[piece.slot()].label(piece.side()));
            return format!("[{name} {symbol}] {owner} {}", whereabouts(piece, rules, theme));
        }
        let own = kind.symbol().to_string();
        let symbol = if own.width() > 1 { faces[piece.slot()].label(piece.side()) } else { own.clone() };
        let called = format!("{} {symbol}", kind_name(board, rules, piece.slot()));
        kind.describe(&owner, at.x(), at.y()).replacen(&format!("{} {own}", kind.name()), &called, 1)
    });
    wrapped(&line.unwrap_or_default(), width, Style::new())
}

/// Describes the square under the cursor, and the moves of the piece there under `rules`, if any.
pub(crate) fn piece_words(board: &Board, rules: Option<&Rules>, cursor: &Cursor) -> String {
    let piece = cursor.subject(board).and_then(|square| board.piece_at(square));
    let words = match (piece, rules) {
        (Some(piece), _) if cursor.shows_distances => {
            format!(
                "each number is the fewest moves that this {} needs; r hides them",
                kind_name(board, rules, piece.slot())
            )
        }
        (Some(piece), Some(rules)) => rules.moves_in_a_clause(piece.slot()),
        (Some(piece), None) => piece.kind().moves_in_a_clause(board.shape()),
        _ if board.has_wall(cursor.square) => "a wall: nothing lands on it, and it blocks as a piece does".to_owned(),
        _ if cursor.shows_distances => "point at a piece to see its distances; r ends this".to_owned(),
        _ => "empty".to_owned(),
    };
    let square = piece.map_or(cursor.square, |piece| piece.last_square());
    let place = match rules {
        Some(rules) if rules.has_falling_stones() => {
            let room = (board.vacant() & SquareSet::file(square.x())).len();
            let room = if room == 0 { "full".to_owned() } else { format!("room for {room}") };
            return format!("column {} · {room}", rules.notation().file_name(square, board.shape()));
        }
        Some(rules) => rules.square_name(square),
        None => square.to_string(),
    };
    format!("{place} · {words}")
}

/// Explains [`shared_types`], for the help.
pub(crate) fn shared_types_help(rules: Option<&Rules>) -> Vec<Paragraph> {
    let [white, black] = Side::BOTH.map(|side| side_name(rules, side));
    let mut paragraphs = vec![
        Paragraph::Heading("The table beside the board".to_owned()),
        Paragraph::entry(
            "types",
            format!(
                "All pieces of one kind share one type. Each row is a type, with its pieces a side. Folded, 8·7 is {white}'s and {black}'s; +2 is two in hand."
            ),
        ),
        Paragraph::entry(
            "moves",
            "(1,0)×7 is a step of 1 right and 0 forward, either way, up to 7 times. A | after it stops at the first piece, @ says where it must start and : where end, and ~ leads to a second leg. Letters are Betza notation. Point at a piece to read its moves in words.",
        ),
    ];
    if rules.is_none_or(|rules| rules.notation() == Notation::Algebraic) {
        let meaning = "The file and rank of the piece pointed at, each counted from 0: that is a4.";
        paragraphs.push(Paragraph::entry("at (0,3)", meaning));
    }
    paragraphs
}
