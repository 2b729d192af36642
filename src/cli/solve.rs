//! `solve`: who wins with best play, proved.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Result;

use super::arguments::Solve;
use super::positions::begin;
use super::{interrupt_flag, print_message, spinner};
use crate::catalog::Catalog;
use crate::judge::numbered_line;
use crate::solver::{Halt, Proof, Solver, Task};
use crate::text::counted;

const MEBIBYTES: usize = 256;

pub(super) fn run(catalog: &Catalog, arguments: &Solve, out: &mut impl Write) -> Result<()> {
    let (game, _) = begin(catalog, &arguments.game, &arguments.start)?;
    let halt = Halt { deadline: Instant::now().checked_add(arguments.seconds), stop: interrupt_flag()? };
    let bar = spinner("{elapsed} {wide_msg}", "Solving; Ctrl-C reports so far")?;
    let task = Task { max_moves: arguments.moves, only: None, mebibytes: MEBIBYTES, halt: halt.clone() };
    let mut solver = Solver::new(&game, task);
    while solver.advance() {
        let news = match solver.proof() {
            Proof::Win { side, moves, .. } => format!("{side} wins in at most {moves}; looking for a shorter way"),
            proof => proof.to_string(),
        };
        bar.set_message(format!("{news}; Ctrl-C reports so far"));
    }
    let (proof, was_halted, line) = (solver.proof(), halt.is_due(), solver.winning_line());
    bar.finish_and_clear();

    writeln!(out, "{proof}")?;
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "The game is over already: {}.", game.reason(outcome))?);
    }
    match proof {
        Proof::Win { side, moves, is_shortest } => {
            writeln!(out, "{}", numbered_line(&game, &line))?;
            if !is_shortest {
                let least = solver.cannot_win_within(side) + 1;
                writeln!(out, "The shortest win takes {least} to {}.", counted(moves.into(), "move"))?;
            }
        }
        Proof::Draw => writeln!(out, "Neither side can force a win, however long it takes.")?,
        Proof::Unknown(_) if was_halted && !halt.stop.load(Ordering::Relaxed) => {
            out.flush()?;
            print_message("Time ran out; --seconds gives it more.");
        }
        Proof::Unknown(_) => {}
    }
    Ok(())
}
