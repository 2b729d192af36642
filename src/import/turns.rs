//! Translates the options for captures, drops and walls.

use super::army::{Army, Unit};
use super::piece_types::PieceType;
use super::regions::{mirrored, named_region, region_of};
use super::variant::{ImportError, sided};
use crate::game::{
    Capture, CapturedTo, Constraint, DropOptions, DropRule, Kinds, Need, Promotion, RuleSet, WallRule, WallSite,
};
use crate::grid::{Region, Side, SquareSet};

impl Army<'_> {
    pub(super) fn set_captures(&self, rule_set: &mut RuleSet) -> Result<(), ImportError> {
        let variant = self.variant;
        let replaces = !self.royals.is_empty() || self.units.iter().any(Unit::can_capture);
        rule_set.capture = match &*variant.text("flipEnclosedPieces") {
            "none" if replaces => Capture::Replace,
            "none" => return Ok(()),
            "ataxx" if !replaces => Capture::Touch,
            "reversi" if !replaces => Capture::Surround,
            "ataxx" | "reversi" => {
                return Err(variant.error_at("flipEnclosedPieces", "a game of fairyboard has one way to capture"));
            }
            _ => return Err(variant.error_at("flipEnclosedPieces", "fairyboard flips only as in ataxx and reversi")),
        };
        if !replaces {
            (rule_set.captured_to, rule_set.capture_options.sandwich.has_diagonals) =
                (CapturedTo::Flipped, rule_set.capture == Capture::Surround);
            return Ok(());
        }
        rule_set.set(Constraint::MustCapture, variant.flag("mustCapture"));
        rule_set.capture_options.blast = variant.flag("blastOnCapture");
        rule_set.capture_options.spares =
            self.slots_where(|unit| rule_set.capture_options.blast && unit.piece == PieceType::PAWN).into();
        if variant.flag("capturesToHand") {
            let changes_type =
                |rule: &&Promotion| rule.to.iter().any(|&to| to != rule.piece && !self.units[to].letter.has_plus);
            let origins = || rule_set.promotions.iter().filter(changes_type);
            let reason = "there are no drops; add `pieceDrops = true`, or remove it";
            variant.fail_if(!variant.flag("pieceDrops"), "capturesToHand", reason)?;
            let has_plus = self.units.iter().any(|unit| unit.letter.has_plus);
            let reason = "in fairyboard a piece with a `+` is not of the kind that it moves like";
            variant.fail_if(variant.flag("dropLoop") && has_plus, "dropLoop", reason)?;
            let demotes = !variant.flag("dropLoop") || rule_set.promotions.is_empty();
            let pawn = origins().next().map(|rule| rule.piece).filter(|_| demotes);
            // In Fairy-Stockfish every promoted piece goes to the hand as the last of these types.
            let is_main_pawn = |side| {
                let piece = pawn.map(|pawn| &self.units[pawn].piece);
                variant.types(&sided("promotionPawnTypes", side)).last() == piece
                    && (!rule_set.capture_options.blast || piece == Some(&PieceType::PAWN))
            };
            let returns_otherwise = pawn.is_some()
                && (origins().any(|rule| Some(rule.piece) != pawn) || !Side::BOTH.into_iter().all(is_main_pawn));
            let reason = "in fairyboard a promoted piece goes to the hand as what it was";
            variant.refuse_if(returns_otherwise, "promotionPawnTypes", reason)?;
            (rule_set.captured_to, rule_set.demotes) = (CapturedTo::Hand, demotes);
        }
        Ok(())
    }

    fn drop_squares(&self, unit: &Unit, side: Side) -> SquareSet {
        let (variant, at) = (self.variant, side.index());
        let home = SquareSet::rank(self.shape().home_rank(side));
        let mut squares =
            (variant.squares("dropRegion")[at] & variant.mobility(unit.piece)[at]) - self.dead_ends(unit, side);
        if unit.piece == PieceType::PAWN {
            squares -= variant.squares("promotionRegion")[at].when(!variant.flag("promotionZonePawnDrops"));
            squares -= home.when(!variant.flag("firstRankPawnDrops"));
        }
        if unit.piece == PieceType::ROOK && variant.flag("sittuyinRookDrop") {
            squares &= home;
        }
        squares.when(!self.is_never_doubled(unit) || variant.number("dropNoDoubledCount") > 0)
    }

    pub(super) fn is_never_doubled(&self, unit: &Unit) -> bool {
        self.variant.types("dropNoDoubled") == [unit.piece]
    }

    fn need(&self) -> Result<Option<Need>, ImportError> {
        let variant = self.variant;
        let need = match &*variant.text("enclosingDrop") {
            "none" => return Ok(None),
            "top" => Need::Support,
            "ataxx" => Need::Friend,
            "reversi" if variant.text("flipEnclosedPieces") == "reversi" => Need::Capture,
            _ => {
                return Err(variant
                    .error_at("enclosingDrop", "fairyboard has only `top`, `ataxx`, and `reversi` with its flips"));
            }
        };
        let reason = "Fairy-Stockfish lets a drop enclose pieces through a wall";
        variant.refuse_if(need == Need::Capture && self.start.setup.walls.any(), "enclosingDrop", reason)?;
        Ok(Some(need))
    }

    /// The squares of `enclosingDropStart` that are still to be filled, before any other drop.
    fn opening(&self) -> Result<SquareSet, ImportError> {
        let (variant, setup) = (self.variant, &self.start.setup);
        let squares = variant.listed_squares("enclosingDropStart").when(variant.text("enclosingDrop") != "none");
        let stays_filled = self.units.iter().all(|unit| unit.kind.movements().is_empty());
        let is_plain = stays_filled
            && (squares - self.shape().all()).is_empty()
            && variant.squares("dropRegion") == [self.shape().all(); 2];
        let reason = "in fairyboard an opening phase lies on the board, and ends for good";
        variant.fail_if(squares.any() && !is_plain, "enclosingDropStart", reason)?;
        Ok(squares.into_iter().filter(|&at| setup.piece_at(at).is_none() && !setup.walls.has(at)).collect())
    }

    pub(super) fn drops(&self, rule_set: &RuleSet) -> Result<Vec<DropRule>, ImportError> {
        let (variant, shape, hands) = (self.variant, self.shape(), &self.start.setup.hands);
        let has_gates = variant.flag("seirawanGating") && variant.flag("gating");
        let reason = "fairyboard has gates only with both `gating` and `seirawanGating`";
        variant.fail_if(variant.flag("seirawanGating") && !has_gates, "seirawanGating", reason)?;
        variant.fail_if(variant.flag("gating") && !has_gates, "gating", reason)?;
        if !variant.flag("pieceDrops") && !has_gates {
            variant.fail_if(!hands.is_empty(), "startFen", "it has pieces in hand; add `pieceDrops = true`")?;
            return Ok(Vec::new());
        }
        let (needs, comes_first) = (self.need()?, variant.flag("mustDrop"));
        let is_endless = variant.has_endless_drops;
        let is_for_one_type = comes_first && variant.types("mustDropType") != [PieceType::ANY];
        variant.refuse_if(is_for_one_type, "mustDropType", "fairyboard puts all drops first, or none")?;
        let reason = "with `mustCapture`, Fairy-Stockfish may leave no move at all";
        variant.refuse_if(comes_first && rule_set.has(Constraint::MustCapture), "mustDrop", reason)?;
        let mut groups: Vec<((Region, DropOptions), Vec<usize>)> = Vec::new();
        for (slot, unit) in self.units.iter().enumerate().filter(|unit| !unit.1.letter.has_plus) {
            let is_supplied = is_endless || (rule_set.captured_to == CapturedTo::Hand && !self.royals.contains(&slot));
            let holders = Side::BOTH.map(|side| is_supplied || hands.contains(&unit.letter.of(side)));
            if holders == [false; 2] {
                continue;
            }
            let one_per_file = self.is_never_doubled(unit) && variant.number("dropNoDoubledCount") == 1;
            let either_face = variant.flag("dropPromoted") && self.units.iter().any(|unit| unit.letter.has_plus);
            let has_bans = variant.flag("immobilityIllegal")
                || variant.flag("shogiPawnDropMateIllegal")
                || self.is_never_doubled(unit);
            let reason = "in fairyboard the bans on dropping a piece hold for each face apart";
            variant.refuse_if(either_face && has_bans, "dropPromoted", reason)?;
            let has_promoted_form = self.is_never_doubled(unit) && self.slots_of(&[unit.piece]).len() > 1;
            variant.refuse_if(has_promoted_form, "dropNoDoubled", "fairyboard counts no promoted forms on a file")?;
            let no_mate = variant.flag("shogiPawnDropMateIllegal") && unit.piece.is("shogiPawn") && self.has_king();
            let on = region_of(mirrored(Side::BOTH.map(|side| self.drop_squares(unit, side)), holders, shape), shape);
            let placement =
                (on, DropOptions { is_endless, needs, comes_first, one_per_file, no_mate, either_face, opens: false });
            match groups.iter_mut().find(|group| group.0 == placement) {
                Some(group) => group.1.push(slot),
                None => groups.push((placement, vec![slot])),
            }
        }
        // The largest group goes last, as "every other kind".
        let rest =
            (0..groups.len()).rev().max_by_key(|&place| groups[place].1.len()).map(|place| groups.remove(place).0);
        let named = groups.into_iter().rev().map(|(placement, slots)| (placement, Kinds::from(slots)));
        let rule = |((on, options), kinds)| DropRule { kinds, on, side: None, options };
        let usual: Vec<DropRule> = named.chain(rest.map(|placement| (placement, Kinds::default()))).map(rule).collect();
        let opening = self.opening()?;
        let opens = |rule: &DropRule| {
            let options = DropOptions { needs: None, comes_first: true, opens: true, ..rule.options };
            DropRule { on: named_region([opening; 2], shape), options, ..rule.clone() }
        };
        let by_gate = |rule: &DropRule| DropRule {
            options: DropOptions { needs: Some(Need::Gate), ..DropOptions::default() },
            ..rule.clone()
        };
        let reason = "in fairyboard a gate takes no notice of the other rules on drops";
        variant.refuse_if(
            has_gates && usual.iter().any(|rule| rule.options != DropOptions::default()),
            "seirawanGating",
            reason,
        )?;
        let gates = usual.iter().filter(|_| has_gates).map(by_gate);
        let drops = usual.iter().filter(|_| opening.any()).map(opens).chain(usual.clone());
        Ok(drops.filter(|_| variant.flag("pieceDrops")).chain(gates).collect())
    }

    /// In Fairy-Stockfish a move includes its wall, so a move with no room for the wall is illegal.
    pub(super) fn wall(&self, rule_set: &RuleSet) -> Result<Option<WallRule>, ImportError> {
        let variant = self.variant;
        let (on, always_has_room) = match &*variant.text("wallingRule") {
            "none" => return Ok(None),
            "duck" => (WallSite::Anywhere, true),
            "past" => (WallSite::Origin, rule_set.castling.with.is_empty()),
            "arrow" => {
                let is_free = |unit: &Unit| {
                    variant.mobility(unit.piece) == [self.shape().all(); 2] && !unit.has_one_way_move(self.shape())
                };
                let only_moves = rule_set.capture == Capture::None && rule_set.promotions.is_empty();
                (WallSite::Reach, only_moves && self.units.iter().all(is_free))
            }
            _ => return Err(variant.error_at("wallingRule", "fairyboard has only `arrow`, `duck` and `past`")),
        };
        let is_simple = rule_set.drops.is_empty()
            && !rule_set.capture_options.blast
            && !variant.flag("immobilityIllegal")
            && !Side::BOTH
                .into_iter()
                .any(|side| variant.flag(&sided("pass", side)) || variant.flag(&sided("passOnStalemate", side)))
            && !self.units.iter().any(|unit| unit.letter.has_plus);
        let reason = "in fairyboard a royal must be safe before the wall goes up";
        variant.fail_if(!self.royals.is_empty(), "wallingRule", reason)?;
        let reason = "with these pieces and rules, fairyboard would offer other walls";
        variant.refuse_if(!always_has_room || !is_simple, "wallingRule", reason)?;
        Ok(Some(WallRule { on, moves: on == WallSite::Anywhere }))
    }
}
