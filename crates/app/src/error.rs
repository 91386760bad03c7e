use qilife_domain::{ErrorCode, Field, Refusal};
use qilife_vault::VaultError;
use serde::Serialize;
use thiserror::Error;
use ts_rs::TS;

pub type Result<T, E = AppError> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum AppError {
    #[error(transparent)]
    Vault(#[from] VaultError),
    /// From a model, the keyring, or anything else that only the platform knows of.
    #[error("{message}")]
    Platform { code: ErrorCode, message: String },
    #[error(transparent)]
    Sync(#[from] qilife_sync::SyncError),
    #[error(transparent)]
    Import(#[from] qilife_exchange::ImportError),
    #[error("{path} cannot be read: {source}.")]
    CannotRead { path: std::path::PathBuf, source: std::io::Error },
    #[error(
        "This vault does not sync. Set it up in Settings, or with `qilife sync init` or `qilife sync join`."
    )]
    NoSync,
    #[error(
        "Sync needs its passphrase, because the system keyring is missing, locked or does not have the key. Give it in Settings, or set QILIFE_SYNC_PASSPHRASE."
    )]
    PassphraseNeeded,
    #[error("A conflict cannot be dismissed, since one of its two sides must hold. Choose one.")]
    MustChoose,
    #[error("No model is chosen, so nothing was sent. Choose one in Settings, or with `qilife profile set`.")]
    NoModel,
    #[error("{0}.")]
    NotForModel(&'static str),
    #[error("There is already a profile called “{0}”. Choose another name, or edit that one.")]
    ProfileExists(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{} cannot be read as {expected}.", if text.is_empty() { "An empty value".into() } else { format!("“{text}”") })]
    Unreadable { field: Field, text: String, expected: String },
    #[error("{kind} has no {field}.")]
    NoSuchField { field: Field, kind: &'static str },
    #[error("“{0}” cannot be read as a time in the future. Write it like “tomorrow” or “fri 3pm”.")]
    NotInFuture(String),
    #[error("“{0}” is not a date and time. Write it like 2026-03-10T09:00:00.")]
    NotAWallClock(String),
    #[error("Line {line}: {refusal} Nothing was captured.")]
    OnLine { line: usize, refusal: Refusal },
    #[error(
        "TZ is set to “{0}”, which is not a time zone's name. Set it to one like Europe/London, or unset it."
    )]
    UnknownZone(String),
    #[error("This system has no data folder. Choose one for the vault with --vault or QILIFE_VAULT.")]
    NoDataFolder,
    #[error("Nothing could be saved in {folder}: {source}.")]
    CannotSave { folder: std::path::PathBuf, source: std::io::Error },
    #[error("“{text}” cannot be read as {expected}.")]
    NotASetting { text: String, expected: &'static str },
    #[error("{}", match &could_be[..] {
        [] => format!("There is no {kind} called “{name}”. List them to see their names."),
        several => format!("“{name}” could be {}. Give the whole name.", several.join(" or ")),
    })]
    NotOneName { name: String, kind: String, could_be: Vec<String> },
    #[error("This flag has no fix {0}. Its fixes are numbered from 1, in the order shown.")]
    NoSuchFix(usize),
    #[error("This vault already has captures or records. Name a new folder with --vault for the demo.")]
    VaultNotEmpty,
    #[error("{0} would replace one of the vault’s own files. Choose another name or folder.")]
    VaultsOwnFile(std::path::PathBuf),
    #[error(
        "{0} is a device, a pipe or a broken link, and an export would replace it. Name an ordinary file or a folder."
    )]
    NotAFile(std::path::PathBuf),
    #[error(
        "That record has no capture: it was added by hand, or its capture was erased. Edit or delete the record itself."
    )]
    NoCapture,
    #[error(
        "There is nothing to carry over. Correct a row from a bank first: its name, category or thread, or that it is a transfer."
    )]
    NothingLikeIt,
    #[error("There is no category called “{0}”. `qilife categories` lists them.")]
    NoSuchCategory(String),
    #[error("{0} has no statement with a balance yet. Give the bank’s balance, and its day.")]
    NoBankBalance(String),
    #[error("That period ends before it begins. Swap the two days.")]
    BackwardPeriod,
    #[error(
        "Reference rates are turned off. Turn them on in Settings, or with `qilife settings reference_rates yes`."
    )]
    RatesAreOff,
    #[error(
        "The reference rates could not be fetched: {0}. The rates that you have are kept. Try again later."
    )]
    NoRates(String),
    #[error("{}", .0.message)]
    BadFilter(crate::find::Mistake),
    #[error("There is no {kind} called “{name}”.")]
    NotCalled { kind: &'static str, name: String },
    #[error("A saved filter needs a name of at most {0} letters, and something to look for.")]
    FilterNotNamed(usize),
    #[error("The calendar could not be read: {0}")]
    NoCalendar(String),
    #[error("The models that read pictures could not be downloaded: {0}. Try again later.")]
    NoPictureModels(String),
    #[error(
        "Your phones are paired with {0}. At another address, each starts with an empty vault, and what it has not sent stays behind. Let them sync first. Then confirm the new address, or give --new-origin."
    )]
    NewOrigin(String),
    #[error("The lines come to nothing, or someone’s discount is more than what they had. Check the prices.")]
    LinesComeToNothing,
    #[error("The request could not be understood: {0}.")]
    BadRequest(String),
}

