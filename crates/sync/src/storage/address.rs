//! What the owner types to name a storage.

use std::fmt;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::Url;

use super::s3::S3;
use super::web_dav::WebDav;
use super::{Connect, Storage};
use crate::{Result, SyncError};

/// It never has a password in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Address {
    Folder(PathBuf),
    WebDav(Url),
    /// `s3://bucket/folder`, with `endpoint` and `region` in its query where they are not Amazon's defaults.
    S3(Url),
}

/// A WebDAV user and password, or an S3 key's id and secret. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Login {
    pub user: Option<String>,
    pub password: Option<String>,
}

impl Login {
    /// Fills in what is missing from `other`.
    pub fn or(self, other: Self) -> Self {
        Self { user: self.user.or(other.user), password: self.password.or(other.password) }
    }
}

impl Address {
    /// With the user and password that were typed into it.
    pub fn parse(typed: &str) -> Result<(Self, Login)> {
        let typed = typed.trim();
        if !typed.contains("://") {
            let folder = std::path::absolute(typed);
            return Ok((
                Self::Folder(folder.map_err(|_| SyncError::BadAddress("The address is empty."))?),
                Login::default(),
            ));
        }
        let unreadable = || SyncError::BadAddress("That address cannot be read.");
        let mut url = Url::parse(typed).map_err(|_| unreadable())?;
        let decoded = |part: &str| {
            Some(percent_decode_str(part).decode_utf8_lossy().into_owned()).filter(|part| !part.is_empty())
        };
        let login = Login { user: decoded(url.username()), password: url.password().and_then(decoded) };
        let address = match url.scheme() {
            #[cfg(not(target_family = "wasm"))]
            "file" => Self::Folder(url.to_file_path().map_err(|()| unreadable())?),
            scheme @ ("http" | "https" | "s3") => {
                let is_s3 = scheme == "s3";
                url.set_password(None).map_err(|()| unreadable())?;
                if is_s3 { Self::S3(with_settings_of_environment(url)) } else { Self::WebDav(url) }
            }
            _ => return Err(SyncError::BadAddress("That kind of address is not known.")),
        };
        Ok((address, login))
    }

    /// Opens a storage that is on a server. What `login` lacks comes from the address, and then from the environment.
    pub fn open_server(&self, login: Login, connect: Connect<'_>) -> Result<Box<dyn Storage>> {
        let from = |url: &Url, user, password| {
            let named = Some(percent_decode_str(url.username()).decode_utf8_lossy().into_owned())
                .filter(|user| !user.is_empty());
            login.or(Login { user: named.or(variable(user)), password: variable(password) })
        };
        Ok(match self {
            Self::Folder(_) => {
                return Err(SyncError::BadAddress("Only a computer can sync through a folder."));
            }
            Self::WebDav(url) => {
                Box::new(WebDav::new(url, from(url, "QILIFE_SYNC_USER", "QILIFE_SYNC_PASSWORD"), connect)?)
            }
            Self::S3(url) => {
                Box::new(S3::new(url, from(url, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), connect)?)
            }
        })
    }

    /// Makes a folder that sync is to start in. A server makes its own as it is written to.
    pub fn make(&self) -> Result<()> {
        let Self::Folder(folder) = self else { return Ok(()) };
        std::fs::create_dir_all(folder)
            .map_err(|error| SyncError::Storage(format!("{}: {error}", folder.display())))
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// They are kept with the address, so that a window started without them reaches the same server.
fn with_settings_of_environment(mut url: Url) -> Url {
    let endpoint = variable("AWS_ENDPOINT_URL").or(variable("AWS_ENDPOINT"));
    let region = variable("AWS_REGION").or(variable("AWS_DEFAULT_REGION"));
    for (name, value) in [("endpoint", endpoint), ("region", region)] {
        if let Some(value) = value.filter(|_| url.query_pairs().all(|(own, _)| own != name)) {
            url.query_pairs_mut().append_pair(name, &value);
        }
    }
    url
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(f),
            Self::WebDav(url) | Self::S3(url) => url.fmt(f),
        }
    }
}
