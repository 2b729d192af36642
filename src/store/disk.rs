use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Leaves the old file or the whole new one, whatever happens meanwhile. A link is written through.
pub(crate) fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
