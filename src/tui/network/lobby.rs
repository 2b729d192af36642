//! The screen on which a host waits for the guest, and a guest looks for the host.

use ratatui::prelude::{Line, Position, Rect, Style};

use super::Network;
use crate::network::{NetworkGame, Role};
use crate::store::Saved;
use crate::text::counted;
use crate::tui::dialog::Paragraph;
use crate::tui::lines::{heading, wrapped};
use crate::tui::{Action, Activity, Canvas, Context, Help, KeyBar, KeyMap, Notice, Theme, draw_info};

const WIDEST: u16 = 76;

pub(crate) struct Lobby;

fn terms_in_words(game: &NetworkGame) -> String {
    match game.session() {
        Some(session) => {
            let clock = session.control().map_or("no clock".to_owned(), |control| format!("a clock of {control}"));
            let so_far = session.game.played().len().div_ceil(2);
            let so_far = if so_far == 0 { String::new() } else { format!(" after {}", counted(so_far, "move")) };
            let side = session.game.rules().side_name(game.side());
            format!("The game is {}{so_far}, with {clock}. You play {side}", session.choice)
        }
        None => format!("The game is Battleship. You fire {}", ["first", "second"][game.side().index()]),
    }
}

fn paragraphs(network: &Network, theme: &Theme) -> Vec<(String, Style)> {
    let (game, plain) = (&network.game, |text: &str| (text.to_owned(), Style::new()));
    let warning = |text: &str| (text.to_owned(), theme.warning());
    let mut paragraphs = match (game.role(), &network.invitation) {
        _ if network.trouble.as_ref().is_some_and(|trouble| trouble.1) => Vec::new(),
        (Role::Guest, _) => vec![plain("Looking for the host…")],
        (Role::Host, None) => vec![plain("Making the invitation…")],
        (Role::Host, Some(invitation)) => vec![
            plain(&format!("{}, and your name is {}.", terms_in_words(game), game.name(Role::Host))),
            plain("Send this invitation to one friend. They give it to `fairyboard join`."),
            (invitation.to_string(), theme.strong()),
            plain("Waiting for your friend…"),
        ],
    };
    paragraphs.extend(match network.fault() {
        Some(fault) => Some(warning(&fault)),
        None if network.is_relay_down => Some(warning(
            "The relay does not answer, so only a friend on your own network can be reached. Check your connection, or choose another with --relay.",
        )),
        None if network.is_unanswered => {
            Some(warning("There is no answer yet. The host must have the game open; this keeps trying."))
        }
        None => None,
    });
    paragraphs
}

impl Activity for Lobby {
    fn keys(&self) -> KeyMap {
        KeyMap::Lobby
    }

    fn act(&mut self, _: Action, _: &mut Context) {}

    fn click(&mut self, _: Position, _: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas, context: &Context, notices: &[Notice]) -> Rect {
        let (area, theme) = (canvas.area(), canvas.theme);
        let Some(network) = &context.network else { return Rect::default() };
        let (is_host, paragraphs) = (network.game.role() == Role::Host, paragraphs(network, &theme));
        // An invitation that stays on one row can be selected as one word.
        let word = network.invitation.as_ref().map_or(0, |word| word.to_string().len());
        let width = WIDEST.max(word as u16).min(area.width);
        let mut lines = vec![heading(if is_host { "Host a game" } else { "Join a game" }, width, &theme)];
        for (text, style) in paragraphs {
            lines.extend((area.height >= 16).then(Line::default).into_iter().chain(wrapped(&text, width, style)));
        }
        let height = (lines.len() as u16 + 4).min(area.height);
        let body = Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height.saturating_sub(1));
        draw_info(canvas, body, lines, notices);
        let row = Rect { y: body.bottom(), height: 1, ..body };
        let copy = (word > 0).then_some((Action::CopyInvitation, "copy"));
        let others = [(Action::Name, "your name"), (Action::Withdraw, "cancel"), (Action::Quit, "quit")];
        KeyBar::fitting(KeyMap::Lobby, &copy.into_iter().chain(others).collect::<Vec<_>>(), width).draw(canvas, row);
        row
    }

    fn help(&self, _: &Context) -> Help {
        let topics = [
            ("The invitation", "It admits the first person who uses it, and afterwards only them."),
            ("The rules", "They come from the host, so the guest needs no pieces.toml."),
            ("Leaving", "Either of you can quit at any time. `fairyboard resume` finds the other again."),
            ("Copying", "If c does nothing in your terminal, hold Shift and select the invitation with the mouse."),
        ];
        let paragraphs = topics.map(|(topic, text)| Paragraph::entry(topic, text)).into();
        Help { title: "Playing a friend", paragraphs, marks: Vec::new() }
    }

    fn saved(&self) -> Option<Saved> {
        None
    }
}
