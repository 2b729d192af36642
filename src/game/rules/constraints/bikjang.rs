//! Janggi's bikjang: a royal may face the other as a challenge. The enemy must end the facing, or pass to end the game.

use super::{Constraint, Hooks};
use crate::game::sink::retain_from;
use crate::game::{Move, Position};

pub(super) const HOOKS: Hooks = Hooks {
    filter: |position, moves, first| {
        if position.is_challenged() {
            retain_from(moves, first, |mv| !position.keeps_facing(mv));
        }
    },
    refusal: |position, mv| {
        let name = position.rules.royal_name().filter(|_| position.is_challenged() && position.keeps_facing(mv))?;
        Some(format!("the enemy {name} faces yours, so you must move yours, put a piece between, or pass"))
    },
    words: |rules| {
        let text = format!(
            "If the enemy {} sees yours along a file or rank, your move must change that. You may pass instead, even \
             in check, and that ends the game as two passes do.",
            rules.royal_name()?
        );
        Some(("Facing", text))
    },
};

impl Position {
    pub(in crate::game) fn is_challenged(&self) -> bool {
        self.rules.rule_set.has(Constraint::Bikjang) && self.trial_board().royals_face(true)
    }

    fn keeps_facing(&self, mv: Move) -> bool {
        self.trial_board_after(mv).royals_face(true)
    }
}
