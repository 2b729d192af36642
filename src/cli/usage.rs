//! What clap cannot know of the command line: the names of the games.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::arguments::Arguments;
use crate::catalog::Catalog;

/// Words a usage error. If a game or a flag only lacks `play` before it, the message says so.
pub(super) fn explain(mut error: Error, arguments: &[String]) -> String {
    let (command, context) = (Arguments::command(), |kind| error.get(kind).map(ContextValue::to_string));
    let is_flag_of_play = |word: &String| {
        let mut flags = command.find_subcommand("play").into_iter().flat_map(Command::get_arguments);
        flags.any(|flag| flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long)))
    };
    let lacks_play = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            context(ContextKind::InvalidSubcommand).filter(|name| Catalog::built_in().game_called(name).is_some())
        }
        ErrorKind::UnknownArgument if arguments.iter().all(|word| command.find_subcommand(word).is_none()) => {
            context(ContextKind::InvalidArg).filter(is_flag_of_play)
        }
        _ => None,
    };
    if let Some(word) = lacks_play {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        let tip = format!("write `play` before it: fairyboard play {word}");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.render().to_string()
}

/// Only built-in names are offered, since a user's names change often and may contain shell syntax.
pub(super) fn completions(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    let catalog = Box::leak(Box::new(Catalog::built_in()));
    let (games, kinds) = (catalog.game_names(), catalog.kind_names());
    let mut command = Arguments::command().mut_subcommands(|command| {
        command.mut_args(|argument| match argument.get_id().as_str() {
            "game" => argument.value_parser(PossibleValuesParser::new(games.clone())),
            "kind" => argument.value_parser(PossibleValuesParser::new(kinds.clone())),
            "name" => argument.value_parser(PossibleValuesParser::new([&games[..], &kinds].concat())),
            _ => argument,
        })
    });
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "fairyboard", &mut script);
    out.write_all(&script)
}
