//! Fuzzes the parser that `PARSER` names, with its corpus in `corpus/PARSER`.

#![no_main]

use std::sync::LazyLock;

use fairyboard::dev::fuzzing::{PARSERS, samples};

static CHOSEN: LazyLock<(&str, fn(&[u8]))> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    let names = PARSERS.map(|(name, _)| name);
    PARSERS.into_iter().find(|(name, _)| *name == wanted).unwrap_or_else(|| panic!("name one of {names:?}"))
});

libfuzzer_sys::fuzz_target!(
    init: {
        let folder = format!("corpus/{}", CHOSEN.0);
        std::fs::create_dir_all(&folder).expect("a folder for the corpus");
        for (index, sample) in samples(CHOSEN.0).iter().enumerate() {
            std::fs::write(format!("{folder}/sample-{index}"), sample).expect("a folder for the corpus");
        }
    },
    |input: &[u8]| CHOSEN.1(input)
);
