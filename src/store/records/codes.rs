//! Which built-in game each format's codes mean.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::catalog::Catalog;
use crate::game::Game;
use crate::store::pgn::names::game_named;

pub(super) struct Code {
    pub(super) code: &'static str,
    pub(super) game: &'static str,
    /// The squares that a handicap empties, each as a file's digit and a rank's.
    pub(super) emptied: &'static str,
}

pub(super) fn codes_of(format: &str) -> impl Iterator<Item = Code> {
    include_str!("../../../assets/record-games.tsv").lines().filter_map(move |line| {
        let mut fields = line.strip_prefix(format)?.split('\t').skip(1);
        Some(Code { code: fields.next()?, game: fields.next()?, emptied: fields.next().unwrap_or_default() })
    })
}

pub(super) fn game_coded(format: &str, code: &str) -> Option<&'static str> {
    codes_of(format).find(|entry| entry.code == code).map(|entry| entry.game)
}

/// The start of a game that a code means. A file of many games asks for it again and again.
pub(super) fn built_in_start(game: &str) -> Result<&'static Game> {
    static STARTS: LazyLock<Vec<Game>> = LazyLock::new(|| {
        let (names, catalog) =
            (["SFEN", "SGF"].into_iter().flat_map(codes_of).map(|entry| entry.game), Catalog::built_in());
        names.unique().filter_map(|name| Some(Game::new(&catalog.rules(name).ok()?))).collect()
    });
    STARTS.iter().find(|start| start.rules().name() == game).with_context(|| format!("{game} is not built in"))
}

/// As in PGN, a built-in game is played by the built-in rules, whatever the user's file says.
pub(super) fn start_of(name: &str, catalog: &Catalog) -> Result<Game> {
    let built_in = Catalog::built_in();
    Ok(Game::new(&built_in.rules(game_named(name, &built_in)).or_else(|_| catalog.rules(name))?))
}
