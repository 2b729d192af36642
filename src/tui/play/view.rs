use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Play;
use super::highlights::highlights;
use super::scoresheet::{clock_face, move_list, players};
use crate::game::Game;
use crate::grid::Side;
use crate::sitting::Sitting;
use crate::text::fitted;
use crate::tui::action::{Action, Keys};
use crate::tui::board::{Face, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::layout::Layout;
use crate::tui::lines::{at_most, heading, labelled, wrapped};
use crate::tui::notice::{Notice, draw_info, notice_rows};
use crate::tui::panes::{describe_line, piece_words, shared_types};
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

fn aims(game: &Game, width: u16, most_rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    let aims = [("Win      ", game.rules().goal_line(game.turn())), ("Capture  ", game.rules().capture_line())];
    aims.into_iter()
        .flat_map(|(label, text)| at_most(labelled(Span::styled(label, theme.faint()), &text, width), most_rows))
        .collect()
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
