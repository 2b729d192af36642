//! Warns of definitions that are legal but seldom meant.

use std::collections::HashSet;
use std::sync::Arc;

use super::{BUILT_IN, Catalog, Diagnostic, GameDefinition, GameEntry, KindEntry, Origin, Report, Span, folded};
use crate::game::{Capture, CapturedTo, Goal, Objective, Position, Rules, lines_among};
use crate::grid::{Shape, Side, Square, SquareSet};
use crate::piece::{ConcretePieceType, Movement};
use crate::text::{listed, quoted};

impl Catalog {
    pub(crate) fn warnings(&self) -> Report {
        let mut warnings = Vec::new();
        let mut en_passant_kinds = HashSet::new();
        for (index, game) in self.active_games() {
            en_passant_kinds
                .extend(game.draft.iter().flat_map(|draft| draft.rule_set.en_passant.kinds.iter().copied()));
            match game.draft.clone().and_then(|draft| self.compile(&draft, &game.definition)) {
                Ok(rules) if !game.built_in => warn_of_game(game, &rules, &mut warnings),
                Ok(_) => {}
                Err(mistakes) => warnings.extend(mistakes.into_iter().map(|mistake| {
                    let whose = if game.built_in { "the built-in" } else { "your other file's" };
                    let name = quoted(&game.definition.name.value);
                    let message = format!("this breaks {whose} game {name}: {}", mistake.message);
                    Diagnostic::warning(self.replacement_in(index), message, "rename yours to keep both")
                })),
            }
        }
        for (index, entry) in self.kinds.iter().enumerate().filter(|(_, entry)| entry.origin != Origin::BuiltIn) {
            warn_of_kind(entry, en_passant_kinds.contains(&index), &mut warnings);
        }
        Report::new(self.sources.clone(), warnings)
    }

    /// The span of the user's game or kind that a game of a lower layer now depends on.
    fn replacement_in(&self, index: usize) -> Span {
        let mut bases = std::iter::successors(Some(index), |&game| self.base_of(game)).map(|game| &self.games[game]);
        let mut kinds = self.games[index].draft.iter().flat_map(|draft| &draft.pieces).map(|&kind| &self.kinds[kind]);
        let layer = self.games[index].layer;
        let kind = kinds
            .find(|entry| entry.layer > layer && entry.origin != Origin::BuiltIn)
            .map(|entry| &entry.definition.span);
        kind.or_else(|| bases.find(|game| game.layer > layer).map(|game| &game.definition.name.span))?.clone()
    }
}

fn warn_of_kind(entry: &KindEntry, takes_en_passant: bool, warnings: &mut Vec<Diagnostic>) {
    let (definition, name) = (&entry.definition, quoted(entry.kind.name()));
    let mut warn = |span: &Span, message, help: &str| warnings.push(Diagnostic::warning(span.clone(), message, help));
    let built_in = BUILT_IN.kind_entry(entry.kind.name());
    if built_in.is_some_and(|own| own.kind != entry.kind && own.kind.is_same_on(&entry.kind, Shape::STANDARD)) {
        let message =
            format!("{name} moves as the built-in kind does only on 8x8, and replaces it on larger boards too");
        warn(&definition.span, message, "remove this block, or write `range = \"any\"` and regions such as \"rank 2\"");
    }
    if cannot_move(&entry.kind) {
        let help = "give it a move that stays on the board, unless it is meant to stand still";
        warn(&definition.span, format!("{name} cannot move"), help);
    }
    for span in &definition.lints.jumping_riders {
        let help = "add `path = \"clear\"` to slide like a rook, or `path = \"over\"` if it should jump";
        warn(span, format!("{name} jumps over other pieces, since this move has no `path`"), help);
    }
    for group in &definition.lints.disputed {
        let help = "check its moves with `fairyboard show`, or write its directions \
            as groups of their own, as in `ffN` or `flF`";
        warn(&group.span, format!("XBoard and Fairy-Stockfish each read {} otherwise", quoted(&group.value)), help);
    }
    if definition.lints.en_passant_mark.is_some() && !takes_en_passant {
        let message = format!("Betza's `e` does nothing, since no game lists {name} in `en_passant`");
        warn(&definition.lints.en_passant_mark, message, "add it to a game's `en_passant`, or remove the `e`");
    }
}

