//! A game's PGN tags, such as who played it, when and where.

/// Tags keep the order in which they were first set, and their names ignore case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(Vec<(String, String)>);

impl Tags {
    /// The tags that describe how the game ended.
    const ENDING_TAGS: [&str; 4] = ["Score", "Termination", "PlyCount", "CurrentPosition"];

    /// Today's date, as PGN writes it.
    pub(crate) fn today() -> String {
        chrono::Local::now().format("%Y.%m.%d").to_string()
    }

    pub(crate) fn dated_today() -> Tags {
        [("Date", Tags::today())].into_iter().collect()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// Sets a tag. Any character of the name that could break a PGN tag line becomes `_`.
    pub(crate) fn set(&mut self, name: &str, value: String) {
        let name = name.replace(|c: char| !c.is_alphanumeric() && !"+#=:-".contains(c), "_");
        match self.0.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(&name)) {
            Some(tag) => tag.1 = value,
            None if name.is_empty() => {}
            None => self.0.push((name, value)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Removes the tags that a further move makes untrue.
    pub(crate) fn remove_ending_tags(&mut self) {
        self.0.retain(|tag| !Tags::ENDING_TAGS.iter().any(|name| name.eq_ignore_ascii_case(&tag.0)));
    }
}

impl<Name: AsRef<str>> FromIterator<(Name, String)> for Tags {
    fn from_iter<I: IntoIterator<Item = (Name, String)>>(pairs: I) -> Tags {
        let mut tags = Tags::default();
        pairs.into_iter().for_each(|(name, value)| tags.set(name.as_ref(), value));
        tags
    }
}
