//! One window for each vault. It goes through files in the vault's folder, so it needs no session bus,
//! and a second start has ended before any toolkit is loaded.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

const LOCK: &str = "qilife.window.lock";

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
        dir.join(if self == Self::Window { "qilife.show" } else { "qilife.capture" })
    }
}

impl Instance {
    /// Nothing when another has the vault open, which has then been sent `summons`.
    pub fn claim(dir: &Path, summons: Summons) -> io::Result<Option<Self>> {
        let lock = File::create(dir.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { dir: dir.into(), _lock: lock, watcher: None })),
            Err(TryLockError::WouldBlock) => fs::write(summons.file(dir), []).map(|()| None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn listen(&mut self, answer: impl Fn(Summons) + Send + 'static) -> notify::Result<()> {
        let dir = self.dir.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            let is_asked = |summons: &Summons| {
                paths.iter().any(|path| path.file_name() == summons.file(&dir).file_name())
                    && fs::remove_file(summons.file(&dir)).is_ok()
            };
            [Summons::Window, Summons::Capture].into_iter().filter(is_asked).for_each(&answer);
        })?;
        watcher.watch(&self.dir, RecursiveMode::NonRecursive)?;
        self.watcher = Some(watcher);
        Ok(())
    }
}
