//! A sandbox in a save, as the list of its edits.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, kind_block};
use crate::grid::{Shape, Side};
use crate::session::{Edit, Sandbox};
use crate::text::quoted;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    start: Vec<String>,
    edits: Vec<String>,
    undone: Vec<String>,
    definitions: String,
}

fn write(edit: &Edit) -> String {
    match edit {
        Edit::Place(kind, side, square) => format!("place {square} {} {}", side.owner(), kind.name()),
        Edit::Remove(square) => format!("remove {square}"),
        Edit::Move(from, to) => format!("move {from} {to}"),
        Edit::Wall(square) => format!("wall {square}"),
        Edit::Resize(shape) => format!("board {shape}"),
    }
}

fn read(text: &str, catalog: &Catalog) -> Option<Edit> {
    let at = |text| Shape::LARGEST.read_square(text).ok();
    Some(match *text.splitn(4, ' ').collect::<Vec<_>>() {
        ["place", square, side, name] => Edit::Place(catalog.kind(name).ok()?, Side::named(side)?, at(square)?),
        ["remove", square] => Edit::Remove(at(square)?),
        ["move", from, to] => Edit::Move(at(from)?, at(to)?),
        ["wall", square] => Edit::Wall(at(square)?),
        ["board", size] => Edit::Resize(Shape::read(size).ok()?),
        _ => return None,
    })
}

impl Record {
    pub(super) fn of(sandbox: &Sandbox) -> Record {
        let placed = sandbox.edits().into_iter().flatten().filter_map(|edit| {
            if let Edit::Place(kind, ..) = edit { Some((kind.name().to_lowercase(), kind)) } else { None }
        });
        let definitions =
            placed.collect::<BTreeMap<_, _>>().values().map(|kind| kind_block(kind, kind.initial())).join("\n");
        let [start, edits, undone] = sandbox.edits().map(|edits| edits.iter().map(write).collect());
        Record { start, edits, undone, definitions }
    }

    pub(super) fn restore(self) -> Result<Sandbox> {
        let (catalog, mut sandbox) = (super::definitions(&self.definitions)?, Sandbox::default());
        for (index, text) in self.start.iter().chain(&self.edits).chain(&self.undone).enumerate() {
            let is_possible = read(text, &catalog).is_some_and(|edit| sandbox.edit(edit));
            ensure!(is_possible, "the edit {} is impossible", quoted(text));
            if index < self.start.len() {
                sandbox.start_here();
            }
        }
        sandbox.undo(self.undone.len());
        Ok(sandbox)
    }
}
