use std::fs;
use std::io::Read;
use std::path::Path;

use qilife_app::commands::Upload;
use qilife_app::{AppError, Failure};
use qilife_domain::ErrorCode;
use qilife_exchange::{ImportError, MOST_BYTES};

/// One that is too large is refused by its size, without being read.
pub fn file_to_import(path: &Path) -> Result<Upload, Failure> {
    let failed =
        |error| Failure::new(ErrorCode::InvalidInput, format!("{} cannot be read: {error}.", path.display()));
    let (file, mut bytes) = (fs::File::open(path).map_err(failed)?, Vec::new());
    if file.metadata().map_err(failed)?.len() > MOST_BYTES as u64 {
        return Err(AppError::from(ImportError::TooLarge).into());
    }
    file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(Upload { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes })
}
