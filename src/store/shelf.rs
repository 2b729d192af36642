//! The folder of automatic saves. A running copy holds a lock on the one that it writes.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use super::{Folders, Saved, write_atomically};

#[derive(Clone, Debug)]
pub(crate) struct Shelf {
    state: Option<PathBuf>,
}

/// The right to write one save. The lock is a file of its own, since each write replaces the save's.
#[derive(Debug)]
struct Claim {
    path: PathBuf,
    lock: PathBuf,
    _held: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock);
    }
}

/// Where one game is saved. It has no file until there is something to save.
#[derive(Debug, Default)]
pub(crate) struct Slot {
    claim: Option<Claim>,
    written: Option<String>,
}

impl Shelf {
    pub(crate) fn new(folders: &Folders) -> Shelf {
        Shelf { state: folders.state.clone() }
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        Ok(self.state.as_ref().context("there is no home folder")?.join(name))
    }

    /// The saves and when each was written, newest first.
    pub(crate) fn saves(&self) -> Vec<(PathBuf, SystemTime)> {
        let entries =
            self.folder("saves").ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let saves = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "toml"));
        let mut saves: Vec<_> =
            saves.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?))).collect();
        saves.sort_by_cached_key(|(path, time)| Reverse((*time, path.clone())));
        saves
    }

    /// The title of an unfinished game among the last few, read without replaying them.
    pub(crate) fn recent_unfinished(&self) -> Option<String> {
        self.saves()
            .iter()
            .take(8)
            .filter_map(|(path, _)| Saved::peek(path).ok())
            .find(|(_, finished)| !finished)
            .map(|(title, _)| title)
    }

    /// A save, and the slot to go on in: its own, unless it lies elsewhere or another copy has it open.
    pub(crate) fn open(&self, path: &Path) -> Result<(Saved, Slot)> {
        let folder = |path: &Path| path.canonicalize().ok();
        let is_ours = self
            .folder("saves")
            .ok()
            .and_then(|saves| folder(&saves))
            .is_some_and(|saves| folder(path).is_some_and(|path| path.parent() == Some(&saves)));
        // Claiming comes before reading, or a copy that quits in between would lose its last move.
        let claim = path.file_name().filter(|_| is_ours).and_then(|name| self.claim(Path::new(name)).ok().flatten());
        let saved = Saved::load(path)?;
        let written = Some(saved.to_text()?);
        Ok((saved, Slot { claim, written }))
    }

    fn claim(&self, name: &Path) -> Result<Option<Claim>> {
        let (saves, locks) = (self.folder("saves")?, self.folder("locks")?);
        let lock = locks.join(name).with_extension("lock");
        let held =
            fs::create_dir_all(&saves).and_then(|()| fs::create_dir_all(&locks)).and_then(|()| File::create(&lock));
        let held = held.with_context(|| format!("cannot write in {}", saves.display()))?;
        let path = saves.join(name);
        let is_free = match held.try_lock() {
            // The last holder removes the lock file as it lets go.
            Ok(()) => lock.exists(),
            Err(TryLockError::WouldBlock) => false,
            // Without locks, only a new name is safe.
            Err(TryLockError::Error(_)) => !path.exists(),
        };
        Ok(is_free.then(|| Claim { path, lock, _held: held }))
    }

    fn claim_new(&self) -> Result<Claim> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        for number in now..now + 100 {
            let name = format!("{number}-{}.toml", std::process::id());
            if let Some(claim) = self.claim(Path::new(&name))?.filter(|claim| !claim.path.exists()) {
                return Ok(claim);
            }
        }
        anyhow::bail!("no free name was found for the save")
    }

    /// Writes `saved` to its slot, if it has changed and there is anything to it.
    pub(crate) fn keep(&self, saved: &Saved, slot: &mut Slot) -> Result<()> {
        if slot.claim.is_none() && saved.is_untouched() {
            return Ok(());
        }
        let text = saved.to_text()?;
        if slot.written.as_ref() != Some(&text) {
            let claim = match &mut slot.claim {
                Some(claim) => claim,
                none => none.insert(self.claim_new()?),
            };
            let made = claim.path.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| write_atomically(&claim.path, &text))
                .map_err(|error| anyhow::anyhow!("{error}, writing {}", claim.path.display()))?;
            slot.written = Some(text);
        }
        Ok(())
    }
}

impl Slot {
    pub(crate) fn has_file(&self) -> bool {
        self.claim.is_some()
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.path == path)
    }
}
