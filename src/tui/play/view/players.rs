//! Each player's line: name, clock, captures and lead.

use std::time::Duration;

use ratatui::prelude::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::game::{Capture, CapturedTo, Game, NoMoves};
use crate::grid::Side;
use crate::session::{Player, Scoring, Session};
use crate::text::{counted, fitted, printable};
use crate::tui::Theme;
use crate::tui::board::Face;
use crate::tui::play::Play;

pub(super) fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A side's clock: as it runs, or in a finished game or a study as it stood at the position on the screen.
pub(super) fn time(play: &Play, side: Side) -> Option<Duration> {
    let is_past = play.session.is_study || (play.is_study_or_over() && play.browser.is_some());
    if is_past { play.session.time_at(play.node(), side) } else { play.session.time_left(side) }
}

/// The running score of a game played here and the rematches before it.
pub(super) fn score(session: &Session) -> Option<String> {
    let part = |side: Side| {
        let name = match session.player(side) {
            Player::Computer => session.seating.sole_human().map(|_| "computer".to_owned()),
            Player::Human | Player::Remote => session.name_of(side),
        };
        format!(
            "{} {}",
            name.unwrap_or_else(|| session.game.rules().side_name(side).to_owned()),
            session.points_of(side)
        )
    };
    (!session.is_study).then(|| format!("{}, {}", part(Side::White), part(Side::Black)))
}

/// By how many whole pawns `side` is ahead, where pieces are won as in chess.
fn lead(play: &Play, side: Side) -> Option<i32> {
    let game = play.shown();
    let (rules, board) = (game.rules(), game.board());
    let count = |slot, side| (board.of_type(slot, side).len() + board.held(slot, side)) as i32;
    let surplus = |slot| count(slot, side) - count(slot, !side);
    let uneven: Vec<usize> = rules.slots().filter(|&slot| surplus(slot) != 0 && !rules.is_royal(slot)).collect();
    let lead = uneven.into_iter().map(|slot| surplus(slot) * ((play.values()[slot] + 45) / 100).max(0)).sum();
    (rules.capture() == Capture::Replace && lead > 0).then_some(lead)
}

/// The count that decides the game, where that is checks given or pieces on the board.
fn standing(game: &Game, side: Side) -> Option<String> {
    let rules = game.rules();
    let noun = if rules.slots().len() == 1 { rules.kind_name(0) } else { "piece" };
    match rules.checks_counted(side) {
        0 if rules.captured_to() == CapturedTo::Flipped || rules.no_moves() == NoMoves::Pass => {
            Some(counted(game.board().of_side(side).len(), noun))
        }
        0 => None,
        most => Some(format!("check {} of {most}", game.position().checks_given(side))),
    }
}

pub(super) fn line(play: &Play, side: Side, faces: &[Face], width: u16, theme: &Theme) -> Line<'static> {
    let (session, game) = (&play.session, play.shown());
    let is_to_move = side == game.turn() && game.outcome().is_none();
    let pointer = Span::styled(if is_to_move { "▸ " } else { "  " }, theme.accent());
    let mut line =
        Line::from(vec![pointer, Span::styled(format!(" {} ", game.rules().side_name(side)), theme.badge(side))]);
    if let Some(left) = time(play, side) {
        let style = if left.as_secs() < 20 { theme.warning() } else { theme.strong() };
        line.push_span(Span::styled(format!(" {}", clock_face(left)), style));
    }
    let points = session.series.map_or(String::new(), |_| format!(" ({})", session.points_of(side)));
    let is_unrated = session.has_rated_opponent() && session.scoring == Scoring::Unrated;
    let remark = if is_unrated && session.player(side) == Player::Human { ", unrated" } else { "" };
    let name = printable(&session.name_of(side).map_or(String::new(), |name| format!(" {name}{remark}{points}")));
    let count = game.capture_count(side).map(|(made, wanted)| format!("· {made} of {wanted}"));
    let tally = count.or_else(|| standing(game, side)).or_else(|| lead(play, side).map(|lead| format!("+{lead}")));
    let (taken, tally) = (taken_by(side, game, faces), tally.unwrap_or_default());
    let separator = if name.is_empty() { "" } else { "· " };
    let captures = |verb: &str, symbols: String| match (&*symbols, tally.trim_start_matches("· ")) {
        ("", "") => String::new(),
        // A name may end in a number, as `level 2` does.
        ("", alone) if alone == tally => format!(" {separator}{alone}"),
        ("", alone) => format!(" {verb}{alone}"),
        _ => format!(" {verb}{symbols} {tally}").trim_end().to_owned(),
    };
    // When space is short, words are dropped first, then the captured pieces, and last the name.
    let (room, short) = (usize::from(width).saturating_sub(line.width()), name.replace("computer, ", ""));
    let forms = [
        (&name, captures(&format!("{separator}took "), taken.join(" "))),
        (&short, captures(&format!("{separator}took "), taken.join(" "))),
        (&short, captures(separator, taken.concat())),
        (&short, captures("", taken.concat().replace('×', ""))),
        (&short, captures("took ", String::new())),
    ];
    let fitting = forms.into_iter().find(|(name, captures)| name.width() + captures.width() <= room);
    let (name, captures) = fitting.unwrap_or((&short, captures("", String::new())));
    line.push_span(fitted(name, name.width().min(room.saturating_sub(captures.width()))));
    line.push_span(captures);
    line
}

/// The symbol of each kind that `side` has taken, with any count above one.
fn taken_by(side: Side, game: &Game, faces: &[Face]) -> Vec<String> {
    let goes_to_hand = game.rules().captured_to() == CapturedTo::Hand;
    let taken = || game.position().taken().filter(|piece| piece.side() != side && !goes_to_hand);
    let group = |(slot, face): (usize, &Face)| match taken().filter(|piece| piece.slot() == slot).count() {
        0 => None,
        1 => Some(face.label(!side)),
        count => Some(format!("{}×{count}", face.label(!side))),
    };
    faces.iter().enumerate().filter_map(group).collect()
}
