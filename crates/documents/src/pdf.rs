//! A PDF's own text or, where it has none, its scans.

use pdf_extract::{Document, MediaBox, OutputDev, OutputError, Transform};

use crate::rows::Piece;
use crate::{MOST_PAGES, MOST_SCANNED_PAGES, Unread};

/// A scanner's stamp or a page number is no text.
const FEWEST_LETTERS: usize = 40;

pub(crate) enum Content {
    Text(Vec<Vec<Piece>>),
    /// Each is a JPEG file.
    Scans(Vec<Vec<u8>>),
}

#[derive(Default)]
struct Pages {
    all: Vec<Vec<Piece>>,
    /// Where the last letter ended.
    end: f32,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Content, Unread> {
    let is_locked = || bytes.windows(8).any(|word| word == b"/Encrypt");
    let failed = || if is_locked() { Unread::Encrypted } else { Unread::Damaged };
    // This opens a file whose password is empty, as many banks' are.
    let document = Document::load_mem(bytes).map_err(|_| failed())?;
    let (places, mut pages) = (document.get_pages(), Pages::default());
    if places.len() > MOST_PAGES {
        return Err(Unread::TooManyPages(MOST_PAGES));
    } else if places.is_empty() || document.is_encrypted() {
        return Err(failed());
    }
    pdf_extract::output_doc(&document, &mut pages).map_err(|_| failed())?;
    let largest = |&page| {
        let pictures = document.get_page_images(page).ok()?;
        let picture = pictures.into_iter().max_by_key(|own| own.width.saturating_mul(own.height))?;
        Some((picture.filters.unwrap_or_default() == ["DCTDecode"]).then(|| picture.content.to_vec()))
    };
    let letters: usize = pages.all.iter().flatten().map(|piece| piece.text.len()).sum();
    let scans: Vec<_> = places.values().filter(|_| letters < FEWEST_LETTERS).filter_map(largest).collect();
    match scans.len() {
        0 => Ok(Content::Text(pages.all)),
        1..=MOST_SCANNED_PAGES => {
            let scans = scans.into_iter().collect::<Option<_>>();
            scans.map(Content::Scans).ok_or(Unread::Format("its scan is not a JPEG, and"))
        }
        _ => Err(Unread::TooManyPages(MOST_SCANNED_PAGES)),
    }
}

impl OutputDev for Pages {
    fn begin_page(
        &mut self,
        _: u32,
        _: &MediaBox,
        _: Option<(f64, f64, f64, f64)>,
    ) -> Result<(), OutputError> {
        self.all.push(Vec::new());
        Ok(())
    }

    fn output_character(
        &mut self,
        place: &Transform,
        width: f64,
        _: f64,
        size: f64,
        letter: &str,
    ) -> Result<(), OutputError> {
        let Some(page) = self.all.last_mut() else { return Ok(()) };
        let (across, up) = (place.m11.hypot(place.m12) * size, place.m21.hypot(place.m22) * size);
        let (left, middle, height) = (place.m31 as f32, -place.m32 as f32, up as f32);
        let gap = (left - self.end) / height;
        match page
            .last_mut()
            .filter(|last| (last.middle - middle).abs() < 0.3 * height && (-0.6..1.0).contains(&gap))
        {
            Some(last) => last.text.extend([if gap > 0.15 { " " } else { "" }, letter]),
            None => page.push(Piece { text: letter.into(), left, middle, height, confidence: 1.0 }),
        }
        self.end = left + (width * across) as f32;
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
