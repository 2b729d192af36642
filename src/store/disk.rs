use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// A file that takes the place of any old one only once it is whole. A link is written through.
pub(crate) struct NewFile(AtomicWriteFile);

impl NewFile {
    pub(crate) fn create(path: &Path) -> io::Result<NewFile> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        AtomicWriteFile::open(path).map(NewFile)
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.0.commit()
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Leaves the old file or the whole new one, whatever happens meanwhile.
pub(crate) fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let mut file = NewFile::create(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
