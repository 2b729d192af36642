//! The expected values under `tests/data`.

use fairyboard::PieceType;

use crate::{built_in, catalog, legal, played, rows};

const PERFT: &str = include_str!("../data/perft.tsv");
const DRAUGHTS: &str = include_str!("../data/draughts.tsv");
const GAMES: &str = include_str!("../data/games.tsv");

#[test]
fn perft_counts_of_every_built_in_game() {
    for row in rows(PERFT).chain(rows(GAMES)).chain(rows(DRAUGHTS)).chain(rows(include_str!("../data/chess-perft.tsv")))
    {
        assert_eq!(built_in(row[0], row[1], "").perft(row[2].parse().unwrap()).to_string(), row[3], "{row:?}");
    }
}

#[test]
fn every_built_in_game_starts_as_its_first_case_does() {
    let catalog = fairyboard::Catalog::built_in();
    assert_eq!((catalog.game_names().len(), catalog.kind_names().len()), (52, 85));
    // A shuffled game's first case is one of its deals.
    for name in catalog.game_names().into_iter().filter(|&name| name != "chess960") {
        let first = rows(PERFT).chain(rows(GAMES)).chain(rows(DRAUGHTS)).find(|row| row[0] == name).unwrap();
        assert_eq!(built_in(name, "", "").fen(), first[1].replace("[-]", "[]").replace(" w 0 1", " w - - 0 1"));
    }
}

#[test]
fn games_of_random_kinds() {
    let catalog = catalog(include_str!("../data/random-kinds.toml"));
    for row in rows(include_str!("../data/random-kinds.tsv")) {
        let game = played(&catalog, row[0], row[1], "");
        assert_eq!(legal(&game).join(" "), row[3], "{row:?}");
        assert_eq!(game.perft(2).to_string(), row[2], "{row:?}");
    }
}

#[test]
fn betza_directions() {
    let more = [
        vec!["(1,4)", "(-4,-1) (-4,1) (-1,-4) (-1,4) (1,-4) (1,4) (4,-1) (4,1)"],
        vec!["fDD", "(0,2) (0,4) (0,6)"],
        vec!["rfCC", "(1,3) (2,6)"],
        vec!["fW3 bD0", "(0,1) (0,2) (0,3) (0,-2) (0,-4) (0,-6)"],
    ];
    for row in rows(include_str!("../data/betza.tsv")).chain(more) {
        let kind = catalog(&format!("[[piece]]\nname = 'x'\nsymbol = 'X'\nbetza = '{}'", row[0])).kind("x").unwrap();
        let around = (-7..=7).flat_map(|dx| (-7..=7).map(move |dy| (dx, dy)));
        let mut reached: Vec<String> =
            around.filter(|&(dx, dy)| kind.can_reach(0, 0, dx, dy)).map(|(dx, dy)| format!("({dx},{dy})")).collect();
        let mut expected: Vec<&str> = row[1].split(' ').collect();
        reached.sort();
        expected.sort_unstable();
        assert_eq!(reached, expected, "{}", row[0]);
    }
}
