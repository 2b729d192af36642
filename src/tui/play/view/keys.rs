//! Which keys the bottom row names. The first are the ones most wanted now, since the last may not fit.

use crate::game::{Rule, Turn};
use crate::tui::Action;
use crate::tui::play::Play;

type Entry = (Action, &'static str);

const BACK: Entry = (Action::Browse(-1), "back");
const ON: Entry = (Action::Browse(1), "on");
const ANALYSE: Entry = (Action::Analyse, "analysis");
const REVIEW: Entry = (Action::Review, "review");
const REMATCH: Entry = (Action::Restart, "rematch");
const CHAT: Entry = (Action::Chat, "chat");
const TYPE: Entry = (Action::Type, "type a move");
const UNDO: Entry = (Action::Undo, "undo");
const QUIT: Entry = (Action::Quit, "quit");

fn in_study(play: &Play) -> Vec<Entry> {
    let (is_reviewed, has_moves) = (play.coach.review.is_some(), !play.session.game.played().is_empty());
    let has_next_game = play.session.source.as_ref().is_some_and(|source| source.has_more);
    let entries = [
        (has_moves, BACK),
        (play.next_node().is_some(), ON),
        (play.is_at_fork(), (Action::ChooseLine(1), "choose")),
        (play.better_line().is_some(), (Action::BetterLine, "better line")),
        (play.coach.is_analysing, (Action::KeepLine, "keep a line")),
        (is_reviewed && !play.is_in_variation(), (Action::NextMark(1), "mistakes")),
        (is_reviewed && !play.is_in_variation(), (Action::Practise, "learn")),
        (play.next_node().is_none() && play.why_cannot_move().is_none(), TYPE),
        (true, (Action::Comment, "comment")),
        (play.is_in_variation(), (Action::Promote, "promote")),
        (play.is_in_variation(), (Action::Delete, "delete")),
        (play.is_in_variation(), (Action::Cancel, "main line")),
        (has_next_game, (Action::OtherGame(1), "next game")),
        (has_moves && !is_reviewed, REVIEW),
        (!play.coach.is_analysing, ANALYSE),
        (play.ply() > 0, (Action::Mark, "mark")),
    ];
    entries.into_iter().filter_map(|(applies, entry)| applies.then_some(entry)).take(8).collect()
}

pub(super) fn entries(play: &Play) -> Vec<Entry> {
    let (rules, is_mid_move) = (play.shown().rules(), play.shown().position().is_mid_move());
    let confirm = (Action::Confirm, if play.ready_kind().is_some() { "place" } else { "select" });
    let drop = (rules.has_hands() && rules.has_drops()).then_some((Action::HoldNext, "drop"));
    let pass = rules.has(Rule::Turn(Turn::Pass)).then_some((Action::Pass, "pass"));
    let (own, target) = ([confirm].into_iter().chain(drop).chain(pass), (Action::Cycle(1), "next target"));
    let (resume, stop) = ((Action::Browse(isize::MAX), "back to the game"), (Action::Cancel, "stop"));
    let is_at_the_end = play.browser.is_none() && !play.session.is_study && play.coach.review.is_none();
    match (play.cursor.selected, &play.practice) {
        (Some(_), _) if play.shown().position().may_stop_chain() => {
            vec![(Action::Confirm, "choose"), (Action::Pass, "stop"), target, UNDO]
        }
        (Some(_), _) if is_mid_move => vec![(Action::Confirm, "choose"), target, (Action::Type, "type it"), UNDO],
        (Some(_), _) => vec![(Action::Confirm, "move"), (Action::Cancel, "cancel"), target, UNDO],
        (_, Some(practice)) if practice.is_solved() => vec![(Action::Confirm, "go on"), ANALYSE, stop],
        (_, Some(_)) => vec![TYPE, (Action::Hint, "show me"), (Action::NextMark(1), "skip"), stop],
        _ if play.browser.is_some() && play.is_against_remote() => vec![BACK, ON, resume],
        _ if play.browser.is_some() && !play.is_study_or_over() => vec![BACK, ON, resume, ANALYSE],
        _ if play.is_against_remote() => own.chain([TYPE, CHAT, (Action::Undo, "take back"), QUIT]).collect(),
        _ if !play.is_study_or_over() => own.chain([TYPE, UNDO, (Action::Hint, "hint"), QUIT]).collect(),
        _ if is_at_the_end && play.session.seating.has_remote() => vec![REVIEW, REMATCH, CHAT, BACK, QUIT],
        _ if is_at_the_end => vec![REVIEW, REMATCH, BACK, UNDO, QUIT],
        _ => in_study(play),
    }
}
