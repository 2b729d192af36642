//! What KIF, CSA and USI share: their pieces, squares, positions and ways to end a game.

use anyhow::{Context, Result, ensure};

use super::codes::{Code, built_in_start, game_coded};
use crate::game::{Notation, Setup};
use crate::grid::{Shape, Side, Square};
use crate::piece::Letter;

/// Each piece's letter in SFEN, its code in CSA, and its names in KIF. A move has the first name, and a diagram the last.
pub(super) const PIECES: [(&str, &str, &[&str]); 14] = [
    ("K", "OU", &["玉", "王", "玉"]),
    ("R", "HI", &["飛"]),
    ("B", "KA", &["角"]),
    ("G", "KI", &["金"]),
    ("S", "GI", &["銀"]),
    ("N", "KE", &["桂"]),
    ("L", "KY", &["香"]),
    ("P", "FU", &["歩"]),
    ("+R", "RY", &["龍", "竜", "龍"]),
    ("+B", "UM", &["馬"]),
    ("+S", "NG", &["成銀", "全"]),
    ("+N", "NK", &["成桂", "圭"]),
    ("+L", "NY", &["成香", "杏"]),
    ("+P", "TO", &["と"]),
];

/// Why a game ended. It displays as the value of PGN's `Termination` tag.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Cause {
    Resignation,
    Checkmate,
    #[strum(to_string = "time forfeit")]
    Time,
    #[strum(to_string = "rules infraction")]
    Foul,
    Impasse,
    Repetition,
    Abandoned,
    Adjudication,
    Unterminated,
}

/// The result for the side to move.
#[derive(Clone, Copy)]
enum Verdict {
    Wins,
    Loses,
    Draws,
    /// The word does not decide the game, or leaves that to the rules.
    Open,
}

/// A word that stands in the place of a move, and ends the record.
pub(super) struct Termination {
    /// The word in KIF, and then in CSA, USI and other programs' KIF.
    pub(super) words: &'static [&'static str],
    pub(super) cause: Cause,
    verdict: Verdict,
}

const fn termination(words: &'static [&'static str], cause: Cause, verdict: Verdict) -> Termination {
    Termination { words, cause, verdict }
}

pub(super) static TERMINATIONS: [Termination; 13] = [
    termination(&["投了", "%TORYO", "resign"], Cause::Resignation, Verdict::Loses),
    termination(&["詰み", "%TSUMI", "詰"], Cause::Checkmate, Verdict::Loses),
    termination(&["切れ負け", "%TIME_UP", "timeout", "時間切れ", "Time-up"], Cause::Time, Verdict::Loses),
    termination(&["反則負け", "%ILLEGAL_MOVE", "反則"], Cause::Foul, Verdict::Loses),
    termination(&["反則勝ち", "%OUTE_SENNICHITE"], Cause::Foul, Verdict::Wins),
    termination(&["入玉勝ち", "%KACHI", "win", "宣言勝ち"], Cause::Impasse, Verdict::Wins),
    termination(&["持将棋", "%JISHOGI", "%HIKIWAKE", "draw", "引き分け"], Cause::Impasse, Verdict::Draws),
    termination(&["持将棋", "%MAX_MOVES", "最大手数"], Cause::Adjudication, Verdict::Draws),
    termination(&["千日手", "%SENNICHITE", "rep_draw"], Cause::Repetition, Verdict::Open),
    termination(&["不戦勝"], Cause::Abandoned, Verdict::Wins),
    termination(&["不戦敗"], Cause::Abandoned, Verdict::Loses),
    termination(&["トライ"], Cause::Adjudication, Verdict::Loses),
    termination(
        &["中断", "%CHUDAN", "break", "封じ手", "不詰", "%FUZUMI", "%MATTA", "%ERROR"],
        Cause::Unterminated,
        Verdict::Open,
    ),
];

