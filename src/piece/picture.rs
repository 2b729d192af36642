//! What a kind looks like on a board that has room for more than its symbol.

use std::sync::LazyLock;

/// Rows of `#` and `.`, all of one length.
pub(crate) type Rows = Vec<String>;

/// Each built-in picture's name and its sizes, smallest first. Saves rest on these names.
static BUILT_IN: LazyLock<Vec<(&str, Vec<Rows>)>> = LazyLock::new(|| {
    let mut pictures: Vec<(&str, Vec<Rows>)> = Vec::new();
    for block in include_str!("../../assets/pictures.txt").replace('\r', "").leak().split("\n\n") {
        let (rows, names): (Vec<&str>, Vec<&str>) = block.lines().partition(|line| line.starts_with(['#', '.']));
        pictures.extend(names.first().map(|&name| (name, Vec::new())));
        if let Some((_, sizes)) = pictures.last_mut() {
            sizes.push(rows.into_iter().map(str::to_owned).collect());
        }
    }
    pictures
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    /// The index of a built-in picture.
    BuiltIn(usize),
    Own(Rows),
}

impl Picture {
    pub(crate) const LARGEST: usize = 16;

    pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|picture| picture.0)
    }

    pub(crate) fn named(name: &str) -> Option<Picture> {
        Picture::names().position(|known| known.eq_ignore_ascii_case(name.trim())).map(Picture::BuiltIn)
    }

    /// The first six built in are those of Unicode's chess symbols, hollow or filled, in its order.
    pub(crate) fn of_symbol(symbol: char) -> Option<Picture> {
        ('♔'..='♟').position(|figure| figure == symbol).map(|place| Picture::BuiltIn(place % 6))
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        if let Picture::BuiltIn(place) = *self { Some(BUILT_IN[place].0) } else { None }
    }

    /// The picture in each of its sizes, smallest first.
    pub(crate) fn sizes(&self) -> &[Rows] {
        match self {
            Picture::BuiltIn(place) => &BUILT_IN[*place].1,
            Picture::Own(rows) => std::slice::from_ref(rows),
        }
    }
}
