use qilife_domain::{ErrorCode, Fault, Refusal};
use qilife_vault::VaultError;
use thiserror::Error;

pub type Result<T, E = ModelError> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum ModelError {
    #[error(transparent)]
    Vault(#[from] VaultError),
    #[error("{}", .0.code.message())]
    Provider(Fault),
    #[error("The system keyring is missing or locked. Unlock it, or set QILIFE_API_KEY for this process.")]
    Keyring,
    /// Said to the model or agent that made the call, so that it can do better.
    #[error("{0}")]
    BadCall(String),
    #[error("Too many proposals: the limit is {0}. Try again later.")]
    TooManyProposals(&'static str),
    #[error("Models could not be run on this machine: {0}.")]
    System(#[from] std::io::Error),
}

impl ModelError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Vault(error) => error.code(),
            Self::Provider(_) => ErrorCode::Provider,
            Self::Keyring => ErrorCode::Keyring,
            Self::BadCall(_) => ErrorCode::InvalidInput,
            Self::TooManyProposals(_) => ErrorCode::RateLimited,
            Self::System(_) => ErrorCode::Storage,
        }
    }
}

impl From<Refusal> for ModelError {
    fn from(refusal: Refusal) -> Self {
        Self::Vault(refusal.into())
    }
}

impl From<Fault> for ModelError {
    fn from(fault: Fault) -> Self {
        Self::Provider(fault)
    }
}

impl From<qilife_domain::FaultCode> for ModelError {
    fn from(code: qilife_domain::FaultCode) -> Self {
        Self::Provider(code.into())
    }
}
