use std::env;

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    TrueColour,
    Indexed,
    Basic,
    None,
}

impl Palette {
    pub(crate) fn of_terminal() -> Palette {
        let [no_colour, colorterm, term] =
            ["NO_COLOR", "COLORTERM", "TERM"].map(|name| env::var(name).unwrap_or_default());
        if !no_colour.is_empty() || term == "dumb" || term.starts_with("vt") || term.ends_with("-mono") {
            Palette::None
        } else if ["truecolor", "24bit"].contains(&&*colorterm)
            || term.ends_with("-direct")
            || (cfg!(windows) && term.is_empty())
        {
            Palette::TrueColour
        } else if term.contains("256") {
            Palette::Indexed
        } else {
            Palette::Basic
        }
    }
}
