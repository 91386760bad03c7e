//! What the last word of a filter could become, so that nobody has to know the keys.

use qilife_domain::folded;
use qilife_vault::{Page, Trait};
use serde::Serialize;
use strum::{EnumMessage, IntoEnumIterator};
use ts_rs::TS;

use super::terms::{Key, NONE, term, trait_label};
use crate::words::capitalised;
use crate::{Engine, Result};

const MOST: usize = 24;
/// Those whose values are offered before their key is typed.
const NAMED: [Key; 8] =
    [Key::Person, Key::Thread, Key::Label, Key::Category, Key::Account, Key::Is, Key::Kind, Key::In];

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Completion {
    /// The whole filter, with this in place of its last word.
    pub filter: String,
    pub label: String,
    pub detail: String,
    /// False for a key, which still needs its value.
    pub is_whole: bool,
}

pub(super) fn completions(engine: &Engine, filter: &str) -> Result<Vec<Completion>> {
    // A value in quotes that are still open is one word.
    let open = filter.rfind('"').filter(|_| filter.matches('"').count() % 2 == 1).unwrap_or(filter.len());
    let start =
        filter[..open].trim_end_matches(|letter: char| !letter.is_whitespace() && letter != '(').len();
    let start = start + usize::from(filter[start..].starts_with('-'));
    let (before, last) = filter.split_at(start);
    let (keys, typed) = match (last.split_once(':'), last.split_at_checked(1)) {
        (Some((key, value)), _) => (Vec::from_iter(key.parse().ok()), value),
        (_, Some(("@", name))) => (vec![Key::Label, Key::Person], name),
        (_, Some(("#", name))) => (vec![Key::Thread, Key::Bucket], name),
        _ => (NAMED.into_iter().filter(|_| last.chars().count() > 1).collect(), last),
    };
    let fits = |label: &str| format!(" {}", folded(label)).contains(&format!(" {}", folded(typed)));
    let mut all = Vec::new();
    for key in Key::iter().filter(|&key| <&str>::from(key).starts_with(&last.to_lowercase())) {
        let (name, detail) = (<&str>::from(key), key.get_message().unwrap_or_default().into());
        all.push(Completion {
            filter: format!("{before}{name}:"),
            label: format!("{}…", capitalised(name)),
            detail,
            is_whole: false,
        });
    }
    for key in keys {
        let values = values(engine, key)?
            .into_iter()
            .filter(|(value, label)| (fits(label) || fits(value)) && (value != NONE || typed != last));
        all.extend(values.take(MOST).map(|(value, label)| Completion {
            filter: format!("{before}{}", term(Some(key), &value)),
            label,
            detail: capitalised(if key == Key::In { "period" } else { key.into() }),
            is_whole: true,
        }));
    }
    all.truncate(MOST);
    Ok(all)
}

/// Each with its label.
fn values(engine: &Engine, key: Key) -> Result<Vec<(String, String)>> {
    let spelled =
        |all: &[&str]| all.iter().map(|&own| (own.to_owned(), capitalised(&own.replace('-', " ")))).collect();
    let traits = |of_state| {
        let all = Trait::iter().filter(|&own| (own as u8 >= Trait::Open as u8) == of_state);
        all.map(|own| (<&str>::from(own).to_owned(), trait_label(own))).collect()
    };
    let names: Vec<String> = match key {
        _ if let Some(kind) = key.record_kind() => {
            engine.vault.records(kind, Page::ALL)?.into_iter().map(|record| record.title).collect()
        }
        Key::Label => engine.vault.labels()?,
        Key::Category => {
            let all =
                engine.categories()?.into_iter().flat_map(|(name, group)| [Some(name), group]).flatten();
            all.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
        }
        Key::Kind | Key::Is => return Ok(traits(key == Key::Is)),
        Key::Priority => return Ok(spelled(&["high", "medium", "low", NONE])),
        Key::Due => {
            return Ok(spelled(&[
                "today",
                "tomorrow",
                "this-week",
                "next-week",
                "next-7-days",
                "this-month",
                "overdue",
                NONE,
            ]));
        }
        Key::Over | Key::Under | Key::Amount | Key::Section => return Ok(Vec::new()),
        _ => {
            return Ok(spelled(&[
                "today",
                "this-week",
                "last-week",
                "this-month",
                "last-month",
                "last-3-months",
                "this-year",
                "last-year",
            ]));
        }
    };
    Ok(names.into_iter().map(|name| (name.clone(), name)).chain([(NONE.into(), "None".into())]).collect())
}
