//! A game under way, with its history, undo and redo.

use std::sync::Arc;

use super::journal::Change;
use super::notation::move_writing::joined;
use super::{
    CaptureMethod, CheckState, Ending, Move, MoveError, MoveType, Outcome, Position, PositionError, Rules, Setup, Undo,
    is_null_move,
};
use crate::board::{Board, Piece};
use crate::grid::{Side, SquareSet};

/// One turn, or as much of it as has been played.
#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    /// The moves of the turn, of which there is at least one.
    parts: Vec<(Move, Undo)>,
    /// The turn in the game's own notation.
    pub(crate) written: String,
    pub(crate) algebraic: String,
    pub(crate) coordinates: String,
    pub(crate) is_whole: bool,
}

impl Played {
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.parts.iter().map(|part| part.0)
    }

    pub(crate) fn is_same(&self, other: &Played) -> bool {
        self.moves().eq(other.moves())
    }

    /// Each part that moved or dropped a piece, with that piece's kind and how many it captured.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Move, usize, usize)> {
        let steps = self.parts.iter().filter(|part| !matches!(part.0.move_type, MoveType::Wall | MoveType::Pass));
        steps.map(|(mv, undo)| (*mv, undo.slot.into(), undo.captures.into()))
    }
}

fn number_of_ply(ply: u64) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}

/// A game under way: a [`Board`] with rules, a turn and a history.
///
/// ```
/// use fairyboard::{Catalog, Game, Side};
///
/// let mut game = Game::new(&Catalog::built_in().rules("chess")?);
/// for text in ["f3", "e5", "g2g4", "Qh4"] {
///     game.play(game.read_move(text)?)?;
/// }
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Side::Black));
/// assert_eq!(game.history().last(), Some("Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    start: Setup,
    played: Vec<Played>,
    /// The turn in progress, once its first part is played.
    begun: Option<Played>,
    /// The hash key of every position so far, with the present one last.
    keys: Vec<u64>,
    check_states: Vec<CheckState>,
    /// The turns that were undone. The next one to redo is last.
    undone: Vec<Played>,
    /// An outcome that the players or the clock decided, rather than the rules.
    declared: Option<Outcome>,
    /// A declared outcome that was undone, and the number of plies after which redo restores it.
    withdrawn: Option<(usize, Outcome)>,
}

impl Game {
    /// A game at its start position as written. [`Game::dealt`] shuffles it, where the rules do.
    pub fn new(rules: &Arc<Rules>) -> Game {
        Game::at(Position::start(rules))
    }

    /// A game from a position in FEN. Fields after the first may be left out.
    pub fn from_fen(rules: &Arc<Rules>, fen: &str) -> Result<Game, PositionError> {
        Position::new(rules, &Setup::read_for(fen, rules)?).map(Game::at)
    }

    pub(crate) fn at(position: Position) -> Game {
        Game {
            start: position.setup(),
            keys: vec![position.key()],
            check_states: vec![position.check_state()],
            begun: None,
            position,
            played: Vec::new(),
            undone: Vec::new(),
            declared: None,
            withdrawn: None,
        }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Arc<Rules> {
        self.position.rules()
    }

    /// The pieces as they stand.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The side to move. It stays until the last part of a turn.
    pub fn turn(&self) -> Side {
        self.position.turn()
    }

    /// Whether the royal of the side to move is attacked.
    pub fn is_check(&self) -> bool {
        self.position.is_in_check(self.turn())
    }

    /// The position in FEN.
    pub fn fen(&self) -> String {
        self.position.fen()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let repetition = || self.rules().repetition()?.judge(&self.keys, &self.check_states, &self.position);
        self.declared.or_else(|| self.position.outcome(repetition()))
    }

    /// The legal moves, in no set order. In a turn of several parts, they are the choices for its next part.
    /// A draw by rule or a resignation does not empty the list.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves()
    }

