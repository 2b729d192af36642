//! Mistakes and warnings, shown as a compiler shows them.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use itertools::Itertools;

use super::Source;
use crate::text::printable;

/// A byte range in the user's files, offset by [`Source::start`], or `None` for what is in no file.
pub(crate) type Span = Option<Range<usize>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub(super) span: Span,
    pub(super) message: String,
    pub(super) help: String,
    pub(super) is_warning: bool,
}

impl Diagnostic {
    pub(super) fn error(span: impl Into<Span>, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic { span: span.into(), message: message.into(), help: help.into(), is_warning: false }
    }

    fn one_line(&self) -> String {
        format!("{}; {}", self.message, self.help)
    }

    pub(super) fn warning(span: impl Into<Span>, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic { is_warning: true, ..Diagnostic::error(span, message, help) }
    }
}

/// Diagnostics, in file order, with the text that they point into.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    sources: Vec<Arc<Source>>,
    diagnostics: Vec<Diagnostic>,
    is_cut_short: bool,
}

impl Report {
    /// A file of junk would otherwise yield an error for every line.
    pub(super) const MOST_MISTAKES: usize = 100;
    /// Longer lines are located but not quoted.
    const LONGEST_QUOTE: usize = 4000;

    pub(super) fn new(sources: Vec<Arc<Source>>, mut diagnostics: Vec<Diagnostic>) -> Report {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        diagnostics.dedup();
        let is_cut_short = diagnostics.len() > Self::MOST_MISTAKES && !diagnostics[0].is_warning;
        if is_cut_short {
            diagnostics.truncate(Self::MOST_MISTAKES);
        }
        Report { sources, diagnostics, is_cut_short }
    }

    pub(crate) fn len(&self) -> usize {
        self.diagnostics.len()
    }

    /// Drops the diagnostics that point into an earlier file.
    pub(crate) fn of_last_file(mut self) -> Report {
        let start = self.sources.last().map_or(0, |source| source.start);
        self.diagnostics.retain(|diagnostic| diagnostic.span.as_ref().is_none_or(|span| span.start >= start));
        self
    }

    /// Each message with its remedy, on one line.
    pub(crate) fn summary(&self) -> String {
        printable(&self.diagnostics.iter().map(Diagnostic::one_line).join(". "))
    }

    pub(crate) fn render(&self, colour: bool, width: usize) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() }.term_width(width);
        let mut blocks: Vec<String> =
            self.diagnostics.iter().map(|diagnostic| renderer.render(&[self.group(diagnostic)])).collect();
        if self.is_cut_short {
            blocks.push(format!("Stopped after {} mistakes; mend these to see any others.", Self::MOST_MISTAKES));
        }
        blocks.join("\n\n")
    }

    fn group<'a>(&'a self, diagnostic: &Diagnostic) -> Group<'a> {
        let level = if diagnostic.is_warning { Level::WARNING } else { Level::ERROR };
        let locate = |span: &Range<usize>| {
            let source = self.sources.iter().rfind(|source| source.start <= span.start)?;
            Some((source, span.start - source.start..span.end - source.start))
        };
        let Some((source, span)) = diagnostic.span.as_ref().and_then(locate) else {
            return Group::with_title(level.primary_title(printable(&diagnostic.one_line())));
        };
        let title = level.primary_title(printable(&diagnostic.message));
        let (number, line_start, line) = source.line_at(span.start);
        let [start, end] = [span.start, span.end].map(|at| line.floor_char_boundary(at.saturating_sub(line_start)));
        let group = if line.len() > Self::LONGEST_QUOTE {
            title.element(Origin::path(source.name()).line(number).char_column(line[..start].chars().count() + 1))
        } else {
            let [start, end] = [start, end].map(|at| printable(&line[..at]).len());
            let snippet = Snippet::source(printable(line)).path(source.name()).line_start(number);
            title.element(snippet.annotation(AnnotationKind::Primary.span(start..end.max(start))))
        };
        group.element(Level::HELP.message(printable(&diagnostic.help)))
    }
}

/// Every mistake in a file, or a name that the catalog lacks. It displays with lines quoted and remedies.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.render(false, 140))]
pub struct CatalogError(pub(crate) Report);
