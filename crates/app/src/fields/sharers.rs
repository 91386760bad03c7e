//! People and their shares as they are typed: `Kim and Lee`, `the flat except Dev`, `me 60%, Ana 40%`.

use qilife_domain::split::MOST_SHARERS;
use qilife_domain::{Field, KnownPerson, Part, Party, Portion, Refusal, excerpt, same_name};

use super::entries::{EVERYONE, Entry, OTHERS, OWNER};
use super::form::Form;
use crate::Result;

/// When the owner has a part.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// By name, or with a group.
    IfNamed,
    UnlessLeftOut,
}

impl Form<'_> {
    /// Everyone named but the owner, each once.
    pub(super) fn people(&self) -> Result<Vec<String>> {
        let (named, left_out) = self.entries(false)?;
        let mut people = Vec::new();
        for name in named.iter().map(|(name, _)| self.meant_by(name)).collect::<Result<Vec<_>>>()?.concat() {
            people.extend((!people.contains(&name)).then_some(name));
        }
        Ok(self.without(people, &left_out, Clone::clone)?.into_iter().flatten().collect())
    }

    /// One side of a debt or a repayment. The owner has no name.
    pub(super) fn one_side(&self) -> Result<Option<String>> {
        match &self
            .text()
            .map(|name| self.meant_by(name.trim_start_matches('@')))
            .transpose()?
            .unwrap_or_default()[..]
        {
            [one] if !one.as_ref().is_some_and(|name| same_name(name, OTHERS)) => Ok(one.clone()),
            _ => Err(self.unreadable("one person, or “me”")),
        }
    }

    pub(super) fn parts(&self, owner: Owner) -> Result<Vec<Part<String>>> {
        let (named, left_out) = match serde_json::from_str(&self.typed.value) {
            Ok(listed) => (self.listed_entries(listed)?, Vec::new()),
            Err(_) => self.entries(true)?,
        };
        if named.len() > MOST_SHARERS {
            return Err(Refusal::TooManySharers.into());
        }
        let (mut parts, mut in_groups) = (Vec::<Part<String>>::new(), Vec::new());
        let part =
            |name: Option<String>, portion| Part { who: name.map_or(Party::Me, Party::Person), portion };
        let is_in = |parts: &[Part<String>], new: &Part<String>| {
            parts.iter().any(|other| same_name(other.who.name(), new.who.name()))
        };
        for (name, portion) in &named {
            let portion = portion.unwrap_or(Portion::Equal);
            if same_name(name, OTHERS) {
                parts.push(Part { who: Party::Others, portion });
            } else if !self.members(name).is_empty() {
                let owner = (self.typed.field != Field::Paid).then_some(None);
                in_groups.extend(owner.into_iter().chain(self.members(name)).map(|name| part(name, portion)));
            } else if let Some(new) = self.meant_by(name)?.pop().map(|name| part(name, portion)) {
                if is_in(&parts, &new) {
                    return Err(Refusal::SharesTwice(format!("“{}”", excerpt(new.who.name()))).into());
                }
                parts.push(new);
            }
        }
        // `Dev 2x, the flat` says more of Dev, and does not name him twice.
        for member in
            in_groups.into_iter().chain((owner == Owner::UnlessLeftOut).then_some(Part::equal(Party::Me)))
        {
            parts.extend((!is_in(&parts, &member)).then_some(member));
        }
        self.without(parts, &left_out, |part| {
            Some(part.who.name().to_owned()).filter(|_| part.who != Party::Me)
        })
    }

    /// A group's members, unless a person has its name.
    pub(super) fn members(&self, name: &str) -> Vec<Option<String>> {
        let group = name.get(..4).filter(|the| the.eq_ignore_ascii_case("the ")).map_or(name, |_| &name[4..]);
        let people = self.known.people.iter();
        let is_person = people.clone().any(|person| same_name(&person.name, name));
        if !is_person && EVERYONE.iter().any(|own| same_name(own, name)) && !self.everyone.is_empty() {
            return self.everyone.iter().cloned().map(Some).collect();
        }
        let members =
            people.filter(|person| !is_person && person.groups.iter().any(|own| same_name(own, group)));
        members.map(|person| Some(person.name.clone())).collect()
    }

    /// The owner has no name. Otherwise a group's members, the one known person that it can mean, or someone new.
    fn meant_by(&self, name: &str) -> Result<Vec<Option<String>>> {
        let members = self.members(name);
        if OWNER.iter().any(|own| same_name(own, name)) {
            return Ok(vec![None]);
        } else if !members.is_empty() {
            return Ok(members);
        }
        let answering = KnownPerson::called(&self.known.people, name).into_iter();
        match &answering.map(|person| person.name.as_str()).collect::<Vec<_>>()[..] {
            [] => Ok(vec![Some(name.to_owned())]),
            [only] => Ok(vec![Some((*only).to_owned())]),
            several => Err(self.unreadable(&format!("one person: it could be {}", several.join(" or ")))),
        }
    }

    /// A name that leaves nobody out is a slip, and would have that person pay.
    fn without<T>(
        &self,
        mut all: Vec<T>,
        left_out: &[Entry],
        name_of: impl Fn(&T) -> Option<String>,
    ) -> Result<Vec<T>> {
        for (entry, _) in left_out {
            let (gone, before) = (self.meant_by(entry)?, all.len());
            all.retain(|one| !gone.contains(&name_of(one)));
            if all.len() == before && gone != [None] {
                return Err(
                    self.unreadable(&format!("these people, since {} is not among them", excerpt(entry)))
                );
            }
        }
        Ok(all)
    }
}
