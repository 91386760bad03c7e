//! The words of a PDF or a picture, as rows of text, and a PDF's pages as pictures.
//!
//! The decoders here can panic, hang or exhaust memory on a bad file, so `host` runs this in a process of its own.

mod boxes;
mod pdf;
mod pdf_text;
mod picture;
mod recognise;
mod rows;

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use qilife_domain::TextRow;
pub use recognise::{MODELS, ModelFile};

pub const MOST_PAGES: usize = 50;
/// Of a PDF that holds only pictures.
pub const MOST_SCANNED_PAGES: usize = 5;
pub const MOST_PIXELS: u64 = 110_000_000;
/// A scanner's stamp or a page number is no text.
const FEWEST_LETTERS: usize = 40;
const PIXELS_TO_READ: f32 = 3_000_000.0;
const PIXELS_TO_SHOW: f32 = 1_500_000.0;

/// Each is the end of a sentence that names the file.
#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it needs the models that read pictures")]
    NoModels,
    #[error("the models that read pictures are damaged ({0})")]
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
    if !pdf::is_one(bytes) {
        let picture = picture::decode(bytes)?;
        return Ok(rows::of(networks()?.words(&picture, 0)?));
    }
    let pdf = pdf::open(bytes)?;
    let (pages, count) = (pdf_text::read(&pdf), pdf.pages().len());
    if pages.iter().flatten().map(|piece| piece.text.len()).sum::<usize>() >= FEWEST_LETTERS {
        return Ok(pages.into_iter().flat_map(rows::of).collect());
    } else if count > MOST_SCANNED_PAGES {
        return Err(Unread::TooManyPages(MOST_SCANNED_PAGES));
    }
    let (networks, mut all) = (networks()?, Vec::new());
    for page in 0..count {
        all.extend(rows::of(networks.words(&pdf::draw(&pdf, page, PIXELS_TO_READ)?, page)?));
    }
    Ok(all)
}

/// One page of a PDF as a JPEG file, with the number of its pages.
pub fn draw(bytes: &[u8], page: usize) -> Result<(Vec<u8>, usize), Unread> {
    let (pdf, mut jpeg) = (pdf::open(bytes)?, Vec::new());
    let picture = pdf::draw(&pdf, page, PIXELS_TO_SHOW)?;
    JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&picture).map_err(|_| Unread::Damaged)?;
    Ok((jpeg, pdf.pages().len()))
}