impl Termination {
    pub(super) fn called(word: &str) -> Option<&'static Termination> {
        TERMINATIONS.iter().find(|ending| ending.words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    pub(super) fn is_final(&self) -> bool {
        self.cause != Cause::Unterminated
    }

    /// The winner, or `Some(None)` for a draw, if the word decides the game.
    pub(super) fn result(&self, to_move: Side) -> Option<Option<Side>> {
        match self.verdict {
            Verdict::Wins => Some(Some(to_move)),
            Verdict::Loses => Some(Some(!to_move)),
            Verdict::Draws => Some(None),
            Verdict::Open => None,
        }
    }
}

/// The square with these numbers, which count files from the right and ranks from the top.
pub(super) fn square(file: u32, rank: u32, shape: Shape) -> Option<Square> {
    shape.square(shape.files() - file as i32, shape.ranks() - rank as i32)
}

/// Reads a square that is written as two digits.
pub(super) fn square_in(digits: &str, shape: Shape) -> Option<Square> {
    let number = digits.parse::<u32>().ok().filter(|_| digits.len() == 2)?;
    square(number / 10, number % 10, shape)
}

/// A move in Hodges's notation. The letter is that of the piece before it moves, and a drop has no origin.
pub(super) fn move_text(letter: Letter, from: Option<Square>, to: Square, promotes: bool, shape: Shape) -> String {
    let name = |square| Notation::Hodges.square_name(square, shape);
    match from {
        Some(from) => format!("{letter}{}-{}{}", name(from), name(to), if promotes { "+" } else { "" }),
        None => format!("{letter}*{}", name(to)),
    }
}

/// The game that these formats mean by a board of this shape.
pub(super) fn game_on(shape: Shape) -> Option<&'static str> {
    game_coded("SFEN", &shape.to_string())
}

/// The board of a file that describes none.
pub(super) fn usual_shape() -> Shape {
    Shape::new(9, 9).unwrap_or(Shape::STANDARD)
}

pub(super) fn usual_start(game: &str) -> Result<Setup> {
    Ok(built_in_start(game)?.start().clone())
}

/// Gives `side` the pieces of a full set, other than the kings, that are neither on the board nor in hand.
/// Returns `None` if no game has this board.
pub(super) fn give_the_rest(setup: &mut Setup, side: Side) -> Option<()> {
    let full_set = built_in_start(game_on(setup.shape)?).ok()?.start();
    let mut left: Vec<Letter> =
        full_set.pieces().map(|piece| piece.1).filter(|&letter| Some(letter) != Letter::read(PIECES[0].0)).collect();
    for used in setup.pieces().map(|piece| piece.1).chain(setup.hands.iter().map(|held| held.capital())) {
        if let Some(index) = left.iter().position(|letter| letter.character == used.character) {
            left.swap_remove(index);
        }
    }
    setup.hands.extend(left.into_iter().map(|letter| letter.of(side)));
    Some(())
}

/// The start that a handicap means. The side that gives it moves first.
pub(super) fn handicap_start(handicap: &Code) -> Result<Setup> {
    let mut setup = usual_start(handicap.game)?;
    let shape = setup.shape;
    for square in handicap.emptied.split(' ').filter_map(|digits| square_in(digits, shape)) {
        (setup.letters[square], setup.turn) = (None, Side::Black);
    }
    Ok(setup)
}

/// The position with these rows of pieces, from the top down.
pub(super) fn setup_of(rows: &[(Vec<Option<Letter>>, u64)]) -> Result<Setup> {
    let (files, line) = rows.first().map_or((0, 1), |row| (row.0.len(), row.1));
    for (row, line) in rows {
        let found = row.len();
        ensure!(
            found == rows.len(),
            "line {line}: this rank has {found} squares, and the board has {} ranks; mend the diagram",
            rows.len()
        );
    }
    let shape = Shape::new(files, files).filter(|_| files <= 9);
    let mut setup = Setup::empty(shape.with_context(|| format!("line {line}: the board is larger than 9x9"))?);
    for (y, (row, _)) in (0..).zip(rows.iter().rev()) {
        (0..).zip(row).for_each(|(x, &letter)| setup.letters[Square::at(x, y)] = letter);
    }
    Ok(setup)
}

/// The position in FEN. Its brackets keep it from being read as SFEN.
pub(super) fn fen_of(setup: &Setup) -> String {
    Setup { shows_hands: true, ..setup.clone() }.to_string()
}
