//! The list of a match's ships, and its text form.

use std::str::FromStr;

use itertools::Itertools;

use super::Ship;
use crate::text::{is_valid_name, quoted};

/// The ships that each player has. It is written `Patrol:2,Barge:4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fleet(pub(crate) Vec<Ship>);

impl Default for Fleet {
    fn default() -> Fleet {
        let ships = [("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)];
        Fleet(ships.map(|(name, size)| Ship::new(name, size)).into())
    }
}

impl FromStr for Fleet {
    type Err = String;

    fn from_str(text: &str) -> Result<Fleet, String> {
        let ship = |entry: &str| {
            let (name, size) = entry.rsplit_once(':')?;
            let (name, size) = (name.trim(), size.trim().parse().ok()?);
            (is_valid_name(name) && size > 0).then(|| Ship::new(name, size))
        };
        let refusal = |entry: &str| {
            format!(
                "{} is not a ship; write a name of up to 32 characters and a length, as in \"Patrol:2,Barge:4\"",
                quoted(entry)
            )
        };
        let entries = text.trim().trim_end_matches(',').split(',');
        entries.map(|entry| ship(entry).ok_or_else(|| refusal(entry))).try_collect().map(Fleet)
    }
}
