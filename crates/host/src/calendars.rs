//! Fetching a calendar that the owner subscribes to.

use std::io::{self, Read};
use std::time::Duration;

use qilife_app::{AppError, Result};

use crate::download;

const TIMEOUT: Duration = Duration::from_secs(20);
/// Ten years of a busy calendar are about 10 MB.
const MOST_BYTES: usize = 30_000_000;

pub(crate) fn fetch(address: &str) -> Result<Vec<u8>> {
    let bytes = match address.split_once("://").map(|(scheme, _)| scheme.to_lowercase()).as_deref() {
        Some("http" | "https") => download::get(address, TIMEOUT, MOST_BYTES),
        Some(_) => {
            Err("its address must start with https://, http:// or webcal://, or be a file’s path".into())
        }
        None => read(address).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".into(),
            _ => error.to_string(),
        }),
    };
    bytes.map_err(|cause| AppError::NoCalendar(format!("{cause}. Check the address, or try again later.")))
}

/// A pipe or a device might never end.
fn read(path: &str) -> io::Result<Vec<u8>> {
    if !std::fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MOST_BYTES { Err(io::Error::other(download::too_large(MOST_BYTES))) } else { Ok(bytes) }
}
