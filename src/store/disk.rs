use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Leaves the old file or the whole new one, whatever happens meanwhile. A link is written through.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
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
