//! The evaluation of a game as a graph: the fuller a column, the better for White.

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Which of `count` values stands in a column.
pub(crate) fn index_at(column: usize, width: usize, count: usize) -> usize {
    (column * count.saturating_sub(1) + width.saturating_sub(1) / 2) / width.saturating_sub(1).max(1)
}

/// The character at `row` from the bottom of a column of `height`, for chances from -1 to 1.
pub(crate) fn cell(chances: f64, row: usize, height: usize) -> char {
    let eighths = ((chances + 1.0) * 4.0 * height as f64).round() as usize;
    EIGHTHS[eighths.saturating_sub(8 * row).min(8)]
}

/// Draws the graph's rows, from the top down.
pub(crate) fn rows(chances: &[f64], width: usize, height: usize) -> Vec<String> {
    let at = |column| chances.get(index_at(column, width, chances.len())).copied().unwrap_or(0.0);
    (0..height).rev().map(|row| (0..width).map(|column| cell(at(column), row, height)).collect()).collect()
}
