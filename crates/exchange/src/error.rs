use qilife_domain::ErrorCode;
use thiserror::Error;

use crate::Question;

pub type Result<T, E = ImportError> = std::result::Result<T, E>;

const FORMATS: &str = "a bank’s CSV, spreadsheet, OFX, QFX, QIF or CAMT.053 file, Todoist or TickTick CSV, Taskwarrior or Google Tasks JSON, \
                       todo.txt, iCalendar, Markdown checklists, Splitwise and Spliit CSV, and email (.eml)";
pub(crate) const ASK_THE_BANK: &str =
    "If it is from a bank, download the transactions as CSV or OFX instead.";

#[derive(Debug, Error, PartialEq)]
pub enum ImportError {
    #[error(
        "This file is over the limit of 100 MB. Export a shorter period, and import the parts one by one."
    )]
    TooLarge,
    #[error("This file is empty. Export it again.")]
    Empty,
    /// What it seems to be, and the way out if there is a particular one.
    #[error("This file seems to be {0}, which cannot be imported. {1}{space}QiLife reads {FORMATS}.", space = if .1.is_empty() { "" } else { " " })]
    Seems(&'static str, &'static str),
    #[error(
        "This is an investment statement. QiLife keeps no shares or funds, so import the account that pays for them."
    )]
    Investments,
    #[error(
        "This OFX file holds no statement, only the bank’s refusal: “{0}”. Sign in at the bank, and download it again."
    )]
    BankRefused(String),
    #[error(
        "This seems to be a spreadsheet, but it is damaged. Download it again, or open it and save it as CSV."
    )]
    DamagedWorkbook,
    #[error(
        "This spreadsheet unpacks past the limit of 100 MB, or has more than {} columns. Export a shorter period.",
        crate::import::MOST_COLUMNS
    )]
    WorkbookTooLarge,
    #[error("This file has more than {} accounts. Export them one by one.", crate::import::MOST_ACCOUNTS)]
    TooManyAccounts,
    #[error(
        "This table has more than {} columns. Export only those that are needed.",
        crate::import::MOST_COLUMNS
    )]
    TooManyColumns,
    #[error(
        "This file has more than {} rows, which is the limit for any but a bank’s. Export it in parts.",
        crate::import::MOST_ROWS
    )]
    TooManyRows,
    #[error("This is a QiLife export or backup. Restore it instead: in Settings, or with `qilife restore`.")]
    OwnExport,
    #[error(
        "This is QiLife’s own spreadsheet, which cannot be read back. To move a ledger, export it as JSON and restore that."
    )]
    OwnTable,
    #[error(
        "This file is not in the encoding {0}. Name its encoding, such as --encoding windows-1252, or save it as UTF-8."
    )]
    Encoding(&'static str),
    #[error("“{0}” is not the name of an encoding. Try windows-1252, iso-8859-2, shift_jis or utf-16le.")]
    UnknownEncoding(String),
    #[error("Say which of these people you are, with --me: {}.", .0.join(", "))]
    WhoIsMe(Vec<String>),
    #[error("This group has {0} members, and a bill can be shared among {most} at most. Import a smaller group.", most = qilife_domain::split::MOST_SHARERS)]
    TooManyMembers(usize),
    #[error("{0}")]
    Columns(Box<Question>),
    #[error(
        "The dates disagree: “{0}” has its day first, and “{1}” its month. Export the file again, without opening it in a spreadsheet."
    )]
    MixedDates(String, String),
    #[error("Line {line} cannot be read: {reason}. Export the file again.")]
    Broken { line: usize, reason: String },
}

impl ImportError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::TooLarge
            | Self::WorkbookTooLarge
            | Self::TooManyAccounts
            | Self::TooManyColumns
            | Self::TooManyRows => ErrorCode::FileTooLarge,
            Self::Seems(..) | Self::Investments | Self::OwnExport | Self::OwnTable => {
                ErrorCode::UnknownFormat
            }
            Self::Encoding(_) | Self::UnknownEncoding(_) => ErrorCode::Encoding,
            Self::WhoIsMe(_) => ErrorCode::MeNeeded,
            Self::Columns(..) => ErrorCode::ColumnsNeeded,
            Self::Empty
            | Self::BankRefused(_)
            | Self::DamagedWorkbook
            | Self::TooManyMembers(_)
            | Self::MixedDates(..)
            | Self::Broken { .. } => ErrorCode::InvalidInput,
        }
    }

    /// What there is to choose from.
    pub fn options(&self) -> &[String] {
        match self {
            Self::WhoIsMe(options) => options,
            Self::Columns(question) => &question.bank.headings,
            _ => &[],
        }
    }
}
