//! `qilife interpret`: one line out for each line in, with no vault.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;

use qilife_app::{Failure, Options, protocol};
use qilife_domain::ErrorCode;

use crate::input;
use crate::output::{Output, print_json};

/// A line carries its ledger too: this is room for a full capture and some 100,000 names.
const MOST_BYTES_A_LINE: u64 = 8 * 1024 * 1024;

/// A line that cannot be read gets an error in its place, so replies stay in step with requests.
pub(crate) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let (locale, mut stdin, mut status) = (options.locale(), io::stdin().lock(), ExitCode::SUCCESS);
    let now = options.now()?;
    let mut number = 0_u64;
    loop {
        number += 1;
        let mut bytes = Vec::new();
        match (&mut stdin).take(MOST_BYTES_A_LINE).read_until(b'\n', &mut bytes).map_err(input::unreadable)? {
            0 => return Ok(status),
            length if length as u64 == MOST_BYTES_A_LINE => {
                return Err(Failure::new(
                    ErrorCode::InvalidInput,
                    "A line is over the limit of 8 MiB. Send one capture a line.",
                ));
            }
            _ => {}
        }
        let reply = match str::from_utf8(&bytes).map(|line| line.trim_start_matches('\u{feff}').trim()) {
            Ok("") => continue,
            Ok(line) => protocol::reply(line, now, &locale).map_err(|bad| Failure::new(bad.code(), bad)),
            Err(error) => Err(input::not_utf8(error)),
        };
        match reply {
            Ok(reply) => print_json(&reply)?,
            Err(Failure { code, message, .. }) => {
                status = Output::Json.fail(&Failure::new(code, format!("Line {number}: {message}")))
            }
        }
    }
}
