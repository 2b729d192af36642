//! An unmoved king and an unmoved partner change sides in one move.

mod rights;

pub(crate) use rights::{Castles, FenRight, Rights};

use crate::game::check::trial::RoyalViolation;
use crate::game::sink::MoveSink;
use crate::game::{KindSet, Kinds, Move, MoveType, Position, RuleSet, Rules, Setup};
use crate::grid::{Bits, Shape, Side, Square, SquareSet, WIDE};
use crate::text::{listed, with_article};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Castling<Kind = usize> {
    /// The kinds that the king castles with. If there are none, the game has no castling.
    pub(crate) with: Kinds<Kind>,
    /// `None` is the plain form, with the royal on the e-file and its partners in the corners.
    pub(crate) free: Option<FreeCastling<Kind>>,
}

/// Chess960's rule, under which the king and its partners may start on any files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FreeCastling<Kind = usize> {
    /// The kinds that castle as the king. If there are none, the royal does.
    pub(crate) king: Kinds<Kind>,
    /// The files that the king goes to, by [`Wing`].
    pub(crate) to: Option<[i32; 2]>,
}

impl<Kind> Castling<Kind> {
    /// The files that the king goes to, indexed by [`Wing`].
    pub(crate) fn files(&self, shape: Shape) -> [i32; 2] {
        self.free.as_ref().map_or([2, 6], |free| free.to.unwrap_or([2, shape.files() - 2]))
    }
}

impl<Kind> RuleSet<Kind> {
    pub(crate) fn castling_kings(&self) -> &[Kind] {
        let named = self.castling.free.as_ref().map(|free| &*free.king).filter(|kings| !kings.is_empty());
        named.unwrap_or(self.royals.get(..1).unwrap_or_default())
    }
}

/// Where the partner stands, seen from the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Wing {
    /// Toward the a-file.
    Long,
    Short,
}

impl Wing {
    const BOTH: [Wing; 2] = [Wing::Short, Wing::Long];

    /// The direction along a rank: -1 toward the a-file, and 1 away from it.
    const fn step(self) -> i32 {
        2 * self as i32 - 1
    }

    /// The partner furthest from the king on this wing. All `partners` must be on the king's rank.
    fn outermost(self, king: Square, partners: SquareSet) -> Option<Square> {
        let outward = |partner: &Square| (partner.x() - king.x()) * self.step();
        partners.into_iter().filter(|partner| outward(partner) > 0).max_by_key(outward)
    }

    pub(crate) fn notation(self) -> &'static str {
        ["O-O-O", "O-O"][self as usize]
    }

    pub(crate) fn of_notation(text: &str) -> Option<Wing> {
        let letters = text.to_ascii_uppercase().replace('0', "O").replace('-', "");
        Wing::BOTH.into_iter().find(|wing| wing.notation().replace('-', "") == letters)
    }
}

/// One way to castle, square by square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Castle {
    side: Side,
    wing: Wing,
    pub(crate) king: Square,
    pub(crate) king_to: Square,
    pub(crate) partner: Square,
    pub(crate) partner_to: Square,
    is_royal: bool,
    /// The squares that must be empty: all that either piece crosses or lands on, other than their own.
    way: SquareSet,
    /// The squares that the king passes between its start and its arrival.
    crossed: SquareSet,
}

impl Castle {
    fn new(side: Side, king: Square, partner: Square, files: [i32; 2]) -> Castle {
        let wing = if partner > king { Wing::Short } else { Wing::Long };
        let [king_to, partner_to] = [0, wing.step()].map(|back| Square::at(files[wing as usize] - back, king.y()));
        let kings_way = SquareSet::rectangle(king, king_to);
        let way = (kings_way | SquareSet::rectangle(partner, partner_to)) - king.set() - partner.set();
        let crossed = kings_way - king.set() - king_to.set();
        Castle { side, wing, king, king_to, partner, partner_to, is_royal: true, way, crossed }
    }

    fn between(&self) -> SquareSet {
        SquareSet::rectangle(self.king, self.partner) - self.king.set() - self.partner.set()
    }

    fn as_move(&self) -> Move {
        Move::new(self.king, self.king_to).with(MoveType::Castle(self.wing))
    }
}

impl Rules {
    /// The castling of the plain form on one wing, if the board has room for it.
    fn plain_castle(&self, side: Side, wing: Wing) -> Option<Castle> {
        let (shape, files) = (self.shape(), self.rule_set.castling.files(self.shape()));
        let [king, corner, arrival] = [4, (shape.files() - 1) * wing as i32, files[wing as usize]]
            .map(|x| shape.square(x, shape.home_rank(side)));
        arrival.and(Some(Castle::new(side, king?, corner?, files)))
    }

