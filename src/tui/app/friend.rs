//! What the menus offer for playing a friend on another machine.

use super::menus::opens;
use super::{App, Screen};
use crate::battleship::Format;
use crate::grid::Side;
use crate::network::Role;
use crate::text::printable;
use crate::tui::Action;
use crate::tui::command::{Command, Hosted, Question, Topic};
use crate::tui::dialog::{Item, Menu, Page, Paragraph};

impl App {
    pub(super) fn friend_menu(&self) -> Menu {
        let mut items = vec![
            opens('h', "Host a game", "any game; you get an invitation to send", Topic::HostGame),
            Item::new('j', "Join a game", "with a friend's invitation", Command::Ask(Question::Invitation)),
        ];
        if let Screen::Play(play) = &self.screen
            && play.session.game.outcome().is_none()
        {
            items.extend([('w', Side::White), ('b', Side::Black)].map(|(key, side)| {
                let label = format!("This game, as {}", play.session.game.rules().side_name(side));
                let is_remote = play.session.seating.has_remote();
                let detail = if is_remote {
                    "leave your opponent, and invite anew"
                } else {
                    "invite a friend to take the other side"
                };
                Item::new(key, label, detail, Command::Host(Hosted::GameInHand, Some(side)))
            }));
        }
        let format = match &self.screen {
            Screen::Battleship(screen) => screen.duel.format().clone(),
            _ => Format::default(),
        };
        let battleship = Command::Host(Hosted::Battleship(format), Some(Side::White));
        items.push(Item::new('s', "Host Battleship", "a new match, in which you fire first", battleship));
        if self.context.network.as_ref().is_some_and(|network| network.game.role() == Role::Host) {
            let detail = "for your guest, if your address has changed";
            items.push(Item::new('c', "Copy the invitation", detail, Command::Act(Action::CopyInvitation)));
        }
        let present = self.context.network.as_ref().map(|network| network.game.name(network.game.role()));
        let name = present.or(self.network_flags.name.as_deref()).or(self.context.settings.name.as_deref());
        let name = name.map_or("none yet, so you are Host or Guest".to_owned(), printable);
        items.push(Item::new('n', "Your name", name, Command::Ask(Question::PlayerName)));
        Menu::new("Play a friend", items)
    }

    /// The chat, newest first, so that the page opens on what was said last.
    pub(super) fn chat_page(&self) -> Page {
        const MOST_SHOWN: usize = 500;
        let games = self.context.network.iter().map(|network| &network.game);
        let mut lines: Vec<Paragraph> = games
            .flat_map(|game| game.chat().iter().rev().map(|(role, text)| Paragraph::entry(game.name(*role), text)))
            .take(MOST_SHOWN)
            .collect();
        lines.extend(lines.is_empty().then(|| Paragraph::Text("Nothing has been said yet.".to_owned())));
        let mut page = Page::new("Chat, newest first", lines);
        page.shortcuts.push(('/', "say something", Command::Act(Action::Chat)));
        page
    }
}
