//! Plays a record's moves. Where two notations clash, the reading that makes the whole record legal is the one meant.

use crate::game::{Game, MoveError, Notation, ends_with_plus, iccs};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    AsWritten,
    /// Ranks count from 0, as in xiangqi's ICCS.
    FromZero,
    /// A plus after a shogi move is the sign for check in some programs, and for promotion in others.
    PlusChecks,
    PlusPromotes,
}

/// The index of the move that is refused, and the cause.
pub(super) type Refusal = (usize, String);

/// A record's main line, played through.
pub(super) struct MainLine {
    pub(super) game: Game,
    /// The ply after each of the record's moves. Two are alike where it writes the parts of a turn apart.
    pub(super) plies: Vec<usize>,
    pub(super) reading: Reading,
}

/// The game after `moves`. `is_iccs` says that a tag has settled how ranks are counted.
pub(super) fn play(start: &Game, moves: &[&str], is_iccs: bool) -> Result<MainLine, Refusal> {
    let read = |reading: Reading| reading.play(start.clone(), moves);
    if is_iccs {
        return read(Reading::FromZero);
    }
    let written = read(Reading::AsWritten);
    match (start.rules().notation(), moves.iter().position(|text| iccs::coordinates(text).is_some())) {
        (Notation::Wxf, Some(first)) => match (written, read(Reading::FromZero)) {
            (Ok(one), Ok(other)) => {
                let choices = [one, other].map(|line| line.game.written_history().skip(first).take(1).collect());
                let choices = MoveError::Ambiguous(choices.into());
                Err((first, format!("{choices}, or add the tag [Format \"ICCS\"] if ranks count from 0")))
            }
            (Ok(line), _) | (_, Ok(line)) => Ok(line),
            (Err(one), Err(other)) => Err(if other.0 > one.0 { other } else { one }),
        },
        _ if written.is_ok() || !moves.iter().any(|text| ends_with_plus(text)) => written,
        _ => match [Reading::PlusChecks, Reading::PlusPromotes].map(read) {
            [Ok(line), Err(_)] | [Err(_), Ok(line)] => Ok(line),
            // Our own exports must open, and in those a plus means check.
            [Ok(line), Ok(_)] if line.game.history().zip(moves).all(|(ours, text)| is_spelled_alike(ours, text)) => {
                Ok(line)
            }
            // A move that is wrong in itself is the cause, rather than an earlier plus that the record does explain.
            others => {
                let refusals = others.into_iter().chain([written]).filter_map(Result::err);
                Err(refusals.max_by_key(|refusal| (!refusal.1.is_empty(), refusal.0)).unwrap_or_default())
            }
        },
    }
}

fn is_spelled_alike(ours: &str, text: &str) -> bool {
    ours.starts_with(text.trim_end_matches(['+', '!', '?']))
}

impl Reading {
    /// A plus that is legal but does not have this reading's meaning is refused with no cause.
    fn play(self, mut game: Game, moves: &[&str]) -> Result<MainLine, Refusal> {
        let mut plies = Vec::new();
        for (index, text) in moves.iter().enumerate() {
            if !self.play_move(&mut game, text).map_err(|error| (index, error.to_string()))? {
                return Err((index, String::new()));
            }
            plies.push(game.turns().count());
        }
        Ok(MainLine { game, plies, reading: self })
    }

    /// Plays one move, and says whether its spelling fits this reading.
    pub(super) fn play_move(self, game: &mut Game, text: &str) -> Result<bool, MoveError> {
        match self {
            Reading::AsWritten => game.play_text(text).map(|()| true),
            Reading::FromZero if text.contains("10") => {
                Err(MoveError::Illegal("ICCS has no rank 10, since it counts ranks from 0".to_owned()))
            }
            Reading::FromZero => game.play_text(iccs::coordinates(text).as_deref().unwrap_or(text)).map(|()| true),
            Reading::PlusChecks | Reading::PlusPromotes => self.play_with_plus(game, text),
        }
    }

    /// Plays a move, and says whether it has a plus just where this reading would write one.
    fn play_with_plus(self, game: &mut Game, text: &str) -> Result<bool, MoveError> {
        let before = game.position().clone();
        match before.meanings_of_plus(text) {
            Some(meanings) => game.play_on(meanings[usize::from(self == Reading::PlusPromotes)]),
            None => game.play_text(text),
        }?;
        let mv = game.turns().next_back().and_then(|turn| turn.moves().next());
        let promotes = mv.is_some_and(|mv| mv.promotion().is_some_and(|new| Some(new) != before.mover(mv)));
        Ok(match self {
            Reading::PlusPromotes => ends_with_plus(text) == promotes,
            _ => game.is_check() == (ends_with_plus(text) || text.contains('#')),
        })
    }
}
