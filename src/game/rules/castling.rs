//! An unmoved king and an unmoved partner change sides in one move.

use std::fmt;

use crate::game::movegen::Sink;
use crate::game::{KindSet, Move, Position, Rules, Setup, Special};
use crate::grid::{Bits, Side, Square, SquareSet, WIDE};
use crate::text::with_article;

/// Where the partner stands, seen from the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Wing {
    /// Toward the a-file.
    Long,
    Short,
}

impl Wing {
    const BOTH: [Wing; 2] = [Wing::Short, Wing::Long];

    /// The way along a rank.
    const fn step(self) -> i32 {
        2 * self as i32 - 1
    }

    pub(crate) fn notation(self) -> &'static str {
        ["O-O-O", "O-O"][self as usize]
    }

    pub(crate) fn of_notation(text: &str) -> Option<Wing> {
        let letters = text.to_ascii_uppercase().replace('0', "O").replace('-', "");
        Wing::BOTH.into_iter().find(|wing| wing.notation().replace('-', "") == letters)
    }
}

/// A right as a FEN gives it, which its pieces may not bear out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    side: Side,
    wing: Wing,
}

impl Claim {
    /// The castling field of a FEN. Shredder-FEN names the same rights by their files.
    pub(crate) fn read_all(field: &str) -> Option<Vec<Claim>> {
        let claim = |letter: char| {
            let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
            match letter.to_ascii_uppercase() {
                'K' | 'H' => Some(Claim { side, wing: Wing::Short }),
                'Q' | 'A' => Some(Claim { side, wing: Wing::Long }),
                _ => None,
            }
        };
        let mut claims: Vec<Claim> = field.chars().filter(|_| field != "-").map(claim).collect::<Option<_>>()?;
        claims.sort_by_key(|claim| (claim.side.index(), -claim.wing.step()));
        claims.dedup();
        Some(claims)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str([["Q", "K"], ["q", "k"]][self.side.index()][self.wing as usize])
    }
}

/// Which of a position's [`Castles`] can still be played, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rights(u8);

impl Rights {
    const fn place(side: Side, wing: Wing) -> usize {
        2 * side.index() + wing as usize
    }

    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }

    /// The bits far apart, so that a position's key has room for more between them.
    pub(crate) fn as_corners(self) -> u64 {
        let bits = u64::from(self.0);
        bits & 1 | (bits & 2) << 6 | (bits & 4) << 54 | (bits & 8) << 60
    }
}

/// One way to castle, square by square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Castle {
    pub(crate) side: Side,
    wing: Wing,
    pub(crate) king: Square,
    pub(crate) king_to: Square,
    pub(crate) partner: Square,
    pub(crate) partner_to: Square,
    /// What either piece crosses or lands on, but for their own squares.
    way: SquareSet,
    /// What the king crosses between its square and its last.
    crossed: SquareSet,
}

impl Castle {
    fn new(side: Side, king: Square, partner: Square, file: i32) -> Castle {
        let wing = if partner > king { Wing::Short } else { Wing::Long };
        let (king_to, partner_to) = (Square::at(file, king.y()), Square::at(file - wing.step(), king.y()));
        let kings_way = SquareSet::rectangle(king, king_to);
        let way = (kings_way | SquareSet::rectangle(partner, partner_to)) - king.set() - partner.set();
        Castle { side, wing, king, king_to, partner, partner_to, way, crossed: kings_way - king.set() - king_to.set() }
    }

    fn as_move(&self) -> Move {
        Move::new(self.king, self.king_to).with(Special::Castle(self.wing))
    }

    pub(crate) fn claim(&self) -> Claim {
        Claim { side: self.side, wing: self.wing }
    }
}

/// The ways to castle that a position was set up with. They are never added to.
#[derive(Clone, Debug)]
pub(crate) struct Castles {
    all: [Option<Castle>; 4],
    /// By square, the rights that outlast a change there.
    kept: [u8; 256],
}

impl Castles {
    pub(crate) fn new(castles: impl IntoIterator<Item = Castle>) -> Castles {
        let (mut all, mut kept) = ([None; 4], [u8::MAX; 256]);
        for castle in castles {
            let place = Rights::place(castle.side, castle.wing);
            all[place] = Some(castle);
            [castle.king, castle.partner].into_iter().for_each(|square| kept[square.index()] &= !(1 << place));
        }
        Castles { all, kept }
    }

    pub(crate) fn rights(&self) -> Rights {
        Rights(self.all.iter().rev().fold(0, |bits, castle| bits << 1 | u8::from(castle.is_some())))
    }

    /// What is left of `rights` once a piece has left `square`, arrived there, or been captured there.
    #[inline(always)]
    pub(crate) fn kept(&self, rights: Rights, square: Square) -> Rights {
        Rights(rights.0 & self.kept[square.index()])
    }
}

impl Rules {
    /// Where the two pieces must stand.
    fn castle(&self, side: Side, wing: Wing) -> Option<Castle> {
        let (shape, file) = (self.shape(), 4 + 2 * wing.step());
        let [king, corner, arrival] =
            [4, (shape.files() - 1) * wing as i32, file].map(|x| shape.square(x, shape.home_rank(side)));
        arrival.and(Some(Castle::new(side, king?, corner?, file)))
    }

