//! The one way in which a file is written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::{AtomicWriteFile, OpenOptions};

/// Linux follows this many symbolic links.
const MOST_LINKS: usize = 40;

/// Leaves the old file or the whole new one, whatever happens meanwhile. The file keeps its permissions, a link is
/// written through, and a read-only file is refused.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    finish_write(begin_write(path, &AtomicWriteFile::options())?, contents.as_ref())
}

/// [`write_atomically`] for a file that holds keys, which only its owner may read.
pub(crate) fn write_privately(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt as _;

        use atomic_write_file::unix::OpenOptionsExt as _;
        options.mode(0o600).preserve_mode(false);
    }
    finish_write(begin_write(path, &options)?, contents.as_ref())
}

fn finish_write(mut file: AtomicWriteFile, contents: &[u8]) -> io::Result<()> {
    file.write_all(contents)?;
    file.commit()
}

/// [`write_atomically`] into a folder that may not exist yet.
pub(super) fn write_with_folders(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    create_folder_of(path)?;
    write_atomically(path, contents)
}

pub(super) fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Fails as [`write_atomically`] would, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    begin_write(path, &AtomicWriteFile::options())?.discard()
}

fn begin_write(path: &Path, options: &OpenOptions) -> io::Result<AtomicWriteFile> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if is_read_only(path) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only; allow writing to it, and try again"));
    }
    options.open(link_target(path)?)
}

/// A rename needs only permission to change the folder, so it would replace a read-only file.
pub(super) fn is_read_only(path: &Path) -> bool {
    let is_denied = || File::options().write(true).open(path).is_err_and(|e| e.kind() == ErrorKind::PermissionDenied);
    path.metadata().is_ok_and(|metadata| metadata.is_file() && (metadata.permissions().readonly() || is_denied()))
}

/// Follows any links at `path`. Unlike `canonicalize`, it works when the target does not exist.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links form a loop"))
}

/// The files in `folder` that [`write_atomically`] began and did not finish, each with the name that it was meant to have.
pub(super) fn unfinished_writes(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let (meant, suffix) = name.strip_prefix('.')?.rsplit_once('.')?;
        let is_ours =
            meant.ends_with(".toml") && suffix.len() == 6 && suffix.chars().all(|c| c.is_ascii_alphanumeric());
        is_ours.then(|| (entry.path(), meant.to_owned()))
    })
}
