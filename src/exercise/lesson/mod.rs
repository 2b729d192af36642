//! A game's lessons: each kind, each rule and each way to win. No text here belongs to any one game.

mod kinds;
mod positions;
mod rules;
#[cfg(test)]
mod tests;
mod wins;

use std::sync::Arc;

use rayon::prelude::*;
use wins::Way;

use super::Exercise;
use super::feat::Feat;
use crate::game::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub(crate) title: String,
    /// The rule that it teaches.
    pub(crate) text: String,
    pub(crate) task: String,
    pub(crate) exercise: Exercise,
}

/// A lesson whose position is still to be found.
struct Plan {
    title: String,
    text: String,
    subject: Subject,
}

enum Subject {
    /// A slot, and the number of stars.
    Stars(usize, usize),
    Feat(Feat),
    /// A way to win, in this many moves.
    Win(Way, usize),
}

impl Plan {
    fn new(title: impl ToString, text: impl ToString, subject: Subject) -> Plan {
        Plan { title: title.to_string(), text: text.to_string(), subject }
    }

    fn lesson(self, rules: &Arc<Rules>) -> Option<Lesson> {
        let (exercise, task) = match self.subject {
            Subject::Stars(slot, count) => kinds::stars(rules, slot, count)?,
            Subject::Feat(feat) => rules::example(rules, feat)?,
            Subject::Win(way, moves) => wins::example(rules, way, moves)?,
        };
        Some(Lesson { title: self.title, text: self.text, task, exercise })
    }
}

impl Lesson {
    /// The same lessons on every call. A rule that the search finds no position for is left out.
    pub(crate) fn all(rules: &Arc<Rules>) -> Vec<Lesson> {
        let (placing, others) = rules::plans(rules);
        let plans: Vec<Plan> =
            [placing, kinds::plans(rules), others, wins::plans(rules)].into_iter().flatten().collect();
        plans.into_par_iter().with_max_len(1).filter_map(|plan| plan.lesson(rules)).collect()
    }
}
