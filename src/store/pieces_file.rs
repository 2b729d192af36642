//! The user's pieces.toml: which file it is, and when it changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::input::is_standard_input;
use super::revision::Revision;
use super::{Folders, Input, check_writable, is_dash};
use crate::catalog::{Catalog, CatalogError, Source, read_limited};
use crate::import::catalog_of;

const NAME: &str = "pieces.toml";

/// The places where the user's file may be, the one that wins first.
#[derive(Clone, Debug)]
pub(crate) struct PiecesFile {
    candidates: Vec<PathBuf>,
    /// Whether the user named it, in which case its absence is a mistake.
    is_named: bool,
}

impl PiecesFile {
    pub(crate) fn new(named: Option<PathBuf>, folders: &Folders) -> PiecesFile {
        match named {
            Some(path) => PiecesFile { candidates: vec![path], is_named: true },
            None => PiecesFile {
                candidates: [Some(NAME.into()), folders.config.as_ref().map(|folder| folder.join(NAME))]
                    .into_iter()
                    .flatten()
                    .collect(),
                is_named: false,
            },
        }
    }

    pub(crate) fn in_force(&self) -> Option<&Path> {
        self.candidates.iter().find(|path| self.is_named || path.exists()).map(PathBuf::as_path)
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.in_force().is_some_and(is_standard_input)
    }

    /// Where a new file goes.
    pub(crate) fn preferred(&self) -> &Path {
        &self.candidates[0]
    }

    pub(crate) fn load(&self) -> Result<Catalog, CatalogError> {
        self.in_force().map_or_else(|| Ok(Catalog::built_in()), PiecesFile::load_from)
    }

    /// [`Catalog::load`], which also takes standard input, and a variants.ini.
    fn load_from(path: &Path) -> Result<Catalog, CatalogError> {
        PiecesFile::read(path).and_then(catalog_of)
    }

    pub(crate) fn read(path: &Path) -> Result<Source, CatalogError> {
        Source::of_file(&Input::name_of(path), Input::open(path).and_then(|input| input.read_limited(Source::LARGEST)))
    }

    /// The file that changes go to, as it is now. Where there is none, it is the first that can be made.
    pub(crate) fn open_to_change(&self) -> Result<Revision> {
        let can_be_made = |path: &&PathBuf| {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            !folder.exists() || check_writable(path).is_ok()
        };
        Revision::open(
            self.in_force().or_else(|| Some(self.candidates.iter().find(can_be_made)?)).unwrap_or(self.preferred()),
        )
    }
}

/// Notices saves by looking at the path, since an editor's rename would end a watch on the file itself.
pub(crate) struct Watch {
    file: PiecesFile,
    stamp: Option<(PathBuf, Option<SystemTime>, u64)>,
    contents: Option<Vec<u8>>,
}

impl Watch {
    pub(crate) fn new(file: PiecesFile) -> Watch {
        let mut watch = Watch { file, stamp: None, contents: None };
        (watch.stamp, watch.contents) = (watch.read_stamp(), watch.read_contents());
        watch
    }

    /// A pipe has no stamp: it cannot be read a second time.
    fn read_stamp(&self) -> Option<(PathBuf, Option<SystemTime>, u64)> {
        let path = self.file.in_force().filter(|path| !is_dash(path))?;
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((path.to_owned(), metadata.modified().ok(), metadata.len()))
    }

    fn read_contents(&self) -> Option<Vec<u8>> {
        read_limited(&self.read_stamp()?.0, Source::LARGEST).ok()
    }

    /// The new definitions, once the file has changed and two reads in a row agree: half a file is often valid TOML.
    pub(crate) fn changed(&mut self) -> Option<Result<Catalog, CatalogError>> {
        let stamp = self.read_stamp();
        // Some file systems stamp in whole seconds, so a fresh file may change under the same stamp.
        let is_fresh =
            stamp.as_ref().and_then(|stamp| stamp.1?.elapsed().ok()).is_some_and(|age| age < Duration::from_secs(3));
        if stamp == self.stamp && !is_fresh {
            return None;
        }
        let contents = self.read_contents();
        if contents == self.contents {
            self.stamp = stamp;
            return None;
        }
        std::thread::sleep(Duration::from_millis(80));
        if self.read_contents() != contents {
            return None;
        }
        (self.stamp, self.contents) = (stamp, contents);
        Some(match (&self.stamp, &self.contents) {
            (Some((path, ..)), Some(bytes)) => Source::checked(&path.display().to_string(), bytes).and_then(catalog_of),
            _ => self.file.load(),
        })
    }
}
