use std::io::BufRead;

use anyhow::{Context, Error, Result, bail, ensure};

use super::STANDARD;
use super::tokens::{Token, Tokens};
use crate::catalog::{Catalog, Recipe, Source};
use crate::game::{Ending, Game, Outcome};
use crate::grid::Side;
use crate::text::{counted, quoted};

const MOST_PLIES: usize = 20_000;

pub(crate) struct Imported {
    pub(crate) game: Game,
    pub(crate) recipe: Recipe,
    /// Whether more games follow it.
    pub(crate) has_more: bool,
}

/// One game's text: only the tags that matter, and each move with its line.
#[derive(Default)]
struct Score {
    tags: [Option<String>; 5],
    definitions: String,
    moves: Vec<(String, u64)>,
    result: Option<Option<Side>>,
}

const TAGS: [&str; 5] = ["variant", "swap", "fen", "result", "termination"];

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
        match token {
            _ if games > wanted => break,
            Token::Tag(name, value) => {
                if let Some(index) = TAGS.iter().position(|&tag| tag == name).filter(|_| games == wanted) {
                    score.tags[index] = Some(value);
                }
            }
            Token::Definition(line) if games == wanted => {
                score.definitions += &(line + "\n");
                ensure!(score.definitions.len() <= Source::LARGEST, "its definitions are over the limit of 1 MiB");
            }
            Token::Definition(_) => {}
            Token::Word(word) => {
                (is_closed, plies) = (closing(&word).is_some(), plies + 1);
                match closing(&word) {
                    _ if games < wanted => {}
                    Some(result) => score.result = result,
                    None => {
                        score.moves.extend(move_in(&word).map(|text| (text.chars().take(64).collect(), tokens.line)))
                    }
                }
                ensure!(score.moves.len() <= MOST_PLIES, "the game is over the limit of 10,000 moves");
            }
        }
    }
    ensure!(games > 0, "it holds no game; name a save or a PGN file");
    ensure!(games >= wanted, "it holds {}; choose --game 1 to {games}", counted(games, "game"));
    let (game, recipe) = score.replay(catalog)?;
    Ok(Imported { game, recipe, has_more: games > wanted })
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
    fn replay(self, catalog: &Catalog) -> Result<(Game, Recipe)> {
        let [variant, swaps, fen, result, termination] = self.tags;
        let swaps = swaps
            .iter()
            .flat_map(|swaps| swaps.split("; "))
            .map(str::parse)
            .collect::<Result<_, String>>()
            .map_err(Error::msg)
            .context("its Swap tag")?;
        let variant = variant.unwrap_or_default();
        let recipe =
            Recipe { game: if self.definitions.is_empty() { game_named(&variant, catalog) } else { variant }, swaps };
        let rules = if self.definitions.is_empty() {
            catalog.follow(&recipe).context("its Variant tag")?
        } else {
            Catalog::standalone("definitions", &self.definitions)
                .and_then(|own| own.rules(&recipe.game))
                .context("its definitions")?
        };
        let mut game =
            fen.map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, &fen)).context("its FEN tag")?;
        for (text, line) in &self.moves {
            let ply = game.position().ply();
            if let Err(error) = game.play_text(text) {
                bail!(
                    "line {line}: move {}{} {}: {error}",
                    ply / 2 + 1,
                    if ply % 2 == 0 { "." } else { "..." },
                    quoted(text)
                );
            }
        }
        if let Some(winner) = self.result.or(result.and_then(|result| closing(&result)?)) {
            // Elsewhere a draw by rule must be claimed, so a game that has moves left ended as recorded.
            if game.outcome().is_none_or(|outcome| outcome.winner != winner && !game.legal_moves().is_empty()) {
                let on_time = termination.is_some_and(|text| {
                    ["time forfeit", "on time"].iter().any(|words| text.to_lowercase().contains(words))
                });
                game.overrule(Outcome { winner, ending: if on_time { Ending::Timeout } else { Ending::Recorded } });
            }
        }
        Ok((game, recipe))
    }
}