fn cannot_move(kind: &ConcretePieceType) -> bool {
    // The tables are built on a copy, so that those of a thousand kinds are not all kept.
    let (kind, shape) = (kind.valued_at(None), kind.fitting_shape());
    let mut tables = Side::BOTH.into_iter().map(|side| kind.tables(shape, side));
    tables.all(|tables| shape.squares().all(|from| tables.stops(from).either().is_empty()))
}

fn castling_warning(definition: &GameDefinition, rules: &Rules) -> Option<Diagnostic> {
    let (castling, dropped) = (&rules.rule_set().castling, rules.dropped_rights().when(definition.gives("start")));
    let is_wanted = !castling.with.is_empty() && rules.start.castling.as_ref().is_none_or(|claims| !claims.is_empty());
    let help = match castling.free {
        Some(_) => "castling needs the king and a partner on one rank",
        None if castling.with.is_empty() => {
            "castling needs `castling` set, the royal on the e-file of its first rank and the partner in the corner"
        }
        None => {
            "this form needs the royal on the e-file of its first rank and the partner in the corner; for other files write a table, as in `castling = { with = \"rook\" }`, or write `castling = false`"
        }
    };
    let (keys, message) = if dropped.any() {
        (["start"; 3], format!("the castling rights for {} are dropped", listed(dropped, "and")))
    } else if is_wanted && castling.free.is_none() && rules.is_shuffled() {
        (["castling", "shuffle", "start"], "in most deals castling can never happen".to_owned())
    } else if is_wanted && rules.castles(&rules.start).is_empty() {
        (["castling", "start", "board"], "castling can never happen".to_owned())
    } else {
        return None;
    };
    Some(Diagnostic::warning(definition.span_of(&keys), message, help))
}

/// A swap for one side puts both kinds on offer to both sides.
fn swap_warning(definition: &GameDefinition, start: &Position) -> Option<Diagnostic> {
    let rules = start.rules();
    let swaps = definition.swaps.iter().filter(|_| !definition.gives("promotion"));
    let mut kinds = swaps
        .filter_map(|swap| Some((swap, swap.value.side?)))
        .flat_map(|(swap, side)| [(swap, &swap.value.new, !side), (swap, &swap.value.old, side)]);
    kinds.find_map(|(swap, name, side)| {
        let slot = rules.slots().find(|&slot| folded(rules.kind(slot).name()) == folded(name))?;
        let is_offered = rules.rule_set().promotions.iter().any(|rule| rule.is_for(side) && rule.to.contains(&slot));
        let is_theirs = start.board().of_type(slot, side).is_empty() && start.board().of_type(slot, !side).any();
        let message = format!("this swap lets {side} promote to {}'s {}", !side, rules.kind(slot).name());
        let help = "if the armies are to stay apart, give `promotion` a rule for each `side`";
        (is_offered && is_theirs).then(|| Diagnostic::warning(swap.span.clone(), message, help))
    })
}

fn drops_warning(definition: &GameDefinition, rules: &Rules) -> Option<Diagnostic> {
    let rule_set = rules.rule_set();
    let has_supply = rule_set.captured_to == CapturedTo::Hand
        || !rules.start.hands.is_empty()
        || rule_set.drops.iter().any(|rule| rule.options.is_endless);
    let help = "add `captured = \"hand\"`, `endless = true`, or hands to `start`, as in [Nn]";
    (!rule_set.drops.is_empty() && !has_supply)
        .then(|| Diagnostic::warning(definition.span_of(&["drops"]), "there is never a piece to drop", help))
}

/// Warns of a kind that this game keeps from moving, from capturing, or from making one of its moves.
fn restricted_kind_warning(definition: &GameDefinition, rules: &Rules, slot: usize) -> Option<Diagnostic> {
    let (kind, in_play, game) = (rules.kind(slot), rules.kind_in_play(slot), quoted(rules.name()));
    let name = quoted(kind.name());
    let has_stops = |side| {
        let tables = &rules.roles(side)[slot].tables;
        rules.shape().squares().any(|from| tables.stops(from).either().any())
    };
    let (keys, message, help) = if in_play.movements().is_empty() && !kind.movements().is_empty() {
        (
            ["pieces", "swap", "capture"],
            format!(
                "{name} can never move in {game}: it only captures by moving onto a piece, which this game forbids"
            ),
            "give it a move that does not capture, or write `capture = \"replace\"`",
        )
    } else if !kind.movements().is_empty() && !Side::BOTH.into_iter().any(has_stops) {
        (
            ["pieces", "swap", "board"],
            format!("{name} can never move in {game}: none of its moves fits on {}", rules.shape()),
            "give it a shorter move, or the game a larger board",
        )
    } else if rules.rule_set().capture == Capture::Jump && !in_play.movements().iter().any(Movement::may_capture) {
        (
            ["pieces", "swap", "capture"],
            format!("{name} can never capture in {game}: pieces are taken by jumps, and it has no capturing `hop`"),
            "give it one, as in `betza = \"mF cgF2\"`; a `screen` move jumps only with `flying = true`",
        )
    } else {
        let place = rules.unreachable_origin(slot)?;
        (
            ["start", "swap", "pieces"],
            format!("{name} loses a move in {game}: it has that move only from {place}, and never stands there"),
            "if it should keep the move, swap it for a kind whose `from` names the squares that it starts on",
        )
    };
    Some(Diagnostic::warning(definition.span_of(&keys), message, help))
}