/// An error as scripts and the window receive it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Failure {
    pub code: ErrorCode,
    pub message: String,
    /// The field to show it beside.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub field: Option<Field>,
    /// Every reason, where there can be several, or what there is to choose from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub reasons: Vec<String>,
    /// For a bank's table that could be read in several ways.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub question: Option<Box<qilife_exchange::Question>>,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), field: None, reasons: Vec::new(), question: None }
    }
}

impl From<AppError> for Failure {
    fn from(error: AppError) -> Self {
        let message = error.to_string();
        let reasons = match &error {
            AppError::Vault(
                VaultError::Refused(Refusal::LiveBlocked(reasons)) | VaultError::AllSpared(reasons),
            ) => reasons.clone(),
            AppError::Import(error) => error.options().into(),
            _ => Vec::new(),
        };
        let (code, field) = error.place();
        let question = if let AppError::Import(qilife_exchange::ImportError::Columns(question)) = error {
            Some(question)
        } else {
            None
        };
        Self { code, message, field, reasons, question }
    }
}

impl AppError {
    pub fn code(&self) -> ErrorCode {
        self.place().0
    }

    /// Its code, and the field that it is about.
    fn place(&self) -> (ErrorCode, Option<Field>) {
        match self {
            Self::Refused(refusal)
            | Self::OnLine { refusal, .. }
            | Self::Vault(VaultError::Refused(refusal)) => (refusal.code(), refusal.field()),
            Self::Vault(error) => (error.code(), None),
            Self::Platform { code, .. } => (*code, None),
            Self::Sync(error) => (error.code(), None),
            Self::Import(error) => (error.code(), None),
            Self::CannotRead { .. } => (ErrorCode::InvalidInput, None),
            Self::NoCapture => (ErrorCode::NothingToUndo, None),
            Self::NewOrigin(_) => (ErrorCode::InUse, None),
            Self::RatesAreOff | Self::LinesComeToNothing => (ErrorCode::InvalidValue, None),
            Self::NoRates(_) | Self::NoCalendar(_) | Self::NoPictureModels(_) => (ErrorCode::Offline, None),
            Self::BadFilter(_) | Self::FilterNotNamed(_) => (ErrorCode::InvalidValue, None),
            Self::NotCalled { .. } => (ErrorCode::NotFound, None),
            Self::NoSync => (ErrorCode::NoSync, None),
            Self::PassphraseNeeded => (ErrorCode::PassphraseNeeded, None),
            Self::MustChoose => (ErrorCode::InvalidValue, None),
            Self::ProfileExists(_) => (ErrorCode::NameTaken, None),
            Self::NoModel => (ErrorCode::NoModel, None),
            Self::Unreadable { field, .. } | Self::NoSuchField { field, .. } => {
                (ErrorCode::InvalidValue, Some(*field))
            }
            Self::NotInFuture(_) | Self::NotAWallClock(_) | Self::UnknownZone(_) => {
                (ErrorCode::InvalidValue, None)
            }
            Self::NotASetting { .. }
            | Self::VaultNotEmpty
            | Self::NothingLikeIt
            | Self::NoBankBalance(_)
            | Self::BackwardPeriod
            | Self::VaultsOwnFile(_)
            | Self::NotAFile(_)
            | Self::NotForModel(_) => (ErrorCode::InvalidValue, None),
            Self::NotOneName { could_be, .. } if !could_be.is_empty() => (ErrorCode::AmbiguousId, None),
            Self::NotOneName { .. } | Self::NoSuchFix(_) | Self::NoSuchCategory(_) => {
                (ErrorCode::NotFound, None)
            }
            Self::CannotSave { source, .. } if source.kind() == std::io::ErrorKind::StorageFull => {
                (ErrorCode::DiskFull, None)
            }
            Self::NoDataFolder | Self::CannotSave { .. } => (ErrorCode::Storage, None),
            Self::BadRequest(_) => (ErrorCode::InvalidInput, None),
        }
    }
}
