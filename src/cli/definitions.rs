//! `list`, `check`, `init` and `import`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use unicode_width::UnicodeWidthStr;

use super::{Context, print_message};
use crate::catalog::{Catalog, Source};
use crate::import::{Import, is_variants_ini, joined};
use crate::store::{Input, PiecesFile, is_dash, write_atomically};
use crate::text::{counted, fitted, listed, printable, quoted};
use crate::tui::{Theme, ansi};

const NAMES_IN_A_ROW: usize = 6;
const STARTER: &str = include_str!("../../assets/starter.toml");

pub(super) fn list(catalog: &Catalog, theme: &Theme, out: &mut impl Write) -> Result<()> {
    let kinds = catalog.kinds().into_iter().map(|entry| {
        let symbol = if theme.letters { entry.letter.character } else { entry.kind.symbol() };
        let symbol = fitted(&symbol.to_string(), 2);
        (format!("{symbol} {}{}", entry.kind.name(), entry.origin.mark()), entry.kind.notation())
    });
    let games =
        catalog.games().into_iter().map(|game| (format!("{}{}", game.name, game.origin.mark()), game.about.to_owned()));
    let heading = if theme.has_colour() { ansi(theme.accent()) } else { anstyle::Style::new() };
    for (title, rows) in [("Kinds", kinds.collect::<Vec<_>>()), ("Games", games.collect())] {
        writeln!(out, "{heading}{title}{heading:#}")?;
        let width = rows.iter().map(|row| row.0.width()).max().unwrap_or(0);
        for (name, detail) in rows {
            writeln!(out, "{}", theme.transliterate(format!("  {}  {detail}", fitted(&name, width)).trim_end()))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{heading}More games, by the rules of Fairy-Stockfish{heading:#}")?;
    for names in catalog.further_game_names().chunks(NAMES_IN_A_ROW) {
        writeln!(out, "  {}", names.join("  "))?;
    }
    Ok(writeln!(out, "\n`fairyboard show NAME` draws and explains any of them.")?)
}

/// Checks the files in use. A named file is checked alone, unless it is the nearest of those.
pub(super) fn check(context: &Context, file: Option<&Path>, out: &mut impl Write) -> Result<u8> {
    let mut paths = context.pieces.layers();
    if let Some(file) = file {
        let is_nearest = paths.pop().is_some_and(|nearest| nearest.canonicalize().ok() == file.canonicalize().ok());
        paths.retain(|_| is_nearest);
        paths.push(file);
    }
    if paths.is_empty() {
        writeln!(out, "There is no pieces.toml here or in your config folder; `fairyboard init` writes one.")?;
    }
    let (mut catalog, mut code) = (Catalog::built_in(), 0);
    for path in paths {
        let source = PiecesFile::read(path)?;
        if is_variants_ini(&source) {
            code |= check_variants(&source, out)?;
            catalog = joined(Catalog::built_in(), source).unwrap_or(catalog);
            continue;
        }
        catalog = catalog.joined_by(source)?;
        let warnings = catalog.warnings().of_last_file();
        if warnings.len() > 0 {
            context.print_report(&warnings);
        }
        let (kinds, games) = catalog.defined_by_file();
        let defined = format!("{} and {}", counted(kinds, "kind"), counted(games, "game"));
        let warnings = counted(warnings.len(), "warning");
        let summary = format!("{}: {defined}, no mistakes, {warnings}", Input::name_of(path));
        writeln!(out, "{}", printable(&summary))?;
        print_replaced(&catalog, out)?;
    }
    Ok(code)
}

fn print_replaced(catalog: &Catalog, out: &mut impl Write) -> Result<()> {
    let names = catalog.replaced_by_file();
    if !names.is_empty() {
        let names = listed(names.into_iter().map(quoted), "and");
        writeln!(out, "In this folder, it replaces {names} from the file in your config folder.")?;
    }
    Ok(())
}

pub(super) fn init(context: &Context, out: &mut impl Write) -> Result<()> {
    let path = context.pieces.preferred();
    if is_dash(path) {
        return Ok(out.write_all(STARTER.as_bytes())?);
    }
    let name = printable(&path.display().to_string());
    ensure!(!path.exists(), "{name} already exists, and was left as it is; edit it, or name a new file with --pieces");
    write_atomically(path, STARTER)
        .map_err(|error| anyhow!("cannot write {name}: {error}; name another place with --pieces"))?;
    writeln!(out, "Wrote {name}. Edit it while `fairyboard sandbox` runs, and each save shows at once.")?;
    context.catalog().map_or(Ok(()), |catalog| print_replaced(&catalog, out))
}

pub(super) fn import(file: &Path, names: &[String], is_lenient: bool, out: &mut impl Write) -> Result<u8> {
    let source = PiecesFile::read(file)?;
    ensure!(
        is_variants_ini(&source),
        "{} is not a variants.ini, which has sections such as `[mine:chess]`; a pieces.toml is played as it is, with --pieces",
        source.name()
    );
    let import = if is_lenient { Import::anyway(&source, names) } else { Import::of(&source, names) };
    out.write_all(import.text.as_bytes())?;
    out.flush()?;
    import.messages.iter().for_each(|message| print_message(message));
    print_message(&format!("{}: {}", source.name(), import.summary()));
    Ok(u8::from(import.imported == 0 || !(names.is_empty() || import.is_whole())))
}

fn check_variants(source: &Source, out: &mut impl Write) -> Result<u8> {
    let import = Import::of(source, &[]);
    import.messages.iter().for_each(|message| print_message(message));
    writeln!(out, "{}: {}", source.name(), import.summary())?;
    Ok(u8::from(import.imported == 0))
}
