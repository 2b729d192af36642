use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Play;
use super::highlights::{goal_squares, highlights};
use super::scoresheet::{clock_face, move_list, players};
use crate::board::Piece;
use crate::game::{Capture, Game};
use crate::grid::Side;
use crate::session::Session;
use crate::text::{capitalised, fitted, listed};
use crate::tui::action::{Action, Keys};
use crate::tui::board::{Face, Scene};
use crate::tui::canvas::Canvas;
use crate::tui::dialog::Paragraph;
use crate::tui::layout::Layout;
use crate::tui::lines::{at_most, heading, labelled, wrapped};
use crate::tui::notice::{Notice, draw_info, notice_rows};
use crate::tui::panes::{describe_line, piece_words, shared_types, shared_types_help};
use crate::tui::theme::Theme;

pub(super) fn draw(play: &Play, catalog: &crate::Catalog, canvas: &mut Canvas, layout: &Layout, notices: &[Notice]) {
    let (theme, game) = (canvas.theme, &play.session.game);
    let faces = Face::in_game(game.rules(), catalog, &theme);
    Scene::new(game.board(), &faces, &play.cursor, highlights(play)).draw(canvas, &layout.board);
    canvas.line(layout.title, title(&play.session, layout, &theme));
    canvas.lines(layout.pane, pane(play, &faces, layout, &theme));

    let mut notices = notices.to_vec();
    notices.extend(standing_notice(play).filter(|_| notices.len() < 2));
    let mut info = Vec::new();
    if !layout.tall {
        // Notices take the place of the piece's words, and only then of the rules.
        let (area, words) = (layout.info, piece_words(game.board(), &play.cursor));
        if !layout.roomy {
            info = aims(game, area.width, if area.height > 5 { 2 } else { 1 }, &theme);
        }
        let room = usize::from(area.height).saturating_sub(info.len() + notice_rows(&notices, area));
        info.extend(at_most(wrapped(&words, area.width, Style::new()), room));
    }
    draw_info(canvas, layout.info, info, &notices);
    draw_keys(play, canvas, layout.keys);
}

fn pane(play: &Play, faces: &[Face], layout: &Layout, theme: &Theme) -> Vec<Line<'static>> {
    const FEWEST_MOVE_ROWS: usize = 3;
    const WORD_ROWS: usize = 4;

    let (game, width, rows) = (&play.session.game, layout.pane.width, usize::from(layout.pane.height));
    let mut described = describe_line(game.board(), &play.cursor, width);
    if layout.tall {
        // Of one height whatever is pointed at, so that nothing below it jumps as the cursor moves.
        described.retain(|line| line.width() > 0);
        described.extend(at_most(wrapped(&piece_words(game.board(), &play.cursor), width, Style::new()), WORD_ROWS));
        described.resize(1 + WORD_ROWS, Line::default());
    }
    let mut sections = vec![described];
    if layout.roomy {
        sections.push([vec![heading("Rules", width, theme)], aims(game, width, 3, theme)].concat());
    }
    sections.extend([players(&play.session, faces, width, theme), vec![heading("Moves", width, theme)]]);
    let needed = |sections: &[Vec<Line<'_>>]| sections.iter().map(Vec::len).sum::<usize>() + FEWEST_MOVE_ROWS;
    let type_rows = rows.saturating_sub(needed(&sections)).min(rows * 3 / 5);
    sections.insert(0, shared_types(game.board(), faces, &play.cursor, width, type_rows, theme));
    let is_airy = needed(&sections) + sections.len() <= rows;
    let mut pane = sections.join(&[Line::default()][..usize::from(is_airy)]);
    pane.extend(move_list(game, rows.saturating_sub(pane.len()), theme));
    pane
}

