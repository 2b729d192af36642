//! The weights that `train` has kept: a file for each game, in the user's cache folder.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Folders, check_writable, write_atomically};
use crate::computer::eval::sets::{check_set, completed, is_complete};

/// This limit is far above the size of the largest game's weights and network.
const LARGEST: u64 = 4 << 20;

pub(crate) struct TrainedWeights(PathBuf);

impl TrainedWeights {
    /// Returns `None` if there is no home folder.
    pub(crate) fn of(folders: &Folders) -> Option<TrainedWeights> {
        folders.cache.as_ref().map(|cache| TrainedWeights(cache.join("weights")))
    }

    /// Concatenates every valid set of weights, and calls `warn` for each file that it skips.
    pub(crate) fn read_all(&self, warn: &mut dyn FnMut(anyhow::Error)) -> String {
        let mut sets = String::new();
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_set = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "txt") && path.is_file();
        for path in paths.filter(is_set) {
            match read_set(&path) {
                Ok(set) => sets.extend(["\n", &set]),
                Err(error) => warn(error.context(format!("{} is not used; delete it, or train again", path.display()))),
            }
        }
        sets
    }

    /// Creates the folder and checks that it is writable, so that training fails before it starts.
    pub(crate) fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.0)
            .and_then(|()| check_writable(&self.0.join("probe.txt")))
            .with_context(|| format!("cannot write in {}; set XDG_CACHE_HOME to another folder", self.0.display()))
    }

    /// Saves `set` for the game with this `key`, and returns the file's path.
    pub(crate) fn save(&self, key: u64, set: &str) -> Result<PathBuf> {
        let path = self.0.join(format!("{key:016x}.txt"));
        write_atomically(&path, completed(set)).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

fn read_set(path: &Path) -> Result<String> {
    let mut text = String::new();
    fs::File::open(path)?.take(LARGEST).read_to_string(&mut text)?;
    let set = text.trim_start_matches('\u{feff}').trim_start();
    check_set(set).map_err(|cause| anyhow!(cause))?;
    ensure!(is_complete(set), "it lacks its last line, so it may be cut off");
    Ok(set.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SET: &str = "[00c0ffee00c0ffee] mine\nkinds D G\ncentre 12/3\nD.square 1 2\nG.value 40\n";

    #[test]
    fn every_cut_is_named_and_left_out() {
        let cache = tempfile::tempdir().unwrap();
        let folder = TrainedWeights(cache.path().to_owned());
        let read = || {
            let mut warnings = Vec::new();
            (folder.read_all(&mut |error| warnings.push(error.to_string())), warnings)
        };
        for set in [SET.to_owned(), format!("{SET}G.square 0 15/-12\n")] {
            let path = folder.save(1, &set).unwrap();
            let whole = fs::read_to_string(&path).unwrap();
            assert!(whole.starts_with(&set) && whole.matches("G.square").count() == 1);
            assert_eq!(read(), (format!("\n{whole}"), Vec::new()));
            for length in 0..whole.len() {
                fs::write(&path, &whole[..length]).unwrap();
                let (sets, warnings) = read();
                assert!(sets.is_empty() && warnings[0].contains("0000000000000001.txt"), "{length}");
            }
        }
    }
}
