//! One setting of a form.

/// A choice among fixed values. Typing searches them, or for the clock enters a new value.
#[derive(Default)]
pub(super) struct Field {
    values: Vec<String>,
    pub(super) chosen: usize,
    pub(super) typed: String,
}

impl Field {
    pub(super) fn new(values: impl IntoIterator<Item = impl ToString>, chosen: usize) -> Field {
        Field { values: values.into_iter().map(|value| value.to_string()).collect(), chosen, typed: String::new() }
    }

    pub(super) fn step(&mut self, step: isize) {
        self.chosen = (self.chosen + self.values.len()).wrapping_add_signed(step) % self.values.len().max(1);
        self.typed.clear();
    }

    pub(super) fn find(&mut self, c: char) {
        let place =
            |start: &str| self.values.iter().position(|value| value.to_lowercase().starts_with(&start.to_lowercase()));
        // A letter that fits nothing begins a new search.
        let found =
            [format!("{}{c}", self.typed), c.to_string()].into_iter().find_map(|start| Some((place(&start)?, start)));
        (self.chosen, self.typed) = found.unwrap_or((self.chosen, String::new()));
    }

    pub(super) fn choose(&mut self, wanted: &str) {
        self.chosen = self.values.iter().position(|value| value == wanted).unwrap_or(self.chosen);
    }

    pub(super) fn value(&self) -> &str {
        self.values.get(self.chosen).map_or("", String::as_str)
    }
}
