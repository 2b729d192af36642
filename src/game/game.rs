use std::sync::Arc;

use super::{Ending, Move, MoveError, Outcome, Position, PositionError, Rules, Setup, Undo, Way, is_null_move};
use crate::board::{Board, Piece};
use crate::grid::Side;

#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// `None` for a null move, which only records hold.
    pub(crate) mv: Option<Move>,
    pub(crate) algebraic: String,
    pub(crate) coordinates: String,
    pub(crate) undo: Undo,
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
    /// The key of every position so far, the present one last.
    keys: Vec<u64>,
    /// The next move to redo is last.
    undone: Vec<Played>,
    /// An end that the players or the clock gave it, rather than the rules.
    declared: Option<Outcome>,
    /// Such an end that was undone, and after how many plies redo comes to it.
    withdrawn: Option<(usize, Outcome)>,
}

impl Game {
    /// A game at its start position as written. [`Game::dealt`] shuffles it, where the rules do.
    pub fn new(rules: &Arc<Rules>) -> Game {
        Game::at(Position::start(rules))
    }

    /// A game from a position in FEN. Fields after the first may be left out.
    pub fn from_fen(rules: &Arc<Rules>, fen: &str) -> Result<Game, PositionError> {
        Position::new(rules, &Setup::read(fen, rules.shape())?).map(Game::at)
    }

    pub(crate) fn at(position: Position) -> Game {
        Game {
            start: position.setup(),
            keys: vec![position.key()],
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

    /// The side to move.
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
        let occurrences = self.keys.iter().filter(|&key| Some(key) == self.keys.last()).count();
        self.declared.or_else(|| self.position.outcome(occurrences))
    }

    /// The moves that the position allows, in no set order. A draw by rule or a resignation does not empty the list.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves()
    }

    /// The legal move written as coordinates (`e7e8q`) or algebraically (`Nf3`, `O-O`).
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

    /// Plays a legal move past a draw by rule too, as players do where such draws must be claimed.
    pub(crate) fn play_on(&mut self, mv: Move) -> Result<(), MoveError> {
        let legal = self.legal_moves();
        if !legal.contains(&mv) {
            return Err(MoveError::Illegal(format!("{}{} is not a legal move in this position", mv.from, mv.to)));
        }
        let (algebraic, coordinates) = (self.position.algebraic(mv, &legal), self.position.coordinates(mv));
        let undo = self.position.make(mv);
        self.record(Played { mv: Some(mv), algebraic: algebraic + self.position.check_mark(), coordinates, undo });
        self.forget_undone();
        Ok(())
    }

    /// [`Game::play_on`] for a move as a record has it, which may be a null move.
    pub(crate) fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        if !is_null_move(text) || self.legal_moves().is_empty() {
            return self.play_on(self.read_move(text)?);
        }
        if self.is_check() {
            return Err(MoveError::Illegal(format!("{} is in check, and so cannot make a null move", self.turn())));
        }
        let undo = self.position.skip_turn();
        self.record(Played { mv: None, algebraic: "--".to_owned(), coordinates: "0000".to_owned(), undo });
        self.forget_undone();
        Ok(())
    }

    fn forget_undone(&mut self) {
        self.undone.clear();
        self.withdrawn = None;
    }

    fn record(&mut self, played: Played) {
        self.played.push(played);
        self.keys.push(self.position.key());
    }

    /// Takes back a resignation or agreed draw, or else the last move. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        if let Some(outcome) = self.declared.take() {
            self.withdrawn = Some((self.played.len(), outcome));
            return true;
        }
        let Some(played) = self.played.pop() else { return false };
        match played.mv {
            Some(mv) => self.position.unmake(mv, played.undo),
            None => self.position.unmake_null_move(played.undo),
        }
        self.keys.pop();
        self.undone.push(played);
        true
    }

    /// Brings back the last move, resignation or draw that was undone. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        if self.declared.is_some() {
            return false;
        }
        self.declared = self.withdrawn.take_if(|end| end.0 == self.played.len()).map(|end| end.1);
        self.declared.is_some() || self.redo_move()
    }

    /// [`Game::redo`], which also goes on to any moves that a save holds beyond its end.
    pub(crate) fn redo_past_end(&mut self) -> bool {
        if self.declared.is_some() && !self.undone.is_empty() { self.undo() && self.redo_move() } else { self.redo() }
    }

    fn redo_move(&mut self) -> bool {
        let Some(played) = self.undone.pop() else { return false };
        match played.mv {
            Some(mv) => self.position.make(mv),
            None => self.position.skip_turn(),
        };
        self.record(played);
        true
    }

    /// Ends an unfinished game in a loss for `side`.
    pub fn resign(&mut self, side: Side) {
        self.declare(Outcome::new(Some(!side), Ending::Resignation));
    }

    /// Ends an unfinished game in a draw.
    pub fn agree_draw(&mut self) {
        self.declare(Outcome::new(None, Ending::Agreement));
    }

    /// The moves so far, in algebraic notation.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.played.iter().map(|played| played.algebraic.as_str())
    }

    /// How many sequences of `depth` legal moves there are. Goals end a sequence; draws by rule do not.
    pub fn perft(&self, depth: u32) -> u64 {
        self.position.clone().perft(depth)
    }

    pub(crate) fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.forget_undone();
            self.overrule(outcome);
        }
    }

    /// Ends the game so, even where a draw by rule had ended it.
    pub(crate) fn overrule(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
    }

    pub(crate) fn withdrawn(&self) -> Option<(usize, Outcome)> {
        self.withdrawn
    }

    /// Puts an end for redo to come to after `plies`.
    pub(crate) fn withdraw(&mut self, plies: usize, outcome: Outcome) {
        self.withdrawn = Some((plies, outcome));
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.withdrawn.is_some() || !self.undone.is_empty()
    }

    /// The game as it stood after `plies`, with nothing to redo.
    pub(crate) fn after(&self, plies: usize) -> Game {
        let mut game = Game { declared: None, ..self.clone() };
        while game.played.len() > plies && game.undo() {}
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

    pub(crate) fn played(&self) -> &[Played] {
        &self.played
    }

    /// The pieces that the last move removed from squares other than the one it arrived on, and how.
    pub(crate) fn taken_at_a_distance(&self) -> impl Iterator<Item = (&Piece, Way)> {
        let effects = self.played.last().map_or(&[][..], |last| self.position.effects(last.undo));
        self.position.captured_in(effects).filter(|captured| captured.1 != Way::Replace)
    }

    /// In the order in which they would be redone.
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

    /// What stands before the move at `index` when it starts a line: `12.` or `12...`.
    pub(crate) fn move_number(&self, index: usize) -> String {
        let ply = self.first_ply() + index as u64;
        format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
    }

    /// Who made the move at `index`.
    pub(crate) fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_ply() as usize + index) % 2]
    }

    /// The moves so far, with a number before each of White's and before the first.
    pub(crate) fn numbered_moves(&self) -> impl Iterator<Item = String> {
        self.history().enumerate().map(|(index, mv)| match self.mover(index) {
            Side::Black if index > 0 => mv.to_owned(),
            _ => format!("{} {mv}", self.move_number(index)),
        })
    }

    /// The same game, back at the position it started from.
    pub(crate) fn restarted(&self) -> Game {
        Game::at(self.after(0).position)
    }
}
