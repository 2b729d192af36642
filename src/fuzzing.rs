//! Each parser behind one door, for the fuzzer and for seeded mutations in the tests.
//! Beside not panicking, whatever is accepted must survive being written and read again.

use crate::catalog::{Catalog, Recipe, Source, rules_document};
use crate::computer::{Computer, Level};
use crate::game::Game;
use crate::sitting::{Seating, Sitting};
use crate::store::{Saved, pgn};
use crate::text::is_hidden;

/// The first byte chooses the parser, and the rest is its input.
pub fn feed(input: &[u8]) {
    let Some((choice, bytes)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match choice % 7 {
        0 => pieces(bytes),
        1 => pieces(format!("[[piece]]\nname = 'rook'\nsymbol = 'X'\nbetza = '{text}'").as_bytes()),
        2 | 3 => position_and_moves(&text),
        4 => drop(pgn::read(bytes, 1, &Catalog::built_in()).map(|imported| exported(imported.game, imported.recipe))),
        5 => drop(Saved::from_text(&text).map(|saved| resaved(&saved))),
        _ => drop(crate::cli::uci::serve(Catalog::built_in(), bytes)),
    }
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_hidden(c)), "{text:?}");
}

fn pieces(bytes: &[u8]) {
    let catalog = match Source::checked("fuzzed", bytes).and_then(|source| Catalog::built_in().joined_by(source)) {
        Ok(catalog) => catalog,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_printable(&catalog.warnings().render(false, 76));
    for rules in catalog.game_names().into_iter().take(2).filter_map(|name| catalog.rules(name).ok()) {
        assert_printable(&rules.in_words().concat());
        let reread =
            Catalog::standalone("written", &rules_document(&rules)).and_then(|catalog| catalog.rules(rules.name()));
        assert!(reread.is_ok_and(|reread| reread.plays_like(&rules)), "{rules:?}");
        let mut game = Game::new(&rules);
        let mv = Level::new(1).and_then(|level| Computer::new(level, 1).choose(&game));
        assert!(mv.is_some_and(|mv| game.play(mv).is_ok()));
    }
}

/// A game's name, a FEN, and moves, a line each.
fn position_and_moves(text: &str) {
    let mut lines = text.lines();
    let Ok(rules) = Catalog::built_in().rules(lines.next().unwrap_or_default()) else { return };
    let mut game = Game::from_fen(&rules, lines.next().unwrap_or_default()).unwrap_or_else(|error| {
        assert_printable(&error.to_string());
        Game::new(&rules)
    });
    lines.filter_map(|line| game.play_text(line).err()).for_each(|error| assert_printable(&error.to_string()));
    exported(game, Recipe::plain(rules.name()));
}

fn exported(game: Game, recipe: Recipe) {
    let sitting = Sitting::new(game, recipe, Seating::hot_seat(), None);
    let reread = pgn::read(pgn::write(&sitting).as_bytes(), 1, &Catalog::built_in());
    assert_eq!(reread.ok().map(|imported| imported.game.fen()), Some(sitting.game.fen()));
    resaved(&Saved::Game(sitting.into()));
}

fn resaved(saved: &Saved) {
    let text = saved.to_text().ok();
    assert!(text.is_some());
    assert_eq!(text.as_ref().and_then(|text| Saved::from_text(text).ok()?.to_text().ok()), text);
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    const SAMPLES: [(u8, &str); 9] = [
        (0, include_str!("../assets/starter.toml")),
        (0, include_str!("../pieces.toml")),
        (1, "mfW cfF imnfD hrN (1,4)2 gQ"),
        (2, "chess\nr3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\nexd6\nO-O\nb7a8q"),
        (4, "[Variant \"amazon\"]\n[Swap \"rook=cannon\"]\n1. e4 {a} (1. d4) e5 $1 2. Af3 1-0"),
        (5, include_str!("../tests/data/format-1/game.toml")),
        (5, include_str!("../tests/data/format-1/sandbox.toml")),
        (5, include_str!("../tests/data/format-1/battleship.toml")),
        (6, "setoption name UCI_Variant value lineup\nposition startpos moves a4b4\ngo depth 2 wtime 10\n"),
    ];

    #[test]
    fn mutated_samples_are_refused_or_survive_a_round_trip() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (parser, sample) in SAMPLES.repeat(400) {
            let mut input = sample.as_bytes().to_vec();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..=input.len());
                let end = (at + random.random_range(0..3)).min(input.len());
                let patch = ["", "0", "9", "-", "\"", "\n", "é", "\x1b", "[", "}", " ", "K", "4294967295"]
                    .choose(&mut random)
                    .unwrap();
                input.splice(at..end, patch.bytes());
            }
            super::feed(&[&[parser], &input[..]].concat());
        }
    }
}
