//! The user's settings.toml.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use toml::de::DeTable;

use super::Folders;
use super::disk::{unfinished_writes, write_with_folders};
use crate::network::{Listen, Options, Relay};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ThemeName {
    #[default]
    Wood,
    Forest,
    Slate,
    #[serde(alias = "color-blind")]
    #[value(alias = "color-blind")]
    ColourBlind,
    #[value(alias = "none")]
    Mono,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) theme: ThemeName,
    /// Whether pieces are drawn as letters, for fonts that lack the symbols.
    pub(crate) letters: bool,
    /// Whether pictures, or on small squares letters, stand for Chinese and Japanese characters.
    pub(crate) pictures: bool,
    /// Whether the board shows what messages call its squares, where its usual labels do not.
    #[serde(alias = "square-names")]
    pub(crate) square_names: bool,
    /// Whether the board turns to the side to move.
    #[serde(alias = "auto-flip")]
    pub(crate) auto_flip: bool,
    /// What the other player of a network game sees.
    pub(crate) name: Option<String>,
    pub(crate) relay: Option<Relay>,
    pub(crate) listen: Option<Listen>,
}

fn path(folders: &Folders) -> Option<PathBuf> {
    folders.config.as_ref().map(|folder| folder.join("settings.toml"))
}

/// The settings, and the text that they were read from.
fn read(folders: &Folders) -> Result<(Settings, String)> {
    let Some(path) = path(folders) else { return Ok(Default::default()) };
    let text = match fs::read_to_string(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => String::new(),
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let settings = toml::from_str(&text).map_err(|error| {
        anyhow!("settings.toml, {}; mend or delete {}", super::save::locate(&error, &text), path.display())
    })?;
    Ok((settings, text))
}

impl Settings {
    pub(crate) fn load(folders: &Folders) -> Result<Settings> {
        Ok(read(folders)?.0)
    }

    /// `flags`, with the settings for whatever they leave open.
    ///
    /// Settings that cannot be read are an error, since they may forbid the relay that is the default.
    pub(crate) fn network_options(folders: &Folders, flags: &Options) -> Result<Options> {
        let Settings { name, relay, listen, .. } = Settings::load(folders)?;
        let flags = flags.clone();
        Ok(Options { name: flags.name.or(name), relay: flags.relay.or(relay), listen: flags.listen.or(listen) })
    }

    /// Removes the temporary files of a process that was killed while writing the settings.
    pub(crate) fn remove_stale_files(folders: &Folders) {
        let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        for (path, meant) in folders.config.iter().flat_map(|folder| unfinished_writes(folder)) {
            if meant == "settings.toml" && age(&path).is_some_and(|age| age.as_secs() > 60) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Writes only the values that differ from `before`, so that comments and other processes' changes stay.
    pub(crate) fn save_changes(&self, before: &Settings, folders: &Folders) -> Result<()> {
        let (_, mut text) = read(folders)?;
        let (old, new) = (toml::Table::try_from(before)?, toml::Table::try_from(self)?);
        for (key, value) in new.into_iter().filter(|(key, value)| old.get(key) != Some(value)) {
            let table = DeTable::parse(&text)?.into_inner();
            let entry = table.into_iter().find(|(written, _)| written.get_ref().replace('-', "_") == key);
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            match entry.map(|(_, written)| written.span()) {
                Some(span) => text.replace_range(span, &value.to_string()),
                None => text += &format!("{gap}{key} = {value}\n"),
            }
        }
        let path = path(folders).context("there is no home folder")?;
        write_with_folders(&path, &text).with_context(|| format!("cannot write {}", path.display()))
    }
}
