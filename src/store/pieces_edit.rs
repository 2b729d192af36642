//! An atomic edit of the user's pieces.toml, which keeps its encoding and is refused if the result would not load.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;

use super::disk::write_with_folders;
use super::{Input, PiecesFile, is_dash};
use crate::catalog::{Catalog, CatalogError, Design, Source, read_file, rewritten};
use crate::encoding::{decode, encode};
use crate::import::{is_variants_ini, joined};

pub(crate) struct PiecesEdit {
    pub(crate) path: PathBuf,
    /// What the user's files define before the change.
    pub(crate) catalog: Catalog,
    bytes: Vec<u8>,
    /// Every file in use. `place` is the index of the one being edited.
    layers: Vec<Source>,
    place: usize,
}

fn read(path: &Path) -> Result<Vec<u8>> {
    match read_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        bytes => bytes.with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Splits `text` into lines, each with its LF, CRLF or CR.
fn lines(mut text: &str) -> Vec<&str> {
    let next = || {
        let end = text.find(['\r', '\n']).map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with("\r\n")));
        let line;
        (line, text) = text.split_at(end);
        (!line.is_empty()).then_some(line)
    };
    std::iter::from_fn(next).collect()
}

impl PiecesEdit {
    /// Opens the file that defines `kind`, or else the nearest file.
    pub(crate) fn open(files: &PiecesFile, kind: Option<&str>) -> Result<PiecesEdit> {
        let paths = files.layers_to_edit();
        let (mut catalog, mut contents, mut layers) = (Catalog::built_in(), Vec::new(), Vec::new());
        for path in &paths {
            let is_pipe = is_dash(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file());
            ensure!(!is_pipe, "{} is no file that can be added to; name one with --pieces", Input::name_of(path));
            let (name, bytes) = (path.display().to_string(), read(path)?);
            let refusal = |_| anyhow!("{name} has mistakes, so nothing is changed; e shows them, to be mended first");
            let source = Source::checked(&name, &bytes).map_err(refusal)?;
            catalog = joined(catalog, source.clone()).map_err(refusal)?;
            contents.push(bytes);
            layers.push(source);
        }
        let place = kind.and_then(|name| catalog.file_of_kind(name)).unwrap_or(paths.len() - 1);
        let (path, bytes) = (paths[place], contents.swap_remove(place));
        ensure!(
            !is_variants_ini(&layers[place]),
            "{} is a variants.ini, so it is left as it is; `fairyboard import` makes a pieces.toml of it",
            path.display()
        );
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(PiecesEdit { path, catalog, bytes, layers, place })
    }

    fn plain_text(&self) -> String {
        decode(&self.bytes).0.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Adds `blocks` at the end, and returns what the files then define.
    pub(crate) fn append(&self, blocks: &str) -> Result<Catalog> {
        self.commit(&self.with_added(blocks), |_| true)
    }

    fn with_added(&self, blocks: &str) -> String {
        let text = self.plain_text();
        let gap = text.chars().last().map_or("", |last| if last == '\n' { "\n" } else { "\n\n" });
        [&text, gap, blocks].concat()
    }

    /// Replaces the kind that has the name of `design`, or adds it.
    pub(crate) fn put(&self, design: &Design) -> Result<Catalog> {
        let changed = match self.catalog.users_design(design.kind.name()) {
            None => self.with_added(&design.block()),
            Some(old) => rewritten(&self.plain_text(), &old, design)
                .context("its block cannot be changed; save it under another name")?,
        };
        self.commit(&changed, |catalog| catalog.users_design(design.kind.name()).as_ref() == Some(design))
    }

    /// Converts `changed` to the file's encoding and line ends. Unchanged lines keep their own bytes.
    fn encoded(&self, changed: &str) -> Option<Vec<u8>> {
        let (text, encoding, _) = decode(&self.bytes);
        let (old, new) = (lines(&text), lines(changed));
        let is_same = |(old, new): &(&&str, &&str)| old.trim_end_matches(['\r', '\n']) == new.trim_end_matches('\n');
        let head = old.iter().zip(&new).take_while(|pair| is_same(pair) && pair.0.ends_with(['\r', '\n'])).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        let middle =
            new[head..new.len() - tail].concat().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
        let mark = if Encoding::for_bom(&self.bytes).is_some() { "\u{feff}" } else { "" };
        encode(&[mark, &old[..head].concat(), &middle, &old[old.len() - tail..].concat()].concat(), encoding)
    }

    fn load_with(&self, bytes: &[u8]) -> Result<Catalog, CatalogError> {
        let mut layers = self.layers.clone();
        layers[self.place] = Source::checked(layers[self.place].name(), bytes)?;
        layers.into_iter().try_fold(Catalog::built_in(), joined)
    }

    fn commit(&self, changed: &str, is_as_intended: impl Fn(&Catalog) -> bool) -> Result<Catalog> {
        let (path, name) = (&self.path, self.path.display());
        let unencodable = || format!("the encoding of {name} lacks one of these characters; save the file as UTF-8");
        let bytes = self.encoded(changed).with_context(unencodable)?;
        let unloadable = |error: CatalogError| anyhow!("{name} would not load with it: {}", error.0.summary());
        let catalog = self.load_with(&bytes).map_err(unloadable)?;
        ensure!(is_as_intended(&catalog), "its block in {name} cannot be changed; save it under another name");
        ensure!(read(path)? == self.bytes, "{name} has just been changed, so it is left as it is; try again");
        write_with_folders(path, &bytes).with_context(|| format!("cannot write {name}"))?;
        Ok(catalog)
    }
}
