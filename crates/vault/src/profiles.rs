//! Profiles, and the model that this device gives each.

use qilife_domain::{Model, Profile, excerpt};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, VaultError};

impl Vault {
    /// The four defaults as the owner has them, and then the rest by name.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.read(all)
    }

    /// By name in any letter case, or by id.
    pub fn profile(&self, name: &str) -> Result<Profile> {
        let (profiles, wanted) = (self.profiles()?, name.trim().to_lowercase());
        let found =
            profiles.iter().find(|profile| profile.name == wanted || profile.id().to_string() == wanted);
        found.cloned().ok_or_else(|| VaultError::UnknownProfile {
            name: excerpt(name),
            valid: profiles.into_iter().map(|profile| profile.name).collect(),
        })
    }

    pub fn own_model(&self, profile: &str) -> Result<Option<Model>> {
        let sql = "SELECT model FROM profile_models WHERE profile = ?1";
        self.read(|db| Ok(read::all(db, sql, [profile], |row| row.json("model"))?.pop()))
    }

    /// The profile's own model, or else the one that reads captures.
    pub fn model_for(&self, profile: &str) -> Result<Option<Model>> {
        self.own_model(profile)?.map_or_else(|| self.own_model(Profile::TRIAGE), |own| Ok(Some(own)))
    }
}

impl Owner {
    /// Choosing a model is no undo step: an undo must never start sending anything.
    pub fn set_profile(&mut self, profile: Profile, model: Option<&Model>) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            write.announce();
            write.db.execute("DELETE FROM profile_models WHERE profile = ?1", [&profile.name])?;
            if let Some(model) = model {
                write.db.execute(
                    "INSERT INTO profile_models VALUES (?1, ?2)",
                    [&profile.name, &serde_json::to_string(model)?],
                )?;
            }
            if !all(write.db)?.contains(&profile) {
                write.undoable(format!("Changed the profile “{}”", profile.name));
                write.put(Entry::Profile(profile))?;
            }
            Ok(())
        })
    }

    /// A default profile goes back to how it began. Either way it has no model any more.
    pub fn remove_profile(&mut self, profile: &Profile) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            write.announce();
            write.db.execute("DELETE FROM profile_models WHERE profile = ?1", [&profile.name])?;
            write.undoable(format!("Removed the profile “{}”", profile.name));
            write.set_live(profile.id().0, false)
        })
    }
}

pub(crate) fn all(db: &Connection) -> Result<Vec<Profile>> {
    let mut profiles: Vec<_> = Profile::defaults().collect();
    for stored in read::all(db, "SELECT * FROM profiles ORDER BY name", [], |row| {
        Ok(Profile {
            name: row.get("name")?,
            purpose: row.get("purpose")?,
            instructions: row.get("instructions")?,
        })
    })? {
        match profiles.iter_mut().find(|default| default.name == stored.name) {
            Some(default) => *default = stored,
            None => profiles.push(stored),
        }
    }
    Ok(profiles)
}