    /// The king's name, and a partner's with its article.
    fn castling_names(&self) -> (String, String) {
        let [king, partner] =
            [self.rule_set.castling_kings(), &self.rule_set.castling.with].map(|slots| self.names(KindSet::of(slots)));
        (king, with_article(&partner))
    }

    pub(super) fn castling_in_words(&self, start: &Setup) -> Option<String> {
        let (castles, (king, partner)) = (self.castles(start), self.castling_names());
        let Castle { side, is_royal, .. } = *castles.first()?;
        let only = if castles.iter().all(|castle| castle.side == side) {
            format!(" Only {} can.", self.side_name(side))
        } else {
            String::new()
        };
        let safely = if is_royal { "; not out of, through or into check" } else { "" };
        let [long, short] = self.rule_set.castling.files(self.shape()).map(|x| Square::at(x, 0).file_letter());
        let is_plain = |castle: &Castle| {
            self.plain_castle(castle.side, castle.wing)
                .is_some_and(|plain| (plain.king, plain.partner) == (castle.king, castle.partner))
        };
        Some(match self.rule_set.castling.free {
            None if castles.iter().all(is_plain) => format!(
                "an unmoved {king} goes two squares toward {partner} unmoved in its corner, which takes the square crossed{safely}.{only}"
            ),
            _ => format!(
                "an unmoved {king} goes to the {long}-file or the {short}-file, and {partner} unmoved on that wing goes beside it, on the inner side. Nothing else may be in their way{safely}.{only}"
            ),
        })
    }
}

/// What keeps a side that has the right from castling now.
enum CastlingObstacle {
    Blocked,
    Attacked,
    /// The way is clear, but this game must try the move to learn whether the royal is safe.
    Untried,
}

impl Position {
    #[inline(always)]
    fn castle_on(&self, side: Side, wing: Wing) -> Option<&Castle> {
        self.castles.get(self.state.castling, side, wing)
    }

    /// The castlings that `side` still has the right to.
    #[inline(always)]
    pub(crate) fn castles_of(&self, side: Side) -> impl Iterator<Item = &Castle> {
        Wing::BOTH.into_iter().filter_map(move |wing| self.castle_on(side, wing))
    }

    /// A hash of the castling rights.
    #[inline(always)]
    pub(crate) fn castling_key(&self) -> u64 {
        self.state.castling.key_bits()
    }

    #[inline(always)]
    pub(crate) fn may_yet_castle(&self) -> bool {
        self.state.castling.any()
    }

    /// The castling that `mv` makes, if it is one.
    #[inline(always)]
    pub(crate) fn castle_of(&self, mv: Move) -> Option<&Castle> {
        if let MoveType::Castle(wing) = mv.move_type { self.castle_on(self.turn, wing) } else { None }
    }

    #[inline(always)]
    fn castling_obstacle<const N: usize>(&self, castle: &Castle, in_check: bool) -> Option<CastlingObstacle> {
        let others = self.board.blockers().resized() - Bits::<N>::of(castle.king);
        if (castle.way.resized() & others).any() {
            return Some(CastlingObstacle::Blocked);
        }
        if self.rules.lane_checked_royal.is_none() {
            return self.rules.royal().map(|_| CastlingObstacle::Untried);
        }
        let afterwards = (others - Bits::of(castle.partner)) | Bits::of(castle.partner_to);
        if !castle.is_royal {
            let is_exposed =
                |&royal: &Square| self.is_unsafe_for_royal(royal, self.turn, afterwards | Bits::of(castle.king_to));
            return self.royal(self.turn).filter(is_exposed).map(|_| CastlingObstacle::Attacked);
        }
        let mut is_attacked = in_check || self.is_unsafe_for_royal(castle.king_to, self.turn, afterwards);
        for square in castle.crossed.resized::<N>() {
            is_attacked = is_attacked || self.is_unsafe_for_royal(square, self.turn, others);
        }
        is_attacked.then_some(CastlingObstacle::Attacked)
    }

    #[inline(always)]
    pub(in crate::game) fn emit_castling<const N: usize>(&self, sink: &mut impl MoveSink, in_check: bool) {
        for wing in [Wing::Long, Wing::Short] {
            if let Some(castle) = self.castle_on(self.turn, wing)
                && self.castling_obstacle::<N>(castle, in_check).is_none()
            {
                sink.one(castle.as_move());
            }
        }
    }

