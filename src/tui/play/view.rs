use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Play;
use crate::game::{Capture, Game};
use crate::grid::{Side, Square, SquareSet};
use crate::sitting::{Player, Sitting};
use crate::text::fitted;
use crate::tui::action::{Action, Keys};
use crate::tui::board::{Face, Highlights, Scene};
use crate::tui::canvas::{Canvas, at_most, labelled, wrapped};
use crate::tui::layout::Layout;
use crate::tui::panes::{Notice, describe_line, draw_info, heading, notice_rows, piece_words, shared_types};
use crate::tui::theme::Theme;

pub(super) fn draw(play: &Play, canvas: &mut Canvas, layout: &Layout, notices: &[Notice]) {
    let (theme, game) = (canvas.theme, &play.sitting.game);
    let faces = Face::in_game(game.rules(), &theme);
    Scene::new(game.board(), &faces, &play.hand, highlights(play)).draw(canvas, &layout.board);
    canvas.line(layout.title, title(&play.sitting, layout.title.width, &theme));

    let words = piece_words(game.board(), &play.hand);
    let mut notices = notices.to_vec();
    notices.extend(standing_notice(play).filter(|_| notices.len() < 2));
    let (width, rows) = (layout.pane.width, usize::from(layout.pane.height));
    let players = players(&play.sitting, &faces, width, &theme);
    let described = describe_line(game.board(), &play.hand, width);
    let type_rows = rows.saturating_sub(players.len() + described.len() + 4).min(rows * 3 / 5);
    let mut pane = shared_types(game.board(), &faces, &play.hand, width, type_rows, &theme);
    pane.extend(described);
    let mut info = Vec::new();
    if layout.roomy {
        let mut words = at_most(wrapped(&words, width, Style::new()), 4);
        words.resize(4, Line::default());
        pane.extend(
            words
                .into_iter()
                .chain([heading("Rules", width, &theme)])
                .chain(aims(game, width, 3, &theme))
                .chain([Line::default()]),
        );
    } else {
        // Notices take the place of the piece's words, and only then of the rules.
        info = aims(game, layout.info.width, if layout.info.height > 5 { 2 } else { 1 }, &theme);
        let room = usize::from(layout.info.height).saturating_sub(info.len() + notice_rows(&notices, layout.info));
        info.extend(at_most(wrapped(&words, layout.info.width, Style::new()), room));
    }
    pane.extend(players);
    pane.push(heading("Moves", width, &theme));
    pane.extend(move_list(game, rows.saturating_sub(pane.len()), &theme));
    canvas.lines(layout.pane, pane);
    draw_info(canvas, layout.info, info, &notices);
    draw_keys(play, canvas, layout.keys);
}

fn standing_notice(play: &Play) -> Option<Notice> {
    let game = &play.sitting.game;
    match game.outcome() {
        _ if play.renewed.is_some() => {
            Some(Notice::news("This game keeps the rules it began with; n restarts it with the new ones."))
        }
        Some(outcome) => Some(Notice::news(format!("{}. Press n for a rematch.", outcome.in_words()))),
        None if play.computer_waits => Some(Notice::news("The computer waits; Enter lets it move.")),
        None if play.shows_threats => {
            Some(Notice::news(format!("^ ^ marks where {} could capture; t hides it.", !game.turn())))
        }
        None => None,
    }
}

fn highlights(play: &Play) -> Highlights {
    let (game, hand) = (&play.sitting.game, &play.hand);
    let (position, board, goals) = (game.position(), game.board(), &game.rules().terms.goals);
    let targets = hand.selected.map(|from| play.targets(from)).unwrap_or_default();
    let aimed = hand.selected.and_then(|from| play.moves_between(from, hand.cursor).first().copied());
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    Highlights {
        targets,
        preview: if hand.selected.is_none() && game.outcome().is_none() {
            preview(game, hand.cursor)
        } else {
            SquareSet::EMPTY
        },
        victims: (targets & board.of_side(!game.turn())) | aimed.map(|mv| position.victims(mv)).unwrap_or_default(),
        last_move: game.played().last().map(|played| played.mv.from.set() | played.mv.to.set()).unwrap_or_default(),
        check: position.royal(game.turn()).map(Square::set).unwrap_or_default().when(game.is_check()),
        threats: if play.shows_threats { position.threatened() } else { SquareSet::EMPTY },
        goals: goals
            .iter()
            .flat_map(|goal| goal.squares(game.turn()))
            .collect::<SquareSet>()
            .when(game.outcome().is_none()),
        winners: winner
            .into_iter()
            .flat_map(|side| goals.iter().flat_map(move |goal| goal.winners(board, side)))
            .collect(),
    }
}

