//! A picture's pixels, the way up that its camera meant.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use crate::{MOST_PIXELS, Unread};

/// More pixels than this show no more letters.
const MOST_KEPT: u32 = 6_000_000;

pub(crate) fn decode(bytes: &[u8]) -> Result<RgbImage, Unread> {
    let failed = |error| match error {
        ImageError::Unsupported(_) if bytes.get(4..8) == Some(b"ftyp") => {
            Unread::Format("a HEIC or AVIF picture")
        }
        ImageError::Unsupported(_) => Unread::Format("its format"),
        ImageError::Limits(_) => Unread::TooManyPixels,
        _ => Unread::Damaged,
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| Unread::Damaged)?;
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Unread::TooManyPixels);
    }
    let orientation = decoder.orientation().map_err(failed)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(failed)?;
    let shrink = (f64::from(MOST_KEPT) / f64::from(width * height)).sqrt();
    if shrink < 1.0 {
        let side = |pixels| ((f64::from(pixels) * shrink) as u32).max(1);
        picture = picture.thumbnail_exact(side(width), side(height));
    }
    picture.apply_orientation(orientation);
    // What is clear in a screenshot is paper.
    let picture = picture.into_rgba8();
    Ok(RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, cover] = picture.get_pixel(x, y).0.map(u32::from);
        [red, green, blue].map(|ink| ((ink * cover + 255 * (255 - cover)) / 255) as u8).into()
    }))
}

/// The networks' input: blue, green and red planes from -1 to 1. `source` says where each pixel is in the picture.
pub(crate) fn planes(
    picture: &RgbImage,
    width: usize,
    height: usize,
    source: impl Fn(f32, f32) -> [f32; 2],
) -> Vec<f32> {
    let mut planes = vec![0.0; 3 * width * height];
    let (last_x, last_y) = (picture.width() - 1, picture.height() - 1);
    for at in 0..width * height {
        let [x, y] = source((at % width) as f32 + 0.5, (at / width) as f32 + 0.5);
        let (x, y) = ((x - 0.5).clamp(0.0, last_x as f32), (y - 0.5).clamp(0.0, last_y as f32));
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let weight = (1.0 - right as f32 - x.fract()).abs() * (1.0 - down as f32 - y.fract()).abs();
            let pixel = picture.get_pixel((x as u32 + right).min(last_x), (y as u32 + down).min(last_y));
            for (plane, &ink) in pixel.0.iter().rev().enumerate() {
                planes[plane * width * height + at] += weight * (f32::from(ink) / 127.5 - 1.0);
            }
        }
    }
    planes
}
