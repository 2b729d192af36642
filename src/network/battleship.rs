//! Battleship as both machines know it. A fleet is only a hash until the end, when every answer is checked against it.

use anyhow::{Context, Error, Result, bail, ensure};

use super::keys::{Hash, Key};
use super::log::Action;
use crate::battleship::{Berth, Cell, Duel, Phase, Report, Shot};

#[derive(Clone, Debug)]
pub(super) struct RemoteDuel {
    pub(super) duel: Duel,
    pub(super) commitments: [Option<Hash>; 2],
    /// The shot that waits for its answer.
    pending: Option<Cell>,
    pub(super) has_revealed: [bool; 2],
    /// A player whose revealed fleet proved them false, and how.
    pub(super) cheat: Option<(usize, String)>,
}

/// The salt keeps the other program from trying fleets until one fits the hash.
pub(super) fn commitment(berths: &[String], salt: &Key) -> Hash {
    salt.keyed_hash("fairyboard fleet", berths.join(",").as_bytes())
}

impl RemoteDuel {
    pub(super) fn new(duel: Duel) -> RemoteDuel {
        RemoteDuel { duel, commitments: [None; 2], pending: None, has_revealed: [false; 2], cheat: None }
    }

    pub(super) fn is_checked(&self) -> bool {
        self.has_revealed == [true; 2]
    }

    /// Carries out an action of `player`. A refused one changes nothing.
    pub(super) fn apply(&mut self, player: usize, action: &Action) -> Result<()> {
        match (action, self.duel.phase()) {
            (Action::Commit { hash }, _) if self.commitments[player].is_none() => {
                self.commitments[player] = Some(*hash);
                if self.commitments[1 - player].is_some() {
                    self.duel.give_turn(0);
                }
            }
            (Action::Fire { square }, Phase::Firing { player: shooter, .. }) => {
                ensure!(shooter == player, "it is not your turn");
                ensure!(self.pending.is_none(), "your last shot is not answered yet");
                let (cell, size): (Cell, _) = (square.parse().map_err(Error::msg)?, self.duel.format().size);
                ensure!(cell.row < size && cell.col < size, "{cell} is off the grid");
                let is_new = self.duel.view(player).fired.iter().all(|report| report.cell != cell);
                ensure!(is_new, "{cell} has been fired at; choose another square");
                self.pending = Some(cell);
            }
            (&Action::Answer { hit, sunk }, Phase::Firing { player: shooter, .. }) if shooter != player => {
                let cell = self.pending.context("no shot waits for an answer")?;
                let shot = match (hit, sunk) {
                    (false, None) => Shot::Miss,
                    (true, None) => Shot::Hit,
                    (true, Some(ship)) if self.duel.view(shooter).enemy_sunk().get(ship) == Some(&false) => {
                        Shot::Sunk(self.duel.format().fleet.0[ship].clone())
                    }
                    _ => bail!("that ship cannot have been sunk"),
                };
                self.duel.report(Report { cell, shot });
                self.pending = None;
            }
            (Action::Resign, Phase::Firing { .. }) => {
                self.duel.resign(player);
                self.pending = None;
            }
            (Action::Reveal { berths, salt }, Phase::Won(_)) if !self.has_revealed[player] => {
                self.has_revealed[player] = true;
                if let Err(lie) = self.check_fleet(player, berths, salt) {
                    self.duel.disqualify(player);
                    self.cheat = Some((player, lie.to_string()));
                }
            }
            (_, Phase::Placing(_)) => bail!("the fleets are still being placed"),
            (_, Phase::Won(_)) => bail!("the match is over"),
            _ => bail!("Battleship has no such action now"),
        }
        Ok(())
    }

    fn check_fleet(&mut self, player: usize, written: &[String], salt: &Key) -> Result<()> {
        ensure!(self.commitments[player] == Some(commitment(written, salt)), "the fleet is not the one first placed");
        let berths: Vec<Berth> =
            written.iter().map(|text| text.parse()).collect::<Result<_, _>>().map_err(Error::msg)?;
        ensure!(berths.len() == self.duel.format().fleet.0.len(), "the fleet has the wrong number of ships");
        let reports = self.duel.view(player).received;
        let answers = self.duel.answers(&berths, reports.iter().map(|report| report.cell));
        let answers = answers.context("the ships overlap, or lie off the grid")?;
        self.duel.show_fleet(player, &berths.into_iter().map(Some).collect::<Vec<_>>());
        match reports.iter().zip(answers).find(|(report, truth)| report.shot != *truth) {
            Some((Report { cell, shot }, truth)) => {
                bail!("{cell} was called {}, but was {}", shot.in_words(), truth.in_words())
            }
            None => Ok(()),
        }
    }

    /// What the program of `player` must say now without being asked: the answer to a shot, or at the end its fleet.
    pub(super) fn automatic_answer(&self, player: usize, berths: &[Berth], salt: Key) -> Option<Action> {
        match (self.duel.phase(), self.pending) {
            (Phase::Firing { player: shooter, .. }, Some(cell)) if shooter != player => {
                let view = self.duel.view(shooter);
                let shots = view.fired.iter().map(|report| report.cell).chain([cell]);
                let shot = self.duel.answers(berths, shots).ok()?.pop()?;
                // Two ships may have the same name and size, and then the first that is afloat is named.
                let ships = || view.ships.iter().zip(view.enemy_sunk());
                let sunk = shot.sunk().and_then(|sunk| ships().position(|(ship, is_sunk)| ship == sunk && !is_sunk));
                Some(Action::Answer { hit: shot != Shot::Miss, sunk })
            }
            (Phase::Won(_), _) if !self.has_revealed[player] => {
                Some(Action::Reveal { berths: berths.iter().map(Berth::to_string).collect(), salt })
            }
            _ => None,
        }
    }
}
