//! A file's bytes as text, with one kind of line break and of space.

use encoding_rs::{Encoding, UTF_8};
use qilife_domain::excerpt;
use unicode_normalization::UnicodeNormalization;

use super::ImportOptions;
use crate::{ImportError, Result};

pub(super) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// The bytes, when some of them are not of that encoding.
    pub undecoded: Option<Vec<u8>>,
}

/// What the header of an OFX or an XML file says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(300)]).to_ascii_lowercase();
    let after = |mark: &str| {
        start.split_once(mark)?.1.trim_start_matches(['"', '\'']).split(['"', '\'', '\r', '\n']).next()
    };
    let label = after("charset:")
        .or(after("encoding="))
        .filter(|_| start.trim_start().starts_with(['<', 'o']))?
        .trim();
    Encoding::for_label(label.as_bytes()).or(Encoding::for_label(format!("windows-{label}").as_bytes()))
}

pub(super) fn decode(bytes: Vec<u8>, options: &ImportOptions<'_>) -> Result<Decoded> {
    let named = |label: &str| {
        Encoding::for_label(label.trim().as_bytes()).ok_or(ImportError::UnknownEncoding(excerpt(label)))
    };
    let is_utf_8 =
        || str::from_utf8(&bytes).is_ok_and(|text| !text.trim_end_matches(['\0', '\r', '\n']).contains('\0'));
    let encoding = match options.encoding {
        Some(label) => named(label)?,
        None if is_utf_8() => UTF_8,
        None => declared(&bytes).map_or_else(|| options.usual_encoding.map_or(Ok(UTF_8), named), Ok)?,
    };
    let (text, encoding, is_garbled) = encoding.decode(&bytes);
    let text = text.into_owned();
    let undecoded = is_garbled.then_some(bytes);
    // Old programs end a file with a NUL or a Ctrl+Z.
    let end = text.trim_end_matches(['\0', '\u{1a}', '\r', '\n']);
    let mut plain = String::with_capacity(end.len() + 1);
    for line in end.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')) {
        match line.is_ascii() {
            true => plain.push_str(line),
            false => plain.extend(line.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter })),
        }
        plain.push('\n');
    }
    Ok(Decoded { text: plain, encoding, undecoded })
}
