//! The list of a match's ships, and its text form.

use std::str::FromStr;

use super::Ship;
use crate::text::{is_valid_name, quoted};

/// The ships that each player has. It is written `Patrol:2,Barge:4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fleet(pub(crate) Vec<Ship>);

impl Default for Fleet {
    fn default() -> Fleet {
        Fleet(
            [("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)]
                .map(|(name, size)| Ship::new(name, size))
                .into(),
        )
    }
}

impl FromStr for Fleet {
    type Err = String;

    fn from_str(text: &str) -> Result<Fleet, String> {
        let ship = |entry: &str| {
            let (name, size) = entry.rsplit_once(':')?;
            Some(Ship::new(
                Some(name.trim()).filter(|name| is_valid_name(name))?,
                size.trim().parse().ok().filter(|&size| size > 0)?,
            ))
        };
        let refusal = |entry: &str| {
            format!(
                "{} is not a ship; write a name of up to 32 characters and a length, as in \"Patrol:2,Barge:4\"",
                quoted(entry)
            )
        };
        text.trim()
            .trim_end_matches(',')
            .split(',')
            .map(|entry| ship(entry).ok_or_else(|| refusal(entry)))
            .collect::<Result<_, _>>()
            .map(Fleet)
    }
}
