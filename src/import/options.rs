//! Every option that Fairy-Stockfish has, with its form and its default.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::piece_types::PieceType;
use crate::grid::{Shape, Side, SquareSet};
use crate::text::{listed, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Flag,
    Number,
    Rank,
    File,
    Squares,
    /// The value is one piece type's letter. Both `*` and `-` stand for any.
    Type,
    /// The value is the letters of several piece types, up to any `-`.
    Types,
    Word(&'static [&'static str]),
    Text,
    /// The value is pairs of letters, such as `p:g s:g`.
    Pairs,
    /// The value is letters with numbers, such as `q:1 r:2`.
    Limits,
    /// The option gives this piece type a letter.
    Piece(PieceType),
    /// The option affects only another program's display or evaluation.
    Cosmetic,
    /// We lack the rule that this names, so only the option's default can be imported.
    Unsupported(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Flag(bool),
    /// Files and ranks count from 1.
    Number(i32),
    Squares(SquareSet),
    Types(Vec<PieceType>),
    Limits(Vec<(PieceType, u8)>),
    Text(String),
}

const RESULT: Form = Form::Word(&["win", "loss", "draw", "none"]);
const ENCLOSING: Form = Form::Word(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"]);

/// Options, their form, and their default: White's, then any other of Black's. In a name, `+` stands for
/// `White` and `Black`, and `?` for those or nothing. Types have their defaults from [`Variant`](super::variant::Variant).
const OPTIONS: &[(&str, Form, &str)] = &[
    ("variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg nnueAlias", Form::Cosmetic, ""),
    ("maxRank", Form::Rank, "8"),
    ("maxFile", Form::File, "8"),
    ("castlingRank soldierPromotionRank", Form::Rank, "1"),
    ("castlingKingsideFile", Form::File, "g"),
    ("castlingQueensideFile", Form::File, "c"),
    ("castlingKingFile", Form::File, "e"),
    ("castlingRookKingsideFile", Form::File, "l"),
    ("castlingRookQueensideFile", Form::File, "a"),
    ("startFen", Form::Text, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    (
        "mandatoryPawnPromotion doubleStep castling checking dropChecks connectVertical connectHorizontal connectDiagonal",
        Form::Flag,
        "true",
    ),
    (
        "chess960 mandatoryPiecePromotion blastOnCapture mustCapture mustDrop pieceDrops dropLoop capturesToHand \
         firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop immobilityIllegal passOnStalemate? flyingGeneral \
         nFoldValueAbsolute perpetualCheckIllegal stalematePieceCount shogiPawnDropMateIllegal extinctionClaim \
         extinctionPseudoRoyal flagMove checkCounting adjudicateFullBoard piecePromotionOnCapture pieceDemotion \
         dropPromoted gating seirawanGating pass? makpongRule bikjangRule dupleCheck flagPieceBlockedWin flagPieceSafe",
        Form::Flag,
        "false",
    ),
    ("promotionRegion+", Form::Squares, "*8|*1"),
    ("doubleStepRegion+", Form::Squares, "*2|*7"),
    ("enPassantRegion? dropRegion+", Form::Squares, "*1 *2 *3 *4 *5 *6 *7 *8 *9 *10"),
    ("enclosingDropStart flagRegion? diagonalLines", Form::Squares, "-"),
    ("castlingKingPiece? mustDropType dropNoDoubled flagPiece?", Form::Type, ""),
    (
        "pawnTypes promotionPawnTypes? promotionPieceTypes? enPassantTypes? castlingRookPieces? nMoveRuleTypes? \
         extinctionPieceTypes connectPieceTypes mutuallyImmuneTypes",
        Form::Types,
        "",
    ),
    ("promotedPieceType", Form::Pairs, ""),
    ("promotionLimit", Form::Limits, "-"),
    ("dropNoDoubledCount flagPieceCount", Form::Number, "1"),
    ("extinctionPieceCount extinctionOpponentPieceCount connectN", Form::Number, "0"),
    ("nMoveRule", Form::Number, "50"),
    ("nFoldRule", Form::Number, "3"),
    ("nFoldValue stalemateValue", RESULT, "draw"),
    ("checkmateValue", RESULT, "loss"),
    ("connectValue", RESULT, "win"),
    ("extinctionValue", RESULT, "none"),
    ("enclosingDrop flipEnclosedPieces", ENCLOSING, "none"),
    ("wallingRule", Form::Word(&["arrow", "duck", "edge", "past", "static", "none"]), "none"),
    ("materialCounting", Form::Word(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"]), "none"),
    ("chasingRule", Form::Word(&["axf", "none"]), "none"),
    ("countingRule", Form::Word(&["makruk", "cambodian", "asean", "none"]), "none"),
    // Fairy-Stockfish still reads these options of its older releases.
    ("promotionRank doubleStepRank doubleStepRankMin", Form::Rank, "2"),
    ("whiteFlag blackFlag whiteDropRegion blackDropRegion", Form::Squares, "-"),
    ("castlingRookPiece", Form::Types, ""),
    ("dropOnTop", Form::Flag, "false"),
    ("twoBoards", Form::Unsupported("game on two boards"), "false"),
    ("sittuyinPromotion", Form::Unsupported("promotion that is a move of its own"), "false"),
    ("petrifyBlastPieces", Form::Unsupported("capture that turns pieces into walls"), "false"),
    ("petrifyOnCaptureTypes", Form::Unsupported("capture that turns pieces into walls"), "-"),
    ("castlingDroppedPiece", Form::Unsupported("castling with pieces that were dropped"), "false"),
    ("oppositeCastling", Form::Unsupported("castling that depends on the enemy's"), "false"),
    ("castlingWins", Form::Unsupported("win by castling"), "-"),
    (
        "dropOppositeColoredBishop",
        Form::Unsupported("drop that depends on the colours of other pieces' squares"),
        "false",
    ),
    ("wallOrMove", Form::Unsupported("turn that is either a move or a wall"), "false"),
    ("wallingRegion?", Form::Unsupported("region for walls"), "-"),
    ("cambodianMoves", Form::Unsupported("move that only an unmoved piece has"), "false"),
    ("moveRepetitionIllegal", Form::Unsupported("ban on moving a piece to and fro"), "false"),
    ("shatarMateRule", Form::Unsupported("mate that depends on the checks before it"), "false"),
    ("connectNxN", Form::Unsupported("goal of a square block"), "0"),
    ("collinearN", Form::Unsupported("goal of a line with gaps"), "0"),
    ("connectRegion1+ connectRegion2+", Form::Unsupported("goal of joining two regions"), "-"),
    ("blastImmuneTypes", Form::Unsupported("piece that survives its own blast"), "-"),
    ("tripleStepRegion+", Form::Unsupported("triple step that can be taken en passant"), "-"),
];

pub(super) struct Spec {
    pub(super) form: Form,
    pub(super) default: &'static str,
    /// Whether the option sets both its `White` and its `Black` form.
    pub(super) is_for_both: bool,
}

pub(super) static SPECS: LazyLock<BTreeMap<String, Spec>> = LazyLock::new(|| {
    let mut specs = BTreeMap::new();
    let mut add = |name, form, default, is_for_both| specs.insert(name, Spec { form, default, is_for_both });
    for &(names, form, defaults) in OPTIONS {
        let (white, black) = defaults.split_once('|').unwrap_or((defaults, defaults));
        for name in names.split_whitespace() {
            let stem = name.trim_end_matches(['+', '?']);
            if !name.ends_with('+') {
                add(stem.to_owned(), form, white, stem != name);
            }
            if stem != name {
                add(format!("{stem}White"), form, white, false);
                add(format!("{stem}Black"), form, black, false);
            }
        }
    }
    for piece in PieceType::all() {
        add(piece.option(), Form::Piece(piece), "", false);
        for side in Side::BOTH {
            add(piece.mobility_option(side), Form::Squares, "-", false);
        }
    }
    specs
});

/// The size of Fairy-Stockfish's largest board.
const FILES: i32 = 12;
const RANKS: i32 = 10;

fn file(text: &str) -> Option<i32> {
    let letter = || Some(Shape::LARGEST.read_file(text.parse::<char>().ok()?.to_ascii_lowercase())? + 1);
    text.parse().ok().or_else(letter).filter(|file| (1..=FILES).contains(file))
}

fn rank(text: &str) -> Option<i32> {
    text.parse().ok().filter(|rank| (1..=RANKS).contains(rank))
}

/// Reads a square, a rank or a file: `e4`, `*4` or `e*`.
fn squares(word: &str) -> Option<SquareSet> {
    let (letter, number) = word.split_at_checked(1)?;
    let all = !SquareSet::EMPTY;
    let files = if letter == "*" { all } else { SquareSet::file(file(letter).filter(|_| rank(letter).is_none())? - 1) };
    let ranks = if number == "*" && letter != "*" { all } else { SquareSet::rank(rank(number)? - 1) };
    Some(files & ranks)
}

impl Form {
    /// Reads an option's value. `type_of` finds the piece type of a letter, and an error is the remedy.
    pub(super) fn read(self, text: &str, type_of: impl Fn(char) -> Option<PieceType>) -> Result<Value, String> {
        let letters = || text.chars().filter(|&c| !c.is_whitespace());
        let piece =
            |letter| type_of(letter).ok_or_else(|| format!("no piece has the letter {}", quoted(&letter.to_string())));
        Ok(match self {
            Form::Flag => Value::Flag(text.parse().map_err(|_| "write true or false")?),
            Form::Number => Value::Number(text.parse::<u16>().map_err(|_| "write a whole number, such as 3")?.into()),
            Form::Rank => Value::Number(rank(text).ok_or("write a rank from 1 to 10")?),
            Form::File => Value::Number(file(text).ok_or("write a file from a to l, or from 1 to 12")?),
            Form::Squares => Value::Squares(
                (text.split_whitespace().take_while(|&word| word != "-"))
                    .try_fold(SquareSet::EMPTY, |all, word| Some(all | squares(word)?))
                    .ok_or("write squares up to l10 with spaces between, as in `d4 e4 *8`")?,
            ),
            Form::Type if letters().count() > 1 => return Err("write one letter".to_owned()),
            Form::Type if text == "-" => Value::Types(vec![PieceType::ANY]),
            Form::Type | Form::Types => {
                let types =
                    letters().take_while(|&c| c != '-').map(|c| if c == '*' { Ok(PieceType::ANY) } else { piece(c) });
                Value::Types(types.collect::<Result<_, _>>()?)
            }
            // The list has each type and then its promoted form, which is the type itself if it has none.
            Form::Pairs => {
                let pair = |letters: &[char]| match *letters {
                    [plain, ':', promoted] if !plain.eq_ignore_ascii_case(&promoted) => {
                        Ok([piece(plain)?, piece(if promoted == '-' { plain } else { promoted })?])
                    }
                    _ => Err("write pairs of different letters, as in `p:g s:g`".to_owned()),
                };
                let letters: Vec<char> = letters().filter(|_| text != "-").collect();
                Value::Types(letters.chunks(3).map(pair).collect::<Result<Vec<_>, _>>()?.concat())
            }
            Form::Limits => {
                let limit = |word: &str| {
                    let read =
                        word.split_once(':').and_then(|(letter, most)| letter.parse().ok().zip(most.parse().ok()));
                    let (letter, most) = read.ok_or("write letters and numbers, as in `q:1 r:2`")?;
                    Ok((piece(letter)?, most))
                };
                let words = text.split_whitespace().take_while(|&word| word != "-");
                Value::Limits(words.map(limit).collect::<Result<_, String>>()?)
            }
            Form::Word(words) if !words.contains(&text) => return Err(format!("write {}", listed(words, "or"))),
            Form::Word(_) | Form::Text | Form::Piece(_) | Form::Cosmetic | Form::Unsupported(_) => {
                Value::Text(text.to_owned())
            }
        })
    }
}
