//! Plays one game's text through.

use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow, bail};
use itertools::Itertools;

use super::readings::MainLine;
use super::record::Record;
use super::words::{counts_in, move_in, result_in};
use super::{DERIVED, STANDARD, pdn, readings};
use crate::catalog::{Catalog, GameChoice};
use crate::game::{Ending, Game, NoMoves, Notation, Outcome};
use crate::grid::Side;
use crate::session::{Session, Tags};
use crate::store::{UnnamedGame, error_message};
use crate::text::quoted;

/// The tag that keeps a result which is given as two counts.
const SCORE: &str = "Score";

pub(crate) struct Imported {
    pub(crate) session: Session,
    /// Whether more games follow it.
    pub(crate) has_more: bool,
    pub(crate) warnings: Vec<String>,
    /// The lines that it takes in a file of PGN or PDN, unless it shares one with another game.
    pub(in crate::store) lines: Option<RangeInclusive<u64>>,
    /// The comments that stand before and after those lines, and have joined its first and last notes.
    pub(in crate::store) outer_comments: [Vec<String>; 2],
    pub(in crate::store) is_pdn: bool,
}

/// The move in a word of the record. In WXF, `25.4` is a soldier's move, and has no number.
fn move_text(word: &str, notation: Notation) -> &str {
    let is_whole = notation == Notation::Wxf && Notation::of_move(word) == Some(notation);
    move_in(word).filter(|_| !is_whole).unwrap_or(word)
}

fn is_won_by_count(game: &Game) -> bool {
    game.rules().no_moves() == NoMoves::Pass
}

impl Record {
    /// Plays the record through. `game` names its game, and is refused if a tag names another.
    pub(in crate::store) fn replay(mut self, game: Option<&str>, catalog: &Catalog) -> Result<Imported> {
        self.resolve_last_number();
        let (MainLine { mut game, plies, reading }, choice) = match self.named_game(game, catalog)? {
            Some((tag, name)) => self.play(tag, name, catalog)?,
            None => self.play_unnamed(catalog)?,
        };
        let (mut warnings, tags, is_pdn) = (self.end(&mut game), self.kept_tags(&game), self.is_pdn(&game));
        let mut session = Session { tags, ..Session::study(game, choice) };
        let play = |game: &mut Game, word: &str| {
            let text = move_text(word, game.rules().notation());
            reading.play_move(game, text).map(drop).map_err(|error| error.to_string())
        };
        warnings.extend(self.commentary.attach((&mut session.tree, &session.game), &plies, play));
        Ok(Imported { session, has_more: false, warnings, lines: None, outer_comments: Default::default(), is_pdn })
    }

    /// Plays a record that names no game as the one game that its notation and its moves allow.
    fn play_unnamed(&self, catalog: &Catalog) -> Result<(MainLine, GameChoice)> {
        if let Some(name) = self.game_of_squares(catalog)? {
            return self.play("GameType", name, catalog);
        }
        let names = self.likely_games();
        let read_as =
            |name: &str, error: &Error| anyhow!("{} (it names no game, and was read as {name})", error_message(error));
        let (games, errors): (Vec<_>, Vec<_>) =
            names.iter().map(|name| self.play("Variant", name, catalog)).partition_result();
        match (games.into_iter().at_most_one(), errors.first()) {
            (Ok(Some(played)), _) => Ok(played),
            (Ok(None), Some(error)) => Err(read_as(&names[0], error)),
            (Ok(None), None) => self.play("Variant", STANDARD, catalog).map_err(|error| {
                let first = self.moves.first().and_then(|(word, _)| move_in(word)).unwrap_or_default();
                let start = self.start("Variant", STANDARD, catalog);
                let begins = start.is_ok_and(|(mut game, _)| game.play_text(first).is_ok());
                if begins { error } else { read_as(STANDARD, &error) }
            }),
            (Err(_), _) => bail!(UnnamedGame::at(self.moves.first().map_or(1, |first| first.1))),
        }
    }

    fn play(&self, tag: &str, name: &str, catalog: &Catalog) -> Result<(MainLine, GameChoice)> {
        let (start, choice) = self.start(tag, name, catalog)?;
        let notation = start.rules().notation();
        let mut moves = self.moves.iter().map(|(word, _)| move_text(word, notation)).collect_vec();
        moves.pop_if(|last| notation.is_of_draughts() && *last == pdn::DOUBLE_FORFEIT);
        moves.pop_if(|_| self.closing_score(&start).is_some());
        let game = readings::play(&start, &moves, self.format().is_some_and(|format| format == "ICCS"));
        let refusal = |(index, cause): readings::Refusal| {
            let number = match self.first_ply {
                Some(first) => (u64::from(first) + index as u64).to_string(),
                None if self.is_pdn(&start) => pdn::move_number(&start, index),
                None => start.pgn_move_number(index),
            };
            anyhow!("line {}: move {number} {}: {cause}", self.moves[index].1, quoted(moves[index]))
        };
        Ok((game.map_err(refusal)?, choice))
    }

