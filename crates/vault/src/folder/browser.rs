//! In a browser one thread has the vault to itself, so every lock is free and nobody watches.

use std::io;
use std::path::Path;

pub struct File;

impl File {
    pub(crate) fn lock_shared(&self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn try_lock(&self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn lock(_: &Path) -> io::Result<File> {
    Ok(File)
}

pub fn open_private(_: &Path) -> io::Result<File> {
    Ok(File)
}

pub(crate) fn touch(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn create_private(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn make_private(_: &Path) {}
