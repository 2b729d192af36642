//! The search limits and handicaps that make the computer weaker, on one continuous scale of skill.

/// A player's search limits and handicaps. Effort is in nodes, never time, so that games are reproducible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strength {
    pub(super) nodes: u64,
    /// In games won by a line, the work allowed for proving its own races, and again for the enemy's.
    pub(super) race_work: u64,
    /// The largest random error added to an evaluation, in centipawns.
    pub(super) eval_noise: i32,
    /// How many quiet replies in a thousand it overlooks.
    pub(super) misses: u64,
    /// Whether it varies its openings and starts each search afresh, as it did when its rating was measured.
    pub(super) is_rated: bool,
}

/// A place on the scale: [`Skill::STEP`] times the index of one of [`STEPS`], or anything between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skill(pub(super) u16);

/// Every handicap eases at once, so that a weak player is weak on all of its moves and not only on a few.
const STEPS: [Strength; 13] = [
    Strength::new(40, 240).with_misses(850),
    Strength::new(70, 190).with_misses(640),
    Strength::new(120, 150).with_misses(460),
    Strength::new(210, 115).with_misses(320),
    Strength::new(380, 88).with_misses(210),
    Strength::new(700, 66).with_misses(130),
    Strength::new(1_400, 48).with_misses(70),
    Strength::new(2_900, 33).with_misses(25),
    Strength::new(6_000, 22),
    Strength::new(16_000, 16).with_race_work(400_000),
    Strength::new(60_000, 9).with_race_work(600_000),
    Strength::new(300_000, 2).with_race_work(1_000_000),
    Strength::new(3_000_000, 0).with_race_work(2_000_000),
];

impl Strength {
    pub(super) const FULL: Strength = Strength::new(u64::MAX, 0).with_race_work(2_000_000);

    pub(super) const fn new(nodes: u64, eval_noise: i32) -> Strength {
        Strength { nodes, race_work: 0, eval_noise, misses: 0, is_rated: false }
    }

    pub(super) const fn with_race_work(self, race_work: u64) -> Strength {
        Strength { race_work, ..self }
    }

    const fn with_misses(self, misses: u64) -> Strength {
        Strength { misses, ..self }
    }

    /// The chance in a thousand of overlooking a move that crosses `distance` squares and wins `gain` centipawns.
    ///
    /// Like a person, it overlooks long moves and distant ones most, and hardly ever the loss of a large piece at once.
    pub(super) fn chance_to_miss(self, ply: usize, distance: u64, gain: i32) -> u64 {
        let chance = (self.misses * (2 + distance.min(3) + ply.min(3) as u64) / 6).min(950);
        let glances = if ply == 1 { gain.clamp(0, 1_500) / 280 } else { 0 };
        (0..glances).fold(chance, |chance, _| chance * self.misses / 1000)
    }
}

impl Skill {
    pub(super) const STEP: u16 = 100;
    pub(super) const COUNT: usize = STEPS.len();

    pub(super) fn strength(self) -> Strength {
        let (index, part) = (usize::from(self.0 / Skill::STEP), u64::from(self.0 % Skill::STEP));
        let [low, high] = [index, index + 1].map(|index| STEPS[index.min(Skill::COUNT - 1)]);
        let step = u64::from(Skill::STEP);
        let between = |field: fn(Strength) -> u64| (field(low) * (step - part) + field(high) * part) / step;
        // Effort counts by its logarithm, so it follows a curve that starts slowly. Races even start from nothing.
        let (bent, steep) = (part * (step + part) / 2, part.pow(4) / step.pow(2));
        let grown = |field: fn(Strength) -> u64, by| field(low) + (field(high) - field(low)) * by / step.pow(2);
        Strength {
            nodes: grown(|strength| strength.nodes, bent),
            race_work: grown(|strength| strength.race_work, steep),
            eval_noise: between(|strength| strength.eval_noise as u64) as i32,
            misses: between(|strength| strength.misses),
            is_rated: false,
        }
    }

    pub(super) fn rated_strength(self) -> Strength {
        Strength { is_rated: true, ..self.strength() }
    }
}
