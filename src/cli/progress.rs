//! `progress`: prints each game's ratings and results.

use std::io::Write;

use anyhow::Result;

use super::Context;
use crate::store::ProgressFile;
use crate::text::{printable, wrapped_to};
use crate::tui::progress::{NOTHING_YET, report};

const WIDTH: usize = 79;

pub(super) fn run(context: &Context, out: &mut impl Write) -> Result<()> {
    let (games, theme) = (ProgressFile::new(&context.folders).read()?, context.output_theme());
    if games.is_empty() {
        write!(out, "{}", wrapped_to(WIDTH, "", NOTHING_YET))?;
    }
    for (index, game) in games.iter().rev().enumerate() {
        writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, printable(&game.name))?;
        report(game, WIDTH - 2).iter().try_for_each(|row| writeln!(out, "  {}", theme.transliterate(row)))?;
    }
    Ok(())
}
