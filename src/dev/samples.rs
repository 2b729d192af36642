//! The inputs from which fuzzing starts. Where a target needs a game, the first byte chooses it.

/// Valid inputs for the parser with this name, for mutation to start from.
pub fn samples(parser: &str) -> &'static [&'static str] {
    match parser {
        "pieces" => &[
            include_str!("../../assets/starter.toml"),
            include_str!("../../pieces.toml"),
            include_str!("../../assets/games.toml"),
            include_str!("../../examples/pieces.toml"),
            include_str!("../../tests/data/format-3/pieces.toml"),
        ],
        "ini" => &[
            "[a:chess]\ncustomPiece1 = n:WmDifA\nmaxFile = 9\nstartFen = rnbqkqbnr/ppppppppp/9/9/9/9/PPPPPPPPP/RNBQKQBNR w KQkq\n\
             flagPiece = k\nflagRegionWhite = *8 e4\npromotionPieceTypes = qn\n[b:a]\ncheckCounting = true\n",
            "[c:minishogi]\npromotedPieceType = p:s\ndropRegionWhite = *1 *2\n[d]\nimmobile = p\nmaxRank = 4\nmaxFile = 4\n\
             startFen = 4/4/4/4[PPPPpppp] w - - 0 1\npieceDrops = true\nconnectN = 3\nenclosingDrop = top\n",
        ],
        "betza" => {
            &["mfW cfF imnfD hrN (1,4)2 gQ", "mRcpR ffN nZ sW3", "*(1,1)×1~(0,1)×any@rank_2:last_3_ranks (12,1) W12"]
        }
        "fen" => &[
            "1r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9",
            "0cvbsbsjc/8/8/r6r/R6R/8/8/CJSBSBVC b - - 7 30",
            "<1r4kr/8/8/8/8/8/8/RR4KR w HBhb - 0 1",
            ">c8c/1r3k2r1/10/10/3pP5/4**4/10/10/1R3K2R1/C8C[-] w KQkq d7 0 9",
            "Gr3k2r/1P6/8/3pP3/8/5Q~2/8/R3K2R[NPbp] w KQkq d6 0 9",
            "H4k3/8/8/8/8/8/8/R3K3 w Q - 1+2 0 9",
            "I4k3/3pp3/8/4N3/8/8/3q4/R3K3 w Q - 0 9",
            "L4k3/8/8/3*4/4P3/8/8/4K3 w - - 0 1 e4,*",
            "Pk4/1P3/2G2/+r4/KR3[Sp] w 0 1",
            "V7p/8/3p1p2/4P3/8/8/8/8 w - - 0 1 e5,",
            "Psfen r+Rsk1/5/5/Pbg2/KG3 b PSB 21",
            "O4k4/9/4P4/9/9/9/9/9/4K4 w G2r10p 2",
            "O4k4/9/4+P4/9/9/9/9/9/4K4[Gp] w - 21",
            "N3k5/9/9/9/9/9/9/9/9/2E1K1H2 r - - 16 11",
            "Ux5o/7/3-3/7/7/7/o5x o 0 1",
            "VW:W21,22,K5:B9-12:H0:F3",
            "A8/3s4/2m2k2/8/r3S3/8/2K2N2/4R3 w - 128 5 53",
        ],
        "moves" => &[
            "1e4 d5 exd5 c6 dxc6 Nf6 cxb7 e7-e6 bxa8=Q Bc5 Nf3 O-O Be2 a6 e1g1",
            "0a4d4 Ch6 Rh4-e4",
            ">e5 Cab10 Qe4 j6 Bf3 Cji10 Nd4 e8e7 Nj4 a7 O-O",
            "Ge4 d5 exd5 Qxd5 @e4 P@e5",
            "Le4,d5 e7e5 e5h6 Nf3,a3",
            "Oc3c4 g7g6 b2h8+ Sxh8 B@e5",
            "Td3 c3 -- P@c4",
            "Wd1d5,d5i5 d10d6 d6c6",
            "OP-7f P34 Bx2b+ 3a2b B*4e G6a-5b Bx6c=",
            "P5e4d 5a5c 1e1b 2a1b 4d5c R*4d",
            "NC2=5 H8+7 炮八平五 车９平８ C+=4 +R+1 Hg3 h9g7",
            "V11-15 22-18 15x22 25:18 08-11",
            "R4 4 5 3 7",
            "15254 5755 7163 2836",
        ],
        "pgn" => &[
            "[White \"A \\\"B\\\"\"]\n[Variant \"amazon\"]\n[Swap \"rook=cannon\"]\n1. e4 {a} ({b} 1. d4 d5 (1... f5?) (1... e6)) e5 $1 2. Af3 1-0",
            "[Variant \"g\"]\n[FEN \"k7/8/8/8/8/8/8/7K b\"]\n[Termination \"time forfeit\"]\n\
             %fairyboard piece = [{ name = 'k', symbol = 'K', betza = 'K' }]\n\
             %fairyboard game = [{ name = 'g', pieces = ['k'], start = 'k7/8/8/8/8/8/8/K7' }]\n1... Kb8 0-1",
            "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5 *",
            "[Variant \"checkers\"]\n[FEN \"7p/8/5p2/8/3p4/2P5/8/8 w\"]\n1. cxe5,exg7 *",
        ],
        "pdn" => &[
            "[GameType \"21,B,8,8,N1,0\"]\n[Result \"1-0\"]\n1. 11-15 22-18 {a} 2. 15x22 (2. 09-14) 25x18 1-0",
            "[GameType \"21\"]\n[FEN \"B:W14,22,K30:B9,K1\"]\n1. 9x18x25 30x21 *",
        ],
        "kif" => &[
            include_str!("../../tests/data/records/handicap.kifu"),
            include_str!("../../tests/data/records/diagram.kifu"),
            "手合割：五々将棋\n1 ５三歩(54)\n2 ２二歩打\n3 反則勝ち\n変化：2手\n*a\n2 １三歩(12)\n3 同 飛(15)",
        ],
        "csa" => &[include_str!("../../tests/data/records/two-games.csa")],
        "sgf" => &[include_str!("../../tests/data/records/two-games.sgf")],
        "usi" => &[
            "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e resign\nsfen 4k/5/5/5/K4 w 2P 2 moves 1a2a",
            "rbsgk/4p/5/P4/KGSBR b - 1",
        ],
        "transcript" => &["Td3c3b3b2f5a3a1c1PAe3\nF5D6C3D3", "R4453\n44 55", "Sh8i9j10", "Ux5o/7/7/7/7/7/o5x x 0 1"],
        "messages" => &[
            include_str!("../../tests/data/messages/to-host.txt"),
            include_str!("../../tests/data/messages/to-fleet.txt"),
            include_str!("../../tests/data/messages/to-guest.txt"),
            include_str!("../../tests/data/messages/to-gunner.txt"),
        ],
        "invitation" => &["aedqobyha4dqobyha4dqoaabab7qaaabaegfw"],
        "saves" => &[
            include_str!("../../tests/data/format-1/game.toml"),
            include_str!("../../tests/data/format-1/sandbox.toml"),
            include_str!("../../tests/data/format-1/battleship.toml"),
            include_str!("../../tests/data/format-3/game.toml"),
            include_str!("../../tests/data/format-3/sandbox.toml"),
            include_str!("../../tests/data/format-4/game.toml"),
            include_str!("../../tests/data/format-6/piece.toml"),
            include_str!("../../tests/data/format-7/guest.toml"),
            include_str!("../../tests/data/format-7/fleet-host.toml"),
            include_str!("../../tests/data/format-8/study.toml"),
            include_str!("../../tests/data/format-8/setup.toml"),
            include_str!("../../tests/data/format-9/game.toml"),
            include_str!("../../tests/data/format-10/international.toml"),
            include_str!("../../tests/data/format-10/seirawan.toml"),
        ],
        _ => &[
            "setoption name UCI_Variant value lineup\nposition startpos moves a4b4\ngo depth 2 wtime 10\n",
            "setoption name UCI_Variant value duck\nposition startpos moves e2e4,e4d5\ngo depth 2\n",
            "uci\nisready\nposition fen 7k/8/6K1/8/8/8/8/R7 w\ngo infinite searchmoves a1a8 mate 1\nstop\nquit\n",
        ],
    }
}
