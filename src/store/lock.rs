//! A lock file, which is deleted when its holder releases it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    held: Handle,
    /// This is `false` on a file system that has no locks.
    pub(super) excludes_others: bool,
}

impl Lock {
    /// Returns `None` if another process holds the lock.
    pub(super) fn take(path: PathBuf) -> io::Result<Option<Lock>> {
        let file = File::create(&path)?;
        let excludes_others = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(_)) => false,
        };
        // The previous holder deletes the file on release, which may have happened just now.
        Ok(Some(Lock { path, held: Handle::from_file(file)?, excludes_others }).filter(Lock::holds))
    }

    /// Whether the file is still there: once it is deleted, another process can make and lock a new one.
    pub(super) fn holds(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|present| present == self.held)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.holds() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
