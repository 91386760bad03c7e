//! Profiles, their models and their keys.

use qilife_domain::{Model, Profile, Provider, RecordId};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct Profiles {}

#[derive(Debug, Serialize, TS)]
pub struct ProfileView {
    pub id: RecordId,
    #[serde(flatten)]
    pub profile: Profile,
    pub is_default: bool,
    /// These three are null when it has no model of its own.
    pub provider: Option<Provider>,
    pub url: Option<String>,
    pub model: Option<String>,
    pub allow_http: bool,
}

impl Command for Profiles {
    const NAME: &'static str = "profiles";
    const READS: Option<&[Area]> = Some(&[Area::Settings]);
    type Reply = Vec<ProfileView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let view = |profile: Profile| {
            let own = engine.vault.own_model(&profile.name)?;
            Ok(ProfileView {
                id: profile.id(),
                is_default: profile.is_default(),
                provider: own.as_ref().map(|own| own.provider),
                url: own.as_ref().map(|own| own.url.to_string()),
                allow_http: own.as_ref().is_some_and(|own| own.allow_http),
                model: own.map(|own| own.model),
                profile,
            })
        };
        engine.vault.profiles()?.into_iter().map(view).collect()
    }
}

/// A server as it was typed. It has no `Debug`, because it may hold a key.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Server {
    pub provider: Provider,
    pub url: String,
    pub model: String,
    pub allow_http: bool,
    /// Unset, the one that is stored for this address. Empty removes that.
    pub key: Option<String>,
}

impl Server {
    fn model(&self) -> Result<Model> {
        Ok(Model::new(self.provider, &self.url, &self.model, self.allow_http)?)
    }
}

/// Adds or changes a profile. What is not given stays as it is.
#[derive(Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SetProfile {
    pub name: String,
    pub purpose: Option<String>,
    pub instructions: Option<String>,
    pub server: Option<Server>,
    /// Takes its own model away.
    pub no_model: Option<bool>,
}

impl Command for SetProfile {
    const NAME: &'static str = "set_profile";
    const WAITS: bool = true;
    type Reply = Vec<ProfileView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let old = engine.vault.profile(&self.name).or_else(|_| Profile::new(&self.name, "", ""))?;
        let profile = Profile::new(
            &old.name,
            &self.purpose.unwrap_or(old.purpose),
            &self.instructions.unwrap_or(old.instructions),
        )?;
        let model = match &self.server {
            _ if self.no_model == Some(true) => None,
            Some(server) if server.model.trim().is_empty() => {
                return Err(AppError::NotASetting { text: String::new(), expected: "a model’s name" });
            }
            Some(server) => Some(server.model()?),
            None => engine.vault.own_model(&profile.name)?,
        };
        if let Some((model, key)) = model.as_ref().zip(self.server.and_then(|server| server.key)) {
            engine.options.platform.store_secret(&model.origin(), &key)?;
        }
        engine.vault.set_profile(profile, model.as_ref())?;
        // What was offline may only have had the wrong address.
        super::Reconnected {}.run(engine)?;
        Profiles {}.run(engine)
    }
}

/// Refuses a name that is taken, where [`SetProfile`] would change that profile.
#[derive(Debug, Deserialize, TS)]
pub struct AddProfile {
    pub name: String,
    pub purpose: String,
    pub instructions: String,
}

impl Command for AddProfile {
    const NAME: &'static str = "add_profile";
    type Reply = Vec<ProfileView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let profile = Profile::new(&self.name, &self.purpose, &self.instructions)?;
        if engine.vault.profiles()?.iter().any(|other| other.name == profile.name) {
            return Err(AppError::ProfileExists(profile.name));
        }
        engine.vault.set_profile(profile, None)?;
        Profiles {}.run(engine)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct RemoveProfile {
    pub name: String,
}

impl Command for RemoveProfile {
    const NAME: &'static str = "remove_profile";
    type Reply = Vec<ProfileView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let profile = engine.vault.profile(&self.name)?;
        engine.vault.remove_profile(&profile)?;
        Profiles {}.run(engine)
    }
}

/// The server's own list of its models.
#[derive(Deserialize, TS)]
pub struct ListModels {
    #[serde(flatten)]
    pub server: Server,
}

impl Command for ListModels {
    const NAME: &'static str = "list_models";
    const WAITS: bool = true;
    type Reply = Vec<String>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.options.platform.list_models(&engine.vault, &self.server.model()?, self.server.key.as_deref())
    }
}

/// Succeeds when the model gives a structured reply. Nothing of the owner's is sent.
#[derive(Deserialize, TS)]
pub struct TryModel {
    #[serde(flatten)]
    pub server: Server,
}

impl Command for TryModel {
    const NAME: &'static str = "try_model";
    const WAITS: bool = true;
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        engine.options.platform.try_model(&engine.vault, &self.server.model()?, self.server.key.as_deref())
    }
}
