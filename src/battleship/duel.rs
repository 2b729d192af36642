//! A match: two full fleets, placing and then turns. Screens and the computer see it only through a [`View`].

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{BattleshipGame, Berth, Board, Cell, Error, Fleet, Gunner, Phase, Report, Shot, Skill, View, packing};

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

impl Default for Format {
    /// The usual match, for two people.
    fn default() -> Format {
        Format { size: 10, fleet: Fleet::default(), salvo: false, computer: None, seed: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Duel {
    format: Format,
    pub(crate) names: [String; 2],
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
        let names = ["Player 1", if format.computer.is_some() { "Computer" } else { "Player 2" }].map(str::to_owned);
        Ok(Duel {
            format,
            names,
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
            names: self.names.clone(),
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

    fn afloat(&self, player: usize) -> usize {
        let sinkings = self.shots.iter().filter(|(shooter, report)| *shooter != player && report.shot.sunk().is_some());
        self.format.fleet.0.len() - sinkings.count()
    }

    /// Lets `player` fire. Called at the start, it begins a match whose shots are answered by [`Duel::report`].
    pub(crate) fn give_turn(&mut self, player: usize) {
        let shots_left = if self.format.salvo { self.afloat(player) } else { 1 };
        self.phase = Phase::Firing { player, shots_left };
    }

    /// Fires a shot for the player to move. A refused shot costs no turn.
    pub(crate) fn fire(&mut self, cell: Cell) -> Result<Shot, String> {
        let Phase::Firing { player, .. } = self.phase else {
            return Err("it is not the time to fire".to_owned());
        };
        let (attacker, defender) = (player as u8 + 1, 2 - player as u8);
        let attack = self.game.make_attack(attacker, defender, cell.row as i32, cell.col as i32);
        let shot = attack.map_err(|error| format!("{cell}: {error}"))?;
        self.report(Report { cell, shot: shot.clone() });
        Ok(shot)
    }

    /// Records a shot of the player to move, with its answer.
    pub(crate) fn report(&mut self, report: Report) {
        let Phase::Firing { player, shots_left } = self.phase else { return };
        self.shots.push((player, report));
        // Only false answers can leave a ship afloat once every square has been fired at.
        let has_no_target = self.shots.iter().filter(|shot| shot.0 == player).count() == self.format.size.pow(2);
        match shots_left {
            _ if self.afloat(1 - player) == 0 || has_no_target => self.phase = Phase::Won(player),
            1 => self.give_turn(1 - player),
            _ => self.phase = Phase::Firing { player, shots_left: shots_left - 1 },
        }
    }

    /// The true answers to `shots` at a fleet that lies on `berths`, or why it cannot lie there.
    pub(crate) fn answers(&self, berths: &[Berth], shots: impl Iterator<Item = Cell>) -> Result<Vec<Shot>, Error> {
        let mut board = Board::of_valid_size(self.format.size);
        self.format.fleet.0.iter().zip(berths).try_for_each(|(ship, &berth)| board.place(ship, berth))?;
        shots.map(|cell| board.receive(cell.row as i32, cell.col as i32)).collect()
    }

    /// Fills in a fleet that was placed elsewhere, and has been checked.
    pub(crate) fn show_fleet(&mut self, player: usize, berths: &[Option<Berth>]) {
        self.berths[player].iter_mut().zip(berths).for_each(|(place, berth)| *place = *berth);
    }

    /// Lets `player` place a fleet, in a match in which each places on a machine of their own.
    pub(crate) fn let_place(&mut self, player: usize, seed: u64) {
        (self.phase, self.format.seed) = (Phase::Placing(player), seed);
    }

    /// Gives the match to the opponent of `player`, whatever the shots said.
    pub(crate) fn disqualify(&mut self, player: usize) {
        (self.phase, self.resigner) = (Phase::Won(1 - player), None);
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
