//! Chooses each puzzle by the user's rating, keeps a stock of them, and records how each went.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Card, Course, Offer};
use crate::computer::eval::fingerprint::RulesFingerprint;
use crate::exercise::{Finder, Motive, Puzzle};
use crate::game::Rules;
use crate::progress::{GameProgress, PuzzleScore, Unsolved};
use crate::session::Tags;
use crate::store::{Folders, ProgressFile, PuzzleCache, PuzzleFile, SaveFolder, error_message};
use crate::text::{capitalised, counted};
use crate::tui::{Context, Task};

/// Each search finds this many puzzles, and another starts once half as many have been shown.
const FOUND_AT_A_TIME: usize = 24;
/// A puzzle whose rating is this near to the one wanted ends the reading of a file.
const NEAR_ENOUGH: u16 = 75;
const MOST_ROWS_AT_A_TIME: usize = 500;
const MOST_IN_STOCK: usize = 3_000;

enum Source {
    /// The task answers with each puzzle, and at its end with `None`.
    Search {
        task: Option<Task<Option<Puzzle>>>,
        found: usize,
        shown: usize,
        cache: PuzzleCache,
    },
    File(Box<PuzzleFile>),
    /// There are no more.
    Spent,
}

pub(crate) struct Puzzles {
    rules: Arc<Rules>,
    /// The game's name in the user's progress, and the fingerprint of its rules.
    name: String,
    fingerprint: String,
    folders: Folders,
    progress: GameProgress,
    source: Source,
    seed: u64,
    /// The puzzles that have not been tried, oldest first.
    stock: Vec<Puzzle>,
    /// The positions that were tried or skipped, in FEN.
    seen: HashSet<String>,
    skipped: HashSet<String>,
    present: Option<Puzzle>,
    /// What the present puzzle did to the user's progress, once it is recorded.
    result: Option<String>,
    is_over: bool,
}

impl Puzzles {
    pub(crate) fn new(
        (rules, name): (&Arc<Rules>, String),
        file: Option<Box<PuzzleFile>>,
        seed: u64,
        folders: &Folders,
        context: &mut Context,
    ) -> Puzzles {
        let progress = ProgressFile::new(folders).of_game(&name);
        let progress = progress.inspect_err(|error| context.warn(error_message(error))).unwrap_or_default();
        let cache = PuzzleCache::of(folders, rules);
        Puzzles {
            rules: Arc::clone(rules),
            name,
            fingerprint: format!("{:016x}", RulesFingerprint::of(rules).of_rules),
            folders: folders.clone(),
            seen: progress.attempts.iter().map(|attempt| attempt.fen.clone()).collect(),
            skipped: HashSet::new(),
            progress,
            stock: if file.is_some() { Vec::new() } else { cache.read() },
            source: file.map_or(Source::Search { task: None, found: 0, shown: FOUND_AT_A_TIME, cache }, Source::File),
            seed,
            present: None,
            result: None,
            is_over: false,
        }
    }

    fn search(&self, context: &Context) -> Task<Option<Puzzle>> {
        let (rules, seed, saves) = (Arc::clone(&self.rules), self.seed, SaveFolder::new(&self.folders));
        let known = self.seen.iter().chain(self.stock.iter().map(|puzzle| &puzzle.fen)).cloned().collect();
        let is_awaited = self.stock.is_empty();
        Task::start(&context.events, move |stop, answer| {
            let mut finder = Finder::new(&rules, seed, stop);
            finder.known = known;
            let first = is_awaited.then(|| finder.quickest()).flatten();
            first.into_iter().for_each(|puzzle| answer(Some(puzzle)));
            finder.add_own_games(saves.games_to_learn_from(&rules));
            finder.take(FOUND_AT_A_TIME).for_each(|puzzle| answer(Some(puzzle)));
            answer(None);
        })
    }

    /// Starts a search if one is due, or reads the file until a puzzle is near `rating`.
    fn restock(&mut self, rating: u16, context: &mut Context) {
        self.stock.retain(|puzzle| !self.seen.contains(&puzzle.fen));
        match &mut self.source {
            Source::Search { task: None, shown, .. } if *shown >= FOUND_AT_A_TIME / 2 || self.stock.is_empty() => {
                let search = self.search(context);
                if let Source::Search { task, found, shown, .. } = &mut self.source {
                    (*task, *found, *shown, self.seed) = (Some(search), 0, 0, self.seed.wrapping_add(1));
                }
            }
            Source::File(file) => {
                let is_near = |puzzle: &Puzzle| puzzle.rating.abs_diff(rating) <= NEAR_ENOUGH;
                let (mut rows, mut is_read) = (0, false);
                while !is_read
                    && !self.stock.iter().any(is_near)
                    && (rows < MOST_ROWS_AT_A_TIME || self.stock.is_empty())
                {
                    let next = file.next_puzzle().unwrap_or_else(|error| {
                        file.warnings = vec![error_message(&error)];
                        None
                    });
                    (rows, is_read) = (rows + 1, next.is_none());
                    self.stock.extend(next.filter(|puzzle| !self.seen.contains(&puzzle.fen)));
                }
                self.stock.drain(..self.stock.len().saturating_sub(MOST_IN_STOCK));
                if let Some(warning) = std::mem::take(&mut file.warnings).first() {
                    context.warn(format!("In {}, {warning}.", file.name));
                }
                if is_read {
                    self.source = Source::Spent;
                }
            }
            Source::Search { .. } | Source::Spent => {}
        }
    }

