//! The storages as a computer reaches them.

mod client;
mod folder;
pub(crate) mod multistatus;
mod s3;
mod web_dav;

use std::time::Duration;

use percent_encoding::percent_decode_str;
use url::Url;

use self::folder::Folder;
use self::s3::S3;
use self::web_dav::WebDav;
use super::address::variable;
use super::{Address, Login, Storage};
use crate::Result;

/// Long enough for a home server to wake its disks.
const TIMEOUT: Duration = Duration::from_secs(30);
// Until then the owner is told nothing.
const _: () = assert!(TIMEOUT.as_secs() <= 60);

impl Address {
    /// What `login` lacks comes from the address, and then from the environment.
    pub fn open(&self, login: Login) -> Result<Box<dyn Storage>> {
        self.open_with_timeout(login, TIMEOUT)
    }

    /// `timeout` is how long a server may go without taking or sending a byte.
    pub fn open_with_timeout(&self, login: Login, timeout: Duration) -> Result<Box<dyn Storage>> {
        let from = |url: &Url, user, password| {
            let named = Some(percent_decode_str(url.username()).decode_utf8_lossy().into_owned())
                .filter(|user| !user.is_empty());
            login.or(Login { user: named.or(variable(user)), password: variable(password) })
        };
        Ok(match self {
            Self::Folder(folder) => Box::new(Folder(folder.clone())),
            Self::WebDav(url) => {
                Box::new(WebDav::new(url, from(url, "QILIFE_SYNC_USER", "QILIFE_SYNC_PASSWORD"), timeout)?)
            }
            Self::S3(url) => {
                Box::new(S3::new(url, from(url, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), timeout)?)
            }
        })
    }
}
