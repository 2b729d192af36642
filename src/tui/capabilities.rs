//! What the terminal can show, as far as the environment tells.

use termprofile::{DetectorSettings, EnvVarSource, TermProfile, TermVars};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Palette {
    #[value(name = "truecolor", alias = "truecolour")]
    TrueColour,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
    #[value(skip)]
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) palette: Palette,
    pub(crate) ascii: bool,
    /// Linux's own console has a small font, and no bright backgrounds.
    pub(crate) is_console: bool,
}

/// Exposes only the variables that describe a terminal, since those of a CI service would mislead.
struct TerminalOnly<'a, Lookup>(&'a Lookup);

impl<Lookup: Fn(&str) -> Option<String>> EnvVarSource for TerminalOnly<'_, Lookup> {
    fn var(&self, name: &str) -> Option<String> {
        self.0(name).filter(|_| name.contains("TERM"))
    }
}

impl Capabilities {
    pub(crate) const fn with(palette: Palette) -> Capabilities {
        Capabilities { palette, ascii: false, is_console: false }
    }

    pub(crate) fn of_terminal() -> Capabilities {
        // Windows shows escape sequences as text until they are enabled.
        let supports_escapes = anstyle_query::windows::enable_ansi_colors() != Some(false);
        let capabilities = Capabilities::from_variables(&|name| std::env::var(name).ok());
        if supports_escapes { capabilities } else { Capabilities { palette: Palette::None, ..capabilities } }
    }

    fn from_variables(lookup: &impl Fn(&str) -> Option<String>) -> Capabilities {
        let set = |name| lookup(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default().to_lowercase();
        let encoding = locale.split('@').next().and_then(|name| Some(name.split_once('.')?.1.replace('-', "")));
        let is_hardware = term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let settings = DetectorSettings::new().enable_tmux_info(false);
        let mut variables = TermVars::from_source(&TerminalOnly(lookup), &std::io::stdout(), settings);
        variables.meta.is_terminal = true;
        let palette = match TermProfile::detect_with_vars(variables) {
            _ if set("NO_COLOR").is_some() || term == "dumb" || is_hardware || term.ends_with("-mono") => Palette::None,
            _ if set("COLORTERM").is_some_and(|value| ["truecolor", "24bit"].contains(&&*value)) => Palette::TrueColour,
            _ if cfg!(windows) && term.is_empty() => Palette::TrueColour,
            TermProfile::TrueColor => Palette::TrueColour,
            TermProfile::Ansi256 => Palette::Indexed,
            _ if term.contains("256") => Palette::Indexed,
            _ => Palette::Basic,
        };
        let is_console = term == "linux" || term.starts_with("linux-");
        Capabilities { palette, ascii: encoding.is_some_and(|name| name != "utf8"), is_console }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(settings: &str) -> Capabilities {
        let pairs = || settings.split(' ').filter_map(|pair| pair.split_once('='));
        Capabilities::from_variables(&|name| pairs().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()))
    }

    #[test]
    fn colours_follow_the_terminal() {
        for term in ["xterm-kitty", "alacritty", "foot", "xterm-ghostty", "wezterm", "xterm-direct"] {
            assert_eq!(told(&format!("TERM={term} CI=true")).palette, Palette::TrueColour, "{term}");
        }
        for (settings, palette) in [
            ("TERM=vte-256color", Palette::Indexed),
            ("TERM=tmux-256color COLORTERM=truecolor", Palette::TrueColour),
            ("TERM=xterm", Palette::Basic),
            ("TERM=linux", Palette::Basic),
            ("TERM=vt220", Palette::None),
            ("TERM=alacritty NO_COLOR=0", Palette::None),
        ] {
            assert_eq!(told(settings).palette, palette, "{settings}");
        }
    }

    #[test]
    fn only_a_locale_that_names_another_encoding_gets_ascii() {
        for (settings, ascii) in [
            ("LANG=de_DE.ISO-8859-15@euro", true),
            ("LANG=en_GB.UTF-8 LC_CTYPE=ja_JP.eucJP", true),
            ("LANG=ru_RU.KOI8-R LC_ALL=C.utf8", false),
            ("LANG=C", false),
            ("", false),
        ] {
            assert_eq!(told(settings).ascii, ascii, "{settings}");
        }
    }
}