    /// A failed puzzle that is due, or else the one nearest to `rating`. The user's own games come first.
    fn choose(&self, rating: u16) -> Option<&Puzzle> {
        let unsolved =
            || self.progress.unsolved_by(&self.fingerprint).filter(|(puzzle, _)| !self.skipped.contains(&puzzle.fen));
        let due = unsolved().find(|entry| entry.1).map(|entry| entry.0);
        let nearest = || self.stock.iter().min_by_key(|puzzle| (!puzzle.own, puzzle.rating.abs_diff(rating)));
        let early = || unsolved().next().filter(|_| matches!(self.source, Source::Spent)).map(|entry| entry.0);
        due.or_else(nearest).or_else(early)
    }

    fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.progress.attempts.iter().any(|attempt| attempt.fen == puzzle.fen)
    }

    fn card_without_a_puzzle(&self) -> Card {
        let task = match (self.is_over, self.seen.is_empty()) {
            (false, _) => "Looking for a puzzle…".to_owned(),
            (true, false) => "There are no more puzzles.".to_owned(),
            (true, true) => Finder::none_in(&self.name) + ".",
        };
        Card { place: "puzzles".to_owned(), task: capitalised(&task), ..Card::default() }
    }
}

impl Course for Puzzles {
    fn poll(&mut self) {
        let Source::Search { task: running @ Some(_), found, cache, .. } = &mut self.source else { return };
        let answers: Vec<_> = running.iter().flat_map(Task::all).collect();
        let (before, has_ended) = (self.stock.len(), answers.contains(&None));
        self.stock.extend(answers.into_iter().flatten());
        *found += self.stock.len() - before;
        if self.stock.len() > before {
            cache.write(&self.stock);
        }
        match has_ended {
            true if *found < FOUND_AT_A_TIME => self.source = Source::Spent,
            true => *running = None,
            false => {}
        }
    }

    fn step(&mut self, _: isize, _: &mut Context) {
        if let Some(puzzle) = self.present.take() {
            self.skipped.extend(self.result.take().is_none().then(|| puzzle.fen.clone()));
            self.seen.insert(puzzle.fen);
        }
        if let Source::Search { shown, .. } = &mut self.source {
            *shown += 1;
        }
    }

    fn offer(&mut self, context: &mut Context) -> Offer {
        let rating = self.progress.puzzle_rating().equal_opponent().number();
        loop {
            self.restock(rating, context);
            self.present = self.choose(rating).cloned();
            let Some(puzzle) = &self.present else {
                self.is_over = matches!(self.source, Source::Spent);
                return if self.is_over { Offer::End } else { Offer::NotYet };
            };
            match puzzle.exercise(&self.rules) {
                Ok(exercise) => return Offer::Ready(exercise.into()),
                // It was stored under rules that differ in some detail.
                Err(_) => self.step(1, context),
            }
        }
    }

    fn record(&mut self, score: PuzzleScore, context: &mut Context) {
        let Some(puzzle) = self.present.clone() else { return };
        let is_rated = score != PuzzleScore::Helped && !self.has_tried(&puzzle);
        let tried = Unsolved { rules: self.fingerprint.clone(), puzzle };
        let add = |game: &mut GameProgress| game.add_attempt(Tags::today(), tried.clone(), score);
        match ProgressFile::new(&self.folders).update(&self.name, add) {
            Ok(progress) => self.progress = progress,
            Err(error) => {
                add(&mut self.progress);
                context.warn(format!("This is not recorded: {}", error_message(&error)));
            }
        }
        let reason = match score {
            PuzzleScore::Solved => "",
            PuzzleScore::Helped => "You had help, so it will come back. ",
            PuzzleScore::Failed => "Your first try missed, so it will come back. ",
        };
        let mut result = format!("{reason}This puzzle is rated about {}.", tried.puzzle.rating);
        if is_rated {
            result += &format!(" Your puzzle rating is now {}.", self.progress.puzzle_rating().with_change());
        }
        self.result = Some(result);
    }

    fn card(&self) -> Card {
        let Some(puzzle) = &self.present else { return self.card_without_a_puzzle() };
        let task = match puzzle.motive {
            Motive::Win => format!("Win in {}.", counted(puzzle.length(), "move")),
            Motive::Advantage => "Find the best move.".to_owned(),
            Motive::Defence => "Find the only move that saves you.".to_owned(),
        };
        let text = match &self.result {
            None if self.has_tried(puzzle) => "You missed this one before.",
            _ if puzzle.own => "This is from one of your own games.",
            _ => "",
        };
        let footnote = self.result.clone();
        let footnote = footnote.unwrap_or(format!("Your puzzle rating is {}.", self.progress.puzzle_rating().number()));
        Card { place: "puzzles".to_owned(), heading: "Puzzle".to_owned(), text: text.to_owned(), task, footnote }
    }

    fn is_puzzles(&self) -> bool {
        true
    }
}
