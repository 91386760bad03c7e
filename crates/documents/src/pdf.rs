//! A PDF's pages as pictures.

use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};
use image::{DynamicImage, RgbImage, RgbaImage};

use crate::{MOST_PAGES, Unread};

/// A till roll is many times longer than it is wide.
const LONGEST_SIDE: f32 = 8000.0;

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.windows(5).take(1024).any(|start| start == b"%PDF-")
}

/// This opens a file whose password is empty, as many banks' are.
pub(crate) fn open(bytes: &[u8]) -> Result<Pdf, Unread> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unread::Encrypted,
        LoadPdfError::Invalid => Unread::Damaged,
    })?;
    match pdf.pages().len() {
        0 => Err(Unread::Damaged),
        1..=MOST_PAGES => Ok(pdf),
        _ => Err(Unread::TooManyPages(MOST_PAGES)),
    }
}

/// In about so many `pixels`.
pub(crate) fn draw(pdf: &Pdf, page: usize, pixels: f32) -> Result<RgbImage, Unread> {
    let page = pdf.pages().get(page).ok_or(Unread::Damaged)?;
    let (width, height) = page.render_dimensions();
    let scale = (pixels / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let drawn = hayro::render(page, &RenderCache::new(), &Default::default(), &Default::default(), &size);
    let picture =
        RgbaImage::from_raw(drawn.width().into(), drawn.height().into(), drawn.data_as_u8_slice().into());
    let picture = picture.filter(|picture| !picture.is_empty()).ok_or(Unread::Damaged)?;
    Ok(DynamicImage::from(picture).into_rgb8())
}
