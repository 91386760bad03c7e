//! Downloading the European Central Bank's reference rates. The request is the same for everyone.

use std::error::Error;
use std::io::{Cursor, Read};
use std::time::Duration;

use qilife_app::{AppError, Result};

use crate::download;

const ADDRESS: &str = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist.zip";
/// For a mirror.
const VARIABLE: &str = "QILIFE_RATES_URL";
const TIMEOUT: Duration = Duration::from_secs(60);
/// Packed or unpacked. The table of 28 years is 2 MB.
const MOST_BYTES: usize = 20_000_000;

pub(crate) fn download() -> Result<Vec<u8>> {
    let address = std::env::var(VARIABLE).ok().filter(|address| !address.is_empty());
    let archive = download::get(address.as_deref().unwrap_or(ADDRESS), TIMEOUT, MOST_BYTES);
    archive.and_then(|archive| unpack(archive).map_err(|error| error.to_string())).map_err(AppError::NoRates)
}

fn unpack(archive: Vec<u8>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut table = Vec::new();
    zip::ZipArchive::new(Cursor::new(archive))?
        .by_index(0)?
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut table)?;
    if table.len() > MOST_BYTES { Err(download::too_large(MOST_BYTES).into()) } else { Ok(table) }
}
