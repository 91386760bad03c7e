use qilife_domain::ErrorCode;
use thiserror::Error;

pub type Result<T, E = ImportError> = std::result::Result<T, E>;

pub(crate) const FORMATS: &str = "Todoist CSV, Taskwarrior JSON, todo.txt, iCalendar, Markdown checklists, \
                                  Splitwise and Spliit CSV, bank CSV and email (.eml)";

#[derive(Debug, Error, PartialEq)]
pub enum ImportError {
    #[error(
        "This file is over the limit of 100 MB. Export a shorter period, and import the parts one by one."
    )]
    TooLarge,
    #[error("This file is empty. Export it again.")]
    Empty,
    #[error(
        "This file is in no format that QiLife knows. It reads {FORMATS}. Save a spreadsheet as CSV first."
    )]
    UnknownFormat,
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
    /// With the headings to choose from.
    #[error("{0} Say which column is which, such as --column date=1 --column title=2 --column amount=3. The columns are: {list}.", list = .1.join(", "))]
    Columns(String, Vec<String>),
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
            Self::TooLarge => ErrorCode::FileTooLarge,
            Self::UnknownFormat | Self::OwnExport | Self::OwnTable => ErrorCode::UnknownFormat,
            Self::Encoding(_) | Self::UnknownEncoding(_) => ErrorCode::Encoding,
            Self::WhoIsMe(_) => ErrorCode::MeNeeded,
            Self::Columns(..) => ErrorCode::ColumnsNeeded,
            Self::Empty | Self::TooManyMembers(_) | Self::MixedDates(..) | Self::Broken { .. } => {
                ErrorCode::InvalidInput
            }
        }
    }

    /// What there is to choose from.
    pub fn options(&self) -> &[String] {
        match self {
            Self::WhoIsMe(options) | Self::Columns(_, options) => options,
            _ => &[],
        }
    }
}
