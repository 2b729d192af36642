//! Drafts games in the order of their bases, and reports cycles among those.

use std::sync::Arc;

use itertools::Itertools;

use super::draft::Draft;
use super::resolver::Resolver;
use crate::catalog::read::game::GameDefinition;
use crate::catalog::{Catalog, Diagnostic};

impl Catalog {
    /// The game that `index` is based on. A game that names itself means the one that it replaces.
    pub(crate) fn base_of(&self, index: usize) -> Option<usize> {
        let game = &self.games[index];
        let base = self.index_of_game(&game.definition.base.as_ref()?.value)?;
        Some(if base == index { game.replaces.unwrap_or(base) } else { base })
    }

    /// Drafts each game once, bases first. It uses no recursion, since a chain of bases may be 1,000 long.
    pub(crate) fn draft_games(&mut self, unparsed: &str, problems: &mut Vec<Diagnostic>) {
        let mut seen = vec![false; self.games.len()];
        for game in 0..self.games.len() {
            let mut chain = Vec::new();
            let mut next = Some(game);
            while let Some(index) = next.filter(|&index| !std::mem::replace(&mut seen[index], true)) {
                self.games[index].draft = Err(Vec::new());
                chain.push(index);
                next = self.base_of(index);
            }
            if let Some(start) = chain.iter().position(|&index| Some(index) == next) {
                problems.push(self.cycle(&chain[start..]));
            }
            for &index in chain.iter().rev() {
                self.games[index].draft = self.draft_game(index, unparsed, problems);
            }
        }
    }

    fn cycle(&self, indices: &[usize]) -> Diagnostic {
        let games = || indices.iter().map(|&index| &self.games[index]);
        let names = games().take(8).chain(games().take(1)).map(|game| &game.definition.name.value).join(" → ");
        let span = games().find(|game| self.is_in_last_file(game)).and_then(|game| game.definition.span_of(&["base"]));
        Diagnostic::error(span, format!("the bases form a cycle: {names}"), "base one of these games on another")
    }

    fn draft_game(
        &self,
        index: usize,
        unparsed: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Arc<Draft>, Vec<Diagnostic>> {
        let game = &self.games[index];
        let mut resolver = Resolver::new(self, &game.definition, game.layer, unparsed);
        match (&game.definition.base, self.base_of(index).map(|base| &self.games[base].draft)) {
            (None, _) => {}
            (_, Some(Ok(base))) => resolver.draft = Draft::clone(base),
            (Some(base), Some(Err(errors))) => {
                let at_base = |cause: &Diagnostic| Diagnostic { span: base.span.clone(), ..cause.clone() };
                resolver.problems.extend(errors.iter().map(at_base));
                resolver.draft.mark_invalid("base");
            }
            (Some(base), None) => {
                resolver.missing("base", &base.value, self.unknown_game(&base.value, base.span.clone()))
            }
        }
        let (draft, mut found) = resolver.finish();
        if !self.is_in_last_file(game) && !found.is_empty() {
            return Err(found);
        }
        problems.append(&mut found);
        Ok(Arc::new(draft))
    }

    /// `base` with the keys of `definition` applied.
    pub(crate) fn draft_on(&self, base: &Draft, definition: &GameDefinition) -> (Draft, Vec<Diagnostic>) {
        Resolver { draft: base.clone(), ..Resolver::new(self, definition, self.sources.len(), "") }.finish()
    }
}
