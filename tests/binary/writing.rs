//! What every write keeps: links, permissions, and whatever the file held that is not ours to replace.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::Home;

const SETTINGS: &str = ".config/fairyboard/settings.toml";

impl Home {
    fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().permissions().mode() & 0o777
    }

    pub fn chmod(&self, name: &str, mode: u32) -> &Home {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
        self
    }
}

#[test]
fn a_link_is_written_through_even_if_it_leads_to_no_file_yet() {
    let home = Home::new();
    home.write("real/usual", "").write(".config/fairyboard/other", "");
    let links = [("pieces.toml", "real/pieces"), ("a.toml", "real/a"), (SETTINGS, "../../real/settings")];
    links.iter().for_each(|(link, target)| symlink(target, home.path(link)).unwrap());
    home.output("init");
    home.open("play chess").sees("to move").moves("e4").send("mwa.toml\r").sees("Saved as").send("mtl\x03").exit();
    for (link, _) in links {
        assert!(home.path(link).is_symlink() && !home.read(link).is_empty(), "{link}");
        assert_eq!(home.mode(link), home.mode("real/usual"), "{link}");
    }
    home.chmod(SETTINGS, 0o600).open("play chess").sees("to move").send("mtl\x03").exit();
    assert_eq!((&*home.read("real/settings"), home.mode(SETTINGS)), ("letters = false\n", 0o600));
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let home = Home::new();
    let names = [SETTINGS, "pieces.toml", "a.pgn"];
    for name in names {
        home.write(name, "# Mine.\n").chmod(name, 0o444);
    }
    home.open("play chess").sees("to move").send("mtl").sees("Not remembered").sees("read-only");
    home.open("play chess").sees("to move").send("mxa.pgn\r").sees("read-only");
    home.open("design").sees("Never moves").send("\rs\r").sees("read-only");
    assert!(names.iter().all(|name| home.read(name) == "# Mine.\n"));
}
