//! Capture by hopping over an enemy, and chains of such hops.

use super::conditions::Attempt;
use crate::cpu::in_width;
use crate::game::{CapturedTo, Move, Pending, Position, Rules};
use crate::grid::{Bits, Square, SquareSet};

/// How many jumps are followed in search of the longest chain from one move. Real games need a few thousand at most.
const MOST_JUMPS_TRIED: usize = 100_000;

/// Whether a piece that has jumped goes on jumping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Chain {
    #[default]
    None,
    Compulsory,
    Optional,
}

/// How a chain may change direction between two jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Turning {
    #[default]
    Any,
    #[strum(serialize = "not back")]
    NotBack,
    Never,
}

/// What a jump onto a square of promotion does to its chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ChainPromotion {
    #[default]
    Ends,
    /// The piece is promoted, and jumps on as the new kind.
    Continues,
    /// The piece is promoted only if its chain ends there.
    Waits,
}

/// The options of capturing by jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Jumps {
    pub(crate) chain: Chain,
    /// Whether a capturing `screen` move jumps too, and so may land anywhere beyond its victim.
    pub(crate) is_flying: bool,
    /// Whether jumped pieces stay on the board until the turn ends.
    pub(crate) removes_last: bool,
    pub(crate) turning: Turning,
    pub(crate) promotion: ChainPromotion,
}

impl Turning {
    /// Whether a piece that came from `from` to `at` may go on to `to`.
    fn allows(self, from: Square, at: Square, to: Square) -> bool {
        let ((x, y), (dx, dy)) = ((at.x() - from.x(), at.y() - from.y()), (to.x() - at.x(), to.y() - at.y()));
        let (is_in_line, is_onward) = (x * dy == y * dx, x * dx + y * dy > 0);
        match self {
            Turning::Any => true,
            Turning::NotBack => !is_in_line || is_onward,
            Turning::Never => is_in_line && is_onward,
        }
    }
}

/// A piece on its way along a chain, with the board as that chain has left it.
#[derive(Clone, Copy)]
struct Jumper {
    slot: usize,
    at: Square,
    came_from: Option<Square>,
    blockers: SquareSet,
    /// The enemies that it has not jumped yet.
    prey: SquareSet,
}

impl Position {
    fn jumper(&self, at: Square) -> Jumper {
        let came_from = if let Some(Pending::Jump { from, .. }) = self.state.pending { from } else { None };
        let (blockers, prey) = (self.board.blockers(), self.board.of_side(!self.turn) - self.jumped);
        Jumper { slot: self.board.slot_at(at), at, came_from, blockers, prey }
    }

    fn victims_of(&self, jumper: &Jumper, to: Square) -> SquareSet {
        let tables = &self.rules.roles(self.turn)[jumper.slot].tables;
        tables.hurdles(jumper.at, to, jumper.blockers, self.rules.jumps().is_flying) & jumper.prey
    }

    /// The enemies that the piece on `from` passes by a jump to `to`.
    pub(in crate::game) fn jump_victims(&self, from: Square, to: Square) -> SquareSet {
        self.victims_of(&self.jumper(from), to)
    }

    /// Each square on which the piece lands by taking something, with what it takes.
    fn landings_of(&self, jumper: Jumper) -> impl Iterator<Item = (Square, SquareSet)> {
        let Jumper { slot, at, came_from, blockers, .. } = jumper;
        let landings = self.rules.roles(self.turn)[slot].tables.targets(at, blockers).capture - blockers;
        let may_turn = move |&to: &Square| came_from.is_none_or(|from| self.rules.jumps().turning.allows(from, at, to));
        let jumps = landings.into_iter().filter(may_turn).map(move |to| (to, self.victims_of(&jumper, to)));
        jumps.filter(move |&(to, victims)| victims.any() && !self.forbids_jump(&jumper, to, victims))
    }

