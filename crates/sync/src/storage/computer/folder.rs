//! A folder on this machine, which Syncthing, Dropbox or a drive carries to the others.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use crate::storage::{MOST_BYTES, Storage};
use crate::{Result, SyncError};

/// It is never made again once it has gone, since that may only mean that its drive is not mounted.
pub(super) struct Folder(pub PathBuf);

impl Folder {
    /// The umask and the folder's default ACL decide who can read it, since the service that carries the
    /// folder may run as another user. What is written here is encrypted.
    fn temporary_file(&self) -> io::Result<tempfile::NamedTempFile> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        builder.tempfile_in(&self.0)
    }

    fn failed(&self, error: io::Error) -> SyncError {
        match error.kind() {
            ErrorKind::NotFound => {
                SyncError::Unreachable(format!("the folder {} is not there", self.0.display()))
            }
            _ => SyncError::Storage(format!("{}: {error}", self.0.display())),
        }
    }
}

fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

impl Storage for Folder {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        let list = || {
            let mut files = Vec::new();
            for entry in fs::read_dir(&self.0)? {
                let entry = entry?;
                let size =
                    unless_gone(entry.metadata())?.filter(|about| about.is_file()).map(|about| about.len());
                files.extend(entry.file_name().into_string().ok().zip(size));
            }
            Ok(files)
        };
        list().map_err(|error| self.failed(error))
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let read =
            File::open(self.0.join(name)).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let length = unless_gone(read).map_err(|error| self.failed(error))?;
        Ok(length.filter(|&length| length as u64 <= MOST_BYTES).map(|_| bytes))
    }

    /// The file gets its name only once it is whole and on the disk.
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let put = || {
            let mut file = self.temporary_file()?;
            file.write_all(&bytes)?;
            file.as_file().sync_all()?;
            file.persist(self.0.join(name))?;
            // Windows cannot open a folder, and some network drives cannot flush one.
            let _ = File::open(&self.0).and_then(|folder| folder.sync_all());
            Ok(())
        };
        put().map_err(|error| self.failed(error))
    }

    fn delete(&self, name: &str) -> Result<()> {
        unless_gone(fs::remove_file(self.0.join(name))).map(drop).map_err(|error| self.failed(error))
    }
}
