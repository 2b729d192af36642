use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::{Catalog, Game};

const TWO_CANNONS: &str = "3k5/9/9/9/9/1C7/9/1C7/9/4K4 w";
const FIVE_SOLDIERS: &str = "3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/4K4 w";
const BISHOPS_FACE: &str = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL[P] w";

fn game(name: &str, fen: &str) -> Game {
    let rules = Catalog::built_in().rules(name).unwrap();
    if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() }
}

#[test]
fn every_spelling_of_a_move_is_read_and_the_first_is_written() {
    for (name, fen, coordinates, spellings) in [
        ("shogi", "", "c3c4", "P-7f 7g7f P7f p-7f P7g-7f P76 P-76 P-7f!"),
        ("shogi", "", "d1e2", "G6i-5h 6i5h G69-58"),
        ("shogi", BISHOPS_FACE, "b2h8+", "Bx2b+ 8h2b+ B2b+ B×2b+"),
        ("shogi", BISHOPS_FACE, "b2h8", "Bx2b= 8h2b Bx2b"),
        ("shogi", "4k4/9/9/9/9/9/9/9/+R3K4[N] w", "N@e5", "N*5e N'5e n*55"),
        ("shogi", "4k4/9/9/9/9/9/9/9/+R3K4[N] w", "a1b2", "+R-8h 9i8h"),
        ("minishogi", "", "a2a3", "P-5c 5d5c"),
        ("xiangqi", "", "h3e3", "C2=5 C2.5 c2=5 炮二平五 砲二平五"),
        ("xiangqi", "", "b1c3", "H8+7 N8+7 马八进七 傌八進七 Hc3"),
        ("xiangqi", "rnbakabnr/9/1c5c1/9/9/9/9/9/4A4/4K4 b", "h10g8", "H8+7 马８进７ 馬8進7"),
        ("xiangqi", "", "i1i3", "R1+2 车一进二"),
        ("xiangqi", "", "c1e3", "E7+5 B7+5 相七进五 Ece3"),
        ("xiangqi", TWO_CANNONS, "b5e5", "C+=5 +C=5 前炮平五"),
        ("xiangqi", TWO_CANNONS, "b3b1", "C--2 -C-2 后炮退二 後炮退二"),
        ("xiangqi", FIVE_SOLDIERS, "g7f7", "23=4 中兵平四 二兵平四 Pb=4"),
        ("xiangqi", FIVE_SOLDIERS, "c8c9", "17+1 +7+1 前七进一 四兵进一"),
        ("checkers", "", "f6e5", "11-15 11-15! f6-e5"),
        ("checkers", "W:W22:B18,11,1", "c3e5,e5g7", "22x15x8 22x8 22:8 22-08 22X15X8 c3xg7"),
        ("four-in-a-row", "", "P@d1", "4 4!"),
        ("chess", "", "e2e4", "e4 5254"),
        ("chess", "7k/P7/8/8/8/8/8/K7", "a7a8n", "a8=N 17184"),
    ] {
        for text in spellings.split(' ') {
            let mut game = game(name, fen);
            game.play_text(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(game.played()[0].coordinates, coordinates, "{text}");
            assert_eq!(game.written_history().next(), spellings.split(' ').next());
        }
    }
}

#[test]
fn refusals_speak_the_games_own_notation() {
    for (name, fen, text, refusal) in [
        ("shogi", "", "G-5h", "more than one move fits; write G6i-5h or G4i-5h"),
        ("shogi", "", "R-2d", "the way to 2d is blocked"),
        ("shogi", "", "P-7f+", "that is not a promotion on offer; write P-7f"),
        ("shogi", "", "3c3d", "the piece on 3c is Gote's, and Sente is to move"),
        ("shogi", BISHOPS_FACE, "P*5e", "you have a pawn on the 5-file already"),
        ("minishogi", "4k/5/5/5/KP3[] w", "help", "`help` is not a move; write it like P-4d"),
        ("xiangqi", "", "C3=5", "Red has no cannon on file 3"),
        ("xiangqi", "", "R1+5", "the way to i6 is blocked"),
        ("xiangqi", TWO_CANNONS, "C8=5", "more than one move fits; write C-=5 or C+=5"),
        ("checkers", "", "11-33", "there is no square 33; write 1 to 32"),
        ("checkers", "", "7-11", "11 is occupied"),
        ("checkers", "W:W31:B27,26,19,18", "31x15", "more than one move fits; write 31x24x15 or 31x22x15"),
        ("four-in-a-row", "", "8", "there is no column 8; write 1 to 7"),
        ("four-in-a-row", "p6/P6/p6/P6/p6/P6", "1", "column 1 is full"),
    ] {
        assert_eq!(game(name, fen).play_text(text).map_err(|error| error.to_string()), Err(refusal.to_owned()));
    }
}

#[test]
fn moves_are_numbered_from_the_side_that_starts_the_game() {
    for (name, fen, moves, numbered) in [
        ("checkers", "", "11-15 24-19 15x24", "1. 11-15 24-19 2. 15x24"),
        ("checkers", "W:W21:B1", "21-17 1-5", "1... 21-17 2. 1-5"),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b", "Kd7 Ra2", "1... Kd7 2. Ra2"),
    ] {
        let mut game = game(name, fen);
        moves.split(' ').for_each(|text| game.play_text(text).unwrap());
        assert_eq!(game.numbered_moves().collect::<Vec<_>>().join(" "), numbered);
    }
}

#[test]
fn the_legal_reading_decides_whether_ranks_count_from_zero() {
    let read = |fen, text| {
        let game = game("xiangqi", fen);
        game.position()
            .read_typed(text)
            .map(|mv| game.position().coordinates(mv))
            .unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(["h2e2", "H2-E2", "h3e3"].map(|text| read("", text)), ["h3e3"; 3]);
    assert_eq!(read("", "a0a5"), "the way to a6 is blocked");
    assert_eq!(read("3k5/9/9/9/9/9/9/R8/C8/4K4 w", "a2b2"), "more than one move fits; write C9=8 or R9=8");
}

#[test]
fn what_is_written_reads_back_in_random_games() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for name in ["shogi", "minishogi", "xiangqi", "checkers", "four-in-a-row"].repeat(8) {
        let (mut played, mut read) = (game(name, ""), game(name, ""));
        while played.outcome().is_none() && played.played().len() < 200 {
            played.play(*played.legal_moves().choose(&mut random).unwrap()).unwrap();
        }
        for turn in played.turns() {
            assert_ne!(turn.written, turn.algebraic);
            read.play_text(&turn.written).unwrap();
        }
        assert_eq!(read.fen(), played.fen());
    }
}

#[test]
fn positions_are_read_as_each_games_programs_write_them() {
    for (name, theirs, ours) in [
        ("minishogi", "rbsgk/4p/5/P4/KGSBR b - 1", ""),
        ("minishogi", "sfen 4k/5/5/5/K4 w 2Pb 22", "4k/5/5/5/K4[PPb] b - - 0 11"),
        ("minishogi", "4k/5/5/5/K4 b S", "4k/5/5/5/K4[S] w"),
        ("minishogi", "4k/5/5/5/K4[-] b - 3", "4k/5/5/5/K4[] b - - 0 3"),
        ("xiangqi", "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r - - 0 1", ""),
        ("ataxx", "x5o/7/3-3/7/7/7/o5x o 2 9", "P5p/7/3*3/7/7/7/p5P b - - 2 9"),
        ("checkers", "B:W21-32:B1-12.", ""),
        ("checkers", "W:BK1, 05:Wa1:H3:F7", "1k6/p7/8/8/8/8/8/P7 w - - 3 7"),
    ] {
        assert_eq!(game(name, theirs).fen(), game(name, ours).fen(), "{theirs}");
    }
    for (name, text, cause) in [
        ("minishogi", "4k/5/5/5/K4 b -", "`b -` gives the move to one side in SFEN, and to the other in FEN"),
        ("minishogi", "sfen 4k/5/5/5/K4 b P2 1", "`P2` is not a hand"),
        ("checkers", "W:W33:B1", "`33` is not a square of this board"),
        ("checkers", "W:W9:B9", "square 9 has two pieces"),
    ] {
        assert_eq!(Game::from_fen(&Catalog::built_in().rules(name).unwrap(), text).unwrap_err().cause, cause);
    }
}
