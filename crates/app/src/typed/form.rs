//! Reading one typed value as the field that it was typed in.

use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime};
use qilife_domain::{
    CaptureText, Currency, Direction, Edit, Field, Item, ItemKind, Known, Money, Nature, Refusal, Step,
    excerpt, same_name,
};
use qilife_interpret::Context;
use qilife_interpret::field::{self, Lean};
use strum::VariantNames;

use super::{Typed, too_long, yes_or_no};
use crate::{AppError, Result};

pub(super) struct Form<'a> {
    pub item: &'a Item,
    pub known: &'a Known,
    pub context: Context<'a>,
    pub typed: &'a Typed,
}

impl Form<'_> {
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let Typed { field, value } = self.typed;
        if value.len() > CaptureText::MAX_BYTES {
            return Err(too_long(*field, value));
        }
        if !self.item.kind.has(*field) && *field != Field::Readiness {
            return Err(AppError::NoSuchField { field: *field, kind: self.item.kind.described() });
        }
        let owned = || self.text().map(str::to_owned);
        Ok(vec![match field {
            Field::Kind => Edit::Kind(self.variant()?),
            Field::Target => self.target()?,
            Field::People => Edit::People(self.people()?),
            Field::Direction => Edit::Direction(self.variant::<Direction>()?),
            Field::Amount => Edit::Amount(self.amount()?),
            Field::Currency => Edit::Amount(Some(self.in_currency()?)),
            Field::Thing if self.item.money.is_some() && self.text().is_some() => {
                return Err(self.unreadable("a thing while there is an amount: clear the amount first"));
            }
            Field::Thing => Edit::Thing(owned()),
            Field::Duration => {
                Edit::Duration(self.optional("a duration, such as “45 min” or “2 hours”", field::minutes)?)
            }
            Field::Place => Edit::Place(owned()),
            Field::Job if !self.yes()? => Edit::Job(None),
            Field::Job => return Ok(self.hand_off()),
            Field::Scope => return Ok([self.hand_off(), vec![Edit::Scope(owned())]].concat()),
            Field::Proof => return Ok([self.hand_off(), vec![Edit::Proof(owned())]].concat()),
            Field::Readiness => return Err(Refusal::ReadinessSetFromOutside.into()),
            Field::Title => Edit::Title(value.clone()),
            Field::Date | Field::Time | Field::Rrule => return self.when(),
            Field::Waiting => Edit::Waiting(self.yes()?),
            Field::Done => Edit::Done(self.yes()?),
            Field::WriteDebt => Edit::WriteDebt(self.yes()?),
            Field::Priority => Edit::Priority(self.text().map(|_| self.variant()).transpose()?),
            Field::Nature => Edit::Nature(self.text().map(|_| self.nature()).transpose()?),
            Field::Category => Edit::Category(
                self.text().map(|name| spelled_as(name, qilife_interpret::CATEGORIES.iter().copied())),
            ),
            Field::Thread => Edit::Thread(
                self.text()
                    .map(|name| spelled_as(name.trim_start_matches('#'), &self.known.threads))
                    .filter(|name| !name.is_empty()),
            ),
            Field::Bucket => Edit::Bucket(self.optional(&one_of(&self.known.buckets), |name| {
                self.known.buckets.iter().find(|bucket| same_name(bucket, name)).cloned()
            })?),
            Field::Aliases => Edit::Aliases(self.list().map(str::to_owned).collect()),
            Field::Groups => {
                let known = self.known.people.iter().flat_map(|person| &person.groups);
                Edit::Groups(self.list().map(|name| spelled_as(name, known.clone())).collect())
            }
            Field::AfterDone => Edit::AfterDone(self.yes()?),
            Field::Someday => Edit::Someday(self.yes()?),
            Field::Shared => Edit::Shared(self.yes()?),
            Field::Apart => Edit::Apart(self.yes()?),
            Field::Start => Edit::Start(self.day(Lean::Ahead)?),
            Field::Incurred => Edit::Incurred(self.day(Lean::Back)?),
            Field::Remind => {
                Edit::Remind(self.optional("a lead time, such as “30 min” or “6 weeks”", field::lead)?)
            }
            Field::Remainder => Edit::Remainder(self.amount()?),
            Field::Steps => Edit::Steps(Step::from_lines(value)),
            Field::Notes => Edit::Notes(owned()),
            Field::Stage => Edit::Stage(Some(self.variant()?)),
        }])
    }

    /// What makes the action a job, if it is not one yet.
    fn hand_off(&self) -> Vec<Edit> {
        if self.item.job.is_some() {
            return Vec::new();
        }
        let handed = qilife_interpret::job::hand_off(self.item.clone(), &self.context);
        vec![Edit::Place(handed.place), Edit::Job(handed.job)]
    }

    fn text(&self) -> Option<&str> {
        Some(self.typed.value.trim()).filter(|text| !text.is_empty())
    }

    fn list(&self) -> impl Iterator<Item = &str> {
        let names = self.typed.value.split(',').map(|name| name.trim().trim_start_matches('@').trim());
        names.filter(|name| !name.is_empty())
    }

    fn unreadable(&self, expected: &str) -> AppError {
        AppError::Unreadable {
            field: self.typed.field,
            text: excerpt(&self.typed.value),
            expected: expected.into(),
        }
    }

    fn optional<T>(&self, expected: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        self.text().map(|text| read(text).ok_or_else(|| self.unreadable(expected))).transpose()
    }

    fn variant<T: FromStr + VariantNames>(&self) -> Result<T> {
        let name = self.typed.value.trim().to_lowercase().replace([' ', '-'], "_");
        name.parse().map_err(|_| self.unreadable(&one_of(T::VARIANTS)))
    }

    fn nature(&self) -> Result<Nature> {
        let fitting = match self.item.kind {
            ItemKind::Transaction => [Nature::Refund, Nature::Transfer],
            ItemKind::Obligation => [Nature::Share, Nature::Invoice],
            _ => [Nature::Forgiven, Nature::Netted],
        };
        let typed = self.variant().ok().filter(|nature| fitting.contains(nature));
        typed.ok_or_else(|| self.unreadable(&one_of(&fitting.map(<&str>::from))))
    }

    fn yes(&self) -> Result<bool> {
        yes_or_no(&self.typed.value).ok_or_else(|| self.unreadable("yes or no"))
    }

    fn amount(&self) -> Result<Option<Money>> {
        self.optional("an amount, such as 12.50 or €12", |text| field::money(text, &self.context))
    }

    fn day(&self, lean: Lean) -> Result<Option<NaiveDate>> {
        self.optional("a day, such as “monday” or “13 March”", |text| {
            field::when(text, &self.context, lean)?.date
        })
    }

    fn in_currency(&self) -> Result<Money> {
        let code = self.typed.value.trim().to_uppercase();
        let currency =
            Currency::from_code(&code).ok_or_else(|| self.unreadable("a currency code, such as EUR"))?;
        let missing = || Refusal::Missing { title: excerpt(&self.item.title), field: Field::Amount };
        Ok(Money::parse(&self.item.money.ok_or_else(missing)?.decimal(), currency)?)
    }

    /// A date, a time or a repeat. Whichever field it was typed in, all that it says is taken.
    fn when(&self) -> Result<Vec<Edit>> {
        let field = self.typed.field;
        let Some(text) = self.text() else {
            return Ok(vec![match field {
                Field::Date => Edit::Date(None),
                Field::Time => Edit::Time(None),
                _ => Edit::Rrule(None),
            }]);
        };
        let is_past = matches!(self.item.kind, ItemKind::Transaction | ItemKind::Repayment);
        // A repeat begins from the day that the item has, not from the day that it is typed.
        let own_day = self.item.date.filter(|_| field == Field::Rrule).map(NaiveDateTime::from);
        let context = Context { now: own_day.unwrap_or(self.context.now), ..self.context };
        let read = field::when(text, &context, if is_past { Lean::Back } else { Lean::Ahead });
        let when = match (field, read) {
            (Field::Rrule, Some(when)) if when.rrule.is_some() => when,
            (Field::Date | Field::Time, Some(when))
                if when.rrule.is_none() || self.item.kind.has(Field::Rrule) =>
            {
                when
            }
            (Field::Rrule, _) => return Err(self.unreadable("a repeat, such as “every monday”")),
            (Field::Time, _) => return Err(self.unreadable("a time, such as 3pm or 15:00")),
            _ => return Err(self.unreadable("a date, such as “fri 3pm” or “13 March”")),
        };
        // An update that names only a time leaves its record's day alone.
        let needs_day = self.item.date.is_none() && self.item.kind != ItemKind::Update;
        let today = self.context.now.date();
        let date = when.date.or(needs_day.then_some(today));
        let start = date.or(self.item.date).unwrap_or(today);
        if when.rrule.as_ref().is_some_and(|rule| !rule.is_valid_from(start)) {
            return Err(self.unreadable("a repeat that has a day to come"));
        }
        let edits = [
            date.map(Some).map(Edit::Date),
            when.time.map(Some).map(Edit::Time),
            when.rrule.map(Some).map(Edit::Rrule),
        ];
        Ok(edits.into_iter().flatten().collect())
    }

    /// A group stands for its members, unless a person has its name.
    fn people(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for name in self.list().filter(|name| !["me", "myself", "i"].iter().any(|own| same_name(own, name))) {
            let group = name.strip_prefix("the ").unwrap_or(name);
            let known = self.known.people.iter();
            let members =
                known.clone().filter(|person| person.groups.iter().any(|own| same_name(own, group)));
            let mut found: Vec<_> = members.map(|person| person.name.clone()).collect();
            if found.is_empty() || known.clone().any(|person| same_name(&person.name, name)) {
                found = vec![self.person(name)?];
            }
            found.retain(|name| !names.contains(name));
            names.extend(found);
        }
        Ok(names)
    }

    /// The one known person that `name` can mean, or else someone new.
    fn person(&self, name: &str) -> Result<String> {
        let people = &self.known.people;
        if let Some(exact) = people.iter().find(|person| same_name(&person.name, name)) {
            return Ok(exact.name.clone());
        }
        let answering = people.iter().filter(|person| person.names().any(|other| same_name(other, name)));
        match &answering.map(|person| person.name.as_str()).collect::<Vec<_>>()[..] {
            [] => Ok(name.to_owned()),
            [only] => Ok((*only).to_owned()),
            several => Err(self.unreadable(&format!("one person: it could be {}", several.join(" or ")))),
        }
    }

    fn target(&self) -> Result<Edit> {
        let wanted = self.typed.value.trim();
        let actions = self.known.actions.iter().map(|action| (&action.title, action.id));
        let spent = self.known.transactions.iter().map(|transaction| (&transaction.title, transaction.id));
        let found = actions.chain(spent).find(|(title, _)| same_name(title, wanted));
        let (title, id) =
            found.ok_or_else(|| self.unreadable("the title of an open action or a recent expense"))?;
        Ok(Edit::Target { title: title.clone(), id })
    }
}

fn one_of(names: &[impl AsRef<str>]) -> String {
    format!("one of: {}", names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
}

/// `name` in the letter case that it already has among `known`, if it is there.
fn spelled_as(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    known
        .into_iter()
        .find(|other| same_name(other.as_ref(), name))
        .map_or(name.into(), |other| other.as_ref().into())
}
