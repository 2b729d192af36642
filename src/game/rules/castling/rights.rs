//! Who may castle with what: as a FEN claims it, and as a position keeps it.

use std::fmt;

use super::{Castle, Wing};
use crate::game::{Position, PositionError, Rules, Setup};
use crate::grid::{Shape, Side, Square, SquareSet};
use crate::piece::Letter;

/// A castling right as a FEN states it. The pieces may not be there to use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FenRight {
    side: Side,
    partner: Partner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Partner {
    Outermost(Wing),
    OnFile(i32),
}

impl FenRight {
    /// Reads the castling field of X-FEN or Shredder-FEN. `K` always means the short side, so the k-file is written `(K)`.
    pub(crate) fn read_all(field: &str, shape: Shape) -> Option<Vec<FenRight>> {
        let (mut claims, mut rest) = (Vec::new(), if field == "-" { "" } else { field });
        while let Some(first) = rest.chars().next() {
            let (letter, length) = match *rest.as_bytes() {
                [b'(', letter, b')', ..] => (char::from(letter), 3),
                _ => (first, 1),
            };
            let partner = match (letter.to_ascii_uppercase(), length) {
                ('K', 1) => Partner::Outermost(Wing::Short),
                ('Q', 1) => Partner::Outermost(Wing::Long),
                _ => Partner::OnFile(shape.read_file(letter)?),
            };
            let claim = FenRight { side: Letter::plain(letter).side(), partner };
            claims.extend((!claims.contains(&claim)).then_some(claim));
            rest = &rest[length..];
        }
        claims.sort_by_key(FenRight::order);
        Some(claims)
    }

    fn order(&self) -> (usize, i32) {
        match self.partner {
            Partner::Outermost(wing) => (self.side.index(), -16 * wing.step()),
            Partner::OnFile(x) => (self.side.index(), -x),
        }
    }

    pub(in crate::game) fn on_file(side: Side, x: i32) -> FenRight {
        FenRight { side, partner: Partner::OnFile(x) }
    }

    /// The file that it names, if it is a right of `side`.
    pub(in crate::game) fn file_for(self, side: Side) -> Option<i32> {
        if let (Partner::OnFile(x), true) = (self.partner, self.side == side) { Some(x) } else { None }
    }

    pub(super) fn outermost(side: Side, wing: Wing) -> FenRight {
        FenRight { side, partner: Partner::Outermost(wing) }
    }
}

impl fmt::Display for FenRight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.partner {
            Partner::Outermost(wing) => ["q", "k"][wing as usize].to_owned(),
            Partner::OnFile(x) => Square::at(x, 0).file_letter().to_string().replace('k', "(k)"),
        };
        f.write_str(&if self.side == Side::White { text.to_ascii_uppercase() } else { text })
    }
}

/// Which of a position's [`Castles`] are still allowed, as one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rights(u8);

impl Rights {
    const fn place(side: Side, wing: Wing) -> usize {
        2 * side.index() + wing as usize
    }

    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }

    /// The four bits spread out over a word, leaving room between them for the rest of a position's key.
    pub(crate) fn key_bits(self) -> u64 {
        let bits = u64::from(self.0);
        bits & 1 | (bits & 2) << 6 | (bits & 4) << 54 | (bits & 8) << 60
    }
}

/// The castlings that a position was set up with. Moves only take rights away, so this never changes.
#[derive(Clone, Debug)]
pub(crate) struct Castles {
    all: [Option<Castle>; 4],
    /// For each square, the rights that remain after a piece leaves it or is captured there.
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

