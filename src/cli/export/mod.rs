//! `export`: prints a game as a self-contained pieces.toml or web page.

mod drawing;
mod page;

use std::io::Write;

use anyhow::Result;

use super::arguments::Export;
use crate::catalog::Catalog;
use crate::game::{Definition, Rules};
use crate::text::{capitalised, listed};

pub(super) fn run(catalog: &Catalog, arguments: &Export, out: &mut impl Write) -> Result<()> {
    let mut rules = catalog.rules_for(&arguments.swaps.on(&arguments.game))?;
    let choice = arguments.swaps.on(rules.name());
    // A game with swaps gets a new name, or it would replace its base game for whoever loads it.
    if !choice.swaps.is_empty() {
        let swaps = choice.swaps.iter().map(|swap| {
            let whose = swap.side.map_or("the ".to_owned(), |side| format!("{side}'s "));
            format!("{whose}{} in place of the {}", swap.new, swap.old)
        });
        let name = catalog.free_game_name(&choice.joint_name());
        let about = format!("{}, with {}.", capitalised(&choice.game), listed(swaps, "and"));
        rules = Rules::new(Definition { name, about, ..rules.definition() });
    }
    let text = if arguments.page { page::page(&rules, catalog) } else { catalog.export(&rules) };
    Ok(out.write_all(text.as_bytes())?)
}
