//! The fairyboard program.

fn main() -> std::process::ExitCode {
    fairyboard::run_program()
}
