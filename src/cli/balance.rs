//! `balance`: the search for a better version of a game, printed as text that can be added to a pieces.toml.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{arguments, interrupt_flag, spinner};
use crate::catalog::{Catalog, game_block};
use crate::judge::Balance;
use crate::session::short_seed;

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}

pub(super) fn run(catalog: &Catalog, arguments: &arguments::Balance, out: &mut impl Write) -> Result<()> {
    let (rules, stop) = (catalog.rules(&arguments.game)?, interrupt_flag()?);
    let name = rules.name();
    ensure!(!rules.is_shuffled(), "{name} deals each game its own start, so it has none to balance; try `playtest`");
    let mut balance = Balance::new(&rules, arguments.nodes, arguments.seed.unwrap_or_else(short_seed));
    let bar = spinner("{elapsed_precise} {wide_msg}", "")?;
    balance.run(arguments.minutes, &stop, |state| bar.set_message(state + "; Ctrl-C reports so far"));
    bar.finish_and_clear();

    write!(out, "{}", commented(&balance.report(77)))?;
    let name = catalog.free_game_name(&format!("{name}-balanced"));
    for (finalist, place) in balance.finalists().zip(1..) {
        let block = game_block(&name, &rules, finalist.rules);
        if finalist.is_accepted {
            write!(out, "\n# Version {place}. To keep it, add this to your pieces.toml.\n{block}")?;
        } else {
            write!(out, "\n# Version {place}. To try it, remove the # signs.\n{}", commented(&block))?;
        }
    }
    Ok(())
}
