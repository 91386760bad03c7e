//! An OpenDocument workbook. The library would lay out its repeated cells in memory, and a tiny file can repeat one a billion times.

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Sheets, damaged, number};
use crate::xml::text_of;
use crate::{ImportError, Result};

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|own| own.key.local_name().as_ref() == name.as_bytes())?;
    Some(String::from_utf8_lossy(&found.value).into())
}

fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count as usize)
}

pub(super) fn read(content: impl BufRead, sheets: &mut Sheets) -> Result<()> {
    let (mut reader, mut buffer) = (Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut row, mut rows, mut column, mut columns) = (0_usize, 1, 0_usize, 1);
    // The filled cells of this row, each with its place and how often it repeats.
    let mut cells: Vec<(usize, usize, String)> = Vec::new();
    let (mut value, mut text, mut is_comment, mut is_spreadsheet) = (None, String::new(), false, false);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof if is_spreadsheet => return Ok(()),
            Event::Eof => {
                return Err(ImportError::Seems(
                    "an OpenDocument file that is no spreadsheet",
                    crate::error::ASK_THE_BANK,
                ));
            }
            Event::Start(tag) => match tag.local_name().as_ref() {
                b"spreadsheet" => is_spreadsheet = true,
                b"table-row" => (rows, column) = (count(&tag, "number-rows-repeated"), 0),
                b"table-cell" | b"covered-table-cell" => {
                    let day =
                        attribute(&tag, "date-value").map(|day| day.trim_end_matches("T00:00:00").into());
                    value = day.or_else(|| attribute(&tag, "value")?.parse().ok().map(number));
                    (columns, text) = (count(&tag, "number-columns-repeated"), String::new());
                }
                b"annotation" => is_comment = true,
                b"p" | b"s" | b"tab" | b"line-break" if !text.is_empty() => {
                    text.push_str(&" ".repeat(count(&tag, "c").min(2)))
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                b"annotation" => is_comment = false,
                b"table-cell" | b"covered-table-cell" => {
                    let cell = value.take().unwrap_or(std::mem::take(&mut text));
                    cells.extend((!cell.trim().is_empty() && columns > 0).then_some((column, columns, cell)));
                    column = column.saturating_add(columns);
                }
                b"table-row" => {
                    for row in (row..row.saturating_add(rows)).take_while(|_| !cells.is_empty()) {
                        for (start, count, cell) in &cells {
                            (*start..start.saturating_add(*count))
                                .try_for_each(|column| sheets.put(row, column, cell))?;
                        }
                    }
                    row = row.saturating_add(rows);
                    cells.clear();
                }
                b"table" => {
                    sheets.end_sheet();
                    row = 0;
                }
                _ => {}
            },
            other if !is_comment => text.push_str(&text_of(&other)),
            _ => {}
        }
    }
}
