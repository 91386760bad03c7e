use qilife_domain::ErrorCode;
use qilife_vault::VaultError;
use thiserror::Error;

use crate::lock::{FEWEST_DIFFERENT, SHORTEST_PASSPHRASE};

pub type Result<T, E = SyncError> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum SyncError {
    #[error(transparent)]
    Vault(#[from] VaultError),
    #[error("{0} Give a folder, an https:// address of a WebDAV folder, or s3://bucket/folder.")]
    BadAddress(&'static str),
    #[error("The sync storage cannot be reached: {0}. Your changes are safe here, and go when it is back.")]
    Unreachable(String),
    #[error(
        "The sync storage wants a name and password, or refused those that it was given. Give them in Settings, or set {0}."
    )]
    Refused(&'static str),
    #[error("The password was not sent, because the address is plain HTTP on another machine. Use HTTPS.")]
    PlainHttp,
    #[error("The sync storage failed: {0}. Your changes are safe here.")]
    Storage(String),
    #[error("This storage already holds a vault. Join it instead, or choose an empty folder.")]
    Occupied,
    #[error(
        "This storage holds no vault, or its key file has not arrived whole. Check the address, and sync from your first device."
    )]
    Vacant,
    #[error(
        "This storage holds another vault, so nothing was changed. Check the address, or turn sync off and join that vault."
    )]
    OtherVault,
    #[error("This storage was set up by a newer version of QiLife. Update QiLife to join it.")]
    Newer,
    #[error(
        "That passphrase does not open this vault, and nothing was changed. Any device that still syncs can set a new one."
    )]
    WrongPassphrase,
    #[error(
        "That passphrase is too easy to guess. It needs at least {SHORTEST_PASSPHRASE} characters, {FEWEST_DIFFERENT} of them different. Four words are better."
    )]
    WeakPassphrase,
    #[error("Sync could not run on this machine: {0}.")]
    System(#[from] std::io::Error),
}

impl SyncError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Vault(error) => error.code(),
            Self::BadAddress(_) | Self::WeakPassphrase | Self::PlainHttp => ErrorCode::InvalidValue,
            Self::Unreachable(_) => ErrorCode::Offline,
            Self::Refused(_) => ErrorCode::StorageRefused,
            Self::Storage(_) | Self::System(_) => ErrorCode::Storage,
            Self::Occupied | Self::OtherVault => ErrorCode::OtherVault,
            Self::Vacant => ErrorCode::NotFound,
            Self::Newer => ErrorCode::NewerVault,
            Self::WrongPassphrase => ErrorCode::WrongPassphrase,
        }
    }

    pub(crate) fn not_read_back() -> Self {
        Self::Storage("it did not give back a file as it was written".into())
    }
}
