//! `export`: prints a game as a self-contained pieces.toml or web page.

mod drawing;
mod page;

use std::io::Write;

use anyhow::Result;

use super::arguments::Export;
use crate::catalog::Catalog;

pub(super) fn run(catalog: &Catalog, arguments: &Export, out: &mut impl Write) -> Result<()> {
    let rules = catalog.rules_for(&arguments.swaps.on(&arguments.game))?;
    let rules = catalog.for_others(&rules, &arguments.swaps.on(rules.name()));
    let text = if arguments.page { page::page(&rules, catalog) } else { catalog.export(&rules) };
    Ok(out.write_all(text.as_bytes())?)
}