/// Where the piece on `square` could go: legally if it is to move, else by its own moves.
fn preview(game: &Game, square: Square) -> SquareSet {
    let Some(piece) = game.board().piece_at(square) else { return SquareSet::EMPTY };
    if piece.side() == game.turn() {
        return game.legal_moves().iter().filter(|mv| mv.from == square).map(|mv| mv.to).collect();
    }
    let (targets, prey) = (
        game.board().targets(square),
        game.board().of_side(game.turn()).when(game.rules().terms.capture == Capture::Replace),
    );
    (targets.quiet - game.board().occupied()) | (targets.capture & prey)
}

fn title(sitting: &Sitting, width: u16, theme: &Theme) -> Line<'static> {
    let game = &sitting.game;
    let state = match game.outcome() {
        Some(outcome) => vec![Span::styled(outcome.in_words(), theme.accent())],
        None => {
            let urge = if game.is_check() {
                " · check"
            } else if game.position().must_capture_now() {
                " · must capture"
            } else {
                ""
            };
            vec![Span::styled(format!("{} to move", game.turn()), theme.strong()), Span::styled(urge, theme.warning())]
        }
    };
    let mut state = Line::from(state);
    if width < 70
        && let [Some(white), Some(black)] = Side::BOTH.map(|side| sitting.time_left(side))
    {
        state.push_span(format!(" {}|{}", clock_face(white), clock_face(black)));
    }
    // The state is what matters, so it is the name that gives way.
    let name = fitted(&sitting.recipe.to_string(), usize::from(width).saturating_sub(state.width() + 3));
    if name.len() > 3 {
        state.spans.splice(
            ..0,
            [Span::styled(name.trim_end().to_owned(), theme.accent()), Span::styled(" · ", theme.faint())],
        );
    }
    state
}

fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn aims(game: &Game, width: u16, most_rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    let aims = [("Win      ", game.rules().goal_line(game.turn())), ("Capture  ", game.rules().capture_line())];
    aims.into_iter()
        .flat_map(|(label, text)| at_most(labelled(Span::styled(label, theme.faint()), &text, width), most_rows))
        .collect()
}

/// A line a side: who plays it, its clock, and what it has taken.
fn players(sitting: &Sitting, faces: &[Face], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let game = &sitting.game;
    let line = |side: Side| {
        let is_to_move = side == game.turn() && game.outcome().is_none();
        let mut line = Line::from(vec![
            Span::styled(if is_to_move { "▸" } else { " " }, theme.accent()),
            Span::styled(format!(" {side} "), theme.plate(side)),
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
fn move_list(game: &Game, rows: usize, theme: &Theme) -> Vec<Line<'static>> {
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

fn draw_keys(play: &Play, canvas: &mut Canvas, area: Rect) {
    let entries: &[(Action, &str)] = match play.hand.selected {
        _ if play.sitting.game.outcome().is_some() => {
            &[(Action::Again, "rematch"), (Action::Undo, "undo"), (Action::Quit, "quit")]
        }
        Some(_) => &[
            (Action::Confirm, "move"),
            (Action::Cancel, "cancel"),
            (Action::Cycle(1), "next target"),
            (Action::Undo, "undo"),
        ],
        None => &[
            (Action::Confirm, "select"),
            (Action::Cycle(1), "next"),
            (Action::Type, "type a move"),
            (Action::Undo, "undo"),
            (Action::Quit, "quit"),
            (Action::Hint, "hint"),
            (Action::Threats, "threats"),
            (Action::Flip, "flip"),
        ],
    };
    canvas.line(area, Keys::Play.bar(entries, area.width, &canvas.theme));
}
