//! One window for each vault. It goes through files in the vault's folder, so it needs no session bus,
//! and a second start has ended before any toolkit is loaded.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A folder of its own, since a watcher of the vault's would wake at every page that SQLite writes.
const FOLDER: &str = "qilife.window";
const REQUESTS: [ShowRequest; 2] = [ShowRequest::Window, ShowRequest::Capture];
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const MOST_LOOKS: u32 = 500;

/// What a second start asks of the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShowRequest {
    Window,
    Capture,
}

pub struct Instance {
    dir: PathBuf,
    _lock: File,
    watcher: Option<RecommendedWatcher>,
}

impl ShowRequest {
    fn file(self, dir: &Path) -> PathBuf {
        dir.join(if self == Self::Window { "show" } else { "capture" })
    }
}

impl Instance {
    /// Nothing when another has the vault open, which has then been sent `request`. One that is just
    /// closing never takes it, and is replaced.
    pub fn claim(vault: &Path, request: ShowRequest) -> io::Result<Option<Self>> {
        let dir = vault.join(FOLDER);
        fs::create_dir_all(&dir)?;
        let (lock, asking) = (qilife_vault::open_private(&dir.join("lock"))?, request.file(&dir));
        for look in 0..MOST_LOOKS {
            match lock.try_lock() {
                Ok(()) => {
                    REQUESTS.iter().for_each(|stale| drop(fs::remove_file(stale.file(&dir))));
                    return Ok(Some(Self { dir, _lock: lock, watcher: None }));
                }
                Err(TryLockError::WouldBlock) if look > 0 && !asking.exists() => break,
                // Again and again, since one that is just starting does not listen yet.
                Err(TryLockError::WouldBlock) if look % 10 == 0 => fs::write(&asking, [])?,
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
            std::thread::sleep(BETWEEN_LOOKS);
        }
        Ok(None)
    }

    pub fn listen(&mut self, answer: impl Fn(ShowRequest) + Send + 'static) -> notify::Result<()> {
        let dir = self.dir.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let is_asked = |request: &ShowRequest| {
                paths.iter().any(|path| path.file_name() == request.file(&dir).file_name())
                    && fs::remove_file(request.file(&dir)).is_ok()
            };
            REQUESTS.into_iter().filter(is_asked).for_each(&answer);
        })?;
        watcher.watch(&self.dir, RecursiveMode::NonRecursive)?;
        self.watcher = Some(watcher);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_start_is_answered_by_one_that_listens_late_and_replaces_one_that_closes() {
        for is_closing in [false, true] {
            // A folder each, since a watcher that is dropped may still answer for a moment.
            let dir = tempfile::TempDir::new().unwrap();
            let mut first = Instance::claim(dir.path(), ShowRequest::Window).unwrap();
            let path = dir.path().to_owned();
            let second = std::thread::spawn(move || Instance::claim(&path, ShowRequest::Capture).unwrap());
            let (tell, heard) = std::sync::mpsc::channel();
            while !ShowRequest::Capture.file(&dir.path().join(FOLDER)).exists() {
                std::thread::yield_now();
            }
            match first.as_mut().filter(|_| !is_closing) {
                Some(first) => first.listen(move |request| tell.send(request).unwrap()).unwrap(),
                None => drop((first.take(), tell)),
            }
            assert_eq!(heard.recv().ok(), Some(ShowRequest::Capture).filter(|_| !is_closing));
            assert_eq!(second.join().unwrap().is_some(), is_closing);
        }
    }
}
