//! Shows the analysis and the review: the bar, the best lines, the graph and each side's marks.

use ratatui::prelude::{Color, Line, Rect, Span, Style};

use crate::computer::{Advantage, Review};
use crate::grid::Side;
use crate::text::fitted;
use crate::tui::lines::{heading, rows_from};
use crate::tui::play::Play;
use crate::tui::play::coach::LINES;
use crate::tui::{Action, Canvas, Theme, graph};

/// White fills a graph or a bar from below, and Black from above.
fn two_tone(theme: &Theme) -> Style {
    Style::new().fg(theme.colour([0xe4, 0xe0, 0xd8], Color::Gray)).bg(theme.colour([0x44, 0x42, 0x40], Color::DarkGray))
}

pub(super) fn draw_bar(play: &Play, near: Side, canvas: &mut Canvas, column: Rect) {
    let game = play.shown();
    let ending = game.outcome().map(Advantage::at_the_end);
    let advantage = ending.or(play.coach.found().map(|found| Advantage::of(game.turn(), found.lines[0].score)));
    let (chances, style) = (advantage.map_or(0.0, Advantage::chances), two_tone(&canvas.theme));
    for (row, y) in (column.top()..column.bottom()).rev().enumerate() {
        // Block characters grow only upwards, so a flipped board uses whole cells.
        let cell = match near == Side::Black {
            true if graph::cell(-chances, row, column.height.into()) == ' ' => '█',
            true => ' ',
            false => graph::cell(chances, row, column.height.into()),
        };
        canvas.put_char(column.x, y, if cell == ' ' && !canvas.theme.has_colour() { '│' } else { cell }, style);
    }
}

pub(super) fn best_lines(play: &Play, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let (game, found) = (play.shown(), play.coach.found());
    let title = found.map_or("Analysis".to_owned(), |found| format!("Analysis, depth {}", found.depth));
    let mut rows = vec![heading(&title, width, theme)];
    rows.extend(found.iter().flat_map(|found| &found.lines).map(|line| {
        let moves = game.position().written_line(&line.moves[..line.moves.len().min(usize::from(width) / 4)]);
        let score = Span::styled(format!("{:>5} ", Advantage::of(game.turn(), line.score)), theme.strong());
        let number = Span::styled(game.move_number(play.ply()) + " ", theme.faint());
        Line::from(vec![score, number, Span::raw(moves.join(" "))])
    }));
    rows.extend(game.legal_moves().is_empty().then(|| Line::styled("There is no move to make.", theme.faint())));
    rows.resize(1 + LINES, Line::default());
    rows
}

/// The rows that [`draw_review`] takes.
pub(super) fn review_rows(play: &Play, is_roomy: bool) -> usize {
    match (&play.coach.review, play.coach.positions_judged()) {
        (Some(_), _) if is_roomy => 8,
        // A small pane has room for the lines or the graph, if the moves are to stay in sight.
        (Some(_), _) if play.coach.is_analysing => 0,
        (Some(_), _) => 6,
        (_, Some(_)) => 2,
        _ => 0,
    }
}

pub(super) fn draw_review(play: &Play, canvas: &mut Canvas, area: Rect) {
    let (theme, game) = (canvas.theme, &play.session.game);
    let Some(review) = &play.coach.review else {
        let (judged, all) = (play.coach.positions_judged().unwrap_or(0), game.played().len() + 1);
        let filled = usize::from(area.width) * judged / all;
        let bar = "█".repeat(filled) + &"░".repeat(usize::from(area.width).saturating_sub(filled));
        return canvas
            .lines(area, [heading(&format!("Reviewing, {judged} of {all}"), area.width, &theme), Line::raw(bar)]);
    };
    canvas.heading(area, &play.judged().map_or("Review".to_owned(), |judged| format!("Review: {}", judged.after)));
    let plot = Rect { y: area.y + 1, height: area.height.saturating_sub(4), ..area };
    draw_graph(play, review, canvas, plot);
    let tally = |side: Side| {
        let accuracy = review.accuracy(game, side).map_or(String::new(), |percent| format!("{percent}%"));
        let (counts, side) = (review.tally(game, side), game.rules().side_name(side));
        let word = ["accuracy ", "accuracy", "acc."]
            .into_iter()
            .find(|word| 29 + word.len() <= area.width.into())
            .unwrap_or_default();
        let counts = counts.map(|(sign, count, _)| format!(" {count:>2} {sign:<2}")).concat();
        Line::from(vec![
            fitted(side, 6).into(),
            Span::styled(format!("{accuracy:>4}"), theme.strong()),
            format!(" {word}{counts}").into(),
        ])
    };
    canvas.lines(rows_from(plot.bottom() + 1, area), Side::BOTH.map(tally));
}

/// Draws the graph, and below it the marks and the current ply. A click on it goes to that move.
fn draw_graph(play: &Play, review: &Review, canvas: &mut Canvas, plot: Rect) {
    let (theme, width) = (canvas.theme, usize::from(plot.width));
    let (tree, chances) = (&play.session.tree, review.chances());
    let rows = graph::rows(&chances, width, plot.height.into());
    canvas.lines(plot, rows.into_iter().map(|row| Line::styled(row, two_tone(&theme))));
    let plies_at = |column| graph::index_at(column, width, chances.len());
    let column_of = |plies: usize| plot.x + graph::index_at(plies, chances.len(), width).min(width) as u16;
    for (column, area) in (Rect { height: plot.height + 1, ..plot }).columns().enumerate() {
        canvas.on_click(area, Action::GoTo(tree.main_at(plies_at(column))));
    }
    let mut marks: Vec<(usize, &str)> =
        (1..).zip(&review.0).filter_map(|(plies, judged)| Some((plies, judged.mark?.sign()?))).collect();
    // If whole signs do not fit, each is a `?` whose style shows the grade, and the worst is drawn last.
    let grade = |sign: &str| ["?!", "?", "??"].iter().position(|other| *other == sign).unwrap_or(0);
    marks.sort_by_key(|mark| grade(mark.1));
    let (here, has_room) = (column_of(tree[tree.nearest_main(play.node())].ply), width >= 3 * chances.len());
    canvas.put_char(here, plot.bottom(), '^', theme.accent());
    for (plies, sign) in marks {
        let graded = [theme.faint(), Style::new(), theme.warning()][grade(sign)];
        let style = if column_of(plies) == here { theme.chosen() } else { graded };
        canvas.put(column_of(plies), plot.bottom(), if has_room { sign } else { "?" }, style);
    }
}
