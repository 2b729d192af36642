//! Judges games and kinds by self-play. It touches no files and no terminal.

mod balance;
mod goals;
mod idle;
mod report;
mod statistics;
mod value;

pub(crate) use balance::Balance;
pub(crate) use report::{HeatCell, Medium, Report, numbered_line, session_of};
pub(crate) use statistics::{Estimate, percent};
pub(crate) use value::{Interval, MeasuredValue, ValueMeasurement};
