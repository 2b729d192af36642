mod uci;
fn message(error: &anyhow::Error) -> String {
    format!("{error:#}")
}
/// The program.
pub fn run() -> std::process::ExitCode {
    let c = crate::Catalog::built_in();
    for g in ["chess", "amazon", "hoppelpoppel", "lineup", "breakthrough", "grasshopper", "knightmate"] {
        let r = c.rules(g).unwrap();
        eprintln!(
            "{:?}",
            r.slots().map(|s| (r.kind(s).name().to_owned(), crate::computer::value_in_game(&r, s))).collect::<Vec<_>>()
        );
    }
    uci::serve(c).unwrap();
    std::process::ExitCode::SUCCESS
}
