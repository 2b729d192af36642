//! The benchmark's command line.

pub fn asked(name: &str) -> bool {
    std::env::args().any(|argument| argument == name)
}

pub fn option(name: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != name).nth(1).filter(|value| !value.starts_with("--"))
}

pub fn number(name: &str, default: u64) -> u64 {
    option(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} needs a whole number")))
}

pub fn is_wanted(game: &str) -> bool {
    option("--only").is_none_or(|only| only.split(',').any(|wanted| wanted == game))
}

pub fn our_program() -> String {
    option("--ours").unwrap_or(env!("CARGO_BIN_EXE_fairyboard").to_owned())
}
