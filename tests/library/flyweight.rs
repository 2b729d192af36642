use std::sync::Arc;

use fairyboard::{Board, Catalog, KindError, PieceType, PieceTypeFactory, PlaceError};

#[test]
fn a_runner_on_a_new_board() {
    let mut board = Board::new();
    assert_eq!(board.place("runner", 'R', 1, 0, 7, "white", 0, 0), Ok(0));
    assert!(board.can_move(0, 5, 0));
    assert!(!board.can_move(0, 0, 5));
    assert!(board.move_piece(0, 3, 0));
    assert_eq!(board.describe(0), "[runner R] white at (3,0)");
    assert!(board.can_move(0, 2, 0));
    assert_eq!(board.describe(1), "MISSING");
}

#[test]
fn equal_values_give_the_identical_object_and_any_difference_another() {
    let mut factory = PieceTypeFactory::new();
    let first = factory.get("runner", 'R', 1, 0, 7).unwrap();
    let others = [
        ("Runner", 'R', 1, 0, 7),
        ("runner", 'r', 1, 0, 7),
        ("runner", 'R', -1, 0, 7),
        ("runner", 'R', 1, 1, 7),
        ("runner", 'R', 1, 0, 6),
    ];
    for (index, (name, symbol, dx, dy, range)) in others.into_iter().enumerate() {
        let other = factory.get(name, symbol, dx, dy, range).unwrap();
        assert_eq!(factory.id_of(&other), Some(index + 2));
    }
    assert!(Arc::ptr_eq(&first, &factory.get("runner", 'R', 1, 0, 7).unwrap()));
    assert_eq!((factory.id_of(&first), factory.count()), (Some(1), 6));
    assert_eq!(PieceTypeFactory::new().id_of(&first), None);
}

#[test]
fn values_that_make_no_kind_are_refused() {
    let mut factory = PieceTypeFactory::new();
    assert_eq!(factory.get("", 'R', 1, 0, 1), Err(KindError::Name(String::new())));
    assert!(matches!(factory.get("a\x1b[2J", 'R', 1, 0, 1), Err(KindError::Name(_))));
    assert_eq!(factory.get("a", ' ', 1, 0, 1), Err(KindError::Symbol(' ')));
    assert_eq!(factory.get("a", 'A', 0, 0, 1), Err(KindError::Vector(0, 0)));
    assert_eq!(factory.get("a", 'A', i32::MIN, 0, 1), Err(KindError::Vector(i32::MIN, 0)));
    assert_eq!(factory.get("a", 'A', 1, 0, 0), Err(KindError::Range(0)));
    assert_eq!(factory.get("a", 'A', 1, 0, 8), Err(KindError::Range(8)));
    assert_eq!(factory.count(), 0);
}

#[test]
fn can_reach_is_the_vector_either_way_and_nothing_else() {
    let vectors = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy))).filter(|&vector| vector != (0, 0));
    for ((dx, dy), range) in vectors.flat_map(|vector| (1..=7).map(move |range| (vector, range))) {
        let kind = PieceTypeFactory::new().get("any", 'A', dx, dy, range).unwrap();
        let mut expected: Vec<(i32, i32)> =
            (-range..=range).filter(|&k| k != 0).map(|k| (3 + k * dx, -4 + k * dy)).collect();
        expected.sort_unstable();
        let around = (-20..=20).flat_map(|x| (-25..=20).map(move |y| (x, y)));
        assert_eq!(around.filter(|&(x, y)| kind.can_reach(3, -4, x, y)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn no_argument_overflows_can_reach() {
    let kind = PieceTypeFactory::new().get("runner", 'R', 1, 0, 7).unwrap();
    assert!(kind.can_reach(i32::MAX, i32::MIN, i32::MAX - 7, i32::MIN));
    assert!(!kind.can_reach(i32::MAX, 0, i32::MIN, 0));
}

#[test]
fn a_richer_kind_reaches_what_white_does_on_an_empty_board() {
    let pawn = Catalog::built_in().kind("pawn").unwrap();
    assert!(pawn.can_reach(4, 1, 4, 3) && pawn.can_reach(4, 2, 4, 3));
    assert!(!pawn.can_reach(4, 2, 4, 4) && !pawn.can_reach(4, 1, 5, 2) && !pawn.can_reach(4, 1, 4, 0));
}

#[test]
fn a_failed_place_creates_nothing_but_type_id_does() {
    let mut board = Board::new();
    board.place("runner", 'R', 1, 0, 7, "anyone at all", 0, 0).unwrap();
    assert_eq!(board.place("other", 'O', 0, 1, 1, "white", 8, 0), Err(PlaceError::OffBoard(8, 0)));
    assert!(matches!(board.place("other", 'O', 0, 1, 1, "white", 0, 0), Err(PlaceError::Occupied(_))));
    assert_eq!((board.type_count(), board.piece_count()), (1, 1));
    assert_eq!(board.type_id("other", 'O', 0, 1, 1), Ok(2));
    assert_eq!(board.type_id("runner", 'R', 1, 0, 7), Ok(1));
    assert_eq!((board.type_count(), board.piece_count(), Board::new().type_count()), (2, 1, 0));
}

#[test]
fn a_five_key_kind_passes_over_pieces_and_lands_only_on_empty_squares() {
    let mut board = Board::new();
    for x in [0, 2] {
        board.place("runner", 'R', 1, 0, 7, "white", x, 0).unwrap();
    }
    assert!(Arc::ptr_eq(board.piece(0).unwrap().kind(), board.piece(1).unwrap().kind()));
    for (index, x, y) in [(0, 2, 0), (0, 0, 0), (0, -1, 0), (0, i32::MAX, 0), (2, 1, 0), (usize::MAX, 1, 0)] {
        assert!(!board.can_move(index, x, y) && !board.move_piece(index, x, y));
    }
    assert_eq!(board.describe(0), "[runner R] white at (0,0)");
    assert!(board.move_piece(0, 7, 0));
}

#[test]
fn the_owner_black_faces_down_the_board() {
    let (mut board, pawn) = (Board::new(), Catalog::built_in().kind("pawn").unwrap());
    let black = board.place_kind(&pawn, "black", 4, 6).unwrap();
    assert!(board.can_move(black, 4, 4) && !board.can_move(black, 4, 7));
}
