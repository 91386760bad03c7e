//! Text from the arguments or from standard input.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;

use qilife_app::Failure;
use qilife_app::commands::Upload;
use qilife_domain::{CaptureText, ErrorCode, File};

/// Room for over a million everyday captures.
const MOST_BYTES_OF_LINES: usize = 64 * 1024 * 1024;

pub(crate) fn one_capture(words: &[String]) -> Result<String, Failure> {
    let too_long = "The text on standard input is over the limit of 64 KiB. Split it, or use --lines.";
    text(words, CaptureText::MAX_BYTES, too_long)
}

pub(crate) fn lines(words: &[String]) -> Result<String, Failure> {
    text(
        words,
        MOST_BYTES_OF_LINES,
        "The lines on standard input are over the limit of 64 MiB. Send fewer at a time.",
    )
}

fn text(words: &[String], limit: usize, too_long: &str) -> Result<String, Failure> {
    if words != ["-"] {
        return Ok(words.join(" "));
    }
    let mut bytes = Vec::new();
    io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > limit {
        return Err(Failure::new(ErrorCode::CaptureTooLong, too_long));
    }
    String::from_utf8(bytes).map_err(not_utf8)
}

pub(crate) fn uploads(paths: &[PathBuf]) -> Result<Vec<Upload>, Failure> {
    if paths.len() > File::MOST_AT_ONCE {
        return Err(qilife_app::AppError::from(qilife_domain::Refusal::TooManyFiles).into());
    }
    let upload = |path: &PathBuf| {
        // One byte over the limit is enough for the engine to refuse it.
        let mut bytes = Vec::new();
        let read = fs::File::open(path)
            .and_then(|file| file.take(File::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| {
            Failure::new(ErrorCode::InvalidInput, format!("{} cannot be attached: {error}.", path.display()))
        })?;
        Ok(Upload { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes })
    };
    paths.iter().map(upload).collect()
}

pub(crate) fn unreadable(error: io::Error) -> Failure {
    Failure::new(ErrorCode::InvalidInput, format!("Standard input could not be read: {error}."))
}

pub(crate) fn not_utf8(error: impl std::fmt::Display) -> Failure {
    Failure::new(
        ErrorCode::InvalidInput,
        format!("The input is not UTF-8 text ({error}). Save it as UTF-8 and try again."),
    )
}
