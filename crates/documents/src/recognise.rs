//! Reading a picture with PP-OCR's two networks: one finds the lines, and one spells each.

use std::error::Error;
use std::f32::consts::PI;
use std::path::Path;
use std::sync::Arc;

use image::RgbImage;
use qilife_domain::Place;
use rten::{Model, RunOptions, ThreadPool, Value};

use crate::Unread;
use crate::boxes::{self, TextBox, turned};
use crate::picture::planes;
use crate::rows::Piece;

pub struct ModelFile {
    pub name: &'static str,
    pub address: &'static str,
    pub bytes: usize,
    pub sha256: &'static str,
}

/// PP-OCRv6 small, by PaddlePaddle, under the Apache 2.0 licence, as the RapidOCR project publishes it.
pub const MODELS: [ModelFile; 2] = [
    ModelFile {
        name: "PP-OCRv6_det_small.onnx",
        address: "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/det/PP-OCRv6_det_small.onnx",
        bytes: 9_929_594,
        sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    },
    ModelFile {
        name: "PP-OCRv6_rec_small.onnx",
        address: "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/rec/PP-OCRv6_rec_small.onnx",
        bytes: 21_234_383,
        sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
    },
];

/// The lines are looked for in a copy of about this many pixels, whose sides are multiples of `STEP`.
const SEARCHED_PIXELS: f32 = 800_000.0;
const STEP: usize = 32;
const LINE_HEIGHT: usize = 48;
const WIDEST_LINE: usize = 2400;
const MOST_LINES: usize = 400;
/// How many lines are read both ways up.
const TRIED: usize = 3;

type Failure = Box<dyn Error>;

pub(crate) struct Networks {
    finder: Model,
    speller: Model,
    /// By the speller's output. The first is its mark for no letter.
    letters: Vec<String>,
    options: RunOptions,
}

impl Networks {
    pub fn load(folder: &Path) -> Result<Self, Unread> {
        let load = |file: &ModelFile| {
            Model::load_file(folder.join(file.name)).map_err(|error| Unread::BadModels(error.to_string()))
        };
        let (finder, speller) = (load(&MODELS[0])?, load(&MODELS[1])?);
        let listed =
            speller.metadata().get("character").ok_or(Unread::BadModels("no letters are listed".into()))?;
        let letters = [""].into_iter().chain(listed.lines()).chain([" "]).map(String::from).collect();
        // It works in the background, and leaves the other cores to the owner.
        let options = RunOptions::default().with_thread_pool(Some(Arc::new(ThreadPool::with_num_threads(1))));
        Ok(Self { finder, speller, letters, options })
    }

    pub fn words(&self, picture: &RgbImage, page: usize) -> Result<Vec<Piece>, Unread> {
        self.read(picture, page).map_err(|error| Unread::BadModels(error.to_string()))
    }

    fn read(&self, picture: &RgbImage, page: usize) -> Result<Vec<Piece>, Failure> {
        let (mut lines, mut angle) = self.lines(picture)?;
        lines.sort_by(|one, other| other.width.total_cmp(&one.width));
        lines.truncate(MOST_LINES);
        let sureness = |turn: f32| {
            let tried = lines.iter().take(TRIED).map(|line| TextBox {
                angle: line.angle + turn,
                width: line.width.min(10.0 * line.height),
                ..*line
            });
            tried
                .map(|line| {
                    Ok(self.spell(picture, &line)?).map(|(text, sure)| sure.powi(4) * text.len() as f32)
                })
                .sum::<Result<f32, Failure>>()
        };
        if sureness(PI)? > 1.3 * sureness(0.0)? {
            angle += PI;
            lines.iter_mut().for_each(|line| line.angle += PI);
        }
        let piece = |line: &TextBox| {
            let ((text, confidence), [centre, middle]) =
                (self.spell(picture, line)?, turned(line.centre, -angle));
            // The box has a margin around its letters.
            let half = (line.width - 0.4 * line.height).max(0.0) / 2.0;
            let ends = [-half, half].map(|along| turned([along, 0.0], line.angle));
            let ends = ends.map(|[right, down]| [line.centre[0] + right, line.centre[1] + down]);
            let place = Place::new(page, ends, 0.8 * line.height, picture.width() as f32);
            Ok(Piece {
                text,
                left: centre - line.width / 2.0,
                middle,
                height: line.height,
                confidence,
                place,
            })
        };
        lines.iter().map(piece).collect()
    }

    fn lines(&self, picture: &RgbImage) -> Result<(Vec<TextBox>, f32), Failure> {
        let sides = [picture.width(), picture.height()].map(|side| side as f32);
        let scale =
            (SEARCHED_PIXELS / (sides[0] * sides[1])).sqrt().min(2.0).min(4000.0 / sides[0].max(sides[1]));
        let small = sides.map(|side| ((side * scale) as u32).max(1));
        let shrunk = (scale < 0.7).then(|| image::imageops::thumbnail(picture, small[0], small[1]));
        let step = if shrunk.is_some() { 1.0 } else { 1.0 / scale };
        let [width, height] = small.map(|side| (side as usize).next_multiple_of(STEP));
        let input = planes(shrunk.as_ref().unwrap_or(picture), width, height, |x, y| [x * step, y * step]);
        let (_, map) = self.run(&self.finder, width, height, input)?.into_shape_vec::<f32, 4>()?;
        let (lines, angle) = boxes::find(&map, width);
        let whole = |line: TextBox| TextBox {
            centre: line.centre.map(|at| at / scale),
            width: line.width / scale,
            height: line.height / scale,
            ..line
        };
        Ok((lines.into_iter().map(whole).collect(), angle))
    }

    /// With the mean chance of its letters.
    fn spell(&self, picture: &RgbImage, line: &TextBox) -> Result<(String, f32), Failure> {
        let width =
            ((LINE_HEIGHT as f32 * line.width / line.height) as usize).clamp(LINE_HEIGHT / 3, WIDEST_LINE);
        let input = planes(picture, width, LINE_HEIGHT, |x, y| {
            let within =
                [(x / width as f32 - 0.5) * line.width, (y / LINE_HEIGHT as f32 - 0.5) * line.height];
            let [right, down] = turned(within, line.angle);
            [line.centre[0] + right, line.centre[1] + down]
        });
        let ([.., count], chances) =
            self.run(&self.speller, width, LINE_HEIGHT, input)?.into_shape_vec::<f32, 3>()?;
        let likeliest = |column: &[f32]| {
            column.iter().copied().enumerate().max_by(|one, other| one.1.total_cmp(&other.1))
        };
        let mut columns: Vec<_> = chances.chunks(count).filter_map(likeliest).collect();
        // A letter spans several columns, and a double letter has an empty one between.
        columns.dedup_by_key(|(letter, _)| *letter);
        columns.retain(|&(letter, _)| letter > 0);
        let text =
            columns.iter().filter_map(|&(letter, _)| self.letters.get(letter)).map(String::as_str).collect();
        Ok((text, columns.iter().map(|(_, chance)| chance).sum::<f32>() / columns.len().max(1) as f32))
    }

    fn run(&self, model: &Model, width: usize, height: usize, planes: Vec<f32>) -> Result<Value, Failure> {
        let input = Value::from_shape([1, 3, height, width], planes)?;
        Ok(model.run_one(input.into(), Some(self.options.clone()))?)
    }
}