    fn forbids_jump(&self, jumper: &Jumper, to: Square, victims: SquareSet) -> bool {
        !self.rules.rule_set.conditions.is_empty() && {
            let (mut board, from) = (self.trial_board(), Some(jumper.at));
            board.keep_only(jumper.blockers);
            let attempt = Attempt { board: &board, side: self.turn, slot: jumper.slot, from, to, victims, mv: None };
            self.condition_against(&attempt).is_some()
        }
    }

    /// The piece once it has jumped to `to`, as the kind that it was.
    fn landed(&self, jumper: Jumper, to: Square, victims: SquareSet) -> Jumper {
        let stay = self.rules.jumps().removes_last || self.rules.captured_to() == CapturedTo::Flipped;
        let blockers = (jumper.blockers - jumper.at.set() - victims.when(!stay)) | to.set();
        Jumper { at: to, came_from: Some(jumper.at), blockers, prey: jumper.prey - victims, ..jumper }
    }

    /// The piece after the jump `mv`, unless the rules end its chain there.
    fn going_on(&self, jumper: Jumper, mv: Move, victims: SquareSet) -> Option<Jumper> {
        let slot = mv.promotion().unwrap_or(jumper.slot);
        self.rules.may_jump_on(slot != jumper.slot).then(|| Jumper { slot, ..self.landed(jumper, mv.to, victims) })
    }

    fn can_jump(&self, jumper: Jumper) -> bool {
        self.landings_of(jumper).next().is_some()
    }

    /// The piece's jumps, once for each kind that it may become, each with its victims.
    fn jumps_of(&self, jumper: Jumper) -> impl Iterator<Item = (Move, SquareSet)> {
        self.landings_of(jumper).flat_map(move |(to, victims)| {
            let mv = Move::new(jumper.at, to);
            let waits = || {
                self.rules.jumps().promotion == ChainPromotion::Waits && self.can_jump(self.landed(jumper, to, victims))
            };
            let choices = Some(self.rules.roles(self.turn)[jumper.slot].choices(mv));
            let choices = choices.filter(|choices| choices.is_empty() || !waits()).unwrap_or_default();
            mv.with_choices(choices).map(move |mv| (mv, victims))
        })
    }

    /// Whether a flying piece could take the same victim and jump on, but could not from where `mv` lands.
    fn cuts_chain_short(&self, jumper: Jumper, mv: Move, victims: SquareSet) -> bool {
        let goes_on = |mv| self.going_on(jumper, mv, victims).is_some_and(|next| self.can_jump(next));
        let Jumps { is_flying, chain, .. } = self.rules.jumps();
        (is_flying && chain == Chain::Compulsory)
            && !goes_on(mv)
            && self.jumps_of(jumper).any(|(other, taken)| taken == victims && other.to != mv.to && goes_on(other))
    }

    /// The pieces among `origins` that have an empty square to land on. Most have none, and this finds that quickly.
    #[inline(always)]
    fn able_to_hop<const N: usize>(&self, origins: Bits<N>) -> Bits<N> {
        let blockers = self.board.blockers().resized();
        let can_land =
            |&from: &Square| (self.role_at(from).tables.targets::<N>(from, blockers).capture - blockers).any();
        origins.into_iter().filter(can_land).collect()
    }

    /// Adds the jumps of the pieces on `origins`.
    pub(in crate::game) fn add_jumps(&self, origins: SquareSet, moves: &mut Vec<Move>) {
        let hopping = in_width!(self.shape(), N => self.able_to_hop::<N>(origins.resized()).resized());
        for jumper in SquareSet::into_iter(hopping).map(|from| self.jumper(from)) {
            let jumps = self.jumps_of(jumper).filter(|&(mv, victims)| !self.cuts_chain_short(jumper, mv, victims));
            jumps.for_each(|jump| moves.push(jump.0));
        }
    }

    /// The most pieces that the rest of a chain can take after the jump `mv`.
    pub(super) fn most_jumped_after(&self, mv: Move) -> usize {
        let (jumper, mut budget) = (self.jumper(mv.from), MOST_JUMPS_TRIED);
        let next = self.going_on(jumper, mv, self.victims_of(&jumper, mv.to));
        next.map_or(0, |next| self.longest_chain(next, &mut budget))
    }

