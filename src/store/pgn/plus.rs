//! A plus after a shogi move is the sign for check in some programs, and for promotion in others.
//! Where a move could be either, the record's other moves must tell.

use crate::game::{Game, ends_with_plus};

#[derive(Clone, Copy)]
enum Meaning {
    Check,
    Promotion,
}

/// The game after `moves`, if a plus has one meaning that fits them all.
pub(super) fn play_by_sole_meaning(start: &Game, moves: &[&str]) -> Option<Game> {
    match [Meaning::Check, Meaning::Promotion].map(|meaning| play(start.clone(), moves, meaning)) {
        [Some(game), None] | [None, Some(game)] => Some(game),
        // Our own exports must open, and in those a plus means check.
        [Some(game), Some(_)] if game.history().zip(moves).all(|(ours, text)| is_spelled_alike(ours, text)) => {
            Some(game)
        }
        _ => None,
    }
}

fn is_spelled_alike(ours: &str, text: &str) -> bool {
    ours.starts_with(text.trim_end_matches(['+', '!', '?']))
}

fn play(mut game: Game, moves: &[&str], meaning: Meaning) -> Option<Game> {
    for text in moves {
        let before = game.position().clone();
        match before.meanings_of_plus(text) {
            Some(meanings) => game.play_on(meanings[meaning as usize]),
            None => game.play_text(text),
        }
        .ok()?;
        let mv = game.turns().next_back()?.moves().next()?;
        let fits = match meaning {
            Meaning::Check => game.is_check() == (ends_with_plus(text) || text.contains('#')),
            Meaning::Promotion => {
                ends_with_plus(text) == mv.promotion().is_some_and(|new| Some(new) != before.mover(mv))
            }
        };
        if !fits {
            return None;
        }
    }
    Some(game)
}
