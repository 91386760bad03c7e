//! Listing, renaming, merging and grouping categories.

use qilife_domain::{Field, excerpt, one_line, same_name};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Command, Done, Engine, Result};

const LONGEST_NAME: usize = 100;

/// The built-in ones, and all that are in use or in a group, by name.
#[derive(Debug, Deserialize, TS)]
pub struct Categories {}

#[derive(Debug, Serialize, TS)]
pub struct CategoryView {
    pub name: String,
    pub group: Option<String>,
    pub records: u32,
}

impl Engine {
    /// Each name with its group.
    pub(crate) fn categories(&self) -> Result<Vec<(String, Option<String>)>> {
        let (own, mut names) = (self.vault.categories()?, self.vault.category_names()?);
        let others =
            qilife_interpret::CATEGORIES.iter().copied().chain(own.0.iter().map(|own| own.name.as_str()));
        names.extend(others.map(|name| own.current(name).to_owned()));
        let mut all =
            Vec::from_iter(names.iter().map(|name| (name.clone(), own.group_of(name).map(Into::into))));
        all.sort_by_key(|(name, _)| name.to_lowercase());
        Ok(all)
    }

    /// A category or a group, as it is spelled.
    pub(crate) fn category_called(&self, name: &str) -> Result<Option<String>> {
        let mut names =
            self.categories()?.into_iter().flat_map(|(name, group)| [Some(name), group]).flatten();
        Ok(names.find(|own| same_name(own, name.trim())))
    }

    fn existing_category(&self, name: &str) -> Result<String> {
        self.category_called(name)?.ok_or_else(|| AppError::NoSuchCategory(excerpt(name)))
    }
}

fn new_name(typed: &str) -> Result<String> {
    let name = Some(one_line(typed)).filter(|name| (1..=LONGEST_NAME).contains(&name.chars().count()));
    name.ok_or_else(|| AppError::Unreadable {
        field: Field::Category,
        text: excerpt(typed),
        expected: format!("a name of up to {LONGEST_NAME} letters"),
    })
}

impl Command for Categories {
    const NAME: &'static str = "categories";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Money, Area::Names]);
    type Reply = Vec<CategoryView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let counts = engine.vault.categories_in_use()?;
        let view =
            |(name, group)| CategoryView { records: counts.get(&name).copied().unwrap_or(0), name, group };
        Ok(engine.categories()?.into_iter().map(view).collect())
    }
}

/// Renames a category or a group. Onto the name of another category, it merges the two.
#[derive(Debug, Deserialize, TS)]
pub struct RenameCategory {
    pub name: String,
    pub to: String,
}

impl Command for RenameCategory {
    const NAME: &'static str = "rename_category";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (old, typed) = (engine.existing_category(&self.name)?, new_name(&self.to)?);
        let other = engine.category_called(&typed)?.filter(|other| *other != old);
        let step = match &other {
            Some(other) => format!("Merged the category “{}” into “{}”", excerpt(&old), excerpt(other)),
            None => format!("Renamed the category “{}” to “{}”", excerpt(&old), excerpt(&typed)),
        };
        engine.vault.rename_category(&old, &other.unwrap_or(typed), &step)?;
        Ok(Done { step })
    }
}

/// Puts a category in a group or, with none, takes it out of its own.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct GroupCategory {
    pub name: String,
    pub group: Option<String>,
}

impl Command for GroupCategory {
    const NAME: &'static str = "group_category";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let spelled = |typed: &str| engine.category_called(typed)?.map_or_else(|| new_name(typed), Ok);
        let (name, group) = (
            spelled(&self.name)?,
            self.group.filter(|name| !name.trim().is_empty()).map(|name| spelled(&name)).transpose()?,
        );
        let step = match &group {
            Some(group) => format!("Put “{}” in the group “{}”", excerpt(&name), excerpt(group)),
            None => format!("Took “{}” out of its group", excerpt(&name)),
        };
        engine.vault.group_category(&name, group.as_deref(), &step)?;
        Ok(Done { step })
    }
}
