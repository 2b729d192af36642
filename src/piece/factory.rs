//! The flyweight factory, which makes each piece type once.

use std::collections::HashMap;
use std::sync::Arc;

use super::{ConcretePieceType, KindError};

/// Hands out one shared object for each distinct kind.
///
/// ```
/// use std::sync::Arc;
///
/// let mut factory = fairyboard::PieceTypeFactory::new();
/// let first = factory.get("runner", 'R', 1, 0, 7)?;
/// let second = factory.get("runner", 'R', 1, 0, 7)?;
/// assert!(Arc::ptr_eq(&first, &second));
/// assert_eq!((factory.count(), factory.id_of(&first)), (1, Some(1)));
/// # Ok::<(), fairyboard::KindError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PieceTypeFactory {
    types: Vec<Arc<ConcretePieceType>>,
    slots: HashMap<Arc<ConcretePieceType>, usize>,
}

impl PieceTypeFactory {
    /// A factory with no types.
    pub fn new() -> Self {
        Self::default()
    }

    /// The type that moves up to `range` times `(dx, dy)` either way, created on first request.
    pub fn get(
        &mut self,
        name: &str,
        symbol: char,
        dx: i32,
        dy: i32,
        range: i32,
    ) -> Result<Arc<ConcretePieceType>, KindError> {
        let kind = ConcretePieceType::plain(name, symbol, dx, dy, range)?;
        let slot = self.intern(&Arc::new(kind));
        Ok(Arc::clone(&self.types[slot]))
    }

    /// The id of the type equal to `kind`. Ids count from 1 in order of creation.
    pub fn id_of(&self, kind: &ConcretePieceType) -> Option<usize> {
        self.slots.get(kind).map(|slot| slot + 1)
    }

    /// How many types there are.
    pub fn count(&self) -> usize {
        self.types.len()
    }

    /// Returns the slot (the id less one) of the type equal to `kind`, and adds `kind` itself if there is none.
    pub(crate) fn intern(&mut self, kind: &Arc<ConcretePieceType>) -> usize {
        *self.slots.entry(Arc::clone(kind)).or_insert_with(|| {
            self.types.push(Arc::clone(kind));
            self.types.len() - 1
        })
    }

    pub(crate) fn types(&self) -> &[Arc<ConcretePieceType>] {
        &self.types
    }
}
