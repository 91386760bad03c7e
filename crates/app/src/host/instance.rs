//! One window for each vault. It goes through files in the vault's folder, so it needs no session bus,
//! and a second start has ended before any toolkit is loaded.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A folder of its own, since a watcher of the vault's would wake at every page that SQLite writes.
const FOLDER: &str = "qilife.window";
const SUMMONSES: [Summons; 2] = [Summons::Window, Summons::Capture];
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const MOST_LOOKS: u32 = 500;

/// What a second start asks of the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Summons {
    Window,
    Capture,
}

pub struct Instance {
    dir: PathBuf,
    _lock: File,
    watcher: Option<RecommendedWatcher>,
}

impl Summons {
    fn file(self, dir: &Path) -> PathBuf {
        dir.join(if self == Self::Window { "show" } else { "capture" })
    }
}

impl Instance {
    /// Nothing when another has the vault open, which has then been sent `summons`. One that is just
    /// closing never takes it, and is replaced.
    pub fn claim(vault: &Path, summons: Summons) -> io::Result<Option<Self>> {
        let dir = vault.join(FOLDER);
        fs::create_dir_all(&dir)?;
        let (lock, asking) = (File::create(dir.join("lock"))?, summons.file(&dir));
        for look in 0..MOST_LOOKS {
            match lock.try_lock() {
                Ok(()) => {
                    SUMMONSES.iter().for_each(|stale| drop(fs::remove_file(stale.file(&dir))));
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

    pub fn listen(&mut self, answer: impl Fn(Summons) + Send + 'static) -> notify::Result<()> {
        let dir = self.dir.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let is_asked = |summons: &Summons| {
                paths.iter().any(|path| path.file_name() == summons.file(&dir).file_name())
                    && fs::remove_file(summons.file(&dir)).is_ok()
            };
            SUMMONSES.into_iter().filter(is_asked).for_each(&answer);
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
        let dir = tempfile::TempDir::new().unwrap();
        let mut first = Instance::claim(dir.path(), Summons::Window).unwrap();
        for is_closing in [false, true] {
            let path = dir.path().to_owned();
            let second = std::thread::spawn(move || Instance::claim(&path, Summons::Capture).unwrap());
            let (tell, heard) = std::sync::mpsc::channel();
            while !Summons::Capture.file(&dir.path().join(FOLDER)).exists() {
                std::thread::yield_now();
            }
            match first.as_mut().filter(|_| !is_closing) {
                Some(first) => first.listen(move |summons| tell.send(summons).unwrap()).unwrap(),
                None => drop((first.take(), tell)),
            }
            assert_eq!(heard.recv().ok(), Some(Summons::Capture).filter(|_| !is_closing));
            assert_eq!(second.join().unwrap().is_some(), is_closing);
            first = first.and_then(|old| {
                drop(old);
                Instance::claim(dir.path(), Summons::Window).unwrap()
            });
        }
    }
}
