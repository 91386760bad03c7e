//! Downloading the European Central Bank's reference rates. The request is the same for everyone.

use std::error::Error;
use std::io::{Cursor, Read};
use std::time::Duration;

use qilife_app::{AppError, Result};

const ADDRESS: &str = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist.zip";
/// For a mirror.
const VARIABLE: &str = "QILIFE_RATES_URL";
const TIMEOUT: Duration = Duration::from_secs(60);
/// Packed or unpacked. The table of 28 years is 2 MB.
const MOST_BYTES: usize = 20_000_000;
const TOO_LARGE: &str = "the file is over the limit of 20 MB";

pub(crate) fn download() -> Result<Vec<u8>> {
    let address = std::env::var(VARIABLE).ok().filter(|address| !address.is_empty());
    let table = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        unpack(runtime.block_on(get(address.as_deref().unwrap_or(ADDRESS)))?)
    };
    table().map_err(|error| {
        // The innermost says what went wrong, and the rest only where.
        let cause = std::iter::successors(Some(&*error), |&error| error.source()).last();
        AppError::NoRates(cause.unwrap_or(&*error).to_string())
    })
}

async fn get(address: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let client = reqwest::Client::builder().timeout(TIMEOUT).build()?;
    let (mut reply, mut bytes) = (client.get(address).send().await?.error_for_status()?, Vec::new());
    while let Some(chunk) = reply.chunk().await? {
        bytes.extend(chunk);
        if bytes.len() > MOST_BYTES {
            return Err(TOO_LARGE.into());
        }
    }
    Ok(bytes)
}

fn unpack(archive: Vec<u8>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut table = Vec::new();
    zip::ZipArchive::new(Cursor::new(archive))?
        .by_index(0)?
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut table)?;
    if table.len() > MOST_BYTES { Err(TOO_LARGE.into()) } else { Ok(table) }
}
