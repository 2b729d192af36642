//! `playtest`: self-play, and a report on it.

use std::io::{self, Write};

use anyhow::{Context as _, Result, bail};

use super::positions::begin;
use super::{Context, arguments, games_bar, interrupt_flag, print_message};
use crate::computer::Playtest;
use crate::judge::{Medium, Report, session_of};
use crate::session::short_seed;
use crate::store::{PlaytestFile, is_dash, pgn};
use crate::tui::heat_map;

pub(super) fn run(context: &Context, arguments: &arguments::Playtest, out: &mut impl Write) -> Result<()> {
    let (start, choice) = begin(&context.catalog()?, &arguments.game, &arguments.start)?;
    if let Some(outcome) = start.outcome() {
        bail!("the game is over before it starts: {outcome}; give another position");
    }
    let cannot_write = || format!("cannot write {}", arguments.pgn.clone().unwrap_or_default().display());
    let pgn_is_output = arguments.pgn.as_deref().is_some_and(is_dash);
    let mut file = arguments.pgn.as_deref().map(PlaytestFile::open).transpose().with_context(cannot_write)?;
    let test = Playtest {
        strengths: arguments.nodes.map_or_else(|| Playtest::usual_strengths(start.rules()), |nodes| vec![nodes]),
        deals: arguments.start.fen.is_none() && start.rules().is_shuffled(),
        start,
        games: arguments.games.into(),
        seed: arguments.seed.unwrap_or_else(short_seed),
        stop: interrupt_flag()?,
    };
    let (bar, mut written, mut count) = (games_bar(test.games)?, Ok(()), 0);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    let findings = pool.install(|| {
        test.run(|played| {
            bar.inc((played.nodes[0] == played.nodes[1]).into());
            count = played.number;
            if let Some(file) = file.as_mut().filter(|_| written.is_ok()) {
                written = file.add(&pgn::write(&session_of(&played, &choice, test.seed)));
            }
        })
    });
    bar.finish_and_clear();
    let has_earlier = written.and_then(|()| file.map_or(Ok(false), |file| file.close(count == test.all_games())));

    let report = Report { choice, test, findings };
    let theme = context.output_theme();
    let medium = Medium {
        width: 79,
        block: if theme.ascii { "#" } else { "█" },
        heat_map: &|shape, cell| heat_map(&theme, shape, cell),
    };
    let text = if arguments.json { format!("{:#}\n", report.json()) } else { report.text(&medium) };
    if pgn_is_output { io::stderr().write_all(text.as_bytes()) } else { out.write_all(text.as_bytes()) }?;
    if has_earlier.with_context(cannot_write)? {
        out.flush()?;
        print_message(
            "The playtest was stopped, so the PGN file keeps its earlier games, and any new ones follow them.",
        );
    }
    Ok(())
}
