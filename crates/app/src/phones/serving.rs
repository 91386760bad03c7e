//! Where the phone's page is served.

use std::net::SocketAddr;
use std::path::PathBuf;

use qilife_domain::is_loopback;
use qilife_sync::Link;
use qilife_vault::Setting;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use super::PhoneView;
use crate::sync::{LinkSync, Linking};
use crate::{AppError, Command, Done, Engine, Result};

/// In the vault's folder, for a vault that had no storage.
const STORE: &str = "store";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PhoneServer {
    pub listen: SocketAddr,
    /// What a phone opens, such as `https://desk.example.ts.net`. A phone's vault belongs to it.
    pub origin: String,
    /// The files of a certificate and its key. Without them, a proxy gives the HTTPS.
    pub certificate: Option<(PathBuf, PathBuf)>,
}

#[derive(Default, Serialize, Deserialize)]
struct Serving {
    server: Option<PhoneServer>,
    is_on: bool,
    problem: Option<String>,
}

impl Engine {
    fn serving(&self) -> Result<Serving> {
        self.json_setting(Setting::PhoneServer)
    }

    /// The one that the window should be running.
    pub fn phone_server(&self) -> Result<Option<PhoneServer>> {
        self.serving().map(|serving| serving.server.filter(|_| serving.is_on))
    }

    pub fn note_phone_server(&mut self, problem: Option<String>) -> Result<()> {
        match self.serving()? {
            serving if serving.problem == problem => Ok(()),
            serving => self.set_json_setting(Setting::PhoneServer, &Serving { problem, ..serving }),
        }
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ShowPhones {}

#[derive(Debug, Serialize, TS)]
pub struct Phones {
    /// As it was last set.
    pub server: Option<PhoneServer>,
    /// Whether the window serves it.
    pub is_on: bool,
    /// Why the window could not.
    pub problem: Option<String>,
    pub syncs: bool,
    pub phones: Vec<PhoneView>,
}

impl Command for ShowPhones {
    const NAME: &'static str = "show_phones";
    type Reply = Phones;

    fn run(self, engine: &mut Engine) -> Result<Phones> {
        let Serving { server, is_on, problem } = engine.serving()?;
        Ok(Phones {
            server,
            is_on,
            problem,
            syncs: Link::of(&engine.vault)?.is_some(),
            phones: engine.phones()?,
        })
    }
}

/// Checks and keeps where the page is served. It has no `Debug`, because it holds a secret.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ServePhones {
    pub listen: String,
    /// Unset, the one that was last set for `listen`, or else `listen` itself.
    pub origin: Option<String>,
    pub certificate: Option<(String, String)>,
    /// With one, a vault that does not sync starts to, through a store in its own folder.
    pub passphrase: Option<String>,
    /// Whether the origin may change, although phones are paired with the old one.
    pub is_new_origin: bool,
    /// Whether the window is to serve it from now on.
    pub in_window: bool,
}

impl Command for ServePhones {
    const NAME: &'static str = "serve_phones";
    const WAITS: bool = true;
    type Reply = PhoneServer;

    fn run(self, engine: &mut Engine) -> Result<PhoneServer> {
        let unreadable =
            |text: &str, expected| AppError::NotASetting { text: qilife_domain::excerpt(text), expected };
        let listen: SocketAddr =
            self.listen.trim().parse().ok().filter(|own: &SocketAddr| own.port() > 0).ok_or_else(|| {
                unreadable(&self.listen, "an address and a port that stays the same, such as 127.0.0.1:7419")
            })?;
        let (old, scheme) = (engine.serving()?, if self.certificate.is_some() { "https" } else { "http" });
        let last = old.server.as_ref().filter(|old| old.listen == listen).map(|old| old.origin.clone());
        let typed = self
            .origin
            .filter(|typed| !typed.trim().is_empty())
            .or(last)
            .unwrap_or(format!("{scheme}://{listen}"));
        let whole = if typed.contains("://") { typed.clone() } else { format!("https://{}", typed.trim()) };
        let is_fit = |url: &Url| {
            url.path() == "/"
                && (url.scheme() == "https"
                    || (url.scheme() == "http" && is_loopback(url) && listen.ip().is_loopback()))
                && !matches!(url.host_str(), Some("0.0.0.0" | "[::]"))
        };
        let origin = Url::parse(&whole).ok().filter(is_fit).ok_or_else(|| {
            unreadable(&typed, "the phone’s address. A phone needs HTTPS and a name with no path, such as https://desk.example.ts.net")
        })?;
        let (origin, path) =
            (origin.origin().ascii_serialization(), |typed: &str| engine.options.platform.typed_path(typed));
        if let Some(old) = old.server.filter(|old| old.origin != origin && !self.is_new_origin)
            && !engine.phones()?.is_empty()
        {
            return Err(AppError::NewOrigin(old.origin));
        }
        let server = PhoneServer {
            listen,
            origin,
            certificate: self.certificate.map(|(own, key)| (path(&own), path(&key))),
        };
        if self.passphrase.is_some() && Link::of(&engine.vault)?.is_none() {
            let address = engine.vault.dir().join(STORE).to_string_lossy().into_owned();
            qilife_sync::storage::Address::parse(&address)?.0.make()?;
            LinkSync { how: Linking::Init, address, passphrase: self.passphrase, user: None, password: None }
                .run(engine)?;
        }
        let serving =
            Serving { server: Some(server.clone()), is_on: old.is_on || self.in_window, problem: None };
        engine.set_json_setting(Setting::PhoneServer, &serving).map(|()| server)
    }
}

/// The phones stay paired.
#[derive(Debug, Deserialize, TS)]
pub struct StopServingPhones {}

impl Command for StopServingPhones {
    const NAME: &'static str = "stop_serving_phones";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        engine.set_json_setting(
            Setting::PhoneServer,
            &Serving { is_on: false, problem: None, ..engine.serving()? },
        )?;
        Ok(Done { step: "Stopped serving phones. They go on working, and sync when it is back".into() })
    }
}