    /// In a game that tries each move, adds the castlings whose king starts on and crosses safe squares.
    pub(in crate::game) fn add_castling_for_trial(&self, moves: &mut Vec<Move>) {
        let is_open = |castle: &&Castle| {
            let mut way = (castle.crossed | castle.king.set()).when(castle.is_royal).into_iter();
            matches!(self.castling_obstacle::<WIDE>(castle, false), Some(CastlingObstacle::Untried))
                && !way.any(|square| self.is_unsafe_on(castle.king, square))
        };
        moves.extend(self.castles_of(self.turn).filter(is_open).map(Castle::as_move));
    }

    /// Whether the king's two squares stand for this castling and for no other move.
    fn is_named_by_kings_squares(&self, castle: &Castle) -> bool {
        let [long, short] = self.rules.rule_set.castling.files(self.shape());
        let hops = if self.rules.has_hops() { self.hop_landings(castle.king) } else { SquareSet::EMPTY };
        castle.king != castle.king_to
            && long != short
            && !(self.board.targets(castle.king).quiet | hops).has(castle.king_to)
    }

    /// The square written as a move's end. Castling uses the partner's square in a shuffled game, or if the king's is unclear.
    pub(crate) fn written_target(&self, mv: Move) -> Square {
        let by_partner =
            |castle: &&Castle| self.rules.rule_set.shuffle.is_some() || !self.is_named_by_kings_squares(castle);
        self.castle_of(mv).filter(by_partner).map_or(mv.to, |castle| castle.partner)
    }

    /// Whether `to` stands for the end of `mv`.
    pub(crate) fn ends_on(&self, mv: Move, to: Square) -> bool {
        self.castle_of(mv).map_or(mv.to == to, |castle| {
            castle.partner == to || (mv.to == to && self.is_named_by_kings_squares(castle))
        })
    }

    /// The wing on which a move between these squares would castle, whether or not the side has that right.
    pub(crate) fn wing_between(&self, from: Square, to: Square) -> Option<Wing> {
        if let Some(castle) = self.castles_of(self.turn).find(|castle| (castle.king, castle.partner) == (from, to)) {
            return Some(castle.wing);
        }
        let (king, partners) = self.rules.castling_pieces(&self.setup(), self.turn)?;
        let (castling, wing) = (&self.rules.rule_set.castling, if to > from { Wing::Short } else { Wing::Long });
        let arrives = to == Square::at(castling.files(self.shape())[wing as usize], from.y()) && from.distance(to) > 1;
        (!castling.with.is_empty() && from == king && (arrives || partners.has(to))).then_some(wing)
    }

    pub(crate) fn why_no_castling(&self, wing: Wing) -> String {
        let (castling, (name, partner)) = (&self.rules.rule_set.castling, self.rules.castling_names());
        let Some(castle) = self.castle_on(self.turn, wing) else {
            return match self.rules.plain_castle(self.turn, wing).filter(|_| castling.free.is_none()) {
                _ if castling.with.is_empty() => format!("{} has no castling", self.rules.name()),
                Some(Castle { king, partner, .. }) => format!("castling needs unmoved pieces on {king} and {partner}"),
                None => format!("castling needs an unmoved {name}, and {partner} unmoved on that side of it"),
            };
        };
        if let Some(refusal) = self.refusal_by_chain(castle.king, castle.king_to) {
            return refusal;
        }
        match self.castling_obstacle::<WIDE>(castle, self.is_in_check(self.turn)) {
            Some(CastlingObstacle::Blocked) if castling.free.is_none() && castle.way == castle.between() => {
                format!("castling needs empty squares between {} and {}", castle.king, castle.partner)
            }
            Some(CastlingObstacle::Blocked) => {
                format!("castling needs {} to be empty", listed(castle.way & self.board.blockers(), "and"))
            }
            _ => self.why_no_clear_castling(castle, &name),
        }
    }

    /// Why a castling is illegal although its way is clear. `name` is the name of the king's kind.
    fn why_no_clear_castling(&self, castle: &Castle, name: &str) -> String {
        let way = (castle.crossed | castle.king.set()).when(castle.is_royal);
        let is_attacked = |square| self.attackers(square, !self.turn, self.board.blockers() - castle.king.set()).any();
        let is_check = way.into_iter().any(is_attacked)
            || (castle.is_royal && self.royal_violation(castle.as_move()) == Some(RoyalViolation::InCheck));
        if is_check {
            return format!("your {name} may not castle out of, through or into check");
        }
        self.refusal(castle.as_move()).unwrap_or_else(|| format!("your {name} would face the enemy's on its way"))
    }
}
