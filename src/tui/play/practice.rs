//! Learning from one's mistakes: each position before a marked move, until a better move is found there.

use super::Play;
use crate::computer::ReviewedMove;
use crate::tui::{Action, Context, Notice, Task};

enum Stage {
    /// The text says what was wrong with the last attempt. It is empty before the first.
    Asking(String),
    Judging(Task<bool>),
    Solved(String),
}

pub(super) struct Practice {
    /// The index of each marked move.
    mistakes: Vec<usize>,
    done: usize,
    found: usize,
    stage: Stage,
}

impl Practice {
    pub(super) fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Asking(_))
    }

    pub(super) fn is_solved(&self) -> bool {
        matches!(self.stage, Stage::Solved(_))
    }

    pub(super) fn progress(&self) -> String {
        format!("mistake {} of {}", self.done + 1, self.mistakes.len())
    }
}

impl Play {
    /// The indices of the moves that the review marked: a lone person's own, or else both sides'.
    pub(super) fn mistakes(&self) -> Vec<usize> {
        let is_own =
            |index| self.session.seating.sole_human().is_none_or(|side| side == self.session.game.mover(index));
        let moves = self.coach.review.iter().flat_map(|review| review.0.iter().enumerate());
        moves.filter(|&(index, judged)| judged.mark.is_some() && is_own(index)).map(|marked| marked.0).collect()
    }

    /// Begins to practise, or else the review that this needs.
    pub(super) fn begin_practice(&mut self, context: &mut Context) {
        let mistakes = self.mistakes();
        if self.coach.review.is_none() {
            self.begin_review(context);
            self.coach.practises_after_review = self.coach.positions_judged().is_some();
            if self.coach.practises_after_review {
                context.say("The first mistake will show when the review is done.");
            }
        } else if mistakes.is_empty() {
            context.say("The review found no mistake to learn from.");
        } else {
            self.coach.is_analysing = false;
            self.practice = Some(Practice { mistakes, done: 0, found: 0, stage: Stage::Asking(String::new()) });
            self.ask(String::new());
        }
    }

    /// The index of the move that is being practised, and its review.
    fn mistake(&self) -> Option<(usize, &ReviewedMove)> {
        let index = self.practice.as_ref().map(|practice| practice.mistakes[practice.done])?;
        Some((index, self.coach.review.as_ref()?.0.get(index)?))
    }

    fn set_stage(&mut self, stage: Stage) {
        if let Some(practice) = &mut self.practice {
            practice.stage = stage;
        }
    }

    fn ask(&mut self, verdict: String) {
        let Some((index, _)) = self.mistake() else { return };
        self.show(self.session.tree.main_at(index));
        self.set_stage(Stage::Asking(verdict));
    }

    fn attempt(&self) -> &str {
        self.shown().played().last().map_or("", |turn| &turn.written)
    }

    pub(super) fn judge_attempt(&mut self, context: &mut Context) {
        let Some((index, judged)) = self.mistake() else { return };
        let (game, judged) = (self.shown().clone(), judged.clone());
        self.idle_square = Some(self.cursor.square);
        if game.played()[index].is_same(&self.session.game.played()[index]) {
            return self.ask(format!("{} is the move of the game. ", self.attempt()));
        }
        let task = Task::start(&context.events, move |stop, answer| answer(judged.is_good_alternative(&game, &stop)));
        self.set_stage(Stage::Judging(task));
    }

    pub(super) fn poll_practice(&mut self) {
        let Some(Practice { stage: Stage::Judging(task), found, .. }) = &mut self.practice else { return };
        match task.latest() {
            Some(true) => {
                *found += 1;
                self.set_stage(Stage::Solved(format!("Yes, {} is good.", self.attempt())));
            }
            Some(false) => self.ask(format!("{} is not good enough. ", self.attempt())),
            None => {}
        }
    }

    fn show_answer(&mut self) {
        let Some(best) = self.mistake().map(|mistake| mistake.1.best.clone()) else { return };
        self.ask(String::new());
        best.into_iter().for_each(|mv| _ = self.browser().game.play_on(mv));
        self.set_stage(Stage::Solved(format!("{} was better.", self.attempt())));
    }

    fn next_mistake(&mut self, context: &mut Context) {
        let Some(practice) = &mut self.practice else { return };
        if practice.done + 1 < practice.mistakes.len() {
            practice.done += 1;
            return self.ask(String::new());
        }
        context.say(format!("That was the last. You found {} of {}.", practice.found, practice.mistakes.len()));
        self.go_to(self.node());
    }

    /// Carries out an action that means something else during practice, and says whether it was one.
    pub(super) fn act_in_practice(&mut self, action: Action, context: &mut Context) -> bool {
        let Some(practice) = &self.practice else { return false };
        match action {
            Action::Confirm if practice.is_solved() => self.next_mistake(context),
            Action::NextMark(1) => self.next_mistake(context),
            Action::Hint | Action::BetterLine if !practice.is_solved() => self.show_answer(),
            Action::Undo if !practice.is_solved() => self.ask(String::new()),
            Action::Analyse if !practice.is_solved() => context.refuse("analysis would give the answer away"),
            Action::Cancel if self.cursor.selected.is_none() && self.in_hand.is_none() => self.go_to(self.node()),
            _ => return false,
        }
        true
    }

    pub(super) fn practice_notice(&self) -> Option<Notice> {
        let (index, _) = self.mistake()?;
        let (played, rules) = (self.move_label(self.session.tree.main_at(index + 1)), self.session.game.rules());
        Some(match &self.practice.as_ref()?.stage {
            Stage::Asking(verdict) if verdict.is_empty() => Notice::news(format!(
                "{played} was played. Find a better move for {}.",
                rules.side_name(self.shown().turn())
            )),
            Stage::Asking(verdict) => Notice::warning(format!("{verdict}Try another.")),
            Stage::Judging(_) => Notice::news(format!("Judging {}…", self.attempt())),
            Stage::Solved(verdict) => Notice::news(format!("{verdict} Enter goes on.")),
        })
    }
}
