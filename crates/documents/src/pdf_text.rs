//! A PDF's own text, with where it stands on each page as that is drawn.

use std::cmp::Reverse;
use std::f32::consts::FRAC_PI_2;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::kurbo::{Affine, BezPath, Rect};
use qilife_domain::Place;

use crate::boxes::turned;
use crate::rows::Piece;

/// A glyph is measured in thousandths of its font's size.
const UNITS: f32 = 1000.0;

struct Page {
    number: usize,
    width: f32,
    /// By which way they run: to the right, down, to the left, or up.
    pieces: [Vec<Piece>; 4],
    /// The last letter, with where it began and ended.
    last: (String, f32, f32),
}

/// The pieces of each page, in a list for each way that they run.
pub(crate) fn read(pdf: &Pdf) -> Vec<Vec<Piece>> {
    let (cache, mut all) = (InterpreterCache::new(), Vec::new());
    for (number, page) in pdf.pages().iter().enumerate() {
        let ((width, height), upright) = (page.render_dimensions(), page.initial_transform(true).to_kurbo());
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let mut own = Page { number, width, pieces: Default::default(), last: Default::default() };
        interpret_page(
            page,
            &mut Context::new(upright, bounds, &cache, page.xref(), Default::default()),
            &mut own,
        );
        // A page may be shown sideways, and a note in its margin may run another way than the rest.
        own.pieces.sort_by_key(|way| Reverse(way.iter().map(|piece| piece.text.len()).sum::<usize>()));
        all.extend(own.pieces);
    }
    all
}

impl Page {
    /// `to_page` leads from the letter's own square, in which it is `width` wide.
    fn add(&mut self, letter: String, to_page: Affine, width: f32) {
        let [across_x, across_y, up_x, up_y, left, middle] = to_page.as_coeffs().map(|own| own as f32);
        let height = up_x.hypot(up_y);
        // A third of the way up from the line that it stands on.
        let ends = [0.0, width]
            .map(|along| [left + along * across_x + up_x / 3.0, middle + along * across_y + up_y / 3.0]);
        let place = Place::new(self.number, ends, height, self.width);
        let turns = (across_y.atan2(across_x) / FRAC_PI_2).round();
        let ([left, middle], pieces) = (
            turned([left, middle], -turns * FRAC_PI_2),
            &mut self.pieces[(turns as i32).rem_euclid(4) as usize],
        );
        let (before, start, end) = &self.last;
        let gap = (left - end) / height;
        // Bold type may be the same letter drawn twice.
        let is_again = *before == letter && (left - start).abs() < 0.1 * height;
        let goes_on = |last: &&mut Piece| {
            (last.middle - middle).abs() < 0.3 * height && (is_again || (-0.6..1.0).contains(&gap))
        };
        match pieces.last_mut().filter(goes_on) {
            // Spaces are told by the gaps that they leave, so that a run of them parts two columns.
            _ if letter.trim().is_empty() => return,
            Some(_) if is_again => {}
            Some(last) => {
                last.text.extend([if gap > 0.15 { " " } else { "" }, &letter]);
                last.place.to = place.to;
            }
            None => pieces.push(Piece { text: letter.clone(), left, middle, height, confidence: 1.0, place }),
        }
        self.last = (letter, left, left + width * across_x.hypot(across_y));
    }
}

impl<'a> Device<'a> for Page {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let letter = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.into(),
                Some(BfString::String(letters)) => letters,
                None => continue,
            };
            let width = match &**glyph {
                Glyph::Outline(own) => own.advance_width(),
                Glyph::Type3(own) => own.advance_width(),
            };
            let to_page = props.transform * glyph.transform() * Affine::scale(UNITS.into());
            self.add(letter, to_page, width.map_or(0.5, |width| width / UNITS));
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