    /// Those that `setup` claims a right to, and has the pieces for.
    pub(crate) fn castles(&self, setup: &Setup) -> Vec<Castle> {
        let slot_at = |square, side| {
            setup.piece_at(square).filter(|piece| piece.1 == side).and_then(|piece| self.slot_of(piece.0))
        };
        let is_possible = |castle: &Castle| {
            setup.castling.as_ref().is_none_or(|claims| claims.contains(&castle.claim()))
                && self.terms.royal.is_some_and(|royal| slot_at(castle.king, castle.side) == Some(royal))
                && slot_at(castle.partner, castle.side).is_some_and(|slot| self.terms.castling.contains(&slot))
        };
        Side::BOTH
            .into_iter()
            .flat_map(|side| Wing::BOTH.map(|wing| self.castle(side, wing)))
            .flatten()
            .filter(is_possible)
            .collect()
    }

    /// The partners' squares of the rights that the start claims in vain.
    pub(crate) fn dropped_rights(&self) -> SquareSet {
        let granted: Vec<Claim> = self.castles(&self.start).iter().map(Castle::claim).collect();
        let dropped = self.start.castling.iter().flatten().filter(|claim| !granted.contains(claim));
        dropped
            .map(|claim| Square::at((self.shape().files() - 1) * claim.wing as i32, self.shape().home_rank(claim.side)))
            .collect()
    }

    pub(super) fn castling_in_words(&self, start: &Setup) -> Option<String> {
        let (castles, royal) = (self.castles(start), self.royal_name()?);
        let first = castles.first()?.side;
        let only = if castles.iter().all(|castle| castle.side == first) {
            format!(" Only {first} can.")
        } else {
            String::new()
        };
        let partner = with_article(&self.names(KindSet::of(&self.terms.castling)));
        Some(format!(
            "an unmoved {royal} goes two squares toward {partner} unmoved in its corner, which takes the square crossed; not out of, through or into check.{only}"
        ))
    }
}

/// What keeps a side that has the right from castling now.
enum Hindrance {
    Blocked,
    Attacked,
}

impl Position {
    #[inline(always)]
    fn castle_on(&self, side: Side, wing: Wing) -> Option<&Castle> {
        let place = Rights::place(side, wing);
        if self.state.castling.0 >> place & 1 == 0 { None } else { self.castles.all[place].as_ref() }
    }

    /// Those that `side` still has the right to.
    #[inline(always)]
    pub(crate) fn castles_of(&self, side: Side) -> impl Iterator<Item = &Castle> {
        Wing::BOTH.into_iter().filter_map(move |wing| self.castle_on(side, wing))
    }

    /// For a move of the side to move.
    #[inline(always)]
    pub(crate) fn castle_of(&self, mv: Move) -> Option<&Castle> {
        if let Special::Castle(wing) = mv.special { self.castle_on(self.turn, wing) } else { None }
    }

    #[inline(always)]
    fn hindrance<const N: usize>(&self, castle: &Castle, in_check: bool) -> Option<Hindrance> {
        let others = self.board.blockers().resized() - Bits::<N>::of(castle.king);
        if (castle.way.resized() & others).any() {
            return Some(Hindrance::Blocked);
        }
        let afterwards = (others - Bits::of(castle.partner)) | Bits::of(castle.partner_to);
        let mut is_attacked = in_check || self.attackers(castle.king_to, !self.turn, afterwards).any();
        for square in castle.crossed.resized::<N>() {
            is_attacked = is_attacked || self.attackers(square, !self.turn, others).any();
        }
        is_attacked.then_some(Hindrance::Attacked)
    }

    #[inline(always)]
    pub(in crate::game) fn emit_castling<const N: usize>(&self, sink: &mut impl Sink, in_check: bool) {
        for wing in [Wing::Long, Wing::Short] {
            if let Some(castle) = self.castle_on(self.turn, wing)
                && self.hindrance::<N>(castle, in_check).is_none()
            {
                sink.one(castle.as_move());
            }
        }
    }

    /// The square that names a move's end: for castling the partner's, if the king could simply go to its own.
    pub(crate) fn written_target(&self, mv: Move) -> Square {
        self.castle_of(mv)
            .filter(|_| self.board.targets(mv.from).quiet.has(mv.to))
            .map_or(mv.to, |castle| castle.partner)
    }

    /// Whether `to` stands for the end of `mv`. Castling is also asked for by moving the king onto its partner.
    pub(crate) fn ends_on(&self, mv: Move, to: Square) -> bool {
        self.written_target(mv) == to || self.castle_of(mv).is_some_and(|castle| castle.partner == to)
    }

    /// The castling that a move between these squares would be, with the right or without.
    pub(crate) fn wing_between(&self, from: Square, to: Square) -> Option<Wing> {
        let is_meant = |&wing: &Wing| {
            self.rules.castle(self.turn, wing).is_some_and(|castle| (castle.king, castle.king_to) == (from, to))
        };
        Wing::BOTH
            .into_iter()
            .find(is_meant)
            .filter(|_| !self.rules.terms.castling.is_empty() && self.royal(self.turn) == Some(from))
    }

    pub(crate) fn why_no_castling(&self, wing: Wing) -> String {
        if self.rules.terms.castling.is_empty() {
            return format!("{} has no castling", self.rules.name());
        }
        let Some(castle @ Castle { king, partner, .. }) = self.castle_on(self.turn, wing) else {
            let Some(Castle { king, partner, .. }) = self.rules.castle(self.turn, wing) else {
                return "the board has no room for that castling".to_owned();
            };
            return format!("castling needs unmoved pieces on {king} and {partner}");
        };
        match self.hindrance::<WIDE>(castle, self.is_in_check(self.turn)) {
            Some(Hindrance::Blocked) => format!("castling needs empty squares between {king} and {partner}"),
            _ => self.refusal_by_duty(castle.as_move()).unwrap_or_else(|| {
                format!(
                    "your {} may not castle out of, through or into check",
                    self.rules.royal_name().unwrap_or_default()
                )
            }),
        }
    }
}
