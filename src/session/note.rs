//! What a commentator says of a move.

/// One of PGN's numbered annotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub(crate) u8);

/// Those that have signs. The first six judge the move, and the others the position.
const SIGNS: [(u8, &str); 19] = [
    (1, "!"),
    (2, "?"),
    (3, "!!"),
    (4, "??"),
    (5, "!?"),
    (6, "?!"),
    (7, "□"),
    (10, "="),
    (13, "∞"),
    (14, "+="),
    (15, "=+"),
    (16, "±"),
    (17, "∓"),
    (18, "+-"),
    (19, "-+"),
    (14, "⩲"),
    (15, "⩱"),
    (16, "+/-"),
    (17, "-/+"),
];

impl Mark {
    pub(crate) const INACCURACY: Mark = Mark(6);
    pub(crate) const MISTAKE: Mark = Mark(2);
    pub(crate) const BLUNDER: Mark = Mark(4);

    pub(crate) fn judges_the_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    pub(crate) fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|entry| entry.0 == self.0).map(|entry| entry.1)
    }

    /// The marks in the signs after a move, such as `+!?±`. A sign for check is none.
    pub(crate) fn all_in(signs: &str) -> Vec<Mark> {
        let signs = signs.replace('‼', "!!").replace('⁇', "??").replace('⁉', "!?").replace('⁈', "?!");
        let (mut rest, mut marks) = (&*signs, Vec::new());
        while let Some(first) = rest.chars().next() {
            let longest = SIGNS.iter().filter(|entry| rest.starts_with(entry.1)).max_by_key(|entry| entry.1.len());
            marks.extend(longest.map(|entry| Mark(entry.0)));
            rest = &rest[longest.map_or(first.len_utf8(), |entry| entry.1.len())..];
        }
        marks
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) marks: Vec<Mark>,
    pub(crate) comment: String,
}

impl Note {
    /// `?!`, or nothing.
    pub(crate) fn judgement(&self) -> &'static str {
        self.marks.iter().find(|mark| mark.judges_the_move()).and_then(|mark| mark.sign()).unwrap_or_default()
    }

    pub(crate) fn add_mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        for word in text.split_whitespace() {
            self.comment.extend((!self.comment.is_empty()).then_some(' '));
            self.comment += word;
        }
    }

    /// For a reader: the signs of the position, and the comment without commands for programs, such as `[%clk 0:03:00]`.
    pub(crate) fn in_words(&self) -> String {
        let mut parts = self.comment.split("[%");
        let prose =
            parts.next().into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |parts| parts.1)));
        let signs = self.marks.iter().filter(|mark| !mark.judges_the_move()).filter_map(|mark| mark.sign());
        signs.chain(prose.flat_map(str::split_whitespace)).collect::<Vec<_>>().join(" ")
    }
}
