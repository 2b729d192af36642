#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| fairyboard::fuzzing::feed(input));
