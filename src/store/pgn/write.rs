use super::{DEFINITION, STANDARD};
use crate::catalog::{Catalog, rules_document};
use crate::game::{Ending, Game};
use crate::grid::Side;
use crate::sitting::{Player, Sitting};
use crate::text::printable;

const LINE_LENGTH: usize = 79;

pub(crate) fn write(sitting: &Sitting) -> String {
    let (game, outcome) = (&sitting.game, sitting.game.outcome());
    let result = outcome.map_or("*", |outcome| outcome.score());
    let name = |side: Side| {
        if sitting.player(side) == Player::Computer {
            format!("fairyboard level {}", sitting.seating.level.number())
        } else {
            "?".to_owned()
        }
    };
    let unknown = || "?".to_owned();
    let mut tags = vec![
        ("Event", unknown()),
        ("Site", unknown()),
        ("Date", "????.??.??".to_owned()),
        ("Round", unknown()),
        ("White", name(Side::White)),
        ("Black", name(Side::Black)),
        ("Result", result.to_owned()),
    ];
    let built_in = Catalog::built_in().follow(&sitting.recipe).ok().filter(|rules| rules.plays_like(game.rules()));
    let is_standard = built_in.is_some() && game.rules().name() == STANDARD && sitting.recipe.swaps.is_empty();
    tags.extend((!is_standard).then(|| ("Variant", game.rules().name().to_owned())));
    tags.extend(
        (!sitting.recipe.swaps.is_empty())
            .then(|| ("Swap", sitting.recipe.swaps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))),
    );
    if !sitting.recipe.swaps.is_empty()
        || built_in.as_ref().is_none_or(|rules| Game::new(rules).fen() != game.start_fen())
    {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", game.start_fen().to_owned())]);
    }
    tags.extend(sitting.control().map(|control| {
        ("TimeControl", format!("{}+{}", control.initial.as_secs_f64(), control.increment.as_secs_f64()))
    }));
    tags.extend(
        outcome.filter(|outcome| outcome.ending == Ending::Timeout).map(|_| ("Termination", "time forfeit".to_owned())),
    );
    let mut text: String = tags
        .iter()
        .map(|(name, value)| format!("[{name} \"{}\"]\n", printable(value).replace('\\', "\\\\").replace('"', "\\\"")))
        .collect();

    if built_in.is_none() {
        text.extend(
            rules_document(game.rules())
                .lines()
                .filter(|line| !line.is_empty())
                .map(|line| format!("{DEFINITION}{line}\n")),
        );
    }

    let numbered = (game.first_ply()..).zip(game.history()).map(|(ply, mv)| match ply % 2 {
        0 => format!("{}. {mv}", ply / 2 + 1),
        _ if ply == game.first_ply() => format!("{}... {mv}", ply / 2 + 1),
        _ => mv.to_owned(),
    });
    let mut column = LINE_LENGTH;
    for word in numbered.chain([result.to_owned()]) {
        let fits = column + 1 + word.len() <= LINE_LENGTH;
        column = word.len() + if fits { column + 1 } else { 0 };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n"
}
