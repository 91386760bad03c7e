//! Writing the owner's files outside the vault.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use qilife_app::{AppError, Fill, Result};
use qilife_vault::Vault;

/// The file at `path` is the old one or the whole new one, whatever happens, and only its owner can read it.
/// Returns its size.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<io::Result<()>>,
) -> Result<u64> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let failed = |source| AppError::CannotSave { folder: folder.into(), source };
    let mut out = BufWriter::new(tempfile::NamedTempFile::new_in(folder).map_err(failed)?);
    let written = write(&mut out)?;
    let finish = |()| {
        let file = out.into_inner()?;
        file.as_file().sync_all()?;
        Ok(file.persist(path)?.metadata()?.len())
    };
    written.and_then(finish).map_err(failed)
}

pub(crate) fn save_export(
    vault: &Vault,
    name: &str,
    to: Option<PathBuf>,
    fill: Fill<'_>,
) -> Result<(PathBuf, u64)> {
    let is_new = to.is_none();
    let path = match to {
        Some(folder) if folder.is_dir() => folder.join(name),
        Some(file) => file,
        None => save_download(name, &[])?.into(),
    };
    // A link stays, and the file that it leads to is replaced.
    let file = path.canonicalize().unwrap_or_else(|_| path.clone());
    if vault.owns(&path) || vault.owns(&file) {
        return Err(AppError::VaultsOwnFile(path));
    }
    if file.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(AppError::NotAFile(path));
    }
    let written = replace(&file, fill);
    if written.is_err() && is_new {
        drop(fs::remove_file(&path));
    }
    Ok((path, written?))
}

/// For a file that a sync tool carries off, which may run as another user: whoever may read the folder may read it.
/// One that would be the same is left alone, so that the tool has nothing to do.
pub(crate) fn publish(folder: &Path, name: &str, text: &str) -> Result<()> {
    fs::create_dir_all(folder).map_err(|source| AppError::CannotSave { folder: folder.into(), source })?;
    let path = folder.join(name);
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        replace(&path, |out| Ok(out.write_all(text.as_bytes())))?;
    }
    #[cfg(unix)]
    if let (Ok(folder), Ok(file)) = (fs::metadata(folder), fs::symlink_metadata(&path)) {
        use std::os::unix::fs::PermissionsExt;
        let wanted = 0o600 | (folder.permissions().mode() & 0o044);
        if file.is_file() && file.permissions().mode() & 0o777 != wanted {
            // Some disks keep no rights.
            drop(fs::set_permissions(&path, fs::Permissions::from_mode(wanted)));
        }
    }
    Ok(())
}

/// Only its owner can read it. Returns the path.
pub(crate) fn save_download(name: &str, bytes: &[u8]) -> Result<String> {
    let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_else(std::env::temp_dir);
    let saved = save_new(&folder, name, bytes).map_err(|source| AppError::CannotSave { folder, source })?;
    Ok(saved.display().to_string())
}

fn save_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    // The name is the owner's text: it must not be able to name another folder, or a hidden file.
    let name = name.replace(|letter: char| letter.is_control() || "/\\:".contains(letter), "_");
    let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("attachment");
    let mut path = folder.join(name);
    let mut private = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    for copy in 2.. {
        match private.write(true).create_new(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{copy} {name}"))
            }
            made => return made?.write_all(bytes).map(|()| path),
        }
    }
    Ok(path)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_download_is_private() {
        let folder = tempfile::TempDir::new().unwrap();
        let saved = super::save_new(folder.path(), "receipt.pdf", b"words").unwrap();
        assert_eq!(saved.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
