//! Writing the owner's files outside the vault.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{AppError, Result};

/// The file at `path` is the old one or the whole new one, whatever happens. Returns its size.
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

/// Returns the path.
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
    for copy in 2.. {
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{copy} {name}"))
            }
            made => return made?.write_all(bytes).map(|()| path),
        }
    }
    Ok(path)
}
