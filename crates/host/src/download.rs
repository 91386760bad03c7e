//! One file from a web address, within a time and a size.

use std::error::Error;
use std::time::Duration;

/// The error is the end of a sentence, and never has the address, which may hold a secret.
pub(crate) fn get(address: &str, timeout: Duration, most_bytes: usize) -> Result<Vec<u8>, String> {
    get_showing(address, timeout, most_bytes, &mut |_| true)
}

/// `on_progress` hears how many bytes have come, and says whether to go on.
pub(crate) fn get_showing(
    address: &str,
    timeout: Duration,
    most_bytes: usize,
    on_progress: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<u8>, String> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| error.to_string())?;
    let failed = |error: reqwest::Error| match error.status() {
        Some(status) => format!("the server answered {status}"),
        None if error.is_timeout() => {
            format!("the server did not finish within {} seconds", timeout.as_secs())
        }
        None => {
            // The innermost says what went wrong, and the rest only where.
            let error: &dyn Error = &error.without_url();
            std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
        }
    };
    runtime.block_on(async {
        let client = reqwest::Client::builder().timeout(timeout).referer(false).build().map_err(failed)?;
        let reply = client.get(address).send().await.and_then(reqwest::Response::error_for_status);
        let (mut reply, mut bytes) = (reply.map_err(failed)?, Vec::new());
        while let Some(chunk) = reply.chunk().await.map_err(failed)? {
            bytes.extend(chunk);
            if bytes.len() > most_bytes {
                return Err(too_large(most_bytes));
            } else if !on_progress(bytes.len()) {
                return Err("it was stopped".into());
            }
        }
        Ok(bytes)
    })
}

pub(crate) fn too_large(most_bytes: usize) -> String {
    format!("the file is over the limit of {} MB", most_bytes / 1_000_000)
}