    /// The counts after the moves, and their line. In draughts, such a word is a move.
    fn closing_score(&self, game: &Game) -> Option<((u16, u16), u64)> {
        let [_, .., (word, line)] = &*self.moves else { return None };
        let may_be_score = is_won_by_count(game) && !game.rules().notation().is_of_draughts();
        Some((counts_in(word).filter(|_| may_be_score)?, *line))
    }

    /// A result such as `40-24`, from after the moves or else from the tag, and its line.
    fn score(&self, game: &Game) -> Option<((u16, u16), u64)> {
        self.closing_score(game).or(self.tag("Result").and_then(|(text, line)| Some((counts_in(text)?, line))))
    }

    /// Gives the game the result after the moves, or else the one in the tag, and returns any warnings.
    fn end(&self, game: &mut Game) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut tagged = self.tag("Result").and_then(|(text, line)| Some((result_in(text)??, line)));
        match self.score(game) {
            // The first player's count comes first.
            Some(((first, second), line)) if is_won_by_count(game) => {
                let winner = (first != second).then_some(if first > second { Side::White } else { Side::Black });
                tagged = tagged.or(Some((pdn::scored(winner, game), line)));
            }
            Some(((first, second), line)) => warnings.push(format!(
                "line {line}: {first}-{second} is no result of this game, and is kept as the tag {SCORE}"
            )),
            None => {}
        }
        let Some((written, line)) = self.result.or(tagged) else { return warnings };
        let termination = self.tag("Termination").map_or(String::new(), |tag| tag.0.to_lowercase());
        let on_time = ["time forfeit", "on time"].iter().any(|words| termination.contains(words));
        let winner = if self.is_pdn(game) { pdn::scored(written, game) } else { written };
        let recorded = Outcome::new(winner, if on_time { Ending::Timeout } else { Ending::Recorded });
        let mut said = Outcome::new(written, recorded.ending).score().to_owned();
        if let Some((_, line)) = tagged.filter(|tagged| tagged.0 != written) {
            warnings.push(format!("line {line}: the Result tag differs from the {said} after the moves"));
        }
        let on_board = game.outcome();
        if on_board.is_some_and(|outcome| outcome.winner == winner) {
            return warnings;
        }
        // Elsewhere a draw by rule must be claimed, so a game that has moves left ended as recorded.
        let stands = !game.legal_moves().is_empty();
        if let Some(outcome) = on_board.filter(|outcome| !stands || outcome.ending == Ending::DeadPosition) {
            said.extend(
                winner.filter(|_| winner != written).map(|side| format!(" for {}", game.rules().side_name(side))),
            );
            let (shown, kept) = (game.result(outcome), if stands { &said } else { outcome.score() });
            warnings.push(format!("line {line}: the result {said} contradicts the board, {shown}; {kept} is kept"));
        }
        if stands {
            game.overrule(recorded);
        }
        warnings
    }

    /// Whether the record's White is our Black. Ataxx's own programs name no game, and call the first player Black.
    fn has_colours_swapped(&self, game: &Game) -> bool {
        let rules = game.rules();
        let is_unmarked = ["Variant", "FEN"].iter().all(|name| self.tag(name).is_none());
        let is_like_ataxx = rules.slots().len() == 1 && rules.has_passes() && pdn::first_player(game) == Side::White;
        (is_like_ataxx && (is_unmarked || self.has_ataxx_fen())) || self.has_other_start_colour()
    }

    /// The tags that stay true in an export, with the players under our names for their sides.
    fn kept_tags(&self, game: &Game) -> Tags {
        let layout = [self.format().map(|_| "Format"), self.game_type().map(|_| "GameType")];
        let is_dropped =
            |name: &str| DERIVED.iter().chain(layout.iter().flatten()).any(|other| other.eq_ignore_ascii_case(name));
        let is_swapped = self.has_colours_swapped(game);
        let renamed = |name: &str| {
            let ours = Side::BOTH.into_iter().find_map(|side| {
                let (colour, own_name) = (side.to_string(), game.rules().side_name(side));
                if is_swapped {
                    return Some(format!("{}{}", !side, name.strip_prefix(&colour)?));
                }
                (name.eq_ignore_ascii_case(own_name) && self.tag(&colour).is_none()).then_some(colour)
            });
            ours.unwrap_or_else(|| name.to_owned())
        };
        let kept = self.tags.iter().filter(|tag| !is_dropped(&tag.0));
        let score = self.score(game).map(|((first, second), _)| (SCORE.to_owned(), format!("{first}-{second}")));
        kept.map(|(name, value, _)| (renamed(name), value.clone())).chain(score).collect()
    }
}
