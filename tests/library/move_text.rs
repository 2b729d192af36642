use crate::built_in;

const BUSY: &str = "r3k3/1P6/8/3p4/4P3/R1p2N2/1P1B4/RN2K2R w KQq";

#[test]
fn spellings_of_one_move() {
    let game = built_in("chess", BUSY, "");
    for (coordinates, spellings) in [
        ("e4e5", "e5 E5 e4-e5 E4E5 Pe5 e5!?"),
        ("e4d5", "exd5 ed5 EXD5 e4xd5"),
        ("b7b8q", "b8=Q b8Q B7B8Q b7b8=q b8=Q+"),
        ("f3g5", "Ng5 ng5 NG5 Nf3-g5 Nfg5"),
        ("b2c3", "bxc3 B2C3"),
        ("d2c3", "Bxc3 Bc3"),
        ("d2e3", "be3"),
        ("a1a2", "R1a2"),
        ("e1g1", "O-O 0-0 o-o e1h1"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(
                game.read_move(text).ok().and_then(|mv| game.coordinates(mv)).as_deref(),
                Some(coordinates),
                "{text}"
            );
        }
    }
}

#[test]
fn algebraic_text_disambiguates_and_marks_check_and_mate() {
    let three_queens = "8/7k/8/8/Q7/8/8/Q2Q3K";
    for (game, fen, mv, expected) in [
        ("chess", BUSY, "a3a2", "R3a2"),
        ("chess", BUSY, "b7a8r", "bxa8=R+"),
        ("chess", BUSY, "e1g1", "O-O"),
        ("chess", three_queens, "a1d4", "Qa1d4"),
        ("chess", three_queens, "d1d4", "Qdd4"),
        ("chess", "7k/8/6K1/8/8/8/8/R7", "a1a8", "Ra8#"),
        ("berolina", "", "d2e3", "de3"),
        ("lineup", "", "a4b4", "Rab4"),
    ] {
        assert_eq!(built_in(game, fen, mv).history().last(), Some(expected));
    }
}

#[test]
fn every_refusal_gives_its_reason() {
    for (game, fen, text, reason) in [
        ("lineup", "", "a4a3", "a runner moves along its rank, over any piece"),
        ("lineup", "", "a4h4", "h4 is occupied"),
        ("lineup", "", "d4d5", "there is no piece on d4"),
        ("lineup", "", "a5b5", "the piece on a5 is Black's, and White is to move"),
        ("lineup", "", "O-O", "lineup has no castling"),
        ("lineup", "", "hello", "`hello` is not a move; write it like e2e4 or Nf3"),
        ("chess", "", "a1a3", "the way to a3 is blocked"),
        ("chess", "", "e2d3", "a pawn goes that way only to capture"),
        ("chess", "", "Nxf3", "a move to f3 would capture nothing"),
        ("chess", "", "Nd4", "no knight of White can move to d4"),
        ("chess", "4r2k/8/8/8/8/8/4N3/4K3", "Nc3", "your king would be in check"),
        ("chess", "5rk1/8/8/8/8/8/8/4K2R", "e1g1", "your king may not castle out of, through or into check"),
        ("chess", BUSY, "Ra2", "more than one move fits; write R1a2 or R3a2"),
        ("chess", BUSY, "b7b8", "more than one move fits; write b8=Q, b8=R, b8=B or b8=N"),
        ("chess", BUSY, "b8=K", "that is not a promotion on offer; write b8=Q, b8=R, b8=B or b8=N"),
        ("chess", BUSY, "Kg1", "castling is written O-O or e1g1"),
        ("chess", BUSY, "Kh1", "castling is written O-O or e1g1"),
        ("duck", BUSY, "Kg1", "castling is written O-O or e1g1"),
        ("chess", BUSY, "d5", "that capture is written exd5 or e4d5"),
        (
            "shako",
            "10/5k4/10/10/10/r9/10/10/5K4/C9",
            "a1a5",
            "a cannon moves along its rank or file, until blocked, not to capture; captures along its rank or file, over exactly one piece",
        ),
        ("antichess", "8/8/8/3p4/4P3/8/8/8", "e5", "you must capture when you can"),
    ] {
        assert_eq!(built_in(game, fen, "").read_move(text).unwrap_err().to_string(), reason);
    }
}
