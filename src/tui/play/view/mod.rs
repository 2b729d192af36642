//! Draws a game: the board, the pane beside it, and the words and keys below.

mod coaching;
mod exercise;
mod hands;
mod highlights;
mod keys;
mod move_list;
mod pane;
mod players;
mod prompts;
mod rules;

pub(super) use exercise::draw as draw_exercise;
use ratatui::prelude::{Line, Margin, Rect, Span, Style};
pub(super) use rules::help;
use unicode_width::UnicodeWidthStr;

use super::Play;
use crate::catalog::Catalog;
use crate::computer::threat_to_win;
use crate::game::Pending;
use crate::grid::Side;
use crate::session::NodeId;
use crate::text::fitted;
use crate::tui::board::{Face, Highlights, Scene};
use crate::tui::lines::{at_most, rows_from, wrapped};
use crate::tui::panes::{folded_types, piece_words};
use crate::tui::{Canvas, Context, KeyBar, KeyMap, Layout, Notice, Theme, draw_info, notice_rows};

pub(super) const HOW_TO_MOVE: &str = "To move, drag a piece, or use the arrows and Enter.";
const SHORTEST_CUT_NAME: usize = 12;

fn draw_board(play: &Play, faces: &[Face], highlights: Highlights, canvas: &mut Canvas, layout: &Layout) {
    let game = play.shown();
    let mut scene = Scene::new(game.board(), faces, &play.cursor, highlights);
    scene.river = game.rules().presentation.look.river_characters(play.shape().files());
    scene.draw(canvas, &layout.board);
    if layout.board.view.has_corner_hands {
        Side::BOTH.into_iter().for_each(|side| hands::draw_at_corner(play, side, faces, canvas, &layout.board));
    }
}

pub(super) fn draw(play: &Play, catalog: &Catalog, canvas: &mut Canvas, layout: &Layout, notices: &[Notice]) {
    let (theme, game) = (canvas.theme, play.shown());
    let faces = Face::in_game(game.rules(), catalog, &theme);
    draw_board(play, &faces, highlights::highlights(play), canvas, layout);
    // Beside the board, text keeps clear of the evaluation bar.
    let indent = u16::from((layout.roomy || layout.is_crowded) && play.coach.is_analysing);
    canvas.line(layout.title.inner(Margin::new(indent, 0)), title(play, layout, &theme));
    pane::draw(play, &faces, canvas, layout);

    let info_area =
        if layout.info.x == layout.pane.x { layout.info.inner(Margin::new(indent, 0)) } else { layout.info };
    let (mut area, mut notices, annotation) = (info_area, notices.to_vec(), annotation(play));
    if layout.pane.is_empty() && game.rules().has_hands() && !layout.board.view.has_corner_hands {
        for (side, row) in Side::BOTH.into_iter().zip(area.rows()) {
            hands::draw(play, side, &format!("{} ", game.rules().side_name(side)), &faces, canvas, row);
            area = Rect { y: area.y + 1, height: area.height - 1, ..area };
        }
    }
    if layout.pane.is_empty() && play.is_at_fork() && area.height > 1 {
        move_list::draw_fork(play, canvas, Rect { height: 1, ..area });
        area = rows_from(area.y + 1, area);
    }
    notices.extend(standing_notice(play).filter(|_| notices.len() < usize::from(area.height).clamp(2, 3)));
    let mut info = Vec::new();
    if !layout.tall {
        // Notices displace the piece's description first, and then the rules.
        if layout.pane.is_empty() && play.coach.is_analysing {
            info = coaching::best_lines(play, area.width, &theme).split_off(1);
        } else if !layout.roomy && !layout.is_crowded && play.is_opening() {
            info = rules::summary(play, play.shown(), area.width, if area.height > 5 { 2 } else { 1 }, &theme);
        } else if layout.pane.is_empty() && annotation.is_none() {
            info = folded_types(game.board(), &faces, area.width, &theme);
        }
        let room = usize::from(area.height).saturating_sub(info.len() + notice_rows(&notices, area));
        let words = annotation.unwrap_or_else(|| pointed_words(play));
        info.extend(at_most(wrapped(&words, area.width, Style::new()), room));
    }
    draw_info(canvas, area, info, &notices);
    KeyBar::fitting(KeyMap::Play, &keys::entries(play), layout.keys.width).draw(canvas, layout.keys);
}

pub(super) fn is_folded(play: &Play, context: &Context) -> bool {
    let faces = Face::in_game(play.shown().rules(), &context.catalog, &context.theme);
    let layout = Layout::new(context.area, &context.theme, play.view(&context.theme));
    layout.is_some_and(|layout| pane::Plan::new(play, &faces, &layout, &context.theme).is_folded)
}