    fn longest_chain(&self, jumper: Jumper, budget: &mut usize) -> usize {
        self.jumps_of(jumper).fold(0, |most, (mv, victims)| {
            *budget = budget.saturating_sub(1);
            let next = self.going_on(jumper, mv, victims).filter(|_| *budget > 0);
            most.max(victims.len() + next.map_or(0, |next| self.longest_chain(next, budget)))
        })
    }

    /// The rest of the turn, if the piece that has just jumped by `mv` can jump again.
    pub(super) fn next_jump(&self, mv: Move) -> Option<Pending> {
        let from = (self.rules.jumps().turning != Turning::Any).then_some(mv.from);
        self.can_jump(Jumper { came_from: from, ..self.jumper(mv.to) }).then_some(Pending::Jump { piece: mv.to, from })
    }

    /// The pieces that this turn has jumped, and that stay until it ends.
    pub(crate) fn jumped(&self) -> SquareSet {
        self.jumped
    }

    pub(in crate::game) fn refusal_by_chain(&self, from: Square, to: Square) -> Option<String> {
        let Some(Pending::Jump { piece, .. }) = self.state.pending else { return None };
        let (jumper, name) = (self.jumper(piece), |square| self.rules.square_name(square));
        let lands = |jumper| from == piece && self.landings_of(jumper).any(|jump| jump.0 == to);
        Some(match self.rules.jumps() {
            _ if lands(jumper) => return None,
            _ if lands(Jumper { prey: self.jumped, ..jumper }) => "no piece may be jumped twice".to_owned(),
            Jumps { turning, .. } if lands(Jumper { came_from: None, ..jumper }) => {
                format!("a chain may not {}", if turning == Turning::Never { "change direction" } else { "turn back" })
            }
            Jumps { chain: Chain::Optional, .. } => {
                format!("the piece on {} may only jump on; pass to end the turn", name(piece))
            }
            _ => format!("the piece on {} must go on jumping", name(piece)),
        })
    }

    pub(in crate::game) fn refusal_by_landing(&self, mv: Move) -> Option<String> {
        let jumper = (mv.moves_a_piece() && self.rules.jumps().is_flying).then(|| self.jumper(mv.from))?;
        self.cuts_chain_short(jumper, mv, self.victims_of(&jumper, mv.to))
            .then(|| "that jump must land where the piece can jump again".to_owned())
    }
}

impl Rules {
    #[inline(always)]
    pub(crate) fn jumps(&self) -> Jumps {
        self.rule_set.capture_options.jumps
    }

    /// Whether a piece that has jumped may jump again, given whether that jump promoted it.
    pub(in crate::game) fn may_jump_on(&self, was_promoted: bool) -> bool {
        self.jumps().chain != Chain::None && (!was_promoted || self.jumps().promotion == ChainPromotion::Continues)
    }

    pub(super) fn chain_in_words(&self) -> String {
        let (jumps, promotes) = (self.jumps(), !self.promotions().is_empty());
        let duty = match jumps.chain {
            Chain::Optional => "may go on jumping, or pass to stop",
            Chain::None | Chain::Compulsory => "must go on jumping while it can",
        };
        let (unless, promotion) = match jumps.promotion {
            _ if !promotes => ("", ""),
            ChainPromotion::Ends => (", unless it is promoted", ""),
            ChainPromotion::Continues => ("", " A piece that is promoted on the way jumps on as its new kind."),
            ChainPromotion::Waits => ("", " A piece is promoted only where its chain ends."),
        };
        let turning = match jumps.turning {
            Turning::Any => "",
            Turning::NotBack => " It may not turn straight back.",
            Turning::Never => " It may not change direction.",
        };
        let removal = if jumps.removes_last {
            " Jumped pieces stay until the turn ends, and cannot be jumped twice."
        } else {
            ""
        };
        format!("A piece that has jumped {duty}{unless}.{turning}{removal}{promotion}")
    }
}
