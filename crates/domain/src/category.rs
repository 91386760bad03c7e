//! What the owner has done to categories. A category itself is only a name on records.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Money, RecordId, same_name};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub name: String,
    pub group: Option<String>,
    /// Set when it was renamed or merged, so that suggestions and other devices' records follow.
    pub renamed_to: Option<String>,
}

/// Some of one purchase, in another category than the rest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CategoryPart {
    pub category: String,
    pub money: Money,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Categories(pub Vec<Category>);

impl Category {
    pub fn id(&self) -> RecordId {
        RecordId::fixed(&format!("category:{}", self.name.to_lowercase()))
    }
}

impl CategoryPart {
    /// Whether `parts` leave some of `total` for its own category.
    pub fn fit(parts: &[Self], total: Money) -> bool {
        let sum: i128 = parts.iter().map(|part| i128::from(part.money.minor())).sum();
        parts.iter().all(|part| part.money.currency() == total.currency())
            && (parts.is_empty() || sum < total.minor().into())
    }
}

impl Categories {
    pub fn get(&self, name: &str) -> Option<&Category> {
        self.0.iter().find(|own| same_name(&own.name, name))
    }

    /// What `name` is called now. Two devices can rename in a circle, and then the first by spelling stands for all.
    pub fn current<'a>(&'a self, name: &'a str) -> &'a str {
        let mut seen = vec![name];
        while let Some(next) = self.get(seen[seen.len() - 1]).and_then(|own| own.renamed_to.as_deref()) {
            if let Some(at) = seen.iter().position(|&earlier| earlier == next) {
                return seen[at..].iter().min().unwrap_or(&next);
            }
            seen.push(next);
        }
        seen[seen.len() - 1]
    }

    pub fn group_of(&self, name: &str) -> Option<&str> {
        self.get(self.current(name))?.group.as_deref()
    }

    /// Whether `name` is the category `wanted`, or in the group of that name.
    pub fn is_within(&self, name: &str, wanted: &str) -> bool {
        same_name(self.current(name), self.current(wanted))
            || self.group_of(name).is_some_and(|group| same_name(group, wanted))
    }
}
