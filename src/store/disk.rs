use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

/// The user's folders for this program; `None` where there is no home folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    pub(crate) config: Option<PathBuf>,
    pub(crate) state: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn of_user() -> Folders {
        let Ok(base) = etcetera::choose_base_strategy() else { return Folders::default() };
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        Folders { config: Some(base.config_dir().join("fairyboard")), state: Some(state.join("fairyboard")) }
    }
}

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
