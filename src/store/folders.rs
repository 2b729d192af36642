//! The user's config, state and cache folders.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The user's folders for this program; `None` where there is no home folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    pub(crate) config: Option<PathBuf>,
    pub(crate) state: Option<PathBuf>,
    pub(crate) cache: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn of_user() -> Folders {
        let Ok(base) = etcetera::choose_base_strategy() else { return Folders::default() };
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        let [config, state, cache] =
            [base.config_dir(), state, base.cache_dir()].map(|base| Some(base.join("fairyboard")));
        Folders { config, state, cache }
    }
}
