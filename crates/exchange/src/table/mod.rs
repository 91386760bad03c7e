//! Delimited text as people save it: any separator, with titles, notes and blank rows about.

mod amounts;
mod dates;

pub(crate) use amounts::{Amounts, Signed};
pub(crate) use dates::{Dates, YEARS};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The separator and the header are looked for in this many rows.
pub(crate) const OPENING: usize = 60;

/// A row that is not blank, with its cells trimmed.
pub(crate) struct Line {
    pub number: usize,
    cells: csv::StringRecord,
}

impl Line {
    pub fn new(number: usize, cells: &[&str]) -> Self {
        Self { number, cells: cells.iter().map(|cell| cell.trim()).collect() }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Empty when there is no such column.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).unwrap_or_default()
    }

    /// A whole number, also where a spreadsheet has made `2.0` of it.
    pub fn count(&self, column: Option<usize>) -> Option<u32> {
        let cell = self.cell(column);
        let (whole, zeros) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
        whole.parse().ok().filter(|_| zeros.len() < 3 && zeros.bytes().all(|digit| digit == b'0'))
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// Taking this for a header, where the first of `names` that it has stands.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let headings: Vec<_> = self.cells().map(plain).collect();
        names.iter().find_map(|name| headings.iter().position(|heading| heading == name))
    }

    pub fn text(&self) -> String {
        self.cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
    }
}

/// Lower case, with no accents or punctuation.
pub(crate) fn plain(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    let mut add = |letter: char| match letter.is_alphanumeric() {
        true => words.extend(letter.to_lowercase()),
        false if words.is_empty() || words.ends_with(' ') => {}
        false => words.push(' '),
    };
    match text.is_ascii() {
        true => text.chars().for_each(&mut add),
        false => text.nfd().filter(|&letter| !is_combining_mark(letter)).for_each(&mut add),
    }
    words.truncate(words.trim_end().len());
    words
}

/// By the separator that gives the largest block of rows of one width.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line> {
    let largest = |widths: Vec<usize>| {
        widths.iter().map(|width| (width - 1) * widths.iter().filter(|other| *other == width).count()).max()
    };
    let block = |&separator: &u8| {
        let lines = Vec::from_iter(split(text, separator).take(OPENING));
        // The wrong separator cuts through quoted cells, and leaves their quotes behind.
        let whole = lines
            .iter()
            .filter(|line| !line.cells().any(|cell| cell.contains("\",\"") || cell.contains("\";\"")));
        largest(whole.map(Line::width).collect())
    };
    split(text, SEPARATORS.into_iter().rev().max_by_key(block).unwrap_or(b','))
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // The reader counts from before any blank lines that it passed over.
    reader.into_records().flatten().filter(|cells| cells.iter().any(|cell| !cell.is_empty())).map(
        move |cells| {
            let (byte, line) = cells.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            Line {
                number: line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count(),
                cells,
            }
        },
    )
}
