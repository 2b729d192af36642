//! The folder of automatic saves. Each process locks the save that it writes.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::disk::{create_folder_of, is_read_only, unfinished_writes, write_atomically, write_privately};
use super::lock::Lock;
use super::{Folders, Input, Saved};
use crate::game::{Game, Rules};
use crate::network::{Contact, Invitation, NetworkGame, Options};

#[derive(Clone, Debug)]
pub(crate) struct SaveFolder {
    state: Option<PathBuf>,
}

/// The right to write one save. The lock is a file of its own, since each write replaces the save's.
#[derive(Debug)]
struct Claim {
    path: PathBuf,
    lock: Lock,
    /// What the file held when this copy last read or wrote it.
    contents: Option<Vec<u8>>,
}

#[derive(Debug, thiserror::Error)]
#[error("that network game is open in another fairyboard; quit that one first")]
pub(crate) struct OpenElsewhere;

/// Where one game is saved. It has no file until there is something to save.
#[derive(Debug, Default)]
pub(crate) struct SaveSlot {
    claim: Option<Claim>,
    written: Option<String>,
}

impl SaveFolder {
    pub(crate) fn new(folders: &Folders) -> SaveFolder {
        SaveFolder { state: folders.state.clone() }
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        Ok(self.state.as_ref().context("there is no home folder")?.join(name))
    }

