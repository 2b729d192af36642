//! Making a move: by keys, by mouse or by typing; at once, or as soon as the opponent has moved.

use itertools::Itertools;

use super::Play;
use crate::game::{Game, Move, MoveError, Notation, Pending, Rules, looks_like_a_move};
use crate::grid::{Side, Square, SquareSet};
use crate::session::PlayerAction;
use crate::text::with_article;
use crate::tui::Context;
use crate::tui::board::Face;
use crate::tui::command::{Change, Command};
use crate::tui::dialog::{Item, Menu, Paragraph};

/// A move that is played as soon as the opponent has moved.
pub(super) enum Premove {
    Squares(Square, Square),
    Typed(String),
}

impl Premove {
    pub(super) fn text(&self, rules: &Rules) -> String {
        match self {
            Premove::Squares(from, to) if rules.notation().is_of_draughts() => {
                format!("{}-{}", rules.square_name(*from), rules.square_name(*to))
            }
            Premove::Squares(from, to) => rules.square_name(*from) + &rules.square_name(*to),
            Premove::Typed(text) => text.clone(),
        }
    }
}

/// Whether `mv` is made by choosing `square` first. A wall counts as a move from where the piece landed.
fn is_from(mv: Move, square: Square) -> bool {
    mv.from == square && mv.dropped().is_none() && mv != Move::PASS
}

pub(super) fn legal_targets(game: &Game, from: Square) -> SquareSet {
    let moves = game.legal_moves().into_iter().filter(|&mv| is_from(mv, from));
    moves.map(|mv| game.position().written_target(mv)).collect()
}

impl Play {
    /// Whether moves go into the tree, rather than to the players' game.
    fn is_exploring(&self) -> bool {
        self.browser.is_some() || self.session.is_study
    }