fn warn_of_game(game: &GameEntry, rules: &Arc<Rules>, warnings: &mut Vec<Diagnostic>) {
    let definition = &game.definition;
    let start = Position::start(rules);
    warnings.extend(castling_warning(definition, rules).into_iter().chain(swap_warning(definition, &start)));
    warnings.extend(drops_warning(definition, rules));
    warnings.extend(rules.slots().filter_map(|slot| restricted_kind_warning(definition, rules, slot)));
    if start.is_dead() {
        let (message, help) =
            ("the game is drawn before it starts, since neither side can ever win", "add other pieces, or a goal");
        warnings.push(Diagnostic::warning(definition.span_of(&["start", "swap"]), message, help));
    }
    let unreachable = rules.goals.iter().filter_map(|goal| {
        Side::BOTH.into_iter().filter(|&side| goal.is_for(side)).find_map(|side| why_unreachable(goal, &start, side))
    });
    for (cause, remedy) in unreachable {
        let span = definition.span_of(&["win", "promotion", "capture"]);
        warnings.push(Diagnostic::warning(span, format!("a goal cannot be met, because {cause}"), remedy));
    }
}

/// Why `side` can never meet a goal, and the remedy.
fn why_unreachable(goal: &Goal, start: &Position, side: Side) -> Option<(&'static str, &'static str)> {
    let (rules, rule_set) = (start.rules(), start.rules().rule_set());
    let is_promoted_to = |slot| rule_set.promotions.iter().any(|rule| rule.is_for(side) && rule.to.contains(&slot));
    let is_made = rule_set.captured_to == CapturedTo::Flipped || rules.has_effects || rules.has_gates();
    let can_have = |side| {
        let is_dropped = |slot| rules.drop_tables(side).iter().any(|kind| kind.slot == slot);
        let is_there = |slot| start.board().of_type(slot, side).any() || is_promoted_to(slot) || is_dropped(slot);
        rules.slots().any(|slot| goal.counts(slot) && (is_there(slot) || is_made))
    };
    let has_room = |squares: SquareSet| match goal.objective {
        Objective::Reach { region, count } => {
            (squares & region.of(side)).len() >= if goal.options.counts_blocked { 1 } else { count }
        }
        Objective::Line { length, on } => {
            lines_among(squares & on.of(side), length, goal.options.directions, false).any()
        }
        Objective::FewerThan(_) | Objective::Checks(_) => true,
    };
    let can_hold = |square: &Square| {
        rules.roles(side).iter().enumerate().any(|(slot, role)| match role.promotions[*square] {
            choices if choices.is_empty() => goal.counts(slot),
            choices => choices.slots().any(|choice| goal.counts(choice)),
        })
    };
    let needs_captures = matches!(goal.objective, Objective::FewerThan(_));
    if needs_captures && rule_set.capture == Capture::None && rule_set.promotions.is_empty() && !is_made {
        Some(("nothing is ever captured", "add `capture = \"replace\"` or `capture = \"surround\"`"))
    } else if !needs_captures && !can_have(side) {
        Some(match side {
            Side::White => ("White has no such piece", "give White one, or add `side = \"black\"` to the goal"),
            Side::Black => ("Black has no such piece", "give Black one, or add `side = \"white\"` to the goal"),
        })
    } else if !has_room(SquareSet::ALL) {
        Some(("its region is too small", "name more squares, or ask for fewer pieces"))
    } else if !has_room(rules.shape().squares().filter(can_hold).collect()) {
        Some(("its piece is promoted on arriving", "name the promoted kind in the goal, or write `promotion = false`"))
    } else {
        None
    }
}
