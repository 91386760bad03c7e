//! Where some words stand on a page.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A line of print, which may be tilted. Lengths are in ten-thousandths of the page's width, from its top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    /// From 0.
    pub page: usize,
    /// The middles of its two ends.
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub height: i32,
}

impl Place {
    /// From lengths in any unit, in which the page is `width` wide.
    pub fn new(page: usize, ends: [[f32; 2]; 2], height: f32, width: f32) -> Self {
        let scaled = |length: f32| (length * 10_000.0 / width) as i32;
        let [from, to] = ends.map(|end| end.map(scaled));
        Self { page, from, to, height: scaled(height) }
    }

    /// The point at this share of its length.
    pub(crate) fn at(self, share: f32) -> [i32; 2] {
        [0, 1].map(|axis| (self.from[axis] as f32 * (1.0 - share) + self.to[axis] as f32 * share) as i32)
    }
}
