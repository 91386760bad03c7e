//! A profile is a kind of work for a model. Which model does it is a choice made on each device.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ts_rs::TS;
use url::{Host, Url};

use crate::{RecordId, Refusal, excerpt};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Profile {
    /// In lower case. It is also its identity, so two devices that add `legal` add one profile.
    pub name: String,
    pub purpose: String,
    pub instructions: String,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames, TS,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Provider {
    /// And every server that speaks its chat completions.
    OpenAi,
    Anthropic,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Model {
    pub provider: Provider,
    #[ts(type = "string")]
    pub url: Url,
    pub model: String,
    /// Whether the owner has been warned, and lets a key go there unencrypted.
    pub allow_http: bool,
}

const DEFAULTS: [(&str, &str, &str); 4] = [
    (
        Profile::TRIAGE,
        "read a capture",
        "Say only what the words say. Leave a value empty rather than guess it.",
    ),
    (
        Profile::ARCHITECT,
        "break an action into steps",
        "Give three to eight steps, in order, each one thing that can be done in a sitting.",
    ),
    (
        Profile::QA,
        "check a draft against its text and the ledger",
        "Look for a wrong direction of money, a wrong person or day, and anything left out.",
    ),
    (
        Profile::DEBUG,
        "find why a thread is stuck",
        "Name the likeliest cause in one sentence, and the one smallest step that would move it on.",
    ),
];

impl Profile {
    pub const TRIAGE: &str = "triage";
    pub const ARCHITECT: &str = "architect";
    pub const QA: &str = "qa";
    pub const DEBUG: &str = "debug";
    pub const MOST_NAME: usize = 32;
    pub const MOST_PURPOSE: usize = 120;
    pub const MOST_INSTRUCTIONS: usize = 4000;

    pub fn new(name: &str, purpose: &str, instructions: &str) -> Result<Self, Refusal> {
        let name = name.trim().to_lowercase();
        let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let fits = |text: &str, most| text.chars().count() <= most;
        let all_fit = fits(&name, Self::MOST_NAME)
            && fits(purpose, Self::MOST_PURPOSE)
            && fits(instructions, Self::MOST_INSTRUCTIONS);
        if name.is_empty() || !is_word || !all_fit {
            return Err(Refusal::NotAProfile(excerpt(&name)));
        }
        Ok(Self { name, purpose: purpose.trim().into(), instructions: instructions.trim().into() })
    }

    pub fn defaults() -> impl Iterator<Item = Self> {
        DEFAULTS.into_iter().map(|(name, purpose, instructions)| Self {
            name: name.into(),
            purpose: purpose.into(),
            instructions: instructions.into(),
        })
    }

    pub fn is_default(&self) -> bool {
        DEFAULTS.iter().any(|(name, ..)| *name == self.name)
    }

    pub fn id(&self) -> RecordId {
        RecordId::fixed(&format!("profile:{}", self.name))
    }
}

impl Model {
    /// Refuses an address with a password or a query in it, since either could be a key.
    pub fn new(provider: Provider, url: &str, model: &str, allow_http: bool) -> Result<Self, Refusal> {
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && url.password().is_none()
                && url.query().is_none()
        };
        let url = Url::parse(url.trim()).ok().filter(is_plain).ok_or(Refusal::NotAServer)?;
        Ok(Self { provider, url, model: model.trim().into(), allow_http })
    }

    /// Scheme, host and port. A key belongs to one of these, and goes to no other.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub fn endpoint(&self, path: &str) -> Url {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{path}", self.url.path().trim_end_matches('/')));
        url
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.url)
    }

    pub fn may_carry_key(&self) -> bool {
        self.url.scheme() == "https" || self.is_loopback() || self.allow_http
    }
}

/// Whether it is this machine, so that nothing sent there crosses a network.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_unencrypted_only_to_this_machine_unless_that_is_allowed() {
        for (url, may) in [
            ("https://models.example/v1", true),
            ("http://localhost:11434/v1", true),
            ("http://127.0.0.1:8080/v1", true),
            ("http://[::1]/v1", true),
            ("http://localhost.example/v1", false),
            ("http://127.0.0.1.example/v1", false),
            ("http://192.0.2.7/v1", false),
        ] {
            let may_carry =
                |allowed| Model::new(Provider::OpenAi, url, "m", allowed).unwrap().may_carry_key();
            assert_eq!((may_carry(false), may_carry(true)), (may, true), "{url}");
        }
        for url in [
            "localhost:8080",
            "file:///v1",
            "https://me:key@models.example/v1",
            "https://models.example/v1?key=k",
        ] {
            assert!(Model::new(Provider::OpenAi, url, "m", false).is_err(), "{url}");
        }
    }
}