/// Describes what the cursor is on. While it only rests there, this says how to start a variation, or nothing.
fn pointed_words(play: &Play) -> String {
    let (game, cursor) = (play.shown(), &play.cursor);
    let is_asked = play.is_opening()
        || (game.rules().has_falling_stones() && !play.is_study_or_over())
        || !play.is_cursor_idle()
        || cursor.selected.is_some()
        || cursor.shows_distances;
    if is_asked {
        return piece_words(game.board(), Some(game.rules()), cursor);
    }
    let is_new_to_it = play.is_study_or_over() && !play.session.is_edited && play.practice.is_none();
    match play.continuations() {
        [_, ..] if is_new_to_it => "Play another move here to start a variation.".to_owned(),
        [] if is_new_to_it && play.session.is_study && play.ply() > 0 => {
            "Step back with , and play another move to start a variation.".to_owned()
        }
        _ => String::new(),
    }
}

/// The comment on the move that led to the position on the screen.
fn annotation(play: &Play) -> Option<String> {
    let words = Some(play.here().note.prose()).filter(|words| !words.is_empty() && play.practice.is_none())?;
    Some(if play.node() == NodeId::ROOT { words } else { format!("{} {words}", play.move_label(play.node())) })
}

fn standing_notice(play: &Play) -> Option<Notice> {
    let (game, session) = (play.shown(), &play.session);
    let enemy = game.rules().side_name(!game.turn());
    let threat = || threat_to_win(game.position()).map(|threat| format!("{enemy} threatens to win with {}!", threat.1));
    let marks = || format!("^ marks where {enemy} could capture; t hides it.");
    let news = match (game.outcome(), &play.premove) {
        _ if let Some(notice) = play.practice_notice() => return Some(notice),
        _ if play.reloaded_game.is_some() => {
            "This game keeps the rules it began with; n restarts it with the new ones.".to_owned()
        }
        (Some(outcome), _) if play.browser.is_none() => {
            let score = players::score(session).map_or(String::new(), |score| format!(" · {score}"));
            return Some(Notice::banner(format!("GAME OVER · {}{score}", game.outcome_in_words(outcome))));
        }
        (_, Some(premove)) => format!("Premove: {}. Esc takes it back.", premove.text(game.rules())),
        _ if play.computer_waits && play.browser.is_none() => "The computer waits; Enter lets it move.".to_owned(),
        _ if play.waits_for_calibration() => "The computer is measuring its strength in this game…".to_owned(),
        _ if play.shows_threats => match threat() {
            Some(threat) => return Some(Notice::warning(format!("{threat} {}", marks()))),
            None => marks(),
        },
        _ if let Some(words) = prompts::move_preview(play).or_else(|| prompts::next_step(play)) => words,
        _ if session.clock.is_some() && session.game.can_redo() => "The clocks wait until the next move.".to_owned(),
        _ => prompts::last_move_summary(game)?,
    };
    Some(Notice::news(news))
}

fn title(play: &Play, layout: &Layout, theme: &Theme) -> Line<'static> {
    let (session, game) = (&play.session, play.shown());
    let demand = match game.position().pending() {
        Some(Pending::Jump { .. }) => " · jump on",
        Some(Pending::Wall { .. }) => " · the wall",
        _ if game.is_check() => " · check",
        _ if game.position().must_capture_now() => " · must capture",
        _ if game.position().must_drop_now() => " · must drop",
        _ => "",
    };
    let demand = match game.position().turn_length() {
        1 => demand.to_owned(),
        length => format!(" · move {} of {length}{demand}", game.position().moves_made() + 1),
    };
    let turn = Span::styled(format!("{} to move", game.rules().side_name(game.turn())), theme.strong());
    let mut state = Line::from(match game.outcome() {
        Some(outcome) => vec![Span::styled(game.outcome_in_words(outcome), theme.accent())],
        None => vec![turn, Span::styled(demand, theme.warning())],
    });
    if let Some(count) = game.position().count().in_words().filter(|_| game.outcome().is_none()) {
        state.spans.extend([Span::styled(" · ", theme.faint()), Span::styled(count, theme.warning())]);
    }
    if play.browser.is_some() {
        let place = match (&play.practice, play.node()) {
            (Some(practice), _) => practice.progress(),
            (_, NodeId::ROOT) => "the start".to_owned(),
            (_, node) if play.is_in_variation() => format!("variation, {}", play.move_label(node)),
            (_, node) => format!("after {}", play.move_label(node)),
        };
        state.spans.splice(..0, [Span::styled(place, theme.warning()), Span::styled(" · ", theme.faint())]);
    }
    if layout.pane.is_empty()
        && let [Some(white), Some(black)] = Side::BOTH.map(|side| players::time(play, side))
    {
        state.push_span(format!(" {}|{}", players::clock_face(white), players::clock_face(black)));
    }
    // The game's name is cut to fit, since its state matters more, and is left out if only a stub would remain.
    let name = match &session.source {
        Some(source) if source.number > 1 || source.has_more => format!("{}, game {}", session.choice, source.number),
        _ if session.is_study => format!("{} study", session.choice),
        _ => session.choice.to_string(),
    };
    let room = usize::from(layout.title.width).saturating_sub(state.width() + 3);
    if room >= name.width().min(SHORTEST_CUT_NAME) {
        let name = Span::styled(fitted(&name, room).trim_end().to_owned(), theme.accent());
        state.spans.splice(..0, [name, Span::styled(" · ", theme.faint())]);
    }
    state
}