    /// The legal move written as coordinates (`e7e8q`, `N@f3`) or algebraically (`Nf3`, `O-O`), or in the game's own notation (`P-7f`).
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position.read_move(text)
    }

    /// A legal move in coordinates; `None` for any other.
    pub fn coordinates(&self, mv: Move) -> Option<String> {
        self.legal_moves().contains(&mv).then(|| self.position.coordinates(mv))
    }

    /// Plays a move, unless it is illegal or the game is over.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.outcome().map_or_else(|| self.play_on(mv), |outcome| Err(MoveError::Over(outcome)))
    }

    /// Plays a legal move even after a draw by rule, as players do where such draws must be claimed.
    pub(crate) fn play_on(&mut self, mv: Move) -> Result<(), MoveError> {
        let legal = self.legal_moves();
        if !legal.contains(&mv) {
            return Err(MoveError::Illegal(format!("{}{} is not a legal move in this position", mv.from, mv.to)));
        }
        self.add_part(mv, &legal);
        Ok(())
    }

    /// Reads and plays a move, a turn's parts joined by commas, or a record's null move. It plays all of `text` or nothing.
    pub(crate) fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.play_whole_text(text).map_err(|error| self.position.with_own_example(error))
    }

    fn play_whole_text(&mut self, text: &str) -> Result<(), MoveError> {
        if self.rules().has_parts() && (!is_null_move(text) || self.position.may_stop_chain()) {
            return self.position.read_parts(text)?.into_iter().try_for_each(|mv| self.play_on(mv));
        }
        if !is_null_move(text) || self.rules().has_passes() || self.legal_moves().is_empty() {
            return self.play_on(self.read_move(text)?);
        }
        if self.is_check() {
            return Err(MoveError::Illegal(format!(
                "{} is in check, and so cannot make a null move",
                self.rules().side_name(self.turn())
            )));
        }
        if self.position.is_mid_turn() {
            return Err(MoveError::Illegal(self.position.why_no_pass()));
        }
        self.add_part(Move::PASS, &[]);
        Ok(())
    }

    pub(crate) fn forget_undone(&mut self) {
        self.undone.clear();
        self.withdrawn = None;
    }

    fn add_part(&mut self, mv: Move, legal: &[Move]) {
        let mut turn = self.begun.take().unwrap_or_default();
        turn.written = self.position.written_after(&turn.written, mv, legal);
        turn.algebraic = joined(&turn.algebraic, &self.position.algebraic(mv, legal));
        turn.coordinates = joined(&turn.coordinates, &self.position.coordinates(mv));
        turn.parts.push((mv, self.make(mv)));
        turn.written += self.position.written_check_mark();
        turn.algebraic += self.position.check_mark();
        self.record(turn);
        self.forget_undone();
    }

    /// A record may hold a null move in any game, so this never takes the fast path.
    fn make(&mut self, mv: Move) -> Undo {
        let undo = self.position.make_by_any_rule(mv);
        self.keys.push(self.position.key());
        self.check_states.push(self.position.check_state());
        undo
    }

    fn record(&mut self, turn: Played) {
        let turn = Played { is_whole: !self.position.is_mid_turn(), ..turn };
        if turn.is_whole { self.played.push(turn) } else { self.begun = Some(turn) }
    }

    /// Takes back a resignation or agreed draw, or else the last turn, whole or begun. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        if let Some(outcome) = self.declared.take() {
            self.withdrawn = Some((self.played.len(), outcome));
            return true;
        }
        let Some(played) = self.begun.take().or_else(|| self.played.pop()) else { return false };
        for &(_, undo) in played.parts.iter().rev() {
            self.position.unmake(undo);
            self.keys.pop();
            self.check_states.pop();
        }
        self.undone.push(played);
        true
    }

    /// Brings back the last turn, resignation or draw that was undone. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        if self.declared.is_some() {
            return false;
        }
        self.declared = self.withdrawn.take_if(|end| end.0 == self.played.len()).map(|end| end.1);
        self.declared.is_some() || self.redo_move()
    }

    /// Like [`Game::redo`], but it goes on past a declared outcome if a save holds more moves.
    pub(crate) fn redo_past_end(&mut self) -> bool {
        if self.declared.is_some() && !self.undone.is_empty() { self.undo() && self.redo_move() } else { self.redo() }
    }

    fn redo_move(&mut self) -> bool {
        let Some(played) = self.undone.pop() else { return false };
        played.moves().for_each(|mv| _ = self.make(mv));
        self.record(played);
        true
    }

    /// Plays a turn that was once played in this very position, without checking it or writing it again.
    pub(crate) fn replay(&mut self, turn: &Played) {
        self.forget_undone();
        self.undone.push(turn.clone());
        self.redo_move();
    }

    /// Ends an unfinished game in a loss for `side`.
    pub fn resign(&mut self, side: Side) {
        self.declare(Outcome::new(Some(!side), Ending::Resignation));
    }

    /// Ends an unfinished game in a draw.
    pub fn agree_draw(&mut self) {
        self.declare(Outcome::new(None, Ending::Agreement));
    }

    /// The turns so far, in algebraic notation, with commas between the parts of one.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.turns().map(|played| played.algebraic.as_str())
    }

    /// The turns so far, in the game's own notation.
    pub(crate) fn written_history(&self) -> impl Iterator<Item = &str> {
        self.turns().map(|played| played.written.as_str())
    }

    /// How many sequences of `depth` legal turns there are. Goals end a sequence; draws by rule do not.
    pub fn perft(&self, depth: u32) -> u64 {
        self.position.clone().perft(depth)
    }

    pub(crate) fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.forget_undone();
            self.overrule(outcome);
        }
    }

    /// Declares an outcome, even if a draw by rule has already ended the game.
    pub(crate) fn overrule(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
    }

    /// Lets the game go on after a declared outcome, with nothing to redo.
    pub(crate) fn lift_declared(&mut self) {
        self.declared = None;
    }

    pub(crate) fn withdrawn(&self) -> Option<(usize, Outcome)> {
        self.withdrawn
    }

    /// Records an undone outcome, which redo restores after `plies`.
    pub(crate) fn withdraw(&mut self, plies: usize, outcome: Outcome) {
        self.withdrawn = Some((plies, outcome));
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.withdrawn.is_some() || !self.undone.is_empty()
    }

    /// The game as it stood after `plies`, with nothing to redo.
    pub(crate) fn after(&self, plies: usize) -> Game {
        let mut game = Game { declared: None, ..self.clone() };
        while (game.played.len() > plies || game.begun.is_some()) && game.undo() {}
        game.forget_undone();
        game
    }

    pub(crate) fn declared(&self) -> Option<Outcome> {
        self.declared
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn start(&self) -> &Setup {
        &self.start
    }

    /// The turns that are complete.
    pub(crate) fn played(&self) -> &[Played] {
        &self.played
    }

    /// The complete turns, followed by any turn in progress.
    pub(crate) fn turns(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.played.iter().chain(&self.begun)
    }

    fn last_changes(&self) -> &[Change] {
        let parts = self.turns().next_back().into_iter().flat_map(|turn| &turn.parts);
        self.position.changes(parts.map(|part| usize::from(part.1.changes)).sum())
    }

    /// The pieces that the last turn removed other than by taking their place, and how.
    pub(crate) fn taken_at_a_distance(&self) -> impl Iterator<Item = (&Piece, CaptureMethod)> {
        self.position.captured_in(self.last_changes()).filter(|captured| captured.1 != CaptureMethod::Replace)
    }

    /// The pieces that the last turn flipped.
    pub(crate) fn flipped(&self) -> SquareSet {
        let flipped = |change: &Change| if let Change::Flipped(square) = *change { Some(square) } else { None };
        self.last_changes().iter().filter_map(flipped).collect()
    }

    /// How many positions there are at the start and after each complete turn, including undone turns.
    pub(crate) fn positions_between_turns(&self) -> usize {
        1 + self.played.len() + self.undone.iter().filter(|turn| turn.is_whole).count()
    }

    pub(crate) fn check_states(&self) -> &[CheckState] {
        &self.check_states
    }

    /// The undone turns, in the order in which they would be redone.
    pub(crate) fn undone(&self) -> impl Iterator<Item = &Played> {
        self.undone.iter().rev()
    }

    pub(crate) fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The ply of the first move played, counted from White's first as 0.
    pub(crate) fn first_ply(&self) -> u64 {
        self.position.ply() - self.played.len() as u64
    }

    /// The ply of the move at `index`, counted so that the side that starts the game has the even ones.
    fn listed_ply(&self, index: usize) -> u64 {
        // A game with a royal that starts with Black is a chess problem, and those are numbered from `1...`.
        let starts_with_black = self.rules().start.turn == Side::Black && self.rules().royal().is_none();
        (if starts_with_black { self.first_ply().abs_diff(1) } else { self.first_ply() }) + index as u64
    }

    /// Whether the move at `index` is the first of a numbered pair.
    pub(crate) fn opens_a_pair(&self, index: usize) -> bool {
        self.listed_ply(index).is_multiple_of(2)
    }

    /// What stands before the move at `index` when it starts a line: `12.` or `12...`.
    pub(crate) fn move_number(&self, index: usize) -> String {
        number_of_ply(self.listed_ply(index))
    }

    /// The same as FEN and PGN count, in which a pair always starts with White.
    pub(crate) fn pgn_move_number(&self, index: usize) -> String {
        number_of_ply(self.first_ply() + index as u64)
    }

    /// Who made the move at `index`.
    pub(crate) fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_ply() as usize + index) % 2]
    }

    /// The moves so far, with a number before each pair and before the first.
    pub(crate) fn numbered_moves(&self) -> impl Iterator<Item = String> {
        self.written_history().enumerate().map(|(index, mv)| {
            if index == 0 || self.opens_a_pair(index) {
                format!("{} {mv}", self.move_number(index))
            } else {
                mv.to_owned()
            }
        })
    }

    /// The same game, back at the position it started from.
    pub(crate) fn restarted(&self) -> Game {
        Game::at(self.after(0).position)
    }
}
