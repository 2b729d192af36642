//! What PDN, the format of draughts, does otherwise than PGN: game types, results and move numbers.

use anyhow::{Context, Result, ensure};

use super::record::Record;
use super::words::move_in;
use super::write::{self, After};
use crate::catalog::Catalog;
use crate::game::{Game, Notation, Outcome, as_pdn, is_pdn};
use crate::grid::Side;
use crate::session::Session;
use crate::text::quoted;

/// The result of a game that both players lost. In chess it is castling.
pub(super) const DOUBLE_FORFEIT: &str = "0-0";
/// The game type of a record that has no `GameType` tag, but more squares than an 8x8 board.
const LARGE_BOARD: &str = "20";

struct GameType {
    number: &'static str,
    name: &'static str,
    /// The colour that starts, the board's size, the numbering, and whether play is on the other squares.
    layout: &'static str,
}

fn game_types() -> impl Iterator<Item = GameType> {
    include_str!("../../../assets/pdn-game-types.tsv").lines().skip(1).filter_map(|line| {
        let mut fields = line.split('\t');
        Some(GameType { number: fields.next()?, name: fields.next()?, layout: fields.next().unwrap_or("") })
    })
}

impl GameType {
    fn numbered(number: &str) -> Option<GameType> {
        game_types().find(|game_type| game_type.number == number)
    }

    fn playable(&self, catalog: &Catalog) -> Result<&'static str> {
        let name = self.name;
        ensure!(catalog.game_called(name).is_some(), "this is a game of {name}, whose rules fairyboard does not have");
        Ok(name)
    }
}

/// The side that starts the game, whatever position this one began from.
pub(super) fn first_player(game: &Game) -> Side {
    Game::new(game.rules()).turn()
}

/// Turns a winner from PGN's order into PDN's, or back. PDN gives the first player's score first.
pub(super) fn scored(winner: Option<Side>, game: &Game) -> Option<Side> {
    winner.map(|side| if first_player(game) == Side::White { side } else { !side })
}

/// The number of the move at `index`. From the usual start it is the first player's move that has a number.
pub(super) fn move_number(game: &Game, index: usize) -> String {
    if is_from_start(game) { game.move_number(index) } else { game.pgn_move_number(index) }
}

fn is_from_start(game: &Game) -> bool {
    Game::new(game.rules()).start() == game.start()
}

impl Record {
    /// The number and the layout in the `GameType` tag, if it is PDN's.
    pub(super) fn game_type(&self) -> Option<(String, String)> {
        let text: String = self.tag("GameType")?.0.to_ascii_uppercase().split_whitespace().collect();
        let (number, layout) = text.split_once(',').unwrap_or((&text, ""));
        number.parse::<u32>().ok().map(|number| (number.to_string(), layout.to_owned()))
    }

    /// The game that the `GameType` tag names by its number.
    pub(super) fn game_of_type(&self, catalog: &Catalog) -> Result<Option<&'static str>> {
        let Some((number, layout)) = self.game_type() else { return Ok(None) };
        let known = GameType::numbered(&number).with_context(|| format!("PDN has no game type {number}"))?;
        let (name, usual) = (known.playable(catalog)?, known.layout);
        // The starting colour only names the players, unless a position is given in those colours.
        let skipped = usize::from(self.tag("FEN").is_none());
        let is_usual = layout.split_terminator(',').zip(usual.split_terminator(',')).skip(skipped).all(|(a, b)| a == b);
        ensure!(is_usual, "{name} is read only with the layout `{usual}`, and this has {}", quoted(&layout));
        Ok(Some(name))
    }

    /// Whether the `GameType` tag gives the first player the other colour.
    pub(super) fn has_other_start_colour(&self) -> bool {
        let colours = self.game_type().and_then(|(number, layout)| {
            Some((layout.chars().next()?, GameType::numbered(&number)?.layout.chars().next()?))
        });
        self.tag("Variant").is_none() && colours.is_some_and(|(given, usual)| given != usual)
    }

    /// The game of a record with no `GameType` tag, if its position or its first move needs a board of fifty squares.
    pub(super) fn game_of_squares(&self, catalog: &Catalog) -> Result<Option<&'static str>> {
        let numbers =
            |text: &str| -> Vec<u8> { text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect() };
        let line = match (self.tag("FEN"), self.moves.first()) {
            (Some((fen, line)), _) if is_pdn(fen) => {
                // English draughts has no lettered squares, but several other games on its board do.
                let is_lettered = fen.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
                    && !fen.split(':').any(|field| field.starts_with('b'));
                ensure!(!is_lettered, "line {line}: this could be several kinds of draughts; add a GameType tag");
                let mut lists = fen.split(':').filter(|field| !field.starts_with(['H', 'F']));
                lists.any(|list| numbers(list).iter().any(|square| (33..=50).contains(square))).then_some(line)
            }
            (None, Some((word, line))) if self.notation_of_moves() == Some(Notation::Numbers) => {
                matches!(*numbers(move_in(word).unwrap_or(word)), [31..=35, 26..=30]).then_some(*line)
            }
            _ => None,
        };
        let Some((line, known)) = line.zip(GameType::numbered(LARGE_BOARD)) else { return Ok(None) };
        known
            .playable(catalog)
            .map(Some)
            .with_context(|| format!("line {line}: its squares are those of a 10x10 board"))
    }

    /// Whether this is PDN. A game of draughts may also be PGN, as our own exports are.
    pub(super) fn is_pdn(&self, game: &Game) -> bool {
        let has_game_type = self.game_type().is_some() && self.tag("Variant").is_none();
        let has_squares = self.tag("FEN").is_some_and(|tag| is_pdn(tag.0));
        game.rules().notation().is_of_draughts()
            && (has_game_type || has_squares || self.notation_of_moves() == Some(Notation::Numbers))
    }
}

/// Writes a game of draughts as PDN. The text ends with an empty line, so that exports can be joined.
pub(crate) fn write_pdn(session: &Session) -> Result<String> {
    let session = &session.to_study();
    let (game, built_in) = (&session.game, Catalog::built_in());
    let rules = game.rules();
    let is_played = |known: &GameType| built_in.rules(known.name).is_ok_and(|theirs| theirs.plays_like(rules));
    let known = game_types().filter(|known| !known.layout.is_empty()).find(is_played);
    let known = known.with_context(|| format!("PDN has no game type for {}; export it as PGN", session.choice))?;
    ensure!(rules.notation().is_of_draughts(), "PDN needs the notation `numbers` or `squares`; export it as PGN");
    let mut conditions = vec![("GameType", known.number.to_owned())];
    if !is_from_start(game) {
        let fen = as_pdn(game.start(), rules);
        let is_whole = Game::from_fen(rules, &fen).is_ok_and(|read| read.start() == game.start());
        ensure!(is_whole, "PDN cannot hold the position that this game started from; export it as PGN");
        conditions.push(("FEN", fen));
    }
    let result =
        game.outcome().map_or("*", |outcome| Outcome::new(scored(outcome.winner, game), outcome.ending).score());
    let second = usize::from(!is_from_start(game) && game.mover(0) == Side::Black);
    // Some readers lose their place if a number is repeated after a comment.
    let number = |index: usize, after| (after == After::Break || index % 2 == second).then(|| move_number(game, index));
    Ok(write::tag_text(session, result, conditions) + &write::move_text(session, |turn| &turn.written, number, result))
}
