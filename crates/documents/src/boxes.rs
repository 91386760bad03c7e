//! From the first network's map of where text is, to a tilted box around each line.

use std::f32::consts::FRAC_PI_2;

const IS_TEXT: f32 = 0.3;
const LEAST_MEAN: f32 = 0.5;
/// The network marks only the core of a line, which is grown by this share of its area over its outline.
const GROWTH: f32 = 1.6;
/// A box shorter than this, for its height, has no direction of its own.
const LONG: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TextBox {
    pub centre: [f32; 2],
    pub width: f32,
    pub height: f32,
    /// Of the line's direction, in radians.
    pub angle: f32,
}

type Blob = Vec<[f32; 2]>;

/// The boxes, and the direction that the lines share. Which end of it they start at is still open.
pub(crate) fn find(map: &[f32], width: usize) -> (Vec<TextBox>, f32) {
    let blobs = blobs(map, width);
    let own: Vec<_> = blobs.iter().map(|blob| around(blob, direction(blob))).collect();
    // Doubled, two directions that are opposite count as one.
    let long = own.iter().filter(|own| own.width > LONG * own.height);
    let (sine, cosine) = long.fold((0.0, 0.0), |(sine, cosine), own| {
        (sine + own.width * (2.0 * own.angle).sin(), cosine + own.width * (2.0 * own.angle).cos())
    });
    let shared = f32::atan2(sine, cosine) / 2.0;
    let grown = |(blob, own): (&Blob, TextBox)| {
        let off = (own.angle - shared + FRAC_PI_2).rem_euclid(2.0 * FRAC_PI_2) - FRAC_PI_2;
        let core = around(
            blob,
            if own.width > LONG * own.height && off.abs() < 0.3 { shared + off } else { shared },
        );
        let margin = GROWTH * core.width * core.height / (core.width + core.height);
        TextBox { width: core.width + margin, height: core.height + margin, ..core }
    };
    (blobs.iter().zip(own).map(grown).collect(), shared)
}

fn blobs(map: &[f32], width: usize) -> Vec<Blob> {
    let (mut is_left, mut blobs) = (Vec::from_iter(map.iter().map(|&chance| chance > IS_TEXT)), Vec::new());
    for start in 0..map.len() {
        let (mut next, mut blob, mut sum) = (vec![start], Blob::new(), 0.0);
        while let Some(at) = next.pop() {
            if is_left.get_mut(at).is_some_and(std::mem::take) {
                blob.push([(at % width) as f32 + 0.5, (at / width) as f32 + 0.5]);
                sum += map[at];
                next.extend([at.checked_sub(width), Some(at + width)].into_iter().flatten());
                next.extend(
                    [(at % width > 0).then(|| at - 1), ((at + 1) % width > 0).then_some(at + 1)]
                        .into_iter()
                        .flatten(),
                );
            }
        }
        blobs.extend((blob.len() > 12 && sum / blob.len() as f32 > LEAST_MEAN).then_some(blob));
    }
    blobs
}

/// Of its longest axis.
fn direction(blob: &Blob) -> f32 {
    let mean = [0, 1].map(|axis| blob.iter().map(|point| point[axis]).sum::<f32>() / blob.len() as f32);
    let spread = |a: usize, b: usize| {
        blob.iter().map(|point| (point[a] - mean[a]) * (point[b] - mean[b])).sum::<f32>()
    };
    f32::atan2(2.0 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2.0
}

fn around(blob: &Blob, angle: f32) -> TextBox {
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
        let all = blob.iter().map(|&point| turned(point, -angle)[axis]);
        all.fold((f32::MAX, f32::MIN), |(least, most), own| (least.min(own), most.max(own)))
    });
    let centre = turned([(left + right) / 2.0, (top + bottom) / 2.0], angle);
    TextBox { centre, width: right - left + 1.0, height: bottom - top + 1.0, angle }
}

pub(crate) fn turned([x, y]: [f32; 2], angle: f32) -> [f32; 2] {
    let (sine, cosine) = angle.sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}
