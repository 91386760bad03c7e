//! The words of a PDF or a picture, as rows of text.
//!
//! The decoders here can panic, hang or exhaust memory on a bad file, so `host` runs this in a process of its own.

mod boxes;
mod pdf;
mod picture;
mod recognise;
mod rows;

use std::path::Path;

use qilife_domain::TextRow;
pub use recognise::{MODELS, ModelFile};

pub const MOST_PAGES: usize = 50;
/// Of a PDF that holds only pictures.
pub const MOST_SCANNED_PAGES: usize = 5;
pub const MOST_PIXELS: u64 = 110_000_000;

/// Each is the end of a sentence that names the file.
#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it needs the models that read pictures")]
    NoModels,
    #[error("the models that read pictures are damaged ({0}). Delete them, and download them again")]
    BadModels(String),
    #[error("it is locked with a password. Save a copy without one, and capture that")]
    Encrypted,
    #[error("it is damaged, or cut short")]
    Damaged,
    #[error("it has more than {0} pages")]
    TooManyPages(usize),
    #[error("it has more than {} million pixels. Capture a smaller copy", MOST_PIXELS / 1_000_000)]
    TooManyPixels,
    #[error("{0} cannot be decoded. Save it as JPEG or PNG, and capture that")]
    Format(&'static str),
}

/// `models` is the folder that has the files of [`MODELS`], which only pictures need.
pub fn read(bytes: &[u8], models: Option<&Path>) -> Result<Vec<TextRow>, Unread> {
    let networks = || recognise::Networks::load(models.ok_or(Unread::NoModels)?);
    if !bytes.windows(5).take(1024).any(|start| start == b"%PDF-") {
        let picture = picture::decode(bytes)?;
        return Ok(rows::of(networks()?.words(&picture)?));
    }
    let scans = match pdf::read(bytes)? {
        pdf::Content::Text(pages) => return Ok(pages.into_iter().flat_map(rows::of).collect()),
        pdf::Content::Scans(scans) => scans,
    };
    let (networks, mut all) = (networks()?, Vec::new());
    for scan in scans {
        all.extend(rows::of(networks.words(&picture::decode(&scan)?)?));
    }
    Ok(all)
}
