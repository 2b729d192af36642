//! Has the linker set apart the code that a hot-seat game never runs, and keep a release small.
//!
//! Linux maps the neighbours of each page of code that runs, and in the compiler's own order that is
//! nearly all of the program. A path that is missing here, or out of date, costs only memory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// Modules and functions of this crate.
const OURS: &str = "battleship computer import judge catalog::brief solver catalog::inline catalog::listing catalog::rewrite catalog::share \
    catalog::warnings cli::analyse cli::balance cli::export cli::import cli::playtest cli::positions cli::reach cli::show cli::solve \
    cli::train::run cli::uci cli::value game::movegen::perft game::rules::helpmate store::pgn store::revision tui::app::files \
    tui::app::lists tui::app::menus tui::app::playtest tui::app::workshop tui::battleship tui::design \
    tui::dialog::new_game tui::sandbox tui::task";
/// Those of other crates.
const THEIRS: &str = "annotate_snippets clap_builder::error clap_builder::output::help_template clap_complete console \
    indicatif rayon rayon_core serde_core::de serde_json toml_edit \
    core::slice::sort::stable::quicksort core::slice::sort::unstable core::slice::sort::shared::pivot";
/// Words from anywhere in a symbol: the printing of backtraces, the reading of saves, the search's own moves, long
/// sorts, and traits as other screens have them.
const WORDS: &str = "backtrace_rs gimli4read miniz_oxide rustc_demangle DeserializeSeed Deserializer generate_captures \
    sort4_stable sort8_stable rayon_core..job tui..battleship tui..design tui..sandbox";

fn linker_script(is_release: bool) -> String {
    let mangled = |path: &str| path.split("::").map(|name| format!("{}{name}", name.len())).collect::<String>();
    let ours = OURS.split(' ').map(|path| format!(".text._ZN{}{}*", mangled("fairyboard"), mangled(path)));
    let theirs = THEIRS.split(' ').map(|path| format!(".text._ZN{}*", mangled(path)));
    let sections: Vec<String> =
        ours.chain(theirs).chain(WORDS.split(' ').map(|word| format!(".text.*{word}*"))).collect();
    // A release aborts on a panic and has no symbols, so nothing reads the tables for unwinding.
    let unused = if is_release { "/DISCARD/ : { *(.eh_frame .gcc_except_table*) }" } else { "" };
    format!("SECTIONS {{ .text.seldom : {{ *({}) }} {unused} }} INSERT AFTER .text;\n", sections.join(" "))
}

/// Whether a trivial program links with `argument`. Gold and mold do not take such a script.
fn links_with(argument: &str, folder: &Path) -> io::Result<bool> {
    let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let source = folder.join("trial.rs");
    fs::write(&source, "fn main() {}\n")?;
    let status = Command::new(setting("RUSTC").as_deref().unwrap_or("rustc"))
        .args(setting("CARGO_ENCODED_RUSTFLAGS").iter().flat_map(|flags| flags.split('\x1f')))
        .args(setting("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(setting("TARGET").map(|target| format!("--target={target}")))
        .arg(format!("-Clink-arg={argument}"))
        .arg("--out-dir")
        .args([folder, &source])
        .stderr(Stdio::null())
        .status()?;
    Ok(status.success())
}

/// Whether the program that was last linked runs. One for another machine is not tried.
fn trial_runs(folder: &Path) -> bool {
    env::var_os("HOST") == env::var_os("TARGET")
        && Command::new(folder.join("trial")).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    let Some(folder) = env::var_os("OUT_DIR").map(PathBuf::from).filter(|_| is_linux) else { return Ok(()) };
    let script = folder.join("seldom.ld");
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    fs::write(&script, linker_script(is_release))?;
    let merge_equal_functions = is_release.then(|| "-Wl,--icf=all".to_owned());
    for argument in [format!("-T{}", script.display())].into_iter().chain(merge_equal_functions) {
        if links_with(&argument, &folder).unwrap_or(false) {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    // A C runtime before glibc 2.36 cannot load a program with packed relocations.
    let pack = "-Wl,-z,pack-relative-relocs";
    if is_release && links_with(pack, &folder).unwrap_or(false) && trial_runs(&folder) {
        println!("cargo::rustc-link-arg-bins={pack}");
    }
    Ok(())
}
