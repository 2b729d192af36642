//! Analysis of the position on the screen, and the review of a whole game. Both run on other threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Play;
use crate::computer::{Computer, Limits, Progress, Review, ReviewedMove, purpose};
use crate::game::Move;
use crate::session::{NodeId, Player, Seating, Session};
use crate::tui::{Context, Task};

pub(super) const LINES: usize = 3;
/// The node limits: a quick search to show something at once, and then one of about half a minute.
const EFFORTS: [u64; 2] = [4_000, 25_000_000];

pub(super) struct Analysis {
    /// The hash key and the ply of the position being analysed.
    key: (u64, usize),
    task: Task<Progress>,
    found: Option<Progress>,
}

enum ReviewNews {
    Judged(usize),
    Done(Review),
}

#[derive(Default)]
pub(super) struct Coach {
    pub(super) is_analysing: bool,
    pub(super) analysis: Option<Analysis>,
    /// The running review, and the number of positions that it has judged.
    reviewing: Option<(Task<ReviewNews>, usize)>,
    pub(super) review: Option<Review>,
    pub(super) practises_after_review: bool,
}

impl Coach {
    pub(super) fn forget_review(&mut self) {
        (self.reviewing, self.review, self.practises_after_review) = (None, None, false);
    }

    pub(super) fn found(&self) -> Option<&Progress> {
        self.analysis.as_ref()?.found.as_ref()
    }

    pub(super) fn positions_judged(&self) -> Option<usize> {
        self.reviewing.as_ref().map(|reviewing| reviewing.1)
    }
}

impl Play {
    /// The review's verdict on the move that led to the position on the screen.
    pub(super) fn judged(&self) -> Option<&ReviewedMove> {
        let review = self.coach.review.as_ref().filter(|_| !self.is_in_variation() && self.practice.is_none())?;
        review.0.get(self.here().ply.checked_sub(1)?)
    }

    /// The first move of the line that the review prefers to the move on the screen.
    pub(super) fn better_line(&self) -> Option<NodeId> {
        let (tree, best) = (&self.session.tree, &self.judged().filter(|judged| judged.mark.is_some())?.best);
        tree[self.here().parent].children.iter().copied().find(|&id| tree[id].turn.moves().eq(best.iter().copied()))
    }

    pub(crate) fn has_lines(&self) -> bool {
        self.coach.found().is_some()
    }

    fn is_against_the_clock(&self) -> bool {
        self.session.clock.is_some() && self.session.game.outcome().is_none()
    }

    pub(super) fn toggle_analysis(&mut self, context: &mut Context) {
        if self.is_against_remote() {
            return context.refuse("analysis is off until this game is over");
        }
        if self.is_against_the_clock() {
            return context.refuse("analysis is off in a running game against the clock");
        }
        self.coach.is_analysing = !self.coach.is_analysing;
    }

    /// Keeps the analysis on the position that the screen shows.
    pub(super) fn follow_with_analysis(&mut self, context: &Context) {
        self.coach.is_analysing &= !self.is_against_the_clock() && !self.is_against_remote();
        let key = self.coach.is_analysing.then(|| (self.shown().position().key(), self.ply()));
        if self.coach.analysis.as_ref().map(|analysis| analysis.key) == key {
            return;
        }
        self.coach.analysis = key.map(|key| {
            let game = self.shown().clone();
            let task = Task::start(&context.events, move |stop, answer| {
                let (mut computer, limits) =
                    (Computer::multithreaded(), Limits { stop, lines: LINES, ..Limits::default() });
                for nodes in EFFORTS {
                    computer.think(&game, Limits { nodes, ..limits.clone() }, answer);
                }
            });
            Analysis { key, task, found: None }
        });
    }

    pub(super) fn toggle_review(&mut self, context: &mut Context) {
        if self.coach.reviewing.is_some() || self.coach.review.is_some() {
            self.go_to(self.node());
            return self.coach.forget_review();
        }
        self.begin_review(context);
    }

    pub(super) fn begin_review(&mut self, context: &mut Context) {
        if self.coach.reviewing.is_some() {
            return;
        }
        if self.is_study_or_over() && self.session.game.played().is_empty() {
            return context.refuse("there is no move to review yet");
        }
        if !self.is_study_or_over() {
            let instead = if self.is_against_remote() { "" } else { "; a analyses the position" };
            return context.refuse(format!("a game is reviewed once it is over{instead}"));
        }
        let game = self.session.game.clone();
        let task = Task::start(&context.events, move |stop, answer| {
            let count = AtomicUsize::new(0);
            let review =
                Review::of(&game, &stop, || answer(ReviewNews::Judged(1 + count.fetch_add(1, Ordering::Relaxed))));
            review.into_iter().for_each(|review| answer(ReviewNews::Done(review)));
        });
        self.coach.reviewing = Some((task, 0));
    }

    /// Collects the latest results of the analysis, the hint and the review.
    pub(super) fn poll_coach(&mut self, context: &mut Context) {
        if let Some(analysis) = &mut self.coach.analysis {
            analysis.found = analysis.task.latest().or(analysis.found.take());
        }
        if let Some(line) = self.hint.as_ref().and_then(Task::latest) {
            let (position, mv) = (self.shown().position(), line.moves[0]);
            let (text, target) = (position.written_line(&[mv]).concat(), position.written_target(mv));
            context.say(match mv {
                Move::PASS => "Hint: pass, which p does.".to_owned(),
                _ => format!("Hint: {text}, which {}. Enter plays it.", purpose(position, &line)),
            });
            let selected = Some(mv.from).filter(|_| mv.dropped().is_none());
            (self.hint, self.in_hand) = (None, mv.dropped());
            if mv != Move::PASS {
                (self.cursor.selected, self.cursor.square) = (selected, target);
            }
        }
        let Some((task, judged)) = &mut self.coach.reviewing else { return };
        match task.latest() {
            Some(ReviewNews::Judged(count)) => *judged = count,
            Some(ReviewNews::Done(review)) => self.finish_review(review, context),
            None => {}
        }
    }

    fn finish_review(&mut self, review: Review, context: &mut Context) {
        let (node, game) = (self.node(), self.session.game.clone());
        self.history.edit(&mut self.session, ("the review's notes", node), |tree| {
            tree.annotate(&game, &review);
            node
        });
        (self.coach.reviewing, self.coach.review, context.unsaved) = (None, Some(review), true);
        // An open dialog is about the position on the screen.
        let may_move = context.dialog.is_none();
        if std::mem::take(&mut self.coach.practises_after_review) && may_move {
            self.begin_practice(context);
        } else if let Some(index) = self.mistakes().first().filter(|_| self.browser.is_none() && may_move) {
            self.go_to(self.session.tree.main_at(index + 1));
        }
    }

    /// A new game from the position on the screen, or from just before it if the move that led there was poor.
    pub(crate) fn retry(&self) -> Session {
        let was_poor = self.here().note.judgement().starts_with('?') || self.shown().outcome().is_some();
        let game = self.shown().after(self.ply().saturating_sub(was_poor.into()));
        let mut players = self.session.seating.players;
        if self.session.is_study || players != [Player::Human; 2] {
            players = [Player::Computer; 2];
            players[game.turn().index()] = Player::Human;
        }
        let (difficulty, seed) = (self.session.seating.difficulty.as_chosen(), self.session.seating.seed);
        Session::begin(game, self.session.choice.clone(), Seating { players, difficulty, seed }, None)
    }
}
