//! Draws a game: the board, the pane beside it, and the words and keys below.

mod coaching;
mod hands;
mod highlights;
mod move_list;
mod pane;
mod players;
mod prompts;
mod rules;

use ratatui::prelude::{Line, Margin, Rect, Span, Style};
pub(super) use rules::help;
use unicode_width::UnicodeWidthStr;

use super::Play;
use crate::catalog::Catalog;
use crate::computer::threat_to_win;
use crate::game::{Pending, Rule, Turn};
use crate::grid::Side;
use crate::text::fitted;
use crate::tui::board::{Face, Scene};
use crate::tui::lines::{at_most, wrapped};
use crate::tui::panes::{folded_types, piece_words};
use crate::tui::{Action, Canvas, Context, KeyBar, KeyMap, Layout, Notice, Theme, draw_info, notice_rows};

const SHORTEST_CUT_NAME: usize = 12;

pub(super) fn draw(play: &Play, catalog: &Catalog, canvas: &mut Canvas, layout: &Layout, notices: &[Notice]) {
    let (theme, game) = (canvas.theme, play.shown());
    let faces = Face::in_game(game.rules(), catalog, &theme);
    let mut scene = Scene::new(game.board(), &faces, &play.cursor, highlights::highlights(play));
    scene.river = game.rules().presentation.look.river_characters(play.shape().files());
    scene.draw(canvas, &layout.board);
    if layout.board.view.has_corner_hands {
        Side::BOTH.into_iter().for_each(|side| hands::draw_at_corner(play, side, &faces, canvas, &layout.board));
    }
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
    notices.extend(standing_notice(play).filter(|_| notices.len() < usize::from(area.height).clamp(2, 3)));
    let mut info = Vec::new();
    if !layout.tall {
        // Notices displace the piece's description first, and then the rules.
        if layout.pane.is_empty() && play.coach.is_analysing {
            info = coaching::best_lines(play, area.width, &theme).split_off(1);
        } else if !layout.roomy && !layout.is_crowded && play.is_opening() {
            info = rules::summary(play, area.width, if area.height > 5 { 2 } else { 1 }, &theme);
        } else if layout.pane.is_empty() && annotation.is_none() {
            info = folded_types(game.board(), &faces, area.width, &theme);
        }
        let room = usize::from(area.height).saturating_sub(info.len() + notice_rows(&notices, area));
        let words = annotation.unwrap_or_else(|| pointed_words(play));
        info.extend(at_most(wrapped(&words, area.width, Style::new()), room));
    }
    draw_info(canvas, area, info, &notices);
    draw_keys(play, canvas, layout.keys);
}

pub(super) fn is_folded(play: &Play, context: &Context) -> bool {
    let faces = Face::in_game(play.shown().rules(), &context.catalog, &context.theme);
    let layout = Layout::new(context.area, &context.theme, play.view(&context.theme));
    layout.is_some_and(|layout| pane::Plan::new(play, &faces, &layout, &context.theme).is_folded)
}

/// Describes what the cursor is on, unless it is only resting there.
fn pointed_words(play: &Play) -> String {
    let (game, cursor) = (play.shown(), &play.cursor);
    let is_asked = play.is_opening() || !play.is_cursor_idle() || cursor.selected.is_some() || cursor.shows_distances;
    if is_asked { piece_words(game.board(), Some(game.rules()), cursor) } else { String::new() }
}

/// The move that led to the screen's position, with its number and mark.
fn last_move(play: &Play) -> Option<String> {
    let (game, note) = (play.shown(), play.ply_in_game().and_then(|place| play.session.notes.get(&place)));
    let (number, text) = (game.move_number(play.ply().checked_sub(1)?), &game.played().last()?.written);
    Some(format!("{number} {text}{}", note.map_or("", |note| note.judgement())))
}

/// The annotation of the move that led to the position on the screen.
fn annotation(play: &Play) -> Option<String> {
    let words = play.session.notes.get(&play.ply_in_game()?)?.in_words();
    (!words.is_empty()).then(|| last_move(play).map_or(words.clone(), |mv| format!("{mv} {words}")))
}

