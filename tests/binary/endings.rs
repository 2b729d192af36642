//! The endings that some classics have of their own, and records that play on past them.

use crate::Home;

#[test]
fn each_classic_ends_as_its_own_programs_say() {
    let home = Home::new();
    for line in include_str!("../data/endings.tsv").lines() {
        let row: Vec<&str> = line.split('\t').collect();
        let out = home.output(&format!("replay {} --fen '{}' {}", row[0], row[1], row[2]));
        let result = out.lines().find_map(|line| line.strip_prefix("result: ")?.split(' ').next());
        assert_eq!(result, Some(row[3]), "{line}");
    }
}

#[test]
fn an_export_that_passes_an_ending_or_has_another_result_opens_to_its_last_move() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/exports");
    for (name, position, result) in [
        ("chase-drawn", "2ba5/9/5k2b/3r4P/1C7/P4nP2/2P1p4/4R4/5K3/3A2BN1 b - - 8 5", "1/2-1/2 (as recorded)"),
        ("minishogi-drawn", "rbsgk/4p/5/P4/KGSBR[] w - - 12 7", "1/2-1/2 (as recorded)"),
        ("count-passed", "k7/8/8/8/8/1K6/R7/1R6 b - 16 24 9", "1/2-1/2 (the count ran out)"),
        ("impasse-passed", "K8/+R+BS6/+P+P+P+P+P+P+P2/4G4/9/9/9/9/6k2[RB] b - - 4 3", "*"),
        ("dead-passed", "8/6k1/8/8/8/2NN4/8/K7 b - - 3 2", "1/2-1/2 (dead position)"),
    ] {
        let ran = Home::new().feed("replay -", std::fs::read(folder.join(format!("{name}.pgn"))).unwrap());
        assert_eq!((ran.out, &*ran.err), (format!("fen: {position}\nresult: {result}\n"), ""), "{name}");
    }
}
