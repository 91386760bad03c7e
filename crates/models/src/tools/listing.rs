//! The valid names, which a model invents when it is not told them.

use qilife_domain::{RecordKind, Stage, excerpt};
use qilife_vault::Vault;

use crate::Result;

/// Of each kind. A vault with more gives a shortlist.
const MOST_LISTED: usize = 12;

/// A sentence for each kind.
pub(crate) struct Listing {
    pub profiles: String,
    pub buckets: String,
    pub threads: String,
}

impl Listing {
    pub fn of(vault: &Vault) -> Result<Self> {
        let public = vault.public()?;
        let places = |kind| -> Result<Vec<_>> {
            let open = public
                .all(kind)?
                .into_iter()
                .map(|(_, item)| item)
                .filter(|item| item.stage != Some(Stage::Done));
            // A thread's notes are the owner's own jottings, and not a purpose.
            Ok(open
                .map(|item| {
                    (item.title, item.notes.filter(|_| kind == RecordKind::Bucket).unwrap_or_default())
                })
                .collect())
        };
        Ok(Self {
            profiles: sentence(
                "Profiles",
                vault.profiles()?.into_iter().map(|profile| (profile.name, profile.purpose)).collect(),
            ),
            buckets: sentence("Buckets", places(RecordKind::Bucket)?),
            threads: sentence("Threads", places(RecordKind::Thread)?),
        })
    }

    pub fn places(&self) -> String {
        format!("{} {}", self.buckets, self.threads)
    }
}

fn sentence(label: &str, all: Vec<(String, String)>) -> String {
    let named = all.iter().take(MOST_LISTED).map(|(name, purpose)| match purpose.as_str() {
        "" => excerpt(name),
        purpose => format!("{} ({})", excerpt(name), excerpt(purpose)),
    });
    let more = all.len().checked_sub(MOST_LISTED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let parts: Vec<_> = named.chain(more).collect();
    format!("{label}: {}.", if parts.is_empty() { "none".into() } else { parts.join(", ") })
}
