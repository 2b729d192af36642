//! A board game in a save, with its players, clocks and tree.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ending::Declared;
use super::tree::{NoteRecord, TreeRecord};
use crate::catalog::{Catalog, rules_document};
use crate::computer::{Level, Rating};
use crate::game::{Definition, Game, Rules};
use crate::grid::Side;
use crate::session::{
    Clock, Difficulty, Player, Scoring, Seating, Series, Session, Source, TimeControl, from_millis, to_millis,
};
use crate::text::quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    name: String,
    swaps: Vec<String>,
    white: Player,
    black: Player,
    level: Option<u8>,
    /// The computer's time for a move, in milliseconds.
    think: Option<u32>,
    rating: Option<Rating>,
    /// Whether `rating` was matched to the person's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    matched: bool,
    /// Formats before 9 have none.
    scoring: Option<Scoring>,
    seed: String,
    start: String,
    moves: Vec<String>,
    undone: Vec<String>,
    definitions: String,
    /// The PGN tags as names and values. Format 1 has none.
    #[serde(default)]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
    bookmark: Option<usize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    variations: String,
    declared: Option<Declared>,
    series: Option<Series>,
    source: Option<Source>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    note: Vec<NoteRecord>,
    clock: Option<ClockRecord>,
}

/// All times are in milliseconds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockRecord {
    initial: u32,
    increment: u32,
    spent: u32,
    readings: Vec<[u32; 2]>,
}

/// Gives the rules of an older save the names, notation and look of the built-in game with their name and board.
fn presented_as_built_in(rules: Arc<Rules>) -> Arc<Rules> {
    match Catalog::built_in().rules(rules.name()) {
        Ok(model) if (model.name(), model.shape()) == (rules.name(), rules.shape()) => {
            Rules::new(Definition { presentation: Arc::clone(&model.presentation), ..rules.definition() })
        }
        _ => rules,
    }
}

impl Record {
    pub(super) fn of(session: &Session) -> Record {
        let Session { game, choice, seating, clock, tags, series, .. } = session;
        let TreeRecord { variations, notes, bookmark } = TreeRecord::of(&session.tree, session.bookmark);
        let withdrawn = game.withdrawn().map(|(plies, outcome)| (outcome, Some(plies)));
        let end = game.declared().map(|outcome| (outcome, None)).or(withdrawn);
        Record {
            name: game.rules().name().to_owned(),
            swaps: choice.swaps.iter().map(ToString::to_string).collect(),
            white: seating.players[0],
            black: seating.players[1],
            level: if let Difficulty::Level(level) = seating.difficulty { Some(level.number()) } else { None },
            think: if let Difficulty::Think(time) = seating.difficulty { Some(to_millis(time)) } else { None },
            rating: seating.difficulty.rating(),
            matched: matches!(seating.difficulty, Difficulty::Matched(_)),
            scoring: Some(session.scoring),
            seed: seating.seed.to_string(),
            start: game.start().to_string(),
            moves: game.turns().map(|played| played.coordinates.clone()).collect(),
            undone: game.undone().map(|played| played.coordinates.clone()).collect(),
            definitions: rules_document(game.rules()),
            tags: tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            imported: session.is_study,
            edited: session.is_edited,
            bookmark,
            variations,
            declared: end.and_then(|(outcome, undone_at)| Declared::of(outcome, undone_at)),
            series: *series,
            source: session.source.clone(),
            note: notes,
            clock: clock.as_ref().map(|clock| ClockRecord {
                initial: to_millis(clock.control.initial),
                increment: to_millis(clock.control.increment),
                spent: to_millis(clock.spent),
                readings: clock.readings.iter().map(|reading| reading.map(to_millis)).collect(),
            }),
        }
    }

    pub(super) fn edited_source(self) -> Option<Source> {
        self.source.filter(|_| self.edited)
    }

