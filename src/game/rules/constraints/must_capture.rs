//! If a legal move captures, only captures are legal.

use super::Hooks;
use crate::game::sink::retain_from;
use crate::game::{Position, Scope};

pub(super) const HOOKS: Hooks = Hooks {
    filter: |position, moves, first| {
        if moves[first..].iter().any(|&mv| position.victims(mv).any()) {
            retain_from(moves, first, |mv| position.victims(mv).any());
        }
    },
    refusal: |position, mv| {
        (position.victims(mv).is_empty() && position.must_capture_now())
            .then(|| "you must capture when you can".to_owned())
    },
    // The sentence on how to capture says it.
    words: |_| None,
};

impl Position {
    pub(crate) fn must_capture_now(&self) -> bool {
        self.rules.must_capture && self.count_moves(Scope::Captures) > 0
    }
}
