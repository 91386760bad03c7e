//! People and their shares as they are typed: `Kim and Lee`, `the flat except Dev`, `me 60%, Ana 40%`.

use qilife_domain::shares::{Portion, Sharer};
use qilife_domain::{KnownPerson, same_name};

use super::entries::{Entry, OWNER};
use super::form::Form;
use crate::Result;

impl Form<'_> {
    /// Everyone named but the owner, each once.
    pub(super) fn people(&self) -> Result<Vec<String>> {
        let (named, left_out) = self.entries(false)?;
        let mut people = Vec::new();
        for name in named.iter().map(|(name, _)| self.meant_by(name)).collect::<Result<Vec<_>>>()?.concat() {
            people.extend((!people.contains(&name)).then_some(name));
        }
        Ok(self.without(people, &left_out, |name| name)?.into_iter().flatten().collect())
    }

    /// The owner is among them unless left out, and takes what the others leave.
    pub(super) fn sharers(&self) -> Result<Vec<Sharer>> {
        let (named, left_out) = self.entries(true)?;
        let (mut singly, mut in_groups) = (Vec::new(), Vec::new());
        for (name, portion) in &named {
            let portion = portion.unwrap_or(Portion::Equal);
            let meant = self.meant_by(name)?;
            let list = if self.members(name).is_empty() { &mut singly } else { &mut in_groups };
            list.extend(meant.into_iter().map(|name| Sharer { name, portion }));
        }
        // `Dev 2x, the flat` says more of Dev, and does not name him twice.
        for member in in_groups.into_iter().chain([Sharer { name: None, portion: Portion::Equal }]) {
            singly.extend(singly.iter().all(|other| other.name != member.name).then_some(member));
        }
        self.without(singly, &left_out, |sharer| &sharer.name)
    }

    /// A group's members, unless a person has its name.
    pub(super) fn members(&self, name: &str) -> Vec<Option<String>> {
        let group = name.get(..4).filter(|the| the.eq_ignore_ascii_case("the ")).map_or(name, |_| &name[4..]);
        let people = self.known.people.iter();
        let is_person = people.clone().any(|person| same_name(&person.name, name));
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
        name_of: impl Fn(&T) -> &Option<String>,
    ) -> Result<Vec<T>> {
        for (entry, _) in left_out {
            let (gone, before) = (self.meant_by(entry)?, all.len());
            all.retain(|one| !gone.contains(name_of(one)));
            if all.len() == before && gone != [None] {
                return Err(self.unreadable(&format!(
                    "these people, since {} is not among them",
                    qilife_domain::excerpt(entry)
                )));
            }
        }
        Ok(all)
    }
}
