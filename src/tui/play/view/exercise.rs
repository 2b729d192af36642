//! Draws a lesson or a puzzle: the board, and beside it what to do and how it went.

use ratatui::prelude::{Line, Rect, Span, Style};

use super::{draw_board, hands, highlights, prompts, rules};
use crate::grid::Side;
use crate::tui::board::{Face, Highlights};
use crate::tui::lines::{at_most, heading, rows_from, wrapped};
use crate::tui::panes::piece_words;
use crate::tui::play::exercise::{Card, ExerciseScreen, Stage};
use crate::tui::{Action, Canvas, Context, KeyBar, KeyMap, Layout, Notice, Theme, draw_info, notice_rows};

pub(in crate::tui::play) fn draw(
    screen: &ExerciseScreen,
    context: &Context,
    canvas: &mut Canvas,
    layout: &Layout,
    notices: &[Notice],
) {
    let (play, card, theme) = (&screen.board, screen.course.card(), canvas.theme);
    let (game, faces) = (play.shown(), Face::in_game(play.shown().rules(), &context.catalog, &theme));
    // The learner's goal stays marked during the other side's turn.
    let goals = highlights::goal_squares(screen.exercise.as_ref().map_or(game, |exercise| &exercise.start));
    let highlights = Highlights { stars: screen.stars(), goals, ..highlights::highlights(play) };
    draw_board(play, &faces, highlights, canvas, layout);
    let name = Span::styled(play.session.choice.to_string(), theme.accent());
    canvas
        .line(layout.title, vec![name, Span::styled(" · ", theme.faint()), Span::styled(&card.place, theme.strong())]);

    let mut area = if layout.pane.is_empty() { layout.info } else { layout.pane };
    if game.rules().has_hands() && !layout.board.view.has_corner_hands && screen.stars().is_empty() {
        for (side, row) in Side::BOTH.into_iter().zip(area.rows()) {
            hands::draw(play, side, &format!("{}'s hand ", game.rules().side_name(side)), &faces, canvas, row);
            area = rows_from(row.bottom(), area);
        }
    }
    let mut notices = notices.to_vec();
    let is_asking = matches!(screen.stage, Stage::Asking);
    let prompt = || prompts::move_preview(play).or_else(|| prompts::next_step(play)).filter(|_| is_asking);
    notices.extend(prompt().or_else(|| prompts::last_move_summary(game).filter(|_| !is_asking)).map(Notice::news));
    if layout.pane.is_empty() {
        let room = usize::from(area.height).saturating_sub(notice_rows(&notices, area));
        draw_info(canvas, area, card_lines(screen, &card, area.width, room, &theme), &notices);
    } else {
        canvas.lines(area, card_lines(screen, &card, area.width, area.height.into(), &theme));
        draw_info(canvas, layout.info, pointed_piece(screen, layout.info), &notices);
    }
    KeyBar::fitting(KeyMap::Exercise, &keys(screen), layout.keys.width).draw(canvas, layout.keys);
}

/// The piece under the cursor is described, since the game may be new to the learner.
fn pointed_piece(screen: &ExerciseScreen, area: Rect) -> Vec<Line<'static>> {
    let (game, cursor) = (screen.board.shown(), &screen.board.cursor);
    let is_asked = cursor.shows_distances || (!screen.board.is_cursor_idle() && screen.stars().is_empty());
    let words = (is_asked && screen.exercise.is_some()).then(|| piece_words(game.board(), Some(game.rules()), cursor));
    words.map_or(Vec::new(), |words| wrapped(&words, area.width, Style::new()))
}

/// The card in at most `room` rows. The task and the verdict matter most, so the rest is cut first.
fn card_lines(screen: &ExerciseScreen, card: &Card, width: u16, room: usize, theme: &Theme) -> Vec<Line<'static>> {
    let lines = |text: &str, style| if text.is_empty() { Vec::new() } else { wrapped(text, width, style) };
    let side = screen.exercise.as_ref().map(|exercise| screen.rules.side_name(exercise.side()));
    let task = side.map_or(card.task.clone(), |side| format!("You are {side}. {}", card.task));
    let style = if let Stage::Wrong = screen.stage { theme.warning() } else { theme.accent() };
    let remark = match screen.stage {
        Stage::Judging(_) | Stage::Replying(..) => Vec::new(),
        _ => lines(&screen.remark, style),
    };
    let puzzle = screen.exercise.as_ref().filter(|_| screen.course.is_puzzles());
    let summary = puzzle.map(|puzzle| rules::summary(&screen.board, &puzzle.start, width, 2, theme));
    let title = Vec::from_iter((!card.heading.is_empty()).then(|| heading(&card.heading, width, theme)));
    let mut blocks = [
        title,
        lines(&card.text, Style::new()),
        lines(&task, theme.strong()),
        remark,
        lines(&card.footnote, Style::new()),
        summary.unwrap_or_default(),
    ];
    let mut left = room;
    for place in [3, 2, 1, 4, 0, 5] {
        blocks[place] = at_most(std::mem::take(&mut blocks[place]), left);
        left -= blocks[place].len();
    }
    let [title, rest @ ..] = blocks;
    let rest: Vec<_> = rest.into_iter().filter(|block| !block.is_empty()).collect();
    let gap = Vec::from_iter((left >= rest.len()).then(Line::default));
    [title, rest.join(&*gap)].concat()
}

fn keys(screen: &ExerciseScreen) -> Vec<(Action, &'static str)> {
    let (play, is_puzzle) = (&screen.board, screen.course.is_puzzles());
    let (hint, skip) = ((Action::Hint, "hint"), (Action::Browse(1), "skip"));
    let study_or_back = if is_puzzle { (Action::Study, "study") } else { (Action::Browse(-1), "back") };
    let mut keys = match screen.stage {
        Stage::Asking | Stage::Judging(_) | Stage::Replying(..) => {
            let verb = if play.ready_kind().is_some() {
                "place"
            } else if play.cursor.selected.is_some() {
                "move"
            } else {
                "select"
            };
            let drop = play.available_moves().iter().any(|mv| mv.dropped().is_some()) && play.ready_kind().is_none();
            let drop = drop.then_some((Action::HoldNext, "drop"));
            [(Action::Confirm, verb)].into_iter().chain(drop).chain([hint, skip, study_or_back]).collect()
        }
        Stage::Wrong => vec![(Action::Confirm, "try again"), hint, skip, study_or_back],
        Stage::Solved => vec![(Action::Confirm, "next"), (Action::Undo, "again"), study_or_back],
        Stage::Ended if !is_puzzle => vec![(Action::Confirm, "what next"), study_or_back],
        Stage::Waiting | Stage::Ended => Vec::new(),
    };
    keys.push((Action::Quit, "quit"));
    keys
}
