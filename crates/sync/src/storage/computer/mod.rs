//! The storages as a computer reaches them.

mod client;
mod folder;

use std::time::Duration;

use self::client::Client;
use self::folder::Folder;
use super::{Address, Login, Storage};
use crate::Result;

/// Long enough for a home server to wake its disks.
const TIMEOUT: Duration = Duration::from_secs(30);
// Until then the owner is told nothing.
const _: () = assert!(TIMEOUT.as_secs() <= 60);

impl Address {
    pub fn open(&self, login: Login) -> Result<Box<dyn Storage>> {
        self.open_with_timeout(login, TIMEOUT)
    }

    /// `timeout` is how long a server may go without taking or sending a byte.
    pub fn open_with_timeout(&self, login: Login, timeout: Duration) -> Result<Box<dyn Storage>> {
        match self {
            Self::Folder(folder) => Ok(Box::new(Folder(folder.clone()))),
            _ => self.open_server(login, &|server| Ok(Box::new(Client::new(server, timeout)?))),
        }
    }
}
