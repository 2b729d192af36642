//! `list`, `check` and `init`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use unicode_width::UnicodeWidthStr;

use super::Context;
use crate::catalog::Catalog;
use crate::import::is_variants_ini;
use crate::store::{Input, PiecesFile, is_dash, write_atomically};
use crate::text::{counted, fitted, printable};
use crate::tui::{Theme, ansi};

const STARTER: &str = include_str!("../../assets/starter.toml");

pub(super) fn list(catalog: &Catalog, theme: &Theme, out: &mut impl Write) -> Result<()> {
    let kinds = catalog.kinds().into_iter().map(|entry| {
        let symbol = if theme.letters { entry.letter.character } else { entry.kind.symbol() };
        (
            format!("{} {}{}", fitted(&symbol.to_string(), 2), entry.kind.name(), entry.origin.mark()),
            entry.kind.notation(),
        )
    });
    let games =
        catalog.games().into_iter().map(|game| (format!("{}{}", game.name, game.origin.mark()), game.about.to_owned()));
    let heading = if theme.has_colour() { ansi(theme.accent()) } else { anstyle::Style::new() };
    for (title, rows) in [("Kinds", kinds.collect::<Vec<_>>()), ("Games", games.collect())] {
        writeln!(out, "{heading}{title}{heading:#}")?;
        let width = rows.iter().map(|row| row.0.width()).max().unwrap_or(0);
        for (name, detail) in rows {
            writeln!(out, "{}", theme.spelled(format!("  {}  {detail}", fitted(&name, width)).trim_end()))?;
        }
        writeln!(out)?;
    }
    Ok(writeln!(out, "`fairyboard show NAME` draws and explains any of them.")?)
}

pub(super) fn check(context: &Context, file: Option<&Path>, out: &mut impl Write) -> Result<u8> {
    let Some(path) = file.or(context.pieces.in_force()) else {
        writeln!(out, "There is no pieces.toml here or in your config folder; `fairyboard init` writes one.")?;
        return Ok(0);
    };
    let source = PiecesFile::read(path)?;
    if is_variants_ini(&source) {
        return super::import::check(&source, out);
    }
    let catalog = Catalog::built_in().joined_by(source)?;
    let warnings = catalog.warnings();
    if warnings.len() > 0 {
        context.tell_report(&warnings);
    }
    let (kinds, games) = catalog.defined_by_file();
    let summary = format!(
        "{}: {} and {}, no mistakes, {}",
        Input::name_of(path),
        counted(kinds, "kind"),
        counted(games, "game"),
        counted(warnings.len(), "warning")
    );
    writeln!(out, "{}", printable(&summary))?;
    Ok(0)
}

pub(super) fn init(context: &Context, out: &mut impl Write) -> Result<()> {
    let path = context.pieces.preferred();
    if is_dash(path) {
        return Ok(out.write_all(STARTER.as_bytes())?);
    }
    ensure!(
        !path.exists(),
        "{} already exists, and was left as it is; edit it, or name a new file with --pieces",
        path.display()
    );
    write_atomically(path, STARTER)
        .map_err(|error| anyhow!("cannot write {}: {error}; name another place with --pieces", path.display()))?;
    Ok(writeln!(
        out,
        "Wrote {}. Edit it while `fairyboard sandbox` runs, and each save shows at once.",
        printable(&path.display().to_string())
    )?)
}