    fn difficulty(&self) -> Result<Difficulty> {
        let level = self.level.map(|level| Level::new(level).context("its level is not 1 to 8")).transpose()?;
        Ok(match (self.think.map(from_millis), level, self.rating) {
            (Some(time), ..) => {
                ensure!(Difficulty::THINKING.contains(&time), "its think is not 10 to 3600000 milliseconds");
                Difficulty::Think(time)
            }
            (_, Some(level), _) => Difficulty::Level(level),
            (.., Some(rating)) if !self.matched => Difficulty::Rating(rating),
            (.., rating) => Difficulty::Matched(rating),
        })
    }

    pub(super) fn players(&self) -> String {
        let name = |side: &str| self.tags.iter().find(|tag| tag.0 == side && tag.1 != "?").map(|tag| &*tag.1);
        let strength = self.difficulty().map_or("the computer".to_owned(), |difficulty| difficulty.to_string());
        match (self.white, self.black, name("White"), name("Black")) {
            (Player::Computer, Player::Computer, ..) => format!("the computer alone, {strength}"),
            (Player::Human, Player::Human, None, None) if self.imported => "a study".to_owned(),
            (Player::Human, Player::Human, None, None) => "two people".to_owned(),
            (Player::Human, Player::Human, white, black) => {
                format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?"))
            }
            (white, ..) => {
                let side = if white == Player::Human { Side::White } else { Side::Black };
                format!("{side} against {strength}")
            }
        }
    }

    pub(super) fn restore(self, has_presentation: bool) -> Result<Session> {
        let rules = super::definitions(&self.definitions)?.rules(&self.name)?;
        let rules = if has_presentation { rules } else { presented_as_built_in(rules) };
        let mut game = Game::from_fen(&rules, &self.start).context("its start")?;
        for (index, text) in self.moves.iter().chain(&self.undone).enumerate() {
            game.play_text(text).with_context(|| format!("move {}, {}", index / 2 + 1, quoted(text)))?;
        }
        for _ in &self.undone {
            game.undo();
        }
        if let Some(declared) = &self.declared {
            match declared.undone_at {
                Some(plies) => game.withdraw(plies, declared.outcome()?),
                None => game.overrule(declared.outcome()?),
            }
        }
        let positions = game.positions_between_turns();
        // A game that was resigned or drawn after an undo may have been saved with the undone turns' readings.
        let fits = |count| count == positions || (count > positions && self.declared.is_some());
        let has_fitting_clock = self.clock.as_ref().is_none_or(|clock| fits(clock.readings.len()));
        ensure!(has_fitting_clock, "its clock does not match its moves");
        let (difficulty, seed) = (self.difficulty()?, super::seed(&self.seed)?);
        let seating = Seating { players: [self.white, self.black], difficulty, seed };
        let mut session = Session {
            // An opened game that was given a clock or the computer is being played on.
            is_study: self.imported && self.clock.is_none() && seating.players == [Player::Human; 2],
            is_edited: self.edited,
            source: self.source,
            series: self.series,
            // Merely opening an old game that is over must not add to the user's results.
            scoring: self.scoring.or(game.outcome().map(|_| Scoring::Recorded)).unwrap_or(Scoring::Unrated),
            tags: self.tags.into_iter().collect(),
            clock: self.clock.map(|clock| Clock {
                control: TimeControl { initial: from_millis(clock.initial), increment: from_millis(clock.increment) },
                readings: clock.readings[..positions].iter().map(|reading| reading.map(from_millis)).collect(),
                spent: from_millis(clock.spent),
            }),
            ..Session::new(game, super::choice(rules.name().to_owned(), &self.swaps)?, seating, None)
        };
        let tree = TreeRecord { variations: self.variations, notes: self.note, bookmark: self.bookmark };
        session.bookmark = tree.restore(&mut session.tree, &session.game)?;
        // A study has no undone moves. Those of an older save are the rest of its main line.
        if session.is_study && session.game.can_redo() {
            session.bookmark = Some(session.last_node());
            while session.game.redo_past_end() {}
        }
        Ok(session)
    }
}
