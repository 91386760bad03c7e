//! Putting the pieces of a page into rows, so that a label and its figure are together.

use qilife_domain::{Place, TextRow};

/// Some words on one line. `left`, `middle` and `height` are on an upright page, in any unit.
pub(crate) struct Piece {
    pub text: String,
    pub left: f32,
    pub middle: f32,
    pub height: f32,
    /// From 0 to 1.
    pub confidence: f32,
    pub place: Place,
}

/// Below this, a row may have a wrong letter or digit.
const SURE: f32 = 0.85;
/// In one row.
const MOST_PLACES: usize = 12;

pub(crate) fn of(mut pieces: Vec<Piece>) -> Vec<TextRow> {
    pieces.retain(|piece| !piece.text.trim().is_empty());
    pieces.sort_by(|one, other| one.middle.total_cmp(&other.middle));
    let mut rows: Vec<Vec<Piece>> = Vec::new();
    for piece in pieces {
        let is_level = |own: &Piece| (piece.middle - own.middle).abs() < 0.55 * piece.height.min(own.height);
        match rows.last_mut().filter(|row| row.first().is_some_and(is_level)) {
            Some(row) => row.push(piece),
            None => rows.push(vec![piece]),
        }
    }
    let row = |mut pieces: Vec<Piece>| {
        pieces.sort_by(|one, other| one.left.total_cmp(&other.left));
        let cells: Vec<_> = pieces.iter().map(|piece| qilife_domain::one_line(&piece.text)).collect();
        TextRow {
            text: cells.join("\t"),
            is_faint: pieces.iter().any(|piece| piece.confidence < SURE),
            places: pieces.iter().take(MOST_PLACES).map(|piece| piece.place).collect(),
        }
    };
    rows.into_iter().map(row).collect()
}
