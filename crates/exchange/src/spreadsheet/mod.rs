//! A workbook's sheet as comma-separated text, so that every reader of tables can read it.

mod ods;

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, Reader, Xls, XlsOptions, Xlsx};
use zip::ZipArchive;

use crate::import::MOST_COLUMNS;
use crate::{ImportError, MOST_BYTES, Result};

/// Of an `.xls` workbook, which is held whole. A sheet of that format has 65,536 rows at most.
const MOST_OLD_CELLS: usize = 4_000_000;
const OLD_FORMAT: &[u8] = b"\xD0\xCF\x11\xE0";

/// Nothing when the bytes are no workbook.
pub(crate) fn read(bytes: &[u8]) -> Result<Option<Sheets>> {
    let read = || match () {
        _ if bytes.starts_with(OLD_FORMAT) => old(bytes).map(Some),
        _ if bytes.starts_with(b"PK\x03\x04") => zipped(bytes).map(Some),
        _ => Ok(None),
    };
    // The library panics on some damaged files.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(ImportError::DamagedWorkbook))
}

fn damaged(_: impl std::error::Error) -> ImportError {
    ImportError::DamagedWorkbook
}

fn old(bytes: &[u8]) -> Result<Sheets> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_OLD_CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|_| {
        ImportError::Seems(
            "an Office file that is locked with a password, damaged, too large, or no spreadsheet",
            "Open it, and save its table as CSV.",
        )
    })?;
    let mut sheets = Sheets::default();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheets.put(top as usize + row, left as usize + column, &written(value))?;
        }
        sheets.end_sheet();
    }
    Ok(sheets)
}

fn zipped(bytes: &[u8]) -> Result<Sheets> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (is_xlsx, is_open) = (has("xl/workbook.xml"), has("content.xml"));
    match () {
        _ if has("word/document.xml") => {
            return Err(ImportError::Seems("a Word document", crate::error::ASK_THE_BANK));
        }
        _ if has("Index/Document.iwa") || has("xl/workbook.bin") => {
            return Err(ImportError::Seems(
                "a Numbers or binary Excel workbook",
                "Open it, and save its table as CSV.",
            ));
        }
        _ if !is_xlsx && !is_open => {
            return Err(ImportError::Seems("a zip archive", "Unpack it, and import the files in it."));
        }
        _ => {}
    }
    // The sizes that an archive states can be false.
    let mut left = MOST_BYTES as u64;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(damaged)?;
        let size = if part.size() > left {
            u64::MAX
        } else {
            io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?
        };
        left = left.checked_sub(size).ok_or(ImportError::WorkbookTooLarge)?;
    }
    let mut sheets = Sheets::default();
    if is_open {
        ods::read(io::BufReader::new(archive.by_name("content.xml").map_err(damaged)?), &mut sheets)?;
        return Ok(sheets);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in workbook.sheet_names() {
        // A chart has a sheet too.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            sheets.put(row as usize, column as usize, &written(&cell.get_value().clone().into()))?;
        }
        sheets.end_sheet();
    }
    Ok(sheets)
}

fn written(value: &Data) -> String {
    match value {
        Data::Float(number) => self::number(*number),
        Data::DateTime(time) => match time.as_datetime().filter(|_| time.as_f64() >= 1.0) {
            Some(time) => time.to_string().trim_end_matches(" 00:00:00").into(),
            None => time.as_datetime().map(|time| time.time().to_string()).unwrap_or_default(),
        },
        other => other.to_string(),
    }
}

/// Without the error of a binary fraction, and never with three places, which could be taken for thousands.
fn number(number: f64) -> String {
    let text = format!("{number:.6}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    match text.split_once('.').map(|(_, places)| places.len()) {
        Some(1 | 3) => format!("{text}0"),
        _ => text.into(),
    }
}

/// Takes cells in reading order. Each row keeps its number as its line, and all have as many cells as the widest so far.
#[derive(Default)]
pub(crate) struct Sheets {
    /// The one with most in it.
    pub largest: String,
    /// How many have a table.
    tables: usize,
    text: String,
    at: (usize, usize),
    width: usize,
    written: usize,
}

impl Sheets {
    pub fn remark(&self) -> Option<String> {
        (self.tables > 1).then(|| format!("This workbook has {} sheets with tables, and only the fullest was read. Save each of the others as a file of its own to import it.", self.tables))
    }

    fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<()> {
        if cell.trim().is_empty() || (row, column) < self.at {
            return Ok(());
        }
        self.written += cell.len() + 3 + (row - self.at.0) + if row > self.at.0 { self.width } else { 0 };
        if self.written > MOST_BYTES || column >= MOST_COLUMNS {
            return Err(ImportError::WorkbookTooLarge);
        }
        if row > self.at.0 {
            self.end_row();
            self.text.extend(std::iter::repeat_n('\n', row - self.at.0));
            self.at = (row, 0);
        }
        self.text.extend(std::iter::repeat_n(',', column - self.at.1));
        self.text += &format!("\"{}\"", cell.replace('"', "\"\"").replace(['\r', '\n'], " "));
        (self.at.1, self.width) = (column, self.width.max(column));
        Ok(())
    }

    fn end_row(&mut self) {
        self.text.extend(std::iter::repeat_n(',', self.width - self.at.1));
    }

    fn end_sheet(&mut self) {
        self.end_row();
        let text = std::mem::take(&mut self.text);
        self.tables += usize::from(self.width > 0 && self.at.0 > 0);
        if text.len() > self.largest.len() {
            self.largest = text;
        }
        (self.at, self.width) = ((0, 0), 0);
    }
}