pub(super) fn rules_sheet(game: &Game) -> Vec<Paragraph> {
    let rules = game.rules();
    let about = Some(rules.about().to_owned()).filter(|about| !about.is_empty()).map(Paragraph::Text);
    let topics =
        rules.by_topic(game.start()).into_iter().map(|(topic, text)| Paragraph::entry(topic, capitalised(&text)));
    let pieces = rules.slots().map(|slot| {
        let kind = rules.kind(slot);
        Paragraph::entry(format!("{} {}", rules.letter(slot), kind.name()), kind.moves_in_words().join("; "))
    });
    let sheet = about.into_iter().chain(topics).chain([Paragraph::Heading("Pieces".to_owned())]);
    sheet.chain(pieces).chain(shared_types_help()).collect()
}

fn standing_notice(play: &Play) -> Option<Notice> {
    let game = &play.session.game;
    match game.outcome() {
        _ if play.renewed.is_some() => {
            Some(Notice::news("This game keeps the rules it began with; n restarts it with the new ones."))
        }
        Some(outcome) => Some(Notice::news(format!("{}. Press n for a rematch.", game.outcome_in_words(outcome)))),
        None if play.computer_waits => Some(Notice::news("The computer waits; Enter lets it move.")),
        None if play.shows_threats => {
            Some(Notice::news(format!("^ marks where {} could capture; t hides it.", !game.turn())))
        }
        None => distant_capture(game).map(Notice::news),
    }
}

/// Nothing stands where these pieces were, so their loss is easy to miss.
fn distant_capture(game: &Game) -> Option<String> {
    let name = |piece: &Piece| format!("the {} on {}", piece.kind().name(), piece.last_square());
    let (taken, last): (Vec<String>, _) = (game.taken_at_a_distance().map(name).collect(), game.played().last()?.mv?);
    let how = if game.rules().terms.capture == Capture::Surround { "sandwiched" } else { "took, en passant," };
    (!taken.is_empty()).then(|| format!("{}'s move to {} {how} {}.", !game.turn(), last.to, listed(taken, "and")))
}

fn title(session: &Session, layout: &Layout, theme: &Theme) -> Line<'static> {
    let game = &session.game;
    let state = match game.outcome() {
        Some(outcome) => vec![Span::styled(game.outcome_in_words(outcome), theme.accent())],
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
    if layout.pane.is_empty()
        && let [Some(white), Some(black)] = Side::BOTH.map(|side| session.time_left(side))
    {
        state.push_span(format!(" {}|{}", clock_face(white), clock_face(black)));
    }
    // The state is what matters, so it is the name that gives way.
    let name = fitted(&session.choice.to_string(), usize::from(layout.title.width).saturating_sub(state.width() + 3));
    if name.len() > 3 {
        state.spans.splice(
            ..0,
            [Span::styled(name.trim_end().to_owned(), theme.accent()), Span::styled(" · ", theme.faint())],
        );
    }
    state
}

fn aims(game: &Game, width: u16, most_rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    const LABEL_WIDTH: usize = 9;

    let (rules, room) = (game.rules(), usize::from(width).saturating_sub(LABEL_WIDTH));
    let side = game.outcome().and_then(|outcome| outcome.winner).unwrap_or(game.turn());
    let remarks = if goal_squares(game).any() { &[" (dotted)", " (·)"][..] } else { &[] };
    let mut remarked = remarks.iter().map(|remark| rules.goal_line(side, remark, game.start()));
    let goal = remarked.find(|line| wrapped(line, room as u16, Style::new()).len() <= most_rows);
    let aims =
        [("Win", goal.unwrap_or_else(|| rules.goal_line(side, "", game.start()))), ("Capture", rules.capture_line())];
    aims.into_iter()
        .flat_map(|(label, text)| {
            at_most(labelled(Span::styled(fitted(label, LABEL_WIDTH), theme.faint()), &text, width), most_rows)
        })
        .collect()
}

fn draw_keys(play: &Play, canvas: &mut Canvas, area: Rect) {
    let entries: &[(Action, &str)] = match play.cursor.selected {
        _ if play.session.game.outcome().is_some() => {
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
