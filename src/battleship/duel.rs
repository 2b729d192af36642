//! A match: two full fleets, placing and then turns. Screens and the computer see it only through a [`View`].

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{BattleshipGame, Berth, BoardId, Cell, Error, Fleet, Gunner, Phase, Report, Shot, Skill, View, packing};

/// The settings of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub(crate) size: usize,
    pub(crate) fleet: Fleet,
    /// Whether a player has one shot a turn for each ship still afloat.
    pub(crate) salvo: bool,
    /// The computer's skill, if it is the second player.
    pub(crate) computer: Option<Skill>,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Duel {
    format: Format,
    /// One arrangement of the fleet that fits, which random placement falls back on.
    packed: Vec<Berth>,
    berths: [Vec<Option<Berth>>; 2],
    game: BattleshipGame,
    shots: Vec<(usize, Report)>,
    phase: Phase,
    scatter_count: u64,
    resigner: Option<usize>,
}

impl Duel {
    pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 5..=26;
    const MAX_SHIPS: usize = 100;

    pub(crate) fn new(format: Format) -> Result<Duel, String> {
        let ships = &format.fleet.0;
        if !Self::SIZES.contains(&format.size) {
            return Err(format!("a grid cannot be {} squares wide; use 5 to 26", format.size));
        }
        if !(1..=Self::MAX_SHIPS).contains(&ships.len()) {
            return Err(format!("a fleet cannot have {} ships; use 1 to {}", ships.len(), Self::MAX_SHIPS));
        }
        let (packed, unplaced) = (packing::pack(ships, format.size)?, vec![None; ships.len()]);
        let berths = [unplaced.clone(), unplaced];
        Ok(Duel {
            format,
            packed,
            berths,
            game: BattleshipGame::new(),
            shots: Vec::new(),
            phase: Phase::Placing(0),
            scatter_count: 0,
            resigner: None,
        })
    }

    pub(crate) fn format(&self) -> &Format {
        &self.format
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns the player whose turn it is, or the winner.
    pub(crate) fn player(&self) -> usize {
        let (Phase::Placing(player) | Phase::Firing { player, .. } | Phase::Won(player)) = self.phase;
        player
    }

    /// Returns both fleets and every shot, for saving.
    pub(crate) fn record(&self) -> (&[Vec<Option<Berth>>; 2], impl Iterator<Item = Cell>) {
        (&self.berths, self.shots.iter().map(|(_, report)| report.cell))
    }

    pub(crate) fn view(&self, player: usize) -> View {
        let by =
            |shooter: usize| self.shots.iter().filter(|shot| shot.0 == shooter).map(|shot| shot.1.clone()).collect();
        let latest = self.shots.iter().rev().skip_while(|shot| shot.0 == player);
        let is_over = matches!(self.phase, Phase::Won(_));
        View {
            player,
            size: self.format.size,
            ships: self.format.fleet.0.clone(),
            salvo: self.format.salvo,
            against_computer: self.format.computer.is_some(),
            phase: self.phase,
            resigner: self.resigner,
            own: self.berths[player].clone(),
            enemy: self.berths[1 - player].iter().map(|berth| berth.filter(|_| is_over)).collect(),
            fired: by(player),
            received: by(1 - player),
            last_received: latest.take_while(|shot| shot.0 != player).count(),
        }
    }

    /// Returns the berths of the player who is placing, or an empty slice once firing has begun.
    fn placing(&mut self) -> &mut [Option<Berth>] {
        if let Phase::Placing(player) = self.phase { &mut self.berths[player] } else { &mut [] }
    }

    /// Places a ship of the fleet, or moves it.
    pub(crate) fn place(&mut self, ship: usize, berth: Berth) -> Result<(), Error> {
        self.view(self.player()).check_berth(ship, berth)?;
        self.placing().get_mut(ship).into_iter().for_each(|place| *place = Some(berth));
        Ok(())
    }

    pub(crate) fn pick_up(&mut self, ship: usize) -> Option<Berth> {
        self.placing().get_mut(ship)?.take()
    }

    /// Places the whole fleet at random, wherever its ships were.
    pub(crate) fn scatter(&mut self) {
        self.scatter_count += 1;
        // The computer's fleet depends on the seed alone, and never shares a random stream with a player's.
        let stream = if self.is_computers_turn() { 0 } else { 2 * self.scatter_count + self.player() as u64 };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.format.seed ^ (stream << 32));
        let berths = packing::scatter(&self.format.fleet.0, self.format.size, &self.packed, &mut random);
        self.placing().iter_mut().zip(berths).for_each(|(place, berth)| *place = Some(berth));
    }

    /// Ends a player's placing, and says whether all of their ships were placed.
    pub(crate) fn commit_fleet(&mut self) -> bool {
        let complete = !self.placing().is_empty() && self.placing().iter().all(Option::is_some);
        if complete && self.player() == 0 {
            self.phase = Phase::Placing(1);
        } else if complete {
            self.game = BattleshipGame::between([0, 1].map(|player| self.view(player).as_board(None)));
            self.give_turn(0);
        }
        complete
    }

    fn give_turn(&mut self, player: usize) {
        let shots_left = if self.format.salvo { self.game[BoardId(player)].afloat() } else { 1 };
        self.phase = Phase::Firing { player, shots_left };
    }

    /// Fires a shot for the player to move. A refused shot costs no turn.
    pub(crate) fn fire(&mut self, cell: Cell) -> Result<Shot, String> {
        let Phase::Firing { player, shots_left } = self.phase else {
            return Err("it is not the time to fire".to_owned());
        };
        let (attacker, defender) = (player as u8 + 1, 2 - player as u8);
        let attack = self.game.make_attack(attacker, defender, cell.row as i32, cell.col as i32);
        let shot = attack.map_err(|error| format!("{cell}: {error}"))?;
        self.shots.push((player, Report { cell, shot: shot.clone() }));
        match shots_left {
            _ if self.game.is_game_over() => self.phase = Phase::Won(player),
            1 => self.give_turn(1 - player),
            _ => self.phase = Phase::Firing { player, shots_left: shots_left - 1 },
        }
        Ok(shot)
    }

    /// Ends the match as a loss for `player`. Returns false unless firing was under way.
    pub(crate) fn resign(&mut self, player: usize) -> bool {
        let is_firing = matches!(self.phase, Phase::Firing { .. }) && player < 2;
        if is_firing {
            (self.phase, self.resigner) = (Phase::Won(1 - player), Some(player));
        }
        is_firing
    }

    pub(crate) fn resigner(&self) -> Option<usize> {
        self.resigner
    }

    fn is_computers_turn(&self) -> bool {
        self.format.computer.is_some() && self.player() == 1 && !matches!(self.phase, Phase::Won(_))
    }

    /// Plays the computer's whole turn, if it is its turn.
    pub(crate) fn let_computer_play(&mut self) {
        let Some(skill) = self.format.computer.filter(|_| self.is_computers_turn()) else { return };
        if self.phase == Phase::Placing(1) {
            self.scatter();
            self.commit_fleet();
        }
        while self.is_computers_turn() {
            let Some(cell) = Gunner::from_view(&self.view(1), skill, self.format.seed).target() else { return };
            if self.fire(cell).is_err() {
                return;
            }
        }
    }
}
