//! `import`, and `check` of a variants.ini.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::print_message;
use crate::catalog::Source;
use crate::import::{Import, is_variants_ini};
use crate::store::PiecesFile;

pub(super) fn run(file: &Path, names: &[String], out: &mut impl Write) -> Result<u8> {
    let source = PiecesFile::read(file)?;
    ensure!(
        is_variants_ini(&source),
        "{} is not a variants.ini, which has sections such as `[mine:chess]`; a pieces.toml is played as it is, with --pieces",
        source.name()
    );
    let import = Import::of(&source, names);
    out.write_all(import.text.as_bytes())?;
    out.flush()?;
    import.messages.iter().for_each(|message| print_message(message));
    print_message(&format!("{}: {}", source.name(), import.summary()));
    Ok(u8::from(import.imported == 0 || !(names.is_empty() || import.is_whole())))
}

pub(super) fn check(source: &Source, out: &mut impl Write) -> Result<u8> {
    let import = Import::of(source, &[]);
    import.messages.iter().for_each(|message| print_message(message));
    writeln!(out, "{}: {}", source.name(), import.summary())?;
    Ok(u8::from(import.imported == 0))
}