    /// The saves and when each was written, newest first.
    pub(crate) fn saves(&self) -> Vec<(PathBuf, SystemTime)> {
        let entries =
            self.folder("saves").ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let saves = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "toml"));
        let dated = saves.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)));
        dated.sorted_by_key(|(path, time)| Reverse((*time, path.clone()))).collect()
    }

    /// The saves that `resume` may open, newest first. Of two versions of a network game, only the newer goes on.
    pub(crate) fn unfinished(&self) -> impl Iterator<Item = PathBuf> {
        let mut newer: Vec<Contact> = Vec::new();
        self.saves().into_iter().map(|save| save.0).filter(move |path| {
            let Ok(summary) = Saved::peek(path) else { return true };
            let is_replaced = summary.contact.iter().any(|own| newer.iter().any(|other| other.is_same_player(own)));
            newer.extend(summary.contact);
            !summary.is_finished && !is_replaced
        })
    }

    /// The newest games by these rules that are over or are studies. A puzzle from a running game would be a hint.
    pub(crate) fn games_to_learn_from(&self, rules: &Rules) -> impl Iterator<Item = Game> {
        const SAVES_READ: usize = 100;
        const MOST_GAMES: usize = 12;
        let game_in = move |(path, _): (PathBuf, SystemTime)| {
            Saved::peek(&path).ok().filter(|summary| summary.title.contains(rules.name()))?;
            let session = match Saved::load(&path).ok()? {
                Saved::Game(session) => *session,
                Saved::Network(game) => game.session()?,
                _ => return None,
            };
            let is_closed = session.is_study || session.game.outcome().is_some();
            (is_closed && session.game.rules().plays_like(rules)).then_some(session.game)
        };
        self.saves().into_iter().take(SAVES_READ).filter_map(game_in).take(MOST_GAMES)
    }

    /// Opens a save and its slot. The slot is a new one if the save lies elsewhere or another process has it open.
    pub(crate) fn open(&self, path: &Path, input: Input) -> Result<(Saved, SaveSlot)> {
        let saves = self.folder("saves").ok().and_then(|saves| saves.canonicalize().ok());
        let is_ours = saves.is_some_and(|saves| path.canonicalize().is_ok_and(|path| path.parent() == Some(&saves)));
        let mut claim =
            path.file_name().filter(|_| is_ours).and_then(|name| self.claim(Path::new(name)).ok().flatten());
        // A claimed save is read again, since another process may have saved a last move just before the claim.
        let saved = if claim.is_some() { Saved::load(path) } else { Saved::read(input) }?;
        // Two programs with the same keys would take the connection from each other.
        ensure!(!(is_ours && claim.is_none() && matches!(saved, Saved::Network(_))), OpenElsewhere);
        claim.iter_mut().for_each(|claim| claim.contents = fs::read(&claim.path).ok());
        // A piece from elsewhere is copied at once, since the editor says that it stays among the saves.
        let written = Some(saved.to_text()?).filter(|_| claim.is_some() || !matches!(saved, Saved::Piece(_)));
        Ok((saved, SaveSlot { claim, written }))
    }

    /// [`SaveFolder::open`] for a save that is known only by its path.
    pub(crate) fn reopen(&self, path: &Path) -> Result<(Saved, SaveSlot)> {
        self.open(path, Saved::input_at(path)?)
    }

    /// Begins a guest's game, or reopens it at the invitation's address if the invitation has admitted this user before.
    pub(crate) fn join(&self, invitation: &Invitation, options: &Options) -> Result<(Saved, SaveSlot)> {
        let is_joined = |path: &PathBuf| {
            Saved::peek(path).is_ok_and(|save| save.contact.is_some_and(|contact| contact.is_guest_of(invitation)))
        };
        let Some(path) = self.saves().into_iter().map(|save| save.0).find(is_joined) else {
            return Ok((Saved::Network(NetworkGame::join(invitation, options)?.into()), SaveSlot::default()));
        };
        let (mut saved, slot) = self.reopen(&path)?;
        if let Saved::Network(game) = &mut saved {
            game.contact_mut().change(options);
            game.contact_mut().use_invitation(invitation)?;
        }
        Ok((saved, slot))
    }

    /// Adds a save that is not open, unless one of the newest is the same.
    pub(crate) fn keep(&self, saved: &Saved) -> Result<()> {
        let text = saved.to_text()?;
        let is_kept = self.saves().iter().take(20).any(|(path, _)| {
            path.metadata().is_ok_and(|data| data.len() == text.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        });
        if is_kept { Ok(()) } else { self.save(saved, &mut SaveSlot::default()) }
    }

    fn claim(&self, name: &Path) -> Result<Option<Claim>> {
        let (saves, locks) = (self.folder("saves")?, self.folder("locks")?);
        let made = fs::create_dir_all(&saves).and_then(|()| fs::create_dir_all(&locks));
        let lock = made.and_then(|()| Lock::take(locks.join(name).with_extension("lock")));
        let (lock, path) = (lock.with_context(|| format!("cannot write in {}", saves.display()))?, saves.join(name));
        // Without locks, only a new name is safe.
        Ok(lock.filter(|lock| lock.excludes_others || !path.exists()).map(|lock| Claim { path, lock, contents: None }))
    }

    /// Locks `claim` again if its lock was deleted. Fails if the save is read-only, or was taken or changed.
    fn renewed(&self, claim: Claim) -> Option<Claim> {
        let claim = if claim.lock.holds() {
            claim
        } else {
            Claim { contents: claim.contents, ..self.claim(Path::new(claim.path.file_name()?)).ok()?? }
        };
        match fs::read(&claim.path) {
            Ok(present) => (Some(present) == claim.contents && !is_read_only(&claim.path)).then_some(claim),
            Err(_) => Some(Claim { contents: None, ..claim }),
        }
    }

    /// Deletes a save, unless a running process has it open.
    pub(crate) fn delete(&self, path: &Path) -> Result<()> {
        let claim = path.file_name().map(|name| self.claim(Path::new(name))).transpose()?.flatten();
        let claim = claim.context("that game is open; leave it first")?;
        fs::remove_file(&claim.path).with_context(|| format!("cannot delete {}", claim.path.display()))
    }

    /// Deletes the slot's save, unless another process has changed it.
    pub(crate) fn discard(&self, slot: &mut SaveSlot) {
        if let Some(claim) = std::mem::take(slot).claim.and_then(|claim| self.renewed(claim)) {
            let _ = fs::remove_file(&claim.path);
        }
    }

    /// Whether the program has never run here. It creates the state folder, so it is true only once.
    pub(crate) fn is_first_run(&self) -> bool {
        self.state.as_ref().is_none_or(|state| !state.exists() && fs::create_dir_all(state).is_ok())
    }

    /// Removes the locks and half-written files that killed processes left behind.
    pub(crate) fn remove_stale_files(&self) {
        let (Ok(saves), Ok(locks)) = (self.folder("saves"), self.folder("locks")) else { return };
        for (path, meant) in unfinished_writes(&saves) {
            if self.claim(Path::new(&meant)).is_ok_and(|claim| claim.is_some()) {
                let _ = fs::remove_file(path);
            }
        }
        let paths = fs::read_dir(locks).into_iter().flatten().flatten().map(|entry| entry.path());
        let locks = paths.filter(|path| path.extension().is_some_and(|extension| extension == "lock"));
        locks.for_each(|path| drop(Lock::take(path)));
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

    /// Writes `saved` to the slot's file, unless it is untouched or has not changed.
    pub(crate) fn save(&self, saved: &Saved, slot: &mut SaveSlot) -> Result<()> {
        if slot.claim.is_none() && saved.is_untouched() {
            return Ok(());
        }
        let text = saved.to_text()?;
        // A read-only save needs no copy until the game goes on.
        let is_settled = |claim: &Claim| slot.written.as_ref() == Some(&text) && is_read_only(&claim.path);
        if let Some(claim) = slot.claim.take_if(|claim| !is_settled(claim)) {
            slot.claim = self.renewed(claim);
            slot.written.take_if(|_| slot.claim.as_ref().is_none_or(|claim| claim.contents.is_none()));
        }
        if slot.written.as_ref() != Some(&text) {
            let claim = match &mut slot.claim {
                Some(claim) => claim,
                none => none.insert(self.claim_new()?),
            };
            let write = if matches!(saved, Saved::Network(_)) { write_privately } else { write_atomically };
            create_folder_of(&claim.path)
                .and_then(|()| write(&claim.path, &text))
                .map_err(|error| anyhow::anyhow!("{error}, writing {}", claim.path.display()))?;
            (claim.contents, slot.written) = (Some(text.clone().into_bytes()), Some(text));
        }
        Ok(())
    }
}

impl SaveSlot {
    pub(crate) fn has_file(&self) -> bool {
        self.claim.is_some()
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.path == path)
    }
}
