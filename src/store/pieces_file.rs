//! The user's pieces.toml: which files are read, and when they change.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::input::is_standard_input;
use super::{Folders, Input, check_writable, is_dash};
use crate::catalog::{Catalog, CatalogError, Source, read_file, read_limited};
use crate::import::joined;

const NAME: &str = "pieces.toml";

/// The places where the user's files may be, the nearest first.
#[derive(Clone, Debug)]
pub(crate) struct PiecesFile {
    candidates: Vec<PathBuf>,
    /// Whether the user named the file, in which case its absence is an error.
    is_named: bool,
}

impl PiecesFile {
    pub(crate) fn new(named: Option<PathBuf>, folders: &Folders) -> PiecesFile {
        let usual = || [PathBuf::from(NAME)].into_iter().chain(folders.config.iter().map(|folder| folder.join(NAME)));
        PiecesFile { is_named: named.is_some(), candidates: named.map_or_else(|| usual().collect(), |path| vec![path]) }
    }

    /// The files that are read, in order. Each one's kinds and games replace the earlier one's by name.
    pub(crate) fn layers(&self) -> Vec<&Path> {
        let mut paths: Vec<&Path> =
            self.candidates.iter().filter(|path| self.is_named || path.exists()).map(PathBuf::as_path).collect();
        paths.dedup_by(|one, other| one.canonicalize().ok() == other.canonicalize().ok());
        paths.reverse();
        paths
    }

    pub(crate) fn nearest(&self) -> Option<&Path> {
        self.layers().pop()
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.nearest().is_some_and(is_standard_input)
    }

    /// The path at which a new file is created.
    pub(crate) fn preferred(&self) -> &Path {
        &self.candidates[0]
    }

    pub(crate) fn load(&self) -> Result<Catalog, CatalogError> {
        self.load_with(PiecesFile::read)
    }

    fn load_with(&self, read: impl Fn(&Path) -> Result<Source, CatalogError>) -> Result<Catalog, CatalogError> {
        self.layers().into_iter().try_fold(Catalog::built_in(), |catalog, path| joined(catalog, read(path)?))
    }

    pub(crate) fn read(path: &Path) -> Result<Source, CatalogError> {
        let bytes = Input::open(path).and_then(|input| read_limited(input.bytes, Source::LARGEST));
        Source::of_file(&Input::name_of(path), bytes)
    }

    /// The files in use, or if there are none, the first path at which one can be created.
    pub(super) fn layers_to_edit(&self) -> Vec<&Path> {
        let can_be_made = |path: &&PathBuf| {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            !folder.exists() || check_writable(path).is_ok()
        };
        let mut paths = self.layers();
        if paths.is_empty() {
            paths.push(self.candidates.iter().find(can_be_made).unwrap_or(&self.candidates[0]));
        }
        paths
    }
}

/// A file's path, modification time and length.
type Stamp = (PathBuf, Option<SystemTime>, u64);

/// Detects changes by polling the paths, since an editor's rename would end a watch on the file itself.
pub(crate) struct Watch {
    file: PiecesFile,
    stamps: Vec<Stamp>,
    contents: Vec<Option<Vec<u8>>>,
}

/// A pipe has no stamp: it cannot be read a second time.
fn read_stamps(file: &PiecesFile) -> Vec<Stamp> {
    let stamp = |path: &Path| {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((path.to_owned(), metadata.modified().ok(), metadata.len()))
    };
    file.layers().into_iter().filter(|path| !is_dash(path)).filter_map(stamp).collect()
}

fn read_contents(stamps: &[Stamp]) -> Vec<Option<Vec<u8>>> {
    stamps.iter().map(|(path, ..)| read_file(path).ok()).collect()
}

impl Watch {
    pub(crate) fn new(file: PiecesFile) -> Watch {
        let stamps = read_stamps(&file);
        Watch { file, contents: read_contents(&stamps), stamps }
    }

    /// Reloads after a change, but only once two reads agree, since a half-written file is often valid TOML.
    pub(crate) fn changed(&mut self) -> Option<Result<Catalog, CatalogError>> {
        let stamps = read_stamps(&self.file);
        // Some file systems stamp in whole seconds, so a fresh file may change under the same stamp.
        let is_fresh =
            stamps.iter().filter_map(|stamp| stamp.1?.elapsed().ok()).any(|age| age < Duration::from_secs(3));
        if stamps == self.stamps && !is_fresh {
            return None;
        }
        let contents = read_contents(&stamps);
        if contents == self.contents {
            self.stamps = stamps;
            return None;
        }
        std::thread::sleep(Duration::from_millis(80));
        if read_contents(&read_stamps(&self.file)) != contents {
            return None;
        }
        (self.stamps, self.contents) = (stamps, contents);
        let source = |path: &Path| match self.stamps.iter().zip(&self.contents).find(|file| file.0.0 == path) {
            Some((_, Some(bytes))) => Source::checked(&path.display().to_string(), bytes),
            _ => PiecesFile::read(path),
        };
        Some(self.file.load_with(source))
    }
}
