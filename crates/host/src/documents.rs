//! Reading a PDF or a picture in a process of its own, so that a bad file can end only that.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use qilife_app::commands::PdfPage;
use qilife_documents::Unread;
use qilife_domain::{FileText, TextRow};
use serde::{Deserialize, Serialize};

use crate::picture_models;

/// Set for the child, to its [`Task`].
const ASKED: &str = "QILIFE_READ_DOCUMENT";
const TIMEOUT: Duration = Duration::from_secs(60);
#[cfg(target_os = "linux")]
const MOST_MEMORY: u64 = 1 << 30;
const MOST_TEXT_BYTES: usize = 256 * 1024;

/// Set once this program has shown that it answers when it is started for this.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

#[derive(Serialize, Deserialize)]
enum Task {
    Read { models: Option<PathBuf> },
    Draw { page: usize },
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Rows(Vec<TextRow>),
    Page(PdfPage),
    Failed(String),
    NoModels,
    BadModels,
}

/// A program that reads documents calls this first. In the child, it does not return.
pub fn read_document_if_asked() {
    let Some(task) = std::env::var(ASKED).ok().and_then(|task| serde_json::from_str(&task).ok()) else {
        return std::env::current_exe().into_iter().for_each(|path| drop(PROGRAM.set(path)));
    };
    #[cfg(target_os = "linux")]
    for (resource, most) in [(rlimit::Resource::DATA, MOST_MEMORY), (rlimit::Resource::CORE, 0)] {
        // It fails only where the limit is lower already.
        resource.set(most, most).ok();
    }
    let mut bytes = Vec::new();
    let told = io::stdin()
        .read_to_end(&mut bytes)
        .and_then(|_| writeln!(io::stdout(), "\n{}", serde_json::json!(run(task, &bytes))));
    std::process::exit(i32::from(told.is_err()));
}

fn run(task: Task, bytes: &[u8]) -> Outcome {
    let outcome = match task {
        Task::Read { models } => qilife_documents::read(bytes, models.as_deref()).map(Outcome::Rows),
        Task::Draw { page } => qilife_documents::draw(bytes, page)
            .map(|(jpeg, pages)| Outcome::Page(PdfPage { jpeg: BASE64_STANDARD.encode(jpeg), pages })),
    };
    match outcome {
        Ok(Outcome::Rows(rows)) if rows.iter().map(|row| row.text.len()).sum::<usize>() > MOST_TEXT_BYTES => {
            Outcome::Failed(format!("it has more than {} KiB of text", MOST_TEXT_BYTES / 1024))
        }
        Ok(outcome) => outcome,
        Err(Unread::NoModels) => Outcome::NoModels,
        Err(Unread::BadModels(_)) => Outcome::BadModels,
        Err(why) => Outcome::Failed(why.to_string()),
    }
}

pub(crate) fn read(bytes: &[u8]) -> Option<FileText> {
    match ask(&Task::Read { models: picture_models::folder_if_whole() }, bytes)? {
        Outcome::Rows(rows) => Some(FileText::Rows(rows)),
        Outcome::Failed(why) => Some(FileText::Failed(why)),
        Outcome::BadModels => {
            picture_models::distrust();
            None
        }
        Outcome::NoModels | Outcome::Page(_) => None,
    }
}

pub(crate) fn draw(bytes: &[u8], page: usize) -> Option<PdfPage> {
    if let Outcome::Page(drawn) = ask(&Task::Draw { page }, bytes)? { Some(drawn) } else { None }
}

/// Nothing when no child can be started.
fn ask(task: &Task, bytes: &[u8]) -> Option<Outcome> {
    let mut child = Command::new(PROGRAM.get()?);
    child.env(ASKED, serde_json::to_string(task).ok()?);
    let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (mut input, mut output, (tell, told)) = (child.stdin.take()?, child.stdout.take()?, mpsc::channel());
    std::thread::scope(|threads| {
        threads.spawn(move || {
            let written = input.write_all(bytes);
            drop(input);
            tell.send(written.and_then(|()| io::read_to_string(&mut output)))
        });
        let reply = told.recv_timeout(TIMEOUT);
        child.kill().and_then(|()| child.wait()).ok();
        Some(match reply {
            Err(_) => Outcome::Failed(format!("it took more than {} seconds", TIMEOUT.as_secs())),
            // A decoder may have printed something before it.
            Ok(reply) => serde_json::from_str(reply.unwrap_or_default().lines().last().unwrap_or_default())
                .unwrap_or_else(|_| Outcome::Failed("it is damaged, or needs too much memory".into())),
        })
    })
}