    /// Why no person may move now, if none may.
    pub(super) fn why_cannot_move(&self) -> Option<&'static str> {
        match &self.browser {
            Some(_) if !self.is_study_or_over() => {
                Some("this is an earlier position; End goes back to the game, where u takes a move back")
            }
            Some(_) if self.practice.as_ref().is_some_and(|practice| !practice.is_asking()) => {
                Some("you have made your move here")
            }
            _ if self.is_exploring() => {
                self.shown().legal_moves().is_empty().then_some("this line is over; , steps back")
            }
            _ if self.session.game.outcome().is_some() => {
                Some("the game is over; n starts a rematch, and , steps back to try other moves")
            }
            _ if self.is_remote_turn() => Some("it is your opponent's turn"),
            _ => self.session.is_computers_turn().then_some("it is the computer's turn"),
        }
    }

    /// The person who may choose a move while the opponent thinks.
    fn premover(&self) -> Option<Side> {
        let is_thinking = (self.session.is_computers_turn() && !self.computer_waits) || self.is_remote_turn();
        self.session.seating.sole_human().filter(|_| is_thinking && self.browser.is_none())
    }

    /// The moves that a person may make now.
    pub(super) fn available_moves(&self) -> Vec<Move> {
        if self.why_cannot_move().is_some() { Vec::new() } else { self.shown().legal_moves() }
    }

    pub(super) fn moves_between(&self, from: Square, to: Square) -> Vec<Move> {
        let arrives = |mv: Move| self.shown().position().ends_on(mv, to);
        self.available_moves().into_iter().filter(|&mv| is_from(mv, from) && arrives(mv)).collect()
    }

    /// The squares that the piece on `from` can move to, or for a premove could reach after any reply.
    pub(super) fn targets(&self, from: Square) -> SquareSet {
        let position = self.shown().position();
        match (self.premover(), position.board().piece_at(from)) {
            (Some(side), Some(piece)) => {
                let castling =
                    position.castles_of(side).filter(|castle| castle.king == from).map(|castle| castle.king_to);
                (piece.kind().tables(self.shape(), side).stops(from).either() - position.board().walls())
                    | castling.collect()
            }
            _ => legal_targets(self.shown(), from).when(self.why_cannot_move().is_none()),
        }
    }

    /// The pieces that can be picked up.
    pub(super) fn movers(&self) -> SquareSet {
        match self.premover() {
            Some(side) => self.shown().board().of_side(side),
            None => self.available_moves().into_iter().filter(|&mv| is_from(mv, mv.from)).map(|mv| mv.from).collect(),
        }
    }

    /// The squares that Tab visits.
    pub(super) fn stops(&self) -> SquareSet {
        match self.cursor.selected {
            Some(from) => self.targets(from),
            None => self.movers().when(self.in_hand.is_none()) | self.drop_squares().when(self.ready_kind().is_some()),
        }
    }

    /// In the middle of a person's turn, the piece that moved stays selected.
    pub(super) fn select_pending_piece(&mut self) {
        let pending = self.shown().position().pending().filter(|_| self.why_cannot_move().is_none());
        if let Some(square) = pending.and_then(Pending::square) {
            self.cursor.selected = Some(square);
        }
    }

    pub(super) fn confirm(&mut self, context: &mut Context) {
        let (at, selected) = (self.cursor.square, self.cursor.selected);
        if self.browser.is_none() && std::mem::take(&mut self.computer_waits) {
            return;
        }
        if self.premover().is_some() {
            self.premove = selected.filter(|&from| self.targets(from).has(at)).map(|from| Premove::Squares(from, at));
            self.cursor.selected =
                Some(at).filter(|&at| self.premove.is_none() && selected != Some(at) && self.movers().has(at));
            return;
        }
        if let Some(reason) = self.why_cannot_move() {
            return context.refuse(reason);
        }
        if self.must_pass() {
            return self.pass(context);
        }
        let moves = selected.map(|from| self.moves_between(from, at)).unwrap_or_default();
        // With a piece selected, only a stone may be dropped instead, in games where stones clone.
        let may_drop = selected.is_none() || (self.ready_kind().is_some() && !self.drops_at(at).is_empty());
        if moves.is_empty() && may_drop && !self.movers().has(at) && self.try_drop(at, context) {
            return;
        }
        self.in_hand = None;
        let position = self.shown().position();
        let is_own = position.board().of_side(position.turn()).has(at);
        match (selected, &*moves) {
            (_, &[only]) => self.play(only, context),
            (_, [_, ..]) => context.offer(self.promotion_menu(&moves, context)),
            (Some(from), _) if position.is_mid_move() => context.refuse_move(position.why_not(from, at)),
            (Some(from), _) if from == at => self.cursor.selected = None,
            _ if is_own && self.targets(at).is_empty() => context.refuse(position.why_stuck(at)),
            _ if is_own => self.cursor.selected = Some(at),
            (Some(from), _) => context.refuse_move(position.why_not(from, at)),
            (None, _) => context.refuse(position.why_not(at, at)),
        }
    }

    /// Whether a move in the game's notation can begin with a digit.
    pub(crate) fn has_numbered_squares(&self) -> bool {
        matches!(
            self.session.game.rules().notation(),
            Notation::Hodges | Notation::Numbers | Notation::Korean | Notation::Columns
        )
    }

    /// Whether `letter` and a digit after it are taken for a square.
    pub(crate) fn may_start_square(&self, letter: char) -> bool {
        let is_file = letter.is_ascii_lowercase() && self.shape().read_file(letter).is_some();
        match letter {
            // Off the board these are still refused as squares, unless the digit is a move of its own.
            'a'..='h' => is_file || !self.takes_digits(),
            _ => is_file && !self.has_numbered_squares(),
        }
    }

    /// The help's entries for typing a move, with one of the game's first moves as the example.
    pub(crate) fn typing_help(&self) -> Option<Vec<Paragraph>> {
        let (game, shape) = (self.session.game.restarted(), self.shape());
        let mv = game
            .legal_moves()
            .into_iter()
            .min_by_key(|mv| (mv.to.x().abs_diff(shape.centre().x()), mv.to.distance(shape.centre())))?;
        let example = game.position().written_line(&[mv]).concat();
        let starters = if self.has_numbered_squares() && !self.takes_digits() { "capital or digit" } else { "capital" };
        let typing = Paragraph::entry(":", format!("type a move, such as {example}; so does any {starters}"));
        let digits = mv.dropped().filter(|_| self.takes_digits()).map(|slot| {
            let stone = with_article(game.rules().kind_name(slot));
            Paragraph::entry(format!("1 to {}", shape.files()), format!("drop {stone} in that column"))
        });
        Some([typing].into_iter().chain(digits).collect())
    }

    /// The moves that `text`, which reads as `mv`, leaves open. Hodges writes `=` to decline, so no sign is no choice.
    fn promotions_left_open(&self, text: &str, mv: Move) -> Vec<Move> {
        let is_open = self.shown().rules().notation() == Notation::Hodges
            && text.starts_with(char::is_alphabetic)
            && !text.contains(['+', '='])
            && self.shown().position().has_native_form(text);
        if is_open && mv.promotion().is_some() { self.moves_between(mv.from, mv.to) } else { vec![mv] }
    }

    pub(super) fn play_typed(&mut self, text: &str, context: &mut Context) {
        let is_a_move = looks_like_a_move(text, self.shape()) || self.shown().position().has_native_form(text);
        if self.premover().is_some() && is_a_move {
            self.premove = Some(Premove::Typed(text.to_owned()));
            return;
        }
        if let Some(reason) = self.why_cannot_move() {
            return context.refuse(reason);
        }
        if self.has_several_parts(text) {
            return self.play_parts(text, context);
        }
        let drops_stone = self.shown().position().stone().is_some() && !self.shown().position().is_mid_move();
        if let Some(square) = self.shape().read_square(text).ok().filter(|_| drops_stone) {
            (self.cursor.square, self.in_hand) = (square, None);
            self.try_drop(square, context);
            return;
        }
        let read = self.shown().position().read_typed(text);
        let fitting: Vec<Move> = match &read {
            Err(MoveError::Ambiguous(texts)) => {
                texts.iter().filter_map(|text| self.shown().read_move(text).ok()).collect()
            }
            _ => Vec::new(),
        };
        match (read, fitting.first()) {
            (Ok(mv), _) => {
                self.cursor.square = if mv == Move::PASS { self.cursor.square } else { mv.to };
                match &*self.promotions_left_open(text, mv) {
                    choices @ [_, _, ..] => context.offer(self.promotion_menu(choices, context)),
                    _ => self.play(mv, context),
                }
            }
            (_, Some(first)) if fitting.iter().all(|mv| (mv.from, mv.to) == (first.from, first.to)) => {
                context.offer(self.promotion_menu(&fitting, context))
            }
            (Err(error @ MoveError::Illegal(_)), _) => context.refuse_move(error),
            (Err(error), _) => context.refuse(self.shown().position().with_own_example(error)),
        }
    }

    fn has_several_parts(&self, text: &str) -> bool {
        let is_a_chain = || self.shown().position().read_parts(text).is_ok_and(|parts| parts.len() > 1);
        self.shown().rules().has_parts() && (text.contains(',') || is_a_chain())
    }

    /// Plays all the parts of a turn, or none.
    fn play_parts(&mut self, text: &str, context: &mut Context) {
        match self.shown().position().read_parts(text) {
            Ok(parts) => {
                self.cursor.square = parts.last().map_or(self.cursor.square, |mv| mv.to);
                if self.is_exploring() {
                    parts.into_iter().for_each(|mv| self.play_part(mv, context));
                } else {
                    self.apply_for_user(PlayerAction::Turn(text), context);
                }
            }
            Err(error) => context.refuse_move(error),
        }
    }

    /// Plays the premove if it is legal now. A promotion takes the first kind on offer.
    pub(super) fn play_premove(&mut self, premove: Premove, context: &mut Context) {
        let text = premove.text(self.shown().rules());
        let moves = match premove {
            Premove::Squares(from, to) => self.moves_between(from, to),
            Premove::Typed(_) if self.has_several_parts(&text) && self.why_cannot_move().is_none() => {
                return self.play_parts(&text, context);
            }
            Premove::Typed(_) => {
                self.shown().position().read_typed(&text).map_or(Vec::new(), |mv| self.promotions_left_open(&text, mv))
            }
        };
        match self.in_order_of_offer(&moves).next() {
            _ if self.why_cannot_move().is_some() => {}
            Some(mv) => self.play(mv, context),
            None => context.warn(format!("Your premove, {text}, is not legal now, and was dropped.")),
        }
    }

    /// A menu item that plays `mv`, labelled with the kind in `slot` and chosen by its letter.
    pub(super) fn kind_item(&self, mv: Move, slot: usize, context: &Context) -> Item {
        let rules = self.shown().rules();
        let face = &Face::in_game(rules, &context.catalog, &context.theme)[slot];
        let label = format!("{} {}", face.label(self.shown().turn()), rules.kind_name(slot));
        let key = if rules.letter(slot).has_plus { '+' } else { rules.letter(slot).character.to_ascii_lowercase() };
        Item::new(key, label, "", Command::Game(Change::Move(mv)))
    }

    /// The choice of what enters behind a piece that leaves its gate, where `moves` differ only in that.
    fn gate_menu(&self, moves: &[Move], context: &Context) -> Menu {
        let (position, rules) = (self.shown().position(), self.shown().rules());
        let item = |&mv: &Move| {
            let Some(slot) = mv.gate() else { return Item::new('-', "nothing", "", Command::Game(Change::Move(mv))) };
            let (item, square) = (self.kind_item(mv, slot, context), position.gate_square(mv));
            Item {
                key: item.key.filter(|_| square == mv.from),
                detail: format!("on {}", rules.square_name(square)),
                ..item
            }
        };
        Menu::new("Bring in", moves.iter().map(item).collect())
    }

    fn promotion_menu(&self, moves: &[Move], context: &Context) -> Menu {
        if moves.iter().any(|mv| mv.gate().is_some()) {
            return self.gate_menu(moves, context);
        }
        let item = |mv: Move| {
            let slot = mv.promotion()?;
            let detail = if self.shown().position().mover(mv) == Some(slot) { "as it is" } else { "" };
            Some(Item { detail: detail.to_owned(), ..self.kind_item(mv, slot, context) })
        };
        Menu::new("Promote to", self.in_order_of_offer(moves).filter_map(item).collect())
    }

    /// A promoted form comes first, since it is nearly always wanted.
    fn in_order_of_offer(&self, moves: &[Move]) -> std::vec::IntoIter<Move> {
        let has_plus = |slot| self.shown().rules().letter(slot).has_plus;
        moves.iter().copied().sorted_by_key(|mv| !mv.promotion().is_some_and(has_plus))
    }

    /// Plays `mv`, and also the wall after it if that can only go on the vacated square.
    pub(super) fn play(&mut self, mv: Move, context: &mut Context) {
        self.play_part(mv, context);
        if let (Some(Pending::Wall { origin: Some(_), .. }), &[wall]) =
            (self.shown().position().pending(), &*self.available_moves())
        {
            self.play_part(wall, context);
        }
    }

    fn play_part(&mut self, mv: Move, context: &mut Context) {
        if self.is_exploring() {
            self.explore(mv, context).unwrap_or_else(|error| context.refuse_move(error));
        } else {
            self.apply_for_user(PlayerAction::Move(mv), context);
        }
    }
}
