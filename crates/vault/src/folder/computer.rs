//! The vault's folder on a computer. It may be one that other users can enter, so each file in it is private by itself.

pub use std::fs::File;
use std::fs::{self, OpenOptions};
use std::io;
use std::path::Path;

/// Waits for its turn, and holds it until the file is dropped or the process ends.
pub(crate) fn lock(path: &Path) -> io::Result<File> {
    open_private(path).and_then(|file| file.lock().map(|()| file))
}

/// Opens a file that is only locked or watched, and makes it if need be.
pub fn open_private(path: &Path) -> io::Result<File> {
    private().read(true).append(true).open(path)
}

/// Empties a file, which whoever watches it is told of.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    let file = private().write(true).truncate(true).open(path)?;
    // Other systems may report nothing when the file was empty already.
    if cfg!(target_os = "linux") { Ok(()) } else { file.set_modified(std::time::SystemTime::now()) }
}

fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true);
    options
}

pub(crate) fn create_private(dir: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}

/// Takes other users' rights to a file away. Some disks keep no rights, so a failure is no error.
pub(crate) fn make_private(#[cfg_attr(not(unix), expect(unused_variables))] path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(path).map(|file| file.permissions().mode());
        if let Some(mode) = mode.ok().filter(|mode| mode & 0o077 != 0) {
            drop(fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)));
        }
    }
}
