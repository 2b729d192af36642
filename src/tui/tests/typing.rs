//! Editing the text of a prompt or of a list's search.

use crossterm::event::KeyModifiers;
use ratatui::style::Modifier;

use super::*;

impl Driver {
    fn control(&mut self, letter: char) -> &mut Driver {
        self.send(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)))
    }

    /// The reversed characters in the row that contains `words`.
    fn under_the_cursor(&mut self, words: &str) -> String {
        let y = self.shows(words).text().lines().position(|row| row.contains(words)).unwrap() as u16;
        let frame = self.app.render();
        let cells = (0..frame.area.width).map(|x| &frame[(x, y)]);
        cells.filter(|cell| cell.modifier.contains(Modifier::REVERSED)).map(|cell| cell.symbol()).collect()
    }
}

#[test]
fn a_prompt_is_edited_at_its_cursor() {
    let mut driver = Driver::playing("chess", "");
    assert_eq!(driver.keys(":x2e5<Home><Delete>e").under_the_cursor(":e2e5"), "2");
    driver.keys("<End><Backspace>4").shows(":e2e4_").keys("<Left><Left><Right><Enter>").shows("1. e4");
    driver.keys(":one two").control('w').shows(":one _").control('a').control('y').shows(":twoone");
    driver.control('k').shows(":two_").control('b').send(Event::Paste(" a\nb\x1b ".into())).shows(":twa bo");
    driver.control('e').control('h').shows(":twa b_").control('u').shows(":_");
}

#[test]
fn a_long_line_scrolls_to_its_cursor() {
    let mut driver = Driver::playing("chess", "");
    driver.keys(":").send(Event::Paste(format!("e\u{301}first{}last", "王".repeat(60)))).shows("last_").hides("first");
    assert_eq!(driver.keys("<Home>").hides("last").under_the_cursor("first"), "e\u{301}");
}

#[test]
fn a_search_is_edited_with_the_keys_that_its_list_leaves_free() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("mnew<Enter>shoxi<Left><Left><Delete>g").shows("▸ shogi").keys("<End>").shows("▸ kyotoshogi");
    driver.control('e').shows("/ shogi_").shows("▸ kyotoshogi").control('u').shows("type to search");
    // Among the saves, Delete is the list's key.
    Driver::playing("chess", "").moves("e4").keys("msaved<Enter>ches<Left><Delete>").shows("open now; start another");
}
