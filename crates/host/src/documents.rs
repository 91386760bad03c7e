//! Reading a PDF or a picture in a process of its own, so that a bad file can end only that.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use qilife_documents::Unread;
use qilife_domain::FileText;

use crate::picture_models;

/// Set for the child, to the folder of the models or to nothing.
const ASKED: &str = "QILIFE_READ_DOCUMENT";
const TIMEOUT: Duration = Duration::from_secs(60);
#[cfg(target_os = "linux")]
const MOST_MEMORY: u64 = 1 << 30;
const MOST_TEXT_BYTES: usize = 256 * 1024;

/// Set once this program has shown that it answers when it is started for this.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// A program that reads documents calls this first. In the child, it does not return.
pub fn read_document_if_asked() {
    let Some(models) = std::env::var_os(ASKED) else {
        return std::env::current_exe().into_iter().for_each(|path| drop(PROGRAM.set(path)));
    };
    #[cfg(target_os = "linux")]
    for (resource, most) in [(rlimit::Resource::DATA, MOST_MEMORY), (rlimit::Resource::CORE, 0)] {
        // It fails only where the limit is lower already.
        resource.set(most, most).ok();
    }
    let (mut bytes, models) = (Vec::new(), Some(PathBuf::from(models)).filter(|folder| folder.is_dir()));
    let text = io::stdin().read_to_end(&mut bytes).map(|_| {
        match qilife_documents::read(&bytes, models.as_deref()) {
            Ok(rows) if rows.iter().map(|row| row.text.len()).sum::<usize>() > MOST_TEXT_BYTES => {
                Some(FileText::Failed(format!("it has more than {} KiB of text", MOST_TEXT_BYTES / 1024)))
            }
            Ok(rows) => Some(FileText::Rows(rows)),
            Err(Unread::NoModels | Unread::BadModels(_)) => None,
            Err(why) => Some(FileText::Failed(why.to_string())),
        }
    });
    let is_told = text.is_ok_and(|text| writeln!(io::stdout(), "\n{}", serde_json::json!(text)).is_ok());
    std::process::exit(i32::from(!is_told));
}

pub(crate) fn read(bytes: &[u8]) -> Option<FileText> {
    let mut child = Command::new(PROGRAM.get()?);
    child.env(ASKED, picture_models::folder_if_whole().unwrap_or_default());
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
        let failed = |why: String| Some(FileText::Failed(why));
        match reply {
            Err(_) => failed(format!("it took more than {} seconds", TIMEOUT.as_secs())),
            // A decoder may have printed something before it.
            Ok(reply) => serde_json::from_str(reply.unwrap_or_default().lines().last().unwrap_or_default())
                .unwrap_or_else(|_| failed("it is damaged, or needs too much memory".into())),
        }
    })
}
