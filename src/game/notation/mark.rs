//! The signs with which commentators judge moves and positions.

/// A numeric annotation glyph (NAG) of PGN, such as 2 for `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub(crate) u8);

/// The NAGs that have a sign. The first six judge the move, and the others judge the position.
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

    /// The marks that a person can set, with what each means.
    pub(crate) const MEANINGS: [(Mark, &str); 14] = [
        (Mark(1), "a good move"),
        (Mark::MISTAKE, "a mistake"),
        (Mark(3), "a brilliant move"),
        (Mark::BLUNDER, "a blunder"),
        (Mark(5), "an interesting move"),
        (Mark::INACCURACY, "a dubious move"),
        (Mark(10), "the position is equal"),
        (Mark(13), "the position is unclear"),
        (Mark(14), "White is slightly better"),
        (Mark(15), "Black is slightly better"),
        (Mark(16), "White is better"),
        (Mark(17), "Black is better"),
        (Mark(18), "White is winning"),
        (Mark(19), "Black is winning"),
    ];

    pub(crate) fn judges_the_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    pub(crate) fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|entry| entry.0 == self.0).map(|entry| entry.1)
    }

    /// The marks among the signs that follow a move, such as `+!?±`. The sign for check is skipped.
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