fn standing_notice(play: &Play) -> Option<Notice> {
    let (game, session) = (play.shown(), &play.session);
    let enemy = game.rules().side_name(!game.turn());
    let threat = || threat_to_win(game.position()).map(|threat| format!("{enemy} threatens to win with {}!", threat.1));
    let marks = || format!("^ marks where {enemy} could capture; t hides it.");
    let news = match (game.outcome(), &play.premove) {
        _ if play.reloaded_game.is_some() => {
            "This game keeps the rules it began with; n restarts it with the new ones.".to_owned()
        }
        (Some(outcome), _) if play.browser.is_none() => {
            let score = players::score(session).map_or(String::new(), |score| format!(" · {score}"));
            return Some(Notice::banner(format!("GAME OVER · {}{score}", game.outcome_in_words(outcome))));
        }
        (_, Some(premove)) => format!("Premove: {}. Esc takes it back.", premove.text(game.rules())),
        _ if play.computer_waits && play.browser.is_none() => "The computer waits; Enter lets it move.".to_owned(),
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
        Some(Pending::Jump(_)) => " · jump on",
        Some(_) => " · the wall",
        None if game.is_check() => " · check",
        None if game.position().must_capture_now() => " · must capture",
        None if game.position().must_drop_now() => " · must drop",
        None => "",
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
        let place = match (play.ply_in_game(), last_move(play)) {
            (None, _) => "side line".to_owned(),
            (_, None) => "the start".to_owned(),
            (_, Some(mv)) => format!("after {mv}"),
        };
        state.spans.splice(..0, [Span::styled(place, theme.warning()), Span::styled(" · ", theme.faint())]);
    }
    if layout.pane.is_empty()
        && let [Some(white), Some(black)] = Side::BOTH.map(|side| session.time_left(side))
    {
        state.push_span(format!(" {}|{}", players::clock_face(white), players::clock_face(black)));
    }
    // The game's name is cut to fit, since its state matters more, and is left out if only a stub would remain.
    let (name, room) = (session.choice.to_string(), usize::from(layout.title.width).saturating_sub(state.width() + 3));
    if room >= name.width().min(SHORTEST_CUT_NAME) {
        let name = Span::styled(fitted(&name, room).trim_end().to_owned(), theme.accent());
        state.spans.splice(..0, [name, Span::styled(" · ", theme.faint())]);
    }
    state
}

fn draw_keys(play: &Play, canvas: &mut Canvas, area: Rect) {
    let (back, on) = ((Action::Browse(-1), "back"), (Action::Browse(1), "on"));
    let (analyse, review, quit) = ((Action::Analyse, "analysis"), (Action::Review, "review"), (Action::Quit, "quit"));
    let (marks, retry) = ((Action::NextMark(1), "mistakes"), (Action::Retry, "try again from here"));
    let (undo, flip, rematch) = ((Action::Undo, "undo"), (Action::Flip, "flip"), (Action::Restart, "rematch"));
    let target = (Action::Cycle(1), "next target");
    let (typed, hint) = ((Action::Type, "type a move"), (Action::Hint, "hint"));
    let (rules, is_mid_turn) = (play.shown().rules(), play.shown().position().is_mid_turn());
    let confirm = (Action::Confirm, if play.ready_kind().is_some() { "place" } else { "select" });
    let drop = rules.has_hands().then_some((Action::HoldNext, "drop"));
    let pass = rules.has(Rule::Turn(Turn::Pass)).then_some((Action::Pass, "pass"));
    let (chat, resume) = ((Action::Chat, "chat"), (Action::Browse(isize::MAX), "back to the game"));
    let own = [confirm].into_iter().chain(drop).chain(pass);
    let entries: &[(Action, &str)] = match play.cursor.selected {
        Some(_) if is_mid_turn => &[(Action::Confirm, "choose"), target, (Action::Type, "type it"), undo],
        Some(_) => &[(Action::Confirm, "move"), (Action::Cancel, "cancel"), target, undo],
        _ if play.branch().is_some() => &[back, on, (Action::Cancel, "leave the side line"), analyse, retry],
        _ if play.browser.is_some() && play.is_against_remote() => &[back, on, resume],
        _ if play.browser.is_some() && !play.is_study() => &[back, on, resume, analyse],
        _ if play.is_against_remote() => {
            &own.chain([typed, chat, (Action::Undo, "take back"), quit]).collect::<Vec<_>>()
        }
        _ if play.coach.review.is_some() => &[back, on, marks, retry, analyse, rematch],
        _ if play.browser.is_some() || play.session.is_imported => &[back, on, review, analyse, retry, flip, quit],
        _ if play.session.seating.has_remote() => &[review, rematch, chat, back, quit, analyse],
        _ if play.is_study() => &[review, rematch, back, undo, quit, analyse],
        None => &own.chain([typed, undo, hint, quit]).collect::<Vec<_>>(),
    };
    KeyBar::fitting(KeyMap::Play, entries, area.width).draw(canvas, area);
}
