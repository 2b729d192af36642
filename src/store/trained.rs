//! The weights that `train` has kept: a file for each game, in the user's cache folder.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{Folders, write_atomically};
use crate::computer::eval::sets::check_set;

/// Far more than the weights of the largest game.
const LARGEST: u64 = 1 << 20;

pub(crate) struct TrainedWeights(PathBuf);

impl TrainedWeights {
    /// `None` where there is no home folder.
    pub(crate) fn of(folders: &Folders) -> Option<TrainedWeights> {
        folders.cache.as_ref().map(|cache| TrainedWeights(cache.join("weights")))
    }

    /// Every set, as one text. `warn` is told of each file that is left out.
    pub(crate) fn read_all(&self, warn: &mut dyn FnMut(anyhow::Error)) -> String {
        let mut sets = String::new();
        for path in fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.extension().is_some_and(|extension| extension == "txt") && path.is_file() {
                match read_set(&path) {
                    Ok(set) => sets.extend(["\n", &set]),
                    Err(error) => {
                        warn(error.context(format!("{} is not used; delete it, or train again", path.display())))
                    }
                }
            }
        }
        sets
    }

    /// So that a folder which cannot be written to is known before any work is done.
    pub(crate) fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.0)
            .with_context(|| format!("cannot make {}; set XDG_CACHE_HOME to another folder", self.0.display()))
    }

    /// Says where it has put `set`, which is for the game with this `key`.
    pub(crate) fn keep(&self, key: u64, set: &str) -> Result<PathBuf> {
        let path = self.0.join(format!("{key:016x}.txt"));
        write_atomically(&path, set).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

fn read_set(path: &Path) -> Result<String> {
    let mut text = String::new();
    fs::File::open(path)?.take(LARGEST).read_to_string(&mut text)?;
    let set = text.trim_start_matches('\u{feff}').trim_start();
    check_set(set).map_err(|cause| anyhow!(cause))?;
    Ok(set.to_owned())
}
