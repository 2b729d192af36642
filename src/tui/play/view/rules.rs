//! The summary of the rules beside the board, and their page in the help.

use itertools::Itertools;
use ratatui::prelude::{Line, Span, Style};

use super::highlights::{goal_squares, is_goal_shared};
use crate::game::{Capture, Game};
use crate::grid::Side;
use crate::piece::{Mark, Picture};
use crate::text::{capitalised, fitted, with_article};
use crate::tui::board::{self, Face};
use crate::tui::dialog::Paragraph;
use crate::tui::lines::{at_most, labelled, wrapped};
use crate::tui::panes::shared_types_help;
use crate::tui::play::Play;
use crate::tui::{Context, Help, Theme};

/// What sets this game apart: its swaps, or else its own sentence, or else the moves of its unusual kinds.
fn distinctive_rule(play: &Play) -> Option<String> {
    let rules = play.shown().rules();
    let mut swaps = play.session.choice.swaps.iter().filter_map(|swap| {
        let slot = rules.slots().find(|&slot| rules.kind(slot).name().to_lowercase() == swap.new.to_lowercase())?;
        let whose = swap.side.map_or("the".to_owned(), |side| format!("{}'s", rules.side_name(side)));
        let (new, moves) = (with_article(rules.kind(slot).name()), rules.moves_in_words(slot).join("; "));
        Some(format!("for {whose} {}, {new}, which {moves}", swap.old))
    });
    let mut unusual = (rules.slots())
        .filter(|&slot| Picture::of_symbol(rules.kind(slot).symbol()).is_none())
        .filter(|&slot| !rules.kind(slot).movements().is_empty())
        .map(|slot| rules.moves_in_a_clause(slot));
    let texts = [swaps.join("; "), rules.about().to_owned(), unusual.join("; ")];
    texts.into_iter().find(|text| !text.is_empty())
}

/// How the side to move in `game` wins, and then how to capture or, where that is as in chess, what is special.
pub(super) fn summary(play: &Play, game: &Game, width: u16, most_rows: usize, theme: &Theme) -> Vec<Line<'static>> {
    const LABEL_WIDTH: usize = 9;

    let (rules, side) = (game.rules(), game.turn());
    let annotation = match goal_squares(game).any() {
        true if is_goal_shared(game) && theme.is_rich() => " (tinted)",
        true => " (marked)",
        false => "",
    };
    let fits = |line: &String| wrapped(line, width.saturating_sub(LABEL_WIDTH as u16), Style::new()).len() <= most_rows;
    let goal = Some(rules.goal_line(side, annotation, game.start()))
        .filter(fits)
        .unwrap_or_else(|| rules.goal_line(side, "", game.start()));
    let is_usual = match rules.capture() {
        Capture::Replace => !rules.must_capture,
        Capture::None => rules.properties.breaks_shortcuts,
        _ => false,
    };
    let second = distinctive_rule(play)
        .filter(|_| is_usual)
        .map_or_else(|| ("Capture", rules.capture_line()), |text| ("Special", text));
    let rows = |(label, text): (&str, String)| {
        at_most(labelled(Span::styled(fitted(label, LABEL_WIDTH), theme.faint()), &text, width), most_rows)
    };
    [("Win", goal), second].into_iter().flat_map(rows).collect()
}

/// The help's sheet of rules, with each kind's diagram.
pub(crate) fn help(game: &Game, context: &Context) -> Help {
    let (rules, faces) = (game.rules(), Face::in_game(game.rules(), &context.catalog, &context.theme));
    let about = Some(rules.about().to_owned()).filter(|about| !about.is_empty()).map(Paragraph::Text);
    let topics =
        rules.by_topic(game.start()).into_iter().map(|(topic, text)| Paragraph::entry(topic, capitalised(&text)));
    let pieces = rules.slots().flat_map(|slot| {
        let (kind, symbol) = (rules.kind_in_diagram(slot), faces[slot].symbol(Side::White));
        let (radius, words) = (kind.diagram_radius(), capitalised(&rules.moves_in_words(slot).join("; ")));
        // A rider's whole length would fill the page.
        let shown = kind.movements().iter().map(|movement| movement.legs().0).fold(radius.clamp(2, 3), i32::max);
        let onward = if radius > shown { " Its lines go on beyond the diagram." } else { "" };
        [
            Paragraph::Heading(format!("{} {}", rules.letter(slot), rules.kind_name(slot))),
            Paragraph::Figure(kind.diagram(symbol, shown), format!("{words}.{onward}")),
        ]
    });
    let legend = if rules.has_capturing_moves() { Mark::LEGEND } else { "o marks a move" };
    let legend = Paragraph::Text(format!("{legend}; forward is up."));
    let tab = about.into_iter().chain(topics).chain([Paragraph::Heading("Pieces".to_owned()), legend]).chain(pieces);
    let marks = board::legend(&context.theme, rules.presentation.look.board)
        .into_iter()
        .chain(board::zone_legend(rules))
        .collect();
    Help { title: "Rules", paragraphs: tab.chain(shared_types_help(Some(rules))).collect(), marks }
}
