//! Has the linker lay the program's code out module by module.
//!
//! Linux maps the neighbours of each page of code that runs. In the compiler's own order, that is nearly
//! all of the program; in this one, the parts that are not in use stay on the disk.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

const SCRIPT: &str = "SECTIONS { .text.by_name : { *(SORT_BY_NAME(.text.*)) } } INSERT AFTER .text;\n";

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

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    let Some(folder) = env::var_os("OUT_DIR").map(PathBuf::from).filter(|_| is_linux) else { return Ok(()) };
    let script = folder.join("by_name.ld");
    fs::write(&script, SCRIPT)?;
    let argument = format!("-T{}", script.display());
    if links_with(&argument, &folder).unwrap_or(false) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}
