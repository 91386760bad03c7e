//! The vault's folder.

use std::fs::{self, File};
use std::path::Path;

/// Waits for its turn, and holds it until the file is dropped or the process ends.
pub(crate) fn lock(path: &Path) -> std::io::Result<File> {
    File::create(path).and_then(|file| file.lock().map(|()| file))
}

pub(crate) fn create_private(dir: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}