    #[inline(always)]
    pub(super) fn get(&self, rights: Rights, side: Side, wing: Wing) -> Option<&Castle> {
        let place = Rights::place(side, wing);
        if rights.0 >> place & 1 == 0 { None } else { self.all[place].as_ref() }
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
    fn squares_of(&self, setup: &Setup, side: Side, slots: &[usize]) -> SquareSet {
        let is_one = |letter| self.slot_of(letter).is_some_and(|slot| slots.contains(&slot));
        setup.pieces().filter(|piece| piece.2 == side && is_one(piece.1)).map(|piece| piece.0).collect()
    }

    /// Which of several kings castles: the one furthest back, and then the one nearest to the middle file.
    fn castling_king(&self, kings: SquareSet, side: Side) -> Option<Square> {
        let shape = self.shape();
        kings.into_iter().min_by_key(|&at| (shape.own_rank(at, side), (2 * at.x() + 1 - shape.files()).abs(), at))
    }

    /// The square of the king that could castle for `side`, and those of its possible partners.
    pub(crate) fn castling_pieces(&self, setup: &Setup, side: Side) -> Option<(Square, SquareSet)> {
        let (king, partners) = self.castling_pieces_on_any_files(setup, side)?;
        if self.rule_set.castling.free.is_some() {
            return Some((king, partners));
        }
        let corners = Wing::BOTH.into_iter().filter_map(|wing| Some(self.plain_castle(side, wing)?.partner));
        (king.x() == 4).then(|| (king, partners & corners.collect() & !king.set()))
    }

    /// The king and its possible partners under Chess960's rule, whichever form of castling the game has.
    fn castling_pieces_on_any_files(&self, setup: &Setup, side: Side) -> Option<(Square, SquareSet)> {
        let (shape, rule_set) = (self.shape(), &self.rule_set);
        let [kings, partners] =
            [rule_set.castling_kings(), &rule_set.castling.with].map(|slots| self.squares_of(setup, side, slots));
        let home = match rule_set.castling.free {
            Some(_) => self.castling_king(self.squares_of(&self.start, side, rule_set.castling_kings()), side),
            None => shape.square(4, shape.home_rank(side)),
        };
        let rank = SquareSet::rank(home.map_or(shape.home_rank(side), Square::y));
        let is_fixed = rule_set.shuffle.is_none() || rule_set.castling.free.is_none();
        let king = home.filter(|&home| kings.has(home) && is_fixed).or(self.castling_king(kings & rank, side))?;
        Some((king, partners & rank))
    }

    /// The partner that `K` or `Q` means: the one on its start square in a game with no shuffle, and otherwise the outermost.
    fn usual_partner(&self, side: Side, wing: Wing, king: Square, partners: SquareSet) -> Option<Square> {
        let start = self.castling_pieces(&self.start, side).filter(|start| start.0 == king);
        let home = start.filter(|_| self.rule_set.shuffle.is_none()).and_then(|start| wing.outermost(king, start.1));
        home.filter(|&home| partners.has(home)).or_else(|| wing.outermost(king, partners))
    }

    fn claimed_castle(&self, setup: &Setup, claim: FenRight) -> Option<Castle> {
        self.castle_among(setup, claim, self.castling_pieces(setup, claim.side)?)
    }

    fn castle_among(&self, setup: &Setup, claim: FenRight, (king, partners): (Square, SquareSet)) -> Option<Castle> {
        let partner = match claim.partner {
            Partner::Outermost(wing) => self.usual_partner(claim.side, wing, king, partners),
            // In a game with gates, a file names a gate.
            Partner::OnFile(x) => partners.into_iter().find(|partner| partner.x() == x && !self.has_gates()),
        }?;
        let is_royal =
            setup.piece_at(king).and_then(|piece| self.slot_of(piece.0)).is_some_and(|slot| self.is_royal(slot));
        Some(Castle { is_royal, ..Castle::new(claim.side, king, partner, self.rule_set.castling.files(self.shape())) })
    }

    /// Reads a Chess960 position's rights in a game with ordinary castling. This applies only if every right fits Chess960's
    /// rule, because a careless FEN says `KQkq` whatever has moved, and then at least one right fits no rule.
    ///
    /// A game's own start is left to its `castling` key, and `check` warns of any right that it drops.
    fn chess960_castles(&self, setup: &Setup) -> Option<Vec<Castle>> {
        let rule_set = &self.rule_set;
        let has_room = rule_set.castling.files(self.shape())[1] < self.shape().files();
        let applies = rule_set.castling.free.is_none()
            && rule_set.shuffle.is_none()
            && has_room
            && !self.has_gates()
            && *setup != self.start;
        let claims = setup.castling.as_ref().filter(|_| applies)?;
        let castle = |&claim: &FenRight| {
            let on_any_files = || self.castling_pieces_on_any_files(setup, claim.side);
            self.claimed_castle(setup, claim).or_else(|| self.castle_among(setup, claim, on_any_files()?))
        };
        claims.iter().map(castle).collect()
    }

    /// The castlings that `setup` claims and has the pieces for. Without a castling field, unmoved pieces have their rights.
    pub(crate) fn castles(&self, setup: &Setup) -> Vec<Castle> {
        if self.rule_set.castling.with.is_empty() {
            return Vec::new();
        }
        if let Some(castles) = self.chess960_castles(setup) {
            return castles;
        }
        let all = || Side::BOTH.map(|side| Wing::BOTH.map(|wing| FenRight::outermost(side, wing))).concat();
        let may_be_unmoved = |castle: &Castle| {
            let stands = |square| setup.letters[square] == self.start.letters[square];
            let is_free = self.rule_set.castling.free.is_some() && self.rule_set.shuffle.is_none();
            setup.castling.is_some() || !is_free || (stands(castle.king) && stands(castle.partner))
        };
        let claims = setup.castling.clone().unwrap_or_else(all);
        claims.into_iter().filter_map(|claim| self.claimed_castle(setup, claim)).filter(may_be_unmoved).collect()
    }

    /// Each side's two castlings, the short one first.
    fn castling_choices() -> impl Iterator<Item = (Side, Wing)> {
        Side::BOTH.into_iter().flat_map(|side| Wing::BOTH.map(|wing| (side, wing)))
    }

    /// The side and the notation of each castling that the game has, and whether `setup` allows it.
    pub(crate) fn castling_rights(&self, setup: &Setup) -> Vec<(Side, &'static str, bool)> {
        let castles = self.castles(setup);
        let is_allowed = |side, wing| castles.iter().any(|castle| (castle.side, castle.wing) == (side, wing));
        let choices = Rules::castling_choices().filter(|_| !self.rule_set.castling.with.is_empty());
        choices.map(|(side, wing)| (side, wing.notation(), is_allowed(side, wing))).collect()
    }

    fn is_usable(&self, setup: &Setup, claim: FenRight) -> bool {
        self.claimed_castle(setup, claim).is_some() || (self.has_gates() && claim.file_for(claim.side).is_some())
    }

    /// Drops the rights whose pieces are not in place.
    pub(crate) fn drop_unusable_rights(&self, setup: &mut Setup) {
        let mut claims = setup.castling.take().unwrap_or_default();
        claims.retain(|&claim| self.is_usable(setup, claim));
        setup.castling = Some(claims);
    }

    /// Grants or takes away the right at this index of [`Rules::castling_rights`], and says whether it could.
    pub(crate) fn toggle_castling_right(&self, setup: &mut Setup, index: usize) -> bool {
        let Some((side, wing)) = Rules::castling_choices().nth(index) else { return false };
        let castle_of = |claim| self.claimed_castle(setup, claim).map(|castle| (castle.side, castle.wing));
        let (old, wanted) = (setup.castling.clone().unwrap_or_default(), FenRight::outermost(side, wing));
        let mut claims: Vec<FenRight> =
            old.iter().copied().filter(|&claim| castle_of(claim) != Some((side, wing))).collect();
        claims.extend((claims == old && castle_of(wanted).is_some()).then_some(wanted));
        let has_changed = claims != old;
        claims.sort_by_key(FenRight::order);
        setup.castling = Some(claims);
        has_changed
    }

    /// Refuses an unusable right that names an inner file. Nobody writes one carelessly, so dropping it would hide a mistake.
    pub(crate) fn check_castling_rights(&self, setup: &Setup) -> Result<(), PositionError> {
        let inner = 1..self.shape().files() - 1;
        let is_inner = |claim: &&FenRight| matches!(claim.partner, Partner::OnFile(x) if inner.contains(&x));
        let Some(claim) = setup.castling.iter().flatten().find(is_inner) else { return Ok(()) };
        if self.rule_set.castling.free.is_some() || self.has_gates() || self.chess960_castles(setup).is_some() {
            return Ok(());
        }
        Err(PositionError::new(
            format!("`{claim}` is not a castling right of {} in this position", self.name()),
            "write some of `KQkq`, or `-`; a start with a partner on any file needs `castling` as a table",
        ))
    }

    /// For each right that the game's start claims but cannot have, the square on which its partner is missing.
    pub(crate) fn dropped_rights(&self) -> SquareSet {
        let (shape, claims) = (self.shape(), self.start.castling.iter().flatten());
        let square = |claim: &FenRight| match claim.partner {
            Partner::Outermost(wing) => Square::at((shape.files() - 1) * wing as i32, shape.home_rank(claim.side)),
            Partner::OnFile(x) => Square::at(x, shape.home_rank(claim.side)),
        };
        claims.filter(|&&claim| !self.is_usable(&self.start, claim)).map(square).collect()
    }

    /// The start's rights as `K` and `Q`, which stay true however its pieces are shuffled.
    pub(crate) fn claims_by_wing(&self) -> Option<Vec<FenRight>> {
        let claims = self.castles(&self.start).into_iter().map(|castle| FenRight::outermost(castle.side, castle.wing));
        self.start.castling.as_ref().map(|_| claims.collect())
    }
}

impl Position {
    /// The rights as X-FEN writes them, with a file only where `K` or `Q` could mean another partner.
    pub(crate) fn claims(&self) -> Vec<FenRight> {
        let claim = |&Castle { side, wing, king, partner, .. }: &Castle| {
            let kinds = self.rules.rule_set.castling.with.iter();
            let partners = kinds.fold(SquareSet::EMPTY, |all, &slot| all | self.board.of_type(slot, side));
            let partners = partners & SquareSet::rank(king.y());
            let meanings = [wing.outermost(king, partners), self.rules.usual_partner(side, wing, king, partners)];
            let is_clear = meanings == [Some(partner); 2] || self.rules.has_gates();
            FenRight { side, partner: if is_clear { Partner::Outermost(wing) } else { Partner::OnFile(partner.x()) } }
        };
        Side::BOTH.into_iter().flat_map(|side| self.castles_of(side).map(claim).chain(self.gate_claims(side))).collect()
    }
}
