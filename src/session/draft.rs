//! A kind that is being edited: its design, the selected move, and the undo history.

use strum::VariantArray;

use crate::catalog::Design;
use crate::piece::{Directions, KindError, Movement, Only, Path, Picture, UNLIMITED};
use crate::text::is_visible;

/// One change to the selected move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Range(i32),
    NextRange,
    NextDirections,
    NextPath,
    NextOnly,
}

impl Setting {
    /// The ranges that the editor lists. Any other is set by marking a square further along.
    pub(crate) const RANGES: [i32; 8] = [1, 2, 3, 4, 5, 6, 7, UNLIMITED];
}

#[derive(Clone, Copy)]
pub(crate) enum Marking {
    Add,
    /// Selects the move with this index.
    Select(usize),
    Remove,
    /// Gives the selected move this range.
    Range(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PieceDraft {
    pub(crate) design: Design,
    /// The index of the selected move, if the kind has moves.
    pub(crate) selected: usize,
    /// The settings for the first move, while the kind has none.
    first: Movement,
    /// Whether the user chose its name. Until then, saving asks for one.
    pub(crate) is_named: bool,
    /// Whether the user chose its symbol. Until then, the symbol is the name's initial.
    pub(crate) has_own_symbol: bool,
}

fn next<T: Copy + PartialEq>(values: &[T], present: T) -> T {
    values[values.iter().position(|&value| value == present).map_or(0, |place| (place + 1) % values.len())]
}

impl PieceDraft {
    /// A draft for changing one of the user's kinds.
    pub(crate) fn of(design: Design) -> PieceDraft {
        PieceDraft { design, selected: 0, first: Movement::plain(0, 1, 1), is_named: true, has_own_symbol: true }
    }

    /// A draft of a new kind, copied from `model`.
    pub(crate) fn after(model: Design, proposed_name: &str) -> Result<PieceDraft, KindError> {
        let (kind, picture) =
            (&model.kind, model.kind.picture.clone().or_else(|| Picture::of_symbol(model.kind.symbol())));
        let plain =
            model.rebuilt(kind.name(), kind.symbol(), kind.movements().iter().map(Movement::simplified).collect())?;
        let model =
            PieceDraft { has_own_symbol: false, ..PieceDraft::of(Design { letter: None, ..plain.pictured(picture) }) };
        Ok(PieceDraft { is_named: false, ..model.named(proposed_name)? })
    }

    pub(crate) fn movements(&self) -> &[Movement] {
        self.design.kind.movements()
    }

    pub(crate) fn selected_move(&self) -> Movement {
        self.movements().get(self.selected).copied().unwrap_or(self.first)
    }

    pub(crate) fn named(&self, name: &str) -> Result<PieceDraft, KindError> {
        let initial = name.chars().flat_map(char::to_uppercase).find(|&c| is_visible(c));
        let symbol = initial.filter(|_| !self.has_own_symbol).unwrap_or(self.design.kind.symbol());
        let design = self.design.rebuilt(name, symbol, self.movements().to_vec())?;
        Ok(PieceDraft { design, is_named: true, ..*self })
    }

    pub(crate) fn with_symbol(&self, symbol: char) -> Result<PieceDraft, KindError> {
        let design = self.design.rebuilt(self.design.kind.name(), symbol, self.movements().to_vec())?;
        Ok(PieceDraft { design, has_own_symbol: true, ..*self })
    }

    pub(crate) fn with_picture(&self, picture: Option<Picture>) -> PieceDraft {
        PieceDraft { design: self.design.pictured(picture), ..*self }
    }

    fn with_movements(&self, movements: Vec<Movement>, selected: usize) -> Result<PieceDraft, KindError> {
        let (kind, selected) = (&self.design.kind, selected.min(movements.len().saturating_sub(1)));
        Ok(PieceDraft { design: self.design.rebuilt(kind.name(), kind.symbol(), movements)?, selected, ..*self })
    }

    /// Adds a move. Any but the first is a single step with the symmetry of the selected move.
    pub(crate) fn with_vector(&self, dx: i32, dy: i32) -> Result<PieceDraft, KindError> {
        let like = match self.movements() {
            [] => self.first,
            _ => Movement { directions: self.selected_move().directions, ..Movement::plain(dx, dy, 1) },
        };
        self.with_movements([self.movements(), &[Movement { dx, dy, ..like }]].concat(), usize::MAX)
    }

    pub(crate) fn without(&self, place: usize) -> Result<PieceDraft, KindError> {
        let others = self.movements().iter().enumerate().filter(|entry| entry.0 != place).map(|entry| *entry.1);
        self.with_movements(others.collect(), place.saturating_sub(1))
    }

    /// Changes the selected move. A hop cannot have a range of 1, so the other setting is adjusted to fit.
    pub(crate) fn set(&self, setting: Setting) -> Result<PieceDraft, KindError> {
        let mut movement = self.selected_move();
        match setting {
            Setting::Range(range) => movement.range = range,
            Setting::NextRange => {
                movement.range = Setting::RANGES.into_iter().find(|&range| range > movement.range).unwrap_or(1)
            }
            Setting::NextDirections => {
                let order = [Directions::Line, Directions::All, Directions::Mirror, Directions::Single];
                movement.directions = next(&order, movement.directions);
            }
            Setting::NextPath => {
                // A second leg starts from the first stop, which a hop never lands on.
                let paths =
                    Path::VARIANTS.iter().copied().filter(|path| movement.then.is_none() || !path.needs_hurdle());
                movement.path = next(&paths.collect::<Vec<_>>(), movement.path);
            }
            Setting::NextOnly => movement.only = next(&[None, Some(Only::Move), Some(Only::Capture)], movement.only),
        }
        match (movement.path.needs_hurdle() && movement.range == 1, setting) {
            (true, Setting::NextPath) => movement.range = UNLIMITED,
            (true, _) => movement.path = Path::Over,
            _ => {}
        }
        let mut movements = self.movements().to_vec();
        match movements.get_mut(self.selected) {
            Some(old) => *old = movement,
            None => return Ok(PieceDraft { first: movement, ..self.clone() }),
        }
        self.with_movements(movements, self.selected)
    }

    /// The range with which the selected move would reach this offset.
    pub(crate) fn range_to(&self, dx: i32, dy: i32) -> Option<i32> {
        Movement { range: UNLIMITED, ..*self.movements().get(self.selected)? }.steps_to(dx, dy)
    }

    /// What marking this offset does.
    pub(crate) fn marking(&self, dx: i32, dy: i32) -> Marking {
        match (self.move_to(dx, dy), self.range_to(dx, dy)) {
            (None, Some(range)) if range - 1 == self.selected_move().range => Marking::Range(range),
            (None, _) => Marking::Add,
            (Some((place, _)), _) if place != self.selected => Marking::Select(place),
            (Some((_, 1)), _) => Marking::Remove,
            (Some((_, steps)), _) => Marking::Range(steps.min(self.selected_move().range - 1)),
        }
    }

    /// The index of a move that reaches this offset, and its number of steps. The selected move has priority.
    pub(crate) fn move_to(&self, dx: i32, dy: i32) -> Option<(usize, i32)> {
        let stop = |place: usize| Some((place, self.movements().get(place)?.steps_to(dx, dy)?));
        stop(self.selected).or_else(|| (0..self.movements().len()).find_map(stop))
    }
}

/// A draft with its undo and redo stacks, and what is known of the user's file.
#[derive(Clone, Debug)]
pub(crate) struct DraftHistory {
    pub(crate) present: PieceDraft,
    pub(crate) earlier: Vec<PieceDraft>,
    pub(crate) undone: Vec<PieceDraft>,
    /// Each kind as the file defined it when it was opened or saved here. Only these may be overwritten.
    pub(crate) known: Vec<Design>,
    /// The design as it was opened or last saved. Leaving it unchanged needs no confirmation.
    pub(crate) clean: Design,
}

impl DraftHistory {
    pub(crate) fn new(present: PieceDraft) -> DraftHistory {
        let clean = present.design.clone();
        DraftHistory { present, earlier: Vec::new(), undone: Vec::new(), known: Vec::new(), clean }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.known.contains(&self.present.design)
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.present.design != self.clean && !self.is_saved()
    }

    pub(crate) fn set_draft(&mut self, draft: PieceDraft) {
        if draft != self.present {
            self.earlier.push(std::mem::replace(&mut self.present, draft));
            self.undone.clear();
        }
    }

    pub(crate) fn undo(&mut self) -> bool {
        self.earlier.pop().map(|draft| self.undone.push(std::mem::replace(&mut self.present, draft))).is_some()
    }

    pub(crate) fn redo(&mut self) -> bool {
        self.undone.pop().map(|draft| self.earlier.push(std::mem::replace(&mut self.present, draft))).is_some()
    }
}
