//! A dialog that asks for one line of text.

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Rect, Span, Style};

use super::Frame;
use super::text_input::TextInput;
use crate::network::LONGEST_CHAT;
use crate::store::ExportFormat;
use crate::tui::command::{Command, Export, Question};
use crate::tui::lines::wrapped;
use crate::tui::{Canvas, Event, KeyBar};

const LONGEST: usize = 600;
/// This many characters can be added to a comment at a time.
const LONGEST_COMMENT: usize = 20_000;

impl Question {
    /// The title and explanation of the prompt's box, or `None` if it is typed in the row under the board.
    fn wording(&self) -> Option<(&str, &str)> {
        Some(match self {
            Question::Move | Question::Kind | Question::Chat | Question::Comment => return None,
            Question::Invitation => ("Join a game", "Paste or type the invitation that your friend sent you."),
            Question::PlayerName => ("Your name", "Your friend sees it, and it is remembered for your next game."),
            Question::Open => ("Open a file", "Name a game record or a save. Ctrl-U clears the line."),
            Question::Board => ("The board's size", "Type files by ranks, each 1 to 16, such as 10x8."),
            Question::Fen => ("FEN", "Paste or type a FEN for this game. Ctrl-U clears the line."),
            Question::GameName(_) => ("Keep as a game", "Name the game. It is added to the end of your pieces.toml."),
            Question::KindName(_) => {
                ("Name the piece", "It is saved under this name. Kinds with other names stay as they are.")
            }
            Question::Symbol => ("Symbol", "Type or paste one character, such as D or ♞."),
            Question::Rename(_) => ("That name is taken", "Both are kept. Name the one that is being added."),
            Question::File(Export::Save) => {
                ("Save as", "Name a file, such as game.toml. `fairyboard resume FILE` opens it.")
            }
            Question::File(Export::Record(ExportFormat::Pgn) | Export::AddedPgn) => {
                ("Export PGN", "Name a file, such as game.pgn.")
            }
            Question::File(Export::Record(ExportFormat::Kif)) => {
                ("Export KIF", "Name a file: game.kif for Shift_JIS, or game.kifu for UTF-8.")
            }
            Question::File(Export::Definitions) => {
                ("Share this game", "Name a file, such as mine.toml. `fairyboard --pieces FILE` offers its game.")
            }
            Question::File(Export::Record(ExportFormat::Pdn)) => ("Export PDN", "Name a file, such as game.pdn."),
        })
    }
}

pub(crate) struct Prompt {
    pub(crate) question: Question,
    input: TextInput,
    /// The default answer, if there is one.
    pub(crate) proposal: String,
    /// More to read before answering.
    pub(crate) note: String,
    /// Why the last answer was refused.
    pub(crate) refusal: String,
}

impl Prompt {
    pub(crate) fn new(question: Question, text: &str, proposal: &str) -> Prompt {
        let longest = match question {
            Question::Chat => LONGEST_CHAT,
            Question::Comment => text.len() + LONGEST_COMMENT,
            _ => LONGEST,
        };
        let input = TextInput::new(text, longest);
        Prompt { question, input, proposal: proposal.to_owned(), note: String::new(), refusal: String::new() }
    }

    pub(super) fn handle(&mut self, event: &Event) -> Option<Command> {
        match event {
            Event::Key(key) if key.code == KeyCode::Esc => return Some(Command::Close),
            Event::Key(key) if key.code == KeyCode::Enter => {
                let answer = [self.input.text().trim(), &self.proposal].into_iter().find(|text| !text.is_empty());
                match answer {
                    Some(answer) => return Some(Command::Answer(self.question.clone(), answer.to_owned())),
                    None if self.question == Question::Comment => {
                        return Some(Command::Answer(Question::Comment, String::new()));
                    }
                    None if self.question.wording().is_none() => return Some(Command::Close),
                    None => self.refusal = "Type something first, or press Esc.".to_owned(),
                }
            }
            _ => _ = self.input.handle(event),
        }
        None
    }

    fn line(&self, lead: &'static str, canvas: &Canvas, width: u16) -> Line<'static> {
        let mut line = self.input.line(usize::from(width).saturating_sub(lead.len()), Style::new(), &canvas.theme);
        line.spans.insert(0, Span::styled(lead, canvas.theme.accent()));
        if self.input.text().is_empty() && !self.proposal.is_empty() {
            line.push_span(Span::styled(format!("  or Enter for {}", self.proposal), canvas.theme.faint()));
        }
        line
    }

    fn draw_in_row(&self, canvas: &mut Canvas, row: Rect) {
        let (lead, wanted) = match self.question {
            Question::Kind => ("/", "find"),
            Question::Chat => ("Say: ", "send"),
            Question::Comment => ("Comment: ", "keep"),
            _ => (":", "play"),
        };
        let line = self.line(lead, canvas, row.width);
        let (keys, indent) =
            (KeyBar::of([(KeyCode::Enter, wanted), (KeyCode::Esc, "cancel")]), (line.width() as u16 + 2).max(24));
        canvas.line(row, line);
        if indent + keys.width() <= row.width {
            keys.draw(canvas, Rect { x: row.x + indent, width: row.width - indent, ..row });
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, key_row: Rect) {
        let Some((title, explanation)) = self.question.wording() else {
            return self.draw_in_row(canvas, key_row);
        };
        let width = Frame::new(canvas.area(), 72, 1).inner.width;
        let mut lines = wrapped(explanation, width, Style::new());
        lines.extend(wrapped(&self.note, width, canvas.theme.faint()).into_iter().filter(|line| line.width() > 0));
        lines.extend([Line::default(), self.line("> ", canvas, width)]);
        lines.extend(wrapped(&self.refusal, width, canvas.theme.warning()));
        let frame = Frame::new(canvas.area(), 72, lines.len());
        frame.draw(canvas, title, [(KeyCode::Enter, "accept"), (KeyCode::Esc, "cancel")]);
        canvas.lines(frame.inner, lines);
    }
}
