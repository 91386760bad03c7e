use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use qilife_app::Failure;
use qilife_domain::ErrorCode;
use serde::Serialize;

use crate::plain::{is_obeyed, plain};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Json,
    Text,
}

impl Output {
    pub fn reply<T: Serialize>(
        self,
        value: &T,
        text: impl FnOnce(&T) -> String,
    ) -> Result<ExitCode, Failure> {
        match self {
            Self::Json => print_json(value)?,
            Self::Text => print(plain(&text(value)).trim_end())?,
        }
        Ok(ExitCode::SUCCESS)
    }

    pub fn fail(self, failure: &Failure) -> ExitCode {
        if self == Self::Text || print_json(&serde_json::json!({ "error": failure })).is_err() {
            eprintln!("qilife: {}", plain(&failure.message));
        }
        ExitCode::from(if failure.code == ErrorCode::Usage { 2 } else { 1 })
    }
}

/// JSON needs only some control characters escaped. With the rest escaped too, a script reads the same value.
pub(crate) fn as_json(value: &impl Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string(value).map_err(|error| Failure::new(ErrorCode::InvalidValue, error))?;
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        match is_obeyed(letter) {
            true => escaped += &format!("\\u{:04x}", u32::from(letter)),
            false => escaped.push(letter),
        }
    }
    Ok(escaped)
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&as_json(value)?)
}

/// `value` begins with an empty list, and `elements` is the JSON that goes in it.
pub(crate) fn print_json_with_list(value: &impl Serialize, elements: impl Read) -> Result<(), Failure> {
    let json = as_json(value)? + "\n";
    let (start, end) = json.split_at(json.find('[').map_or(0, |at| at + 1));
    write(start.as_bytes().chain(elements).chain(end.as_bytes()))
}

/// Byte for byte, unless they would go to a terminal.
pub(crate) fn write_file(bytes: &[u8]) -> Result<(), Failure> {
    if io::stdout().is_terminal() { print(&plain(&String::from_utf8_lossy(bytes))) } else { write(bytes) }
}

pub(crate) fn print(text: &str) -> Result<(), Failure> {
    write(format!("{text}\n").as_bytes())
}

/// A reader that stops early, as `head` does, is no failure.
fn write(mut bytes: impl Read) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match io::copy(&mut bytes, &mut stdout).and_then(|_| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::new(
            ErrorCode::Storage,
            format!("The command ran, but its output could not be written: {error}."),
        )),
        _ => Ok(()),
    }
}
