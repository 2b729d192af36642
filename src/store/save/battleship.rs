//! A Battleship match in a save.

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::battleship::{Duel, Fleet, Format, Phase, Ship, Skill};
use crate::text::{is_valid_name, quoted};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    size: usize,
    salvo: bool,
    /// The computer's level.
    computer: Option<u8>,
    seed: String,
    /// How many players have finished placing.
    ready: usize,
    shots: Vec<String>,
    /// The player who resigned, counted from 1.
    resigned: Option<usize>,
    ship: Vec<ShipRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipRecord {
    name: String,
    size: usize,
    /// Each player's placement of the ship, such as `B7 across`, or an empty string if it is not placed.
    berths: [String; 2],
}

impl Record {
    pub(super) fn of(duel: &Duel) -> Record {
        let (format, (berths, shots)) = (duel.format(), duel.record());
        let ship = |(index, ship): (usize, &Ship)| ShipRecord {
            name: ship.name().to_owned(),
            size: ship.size(),
            berths: berths.each_ref().map(|fleet| fleet[index].map(|berth| berth.to_string()).unwrap_or_default()),
        };
        Record {
            size: format.size,
            salvo: format.salvo,
            computer: format.computer.map(Skill::level),
            seed: format.seed.to_string(),
            ready: if let Phase::Placing(player) = duel.phase() { player } else { 2 },
            shots: shots.map(|cell| cell.to_string()).collect(),
            resigned: duel.resigner().map(|player| player + 1),
            ship: format.fleet.0.iter().enumerate().map(ship).collect(),
        }
    }

    pub(super) fn restore(self) -> Result<Duel> {
        let is_possible = |ship: &ShipRecord| is_valid_name(&ship.name) && ship.size > 0;
        ensure!(self.ship.iter().all(is_possible), "a ship's name or size is impossible");
        let fleet = Fleet(self.ship.iter().map(|ship| Ship::new(&ship.name, ship.size)).collect());
        let computer =
            self.computer.map(|level| Skill::of_level(level).context("its level is not 1 to 3")).transpose()?;
        let format = Format { size: self.size, fleet, salvo: self.salvo, computer, seed: super::seed(&self.seed)? };
        let mut duel = Duel::new(format).map_err(Error::msg)?;
        for player in 0..2 {
            for (index, ship) in self.ship.iter().enumerate().filter(|(_, ship)| !ship.berths[player].is_empty()) {
                ensure!(player <= self.ready, "Player 2 has placed before Player 1 is ready");
                let berth = ship.berths[player].parse().map_err(Error::msg)?;
                duel.place(index, berth).with_context(|| quoted(&ship.name))?;
            }
            ensure!(player >= self.ready || duel.commit_fleet(), "Player {} is ready with a ship unplaced", player + 1);
        }
        for shot in &self.shots {
            shot.parse().and_then(|cell| duel.fire(cell)).map_err(Error::msg)?;
        }
        if let Some(player) = self.resigned {
            ensure!(duel.resign(player.wrapping_sub(1)), "that player cannot have resigned");
        }
        Ok(duel)
    }
}
