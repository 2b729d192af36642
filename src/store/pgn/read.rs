//! Finds one game among the tokens, and plays it through.

use std::collections::HashMap;
use std::io::BufRead;

use anyhow::{Context, Error, Result, bail, ensure};

use super::tokens::{Token, Tokens};
use super::{ROSTER, STANDARD};
use crate::catalog::{Catalog, Recipe, Source};
use crate::game::{Ending, Game, Outcome};
use crate::grid::Side;
use crate::sitting::{Seating, Sitting};
use crate::text::{counted, quoted};

const MOST_PLIES: usize = 20_000;
/// The tags that bear on the play.
const TAGS: [&str; 5] = ["Variant", "Swap", "FEN", "Result", "Termination"];

pub(crate) struct Imported {
    pub(crate) sitting: Sitting,
    /// Whether more games follow it.
    pub(crate) has_more: bool,
}

/// One game's text: only the tags that matter, and each move with its line.
#[derive(Default)]
struct Score {
    tags: HashMap<&'static str, String>,
    definitions: String,
    moves: Vec<(String, u64)>,
    result: Option<Option<Side>>,
}

/// For a game's closing word: its winner, no winner, or no result.
fn closing(word: &str) -> Option<Option<Option<Side>>> {
    match &*word.replace(['–', '—'], "-") {
        "1-0" => Some(Some(Some(Side::White))),
        "0-1" => Some(Some(Some(Side::Black))),
        "1/2-1/2" | "½-½" | "1/2" => Some(Some(None)),
        "*" => Some(None),
        _ => None,
    }
}

/// A word without any move number, unless it is only that.
pub(crate) fn unnumbered(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word })
        .filter(|word| !word.is_empty())
}

/// The move in a word, unless it is only a number or an annotation.
fn move_in(word: &str) -> Option<&str> {
    let is_remark = |word: &str| {
        word != "--"
            && word.chars().all(|c| c.is_ascii_digit() || "!?+-=/±∓⩲⩱∞".contains(c))
            && !word.starts_with("0-0")
    };
    unnumbered(word).filter(|&word| !is_remark(word) && word != "e.p.")
}

/// Reads game `wanted`, from 1.
pub(crate) fn read(input: impl BufRead, wanted: usize, catalog: &Catalog) -> Result<Imported> {
    let (mut tokens, mut score) = (Tokens::new(input), Score::default());
    // A game begins with the first token after a result, with a tag after a move, or with another move 1.
    let (mut games, mut is_closed, mut plies) = (0, true, 0_u64);
    loop {
        let token = match tokens.next() {
            Err(_) if games == wanted && is_closed => None,
            token => token?,
        };
        let Some(token) = token else { break };
        is_closed |=
            plies >= 2 && matches!(&token, Token::Word(word) if word.starts_with("1.") && !word.starts_with("1.."));
        if matches!(&token, Token::Word(word) if closing(word).is_none() && move_in(word).is_none()) {
            continue;
        }
        if is_closed || (plies > 0 && matches!(token, Token::Tag(..))) {
            (games, is_closed, plies) = (games + 1, false, 0);
        }
        if let Token::Word(word) = &token {
            (is_closed, plies) = (closing(word).is_some(), plies + 1);
        }
        if games > wanted {
            break;
        } else if games == wanted {
            score.add(token, tokens.line)?;
        }
    }
    ensure!(games > 0, "it holds no game; name a save or a PGN file");
    ensure!(games >= wanted, "it holds {}; choose --game 1 to {games}", counted(games, "game"));
    Ok(Imported { sitting: score.replay(catalog)?, has_more: games > wanted })
}

/// The catalog's name for what a site calls a variant: `King of the Hill`, `Standard`.
fn game_named(variant: &str, catalog: &Catalog) -> String {
    let squeezed =
        |name: &str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>();
    let wanted = squeezed(variant);
    let alike = catalog.game_names().into_iter().find(|name| squeezed(name) == wanted);
    match alike {
        _ if catalog.has_game(variant) => variant,
        _ if ["", "standard", "normal", "fromposition"].contains(&&*wanted) => STANDARD,
        alike => alike.unwrap_or(variant),
    }
    .to_owned()
}

impl Score {
    fn add(&mut self, token: Token, line: u64) -> Result<()> {
        match token {
            Token::Tag(name, value) => {
                let mut known = TAGS.into_iter().chain(ROSTER.map(|(tag, _)| tag));
                self.tags.extend(known.find(|tag| tag.eq_ignore_ascii_case(&name)).map(|tag| (tag, value)));
            }
            Token::Definition(text) => self.definitions += &(text + "\n"),
            Token::Word(word) => match closing(&word) {
                Some(result) => self.result = result,
                None => self.moves.extend(move_in(&word).map(|text| (text.chars().take(64).collect(), line))),
            },
        }
        ensure!(self.definitions.len() <= Source::LARGEST, "its definitions are over the limit of 1 MiB");
        ensure!(self.moves.len() <= MOST_PLIES, "the game is over the limit of 10,000 moves");
        Ok(())
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str)
    }

    fn start(&self, catalog: &Catalog) -> Result<(Game, Recipe)> {
        let swaps = self.tag("Swap").into_iter().flat_map(|swaps| swaps.split("; ")).map(str::parse);
        let swaps = swaps.collect::<Result<_, String>>().map_err(Error::msg).context("its Swap tag")?;
        let variant = self.tag("Variant").unwrap_or_default();
        let mut recipe = Recipe { game: game_named(variant, catalog), swaps };
        let rules = if self.definitions.is_empty() {
            catalog.follow(&recipe).context("its Variant tag")?
        } else {
            let own = Catalog::standalone("definitions", &self.definitions);
            own.and_then(|own| own.rules(variant)).context("its definitions")?
        };
        recipe.game = rules.name().to_owned();
        let game = self.tag("FEN").map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, fen));
        Ok((game.context("its FEN tag")?, recipe))
    }

    fn recorded_outcome(&self) -> Option<Outcome> {
        let winner = self.result.or_else(|| closing(self.tag("Result")?)?)?;
        let termination = self.tag("Termination").unwrap_or_default().to_lowercase();
        let on_time = ["time forfeit", "on time"].iter().any(|words| termination.contains(words));
        Some(Outcome { winner, ending: if on_time { Ending::Timeout } else { Ending::Recorded } })
    }

    fn replay(self, catalog: &Catalog) -> Result<Sitting> {
        let (mut game, recipe) = self.start(catalog)?;
        for (text, line) in &self.moves {
            let ply = game.position().ply();
            if let Err(error) = game.play_text(text) {
                let dots = if ply % 2 == 0 { "." } else { "..." };
                bail!("line {line}: move {}{dots} {}: {error}", ply / 2 + 1, quoted(text));
            }
        }
        // Elsewhere a draw by rule must be claimed, so a game that has moves left ended as recorded.
        if let Some(recorded) = self.recorded_outcome()
            && game.outcome().is_none_or(|outcome| outcome.winner != recorded.winner && !game.legal_moves().is_empty())
        {
            game.overrule(recorded);
        }
        Ok(Sitting { pgn_tags: self.tags, ..Sitting::new(game, recipe, Seating::hot_seat(), None) })
    }
}
