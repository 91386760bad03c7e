//! Why a run stopped short. None of these holds a server's own words, which could quote a key or a capture.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FaultCode {
    Unreachable,
    ConnectionLost,
    Untrusted,
    NoModel,
    KeyNeeded,
    KeyringUnavailable,
    PlainHttp,
    RateLimited,
    QuotaSpent,
    Declined,
    ServerFailed,
    RequestRefused,
    ToolsRefused,
    NotFound,
    Redirected,
    TimedOut,
    Endless,
    CutShort,
    OutOfTokens,
    Unreadable,
    TooManyTools,
    InputTooLong,
    Interrupted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub code: FaultCode,
    pub status: Option<u16>,
    /// The least number of seconds that the server asked to be left alone.
    pub retry_after: Option<u32>,
}

impl From<FaultCode> for Fault {
    fn from(code: FaultCode) -> Self {
        Self { code, status: None, retry_after: None }
    }
}

impl FaultCode {
    /// Whether the same request could go better later, and so is repeated without being asked.
    pub fn is_passing(self) -> bool {
        use FaultCode::*;
        matches!(
            self,
            Unreachable | ConnectionLost | RateLimited | ServerFailed | TimedOut | CutShort | Interrupted
        )
    }

    /// The cause, and the way out where the owner has one.
    pub fn message(self) -> &'static str {
        match self {
            Self::Unreachable => "The model’s server cannot be reached.",
            Self::ConnectionLost => "The connection to the model was lost.",
            Self::Untrusted => {
                "No secure connection could be made to the server. Check its address and certificate."
            }
            Self::NoModel => "No model is chosen for this. Choose one in Settings.",
            Self::KeyNeeded => {
                "The server wants a key, or refused the one that it was given. Set it in Settings."
            }
            Self::KeyringUnavailable => {
                "The server wants a key, and the system keyring is missing or locked. Unlock it, or set QILIFE_API_KEY."
            }
            Self::PlainHttp => {
                "The key was not sent, because the address is plain HTTP on another machine. Use HTTPS, or allow it in Settings."
            }
            Self::RateLimited => "The provider is limiting requests.",
            Self::QuotaSpent => {
                "The account with this provider has no credit left. Add some, or switch profile."
            }
            Self::Declined => "The model declined to read this.",
            Self::ServerFailed => "The provider had an error.",
            Self::RequestRefused => {
                "The provider refused the request. The model may not support structured output."
            }
            Self::ToolsRefused => {
                "This model cannot use tools, so it cannot look in your ledger. Choose one that can in Settings."
            }
            Self::NotFound => "The server has no such model or address. Check both in Settings.",
            Self::Redirected => {
                "The server points to another address, which was not followed. Set that address in Settings."
            }
            Self::TimedOut => "The model took too long.",
            Self::Endless => "The model’s reply would not end, and was stopped.",
            Self::CutShort => "The model’s reply broke off.",
            Self::OutOfTokens => "The model ran out of room before it finished.",
            Self::Unreadable => "The model’s reply was not in the form that was asked for.",
            Self::TooManyTools => "The model kept looking things up and never answered.",
            Self::InputTooLong => {
                "This is over the 8 KiB that a model is sent. Split it into shorter captures."
            }
            Self::Interrupted => "The app was closed while the model was reading.",
        }
    }
}
