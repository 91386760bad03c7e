//! What a file that cannot be imported seems to be.

use crate::ImportError;
use crate::error::ASK_THE_BANK;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"GIF8", "a picture"),
    (b"{\\rtf", "a text document"),
    (b"\x1F\x8B", "a packed archive"),
    (b"Rar!", "a packed archive"),
    (b"7z\xBC\xAF", "a packed archive"),
];

pub(super) fn by_signature(bytes: &[u8]) -> Option<ImportError> {
    let (_, name) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start))?;
    Some(ImportError::Seems(name, ASK_THE_BANK))
}

/// For the formats that a loose reader would otherwise make something of.
pub(super) fn by_text(text: &str) -> Option<ImportError> {
    let start = text[..text.floor_char_boundary(4096)].trim_start().to_ascii_lowercase();
    let has = |marks: &[&str]| marks.iter().any(|mark| start.contains(mark));
    let save_as_csv =
        "Some banks give such a file the ending .xls. Open it in a spreadsheet, and save it as CSV.";
    Some(match () {
        _ if has(&["\n:60f:", "\n:60m:"]) => ImportError::Seems("an MT940 statement", ASK_THE_BANK),
        _ if !start.starts_with('<') => return None,
        _ if has(&["<html", "<table", "<!doctype html"]) => ImportError::Seems("a web page", save_as_csv),
        _ if has(&["<workbook"]) => ImportError::Seems("an Excel 2003 XML workbook", save_as_csv),
        _ if start.starts_with("<?xml") => {
            ImportError::Seems("an XML file that is neither OFX nor a CAMT statement", ASK_THE_BANK)
        }
        _ => return None,
    })
}

pub(super) fn at_last(text: &str) -> ImportError {
    let seems = match crate::table::lines(text).take(5).filter(|line| line.width() > 1).count() {
        _ if text.trim_start().starts_with(['{', '[']) => "JSON that is not from Taskwarrior or Google Tasks",
        2.. => "a table without a column of dates and a column of amounts",
        _ => "plain text",
    };
    ImportError::Seems(seems, "")
}
