//! Reading one typed value as the field that it was typed in.

use std::str::FromStr;

use chrono::NaiveDate;
use qilife_domain::{
    CaptureText, Currency, Direction, Edit, Field, Item, ItemKind, Known, Money, Nature, Priority, Rate,
    Refusal, Split, Step, excerpt, same_label, same_name,
};
use qilife_interpret::Context;
use qilife_interpret::field::{self, Lean};
use strum::VariantNames;

use super::rates::rates;
use super::sharers::Owner;
use super::typed::{Typed, too_long, yes_or_no};
use crate::{AppError, Result};

pub(super) struct Form<'a> {
    pub item: &'a Item,
    pub known: &'a Known,
    pub context: Context<'a>,
    /// The context's currency is the item's own.
    pub home: Currency,
    pub typed: &'a Typed,
    /// The members of the item's tab, apart from the owner.
    pub everyone: &'a [String],
    /// Those in use, as they are spelled.
    pub categories: &'a [String],
}

impl Form<'_> {
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let Typed { field, value } = self.typed;
        if value.len() > CaptureText::MAX_BYTES {
            return Err(too_long(*field, value));
        }
        if self.item.kind == ItemKind::Transaction && matches!(field, Field::Paid | Field::Shares) {
            let mut bill = self.item.clone();
            bill.edit(Edit::Kind(ItemKind::Bill));
            return Ok([vec![Edit::Kind(ItemKind::Bill)], Form { item: &bill, ..*self }.edits()?].concat());
        }
        if *field == Field::Rrule && self.item.kind.is_money() {
            return Err(self.unreadable(
                "a repeat here: only a new bill, expense, income or debt can be made to repeat",
            ));
        }
        if !self.item.kind.has(*field) && *field != Field::Readiness {
            return Err(AppError::NoSuchField { field: *field, kind: self.item.kind.described() });
        }
        let owned = || self.text().map(str::to_owned);
        Ok(vec![match field {
            Field::Kind => Edit::Kind(self.variant()?),
            Field::Target => self.target()?,
            Field::People => Edit::People(self.people()?),
            Field::Direction if self.item.kind == ItemKind::Action && self.text().is_none() => {
                Edit::NoDirection
            }
            Field::Direction => Edit::Direction(self.variant::<Direction>()?),
            Field::Amount if self.item.kind == ItemKind::Bill => return self.total(),
            Field::Amount | Field::Opening if self.item.kind == ItemKind::Account => self.opening()?,
            Field::Date if self.item.kind == ItemKind::Budget => Edit::Date(self.month()?),
            Field::Date if self.item.kind == ItemKind::Account => Edit::Date(self.day(Lean::Back)?),
            Field::Opening => {
                return Err(AppError::NoSuchField { field: *field, kind: self.item.kind.described() });
            }
            Field::Account => Edit::Account(self.account()),
            Field::OtherAccount => Edit::OtherAccount(self.account()),
            Field::AccountType => Edit::AccountType(self.text().map(|_| self.variant()).transpose()?),
            Field::Digits => Edit::Digits(self.digits()?),
            Field::Carries => Edit::Carries(self.yes()?),
            Field::Parts => return self.category_parts(),
            Field::Amount => Edit::Amount(self.amount()?),
            Field::From => Edit::From(self.one_side()?),
            Field::To => Edit::To(self.one_side()?),
            Field::Paid if self.text().is_none() => Edit::Paid(Split::default().paid),
            Field::Paid => Edit::Paid(self.parts(Owner::IfNamed)?),
            Field::Shares if self.text().is_none() && self.item.kind == ItemKind::Action => {
                Edit::Shared(false)
            }
            Field::Shares => Edit::Shares(self.parts(Owner::IfNamed)?),
            Field::Due => Edit::Due(self.day(Lean::Ahead)?),
            Field::MyShare => Edit::Split(self.with_my_share()?),
            Field::DraftsItself => Edit::DraftsItself(self.yes()?),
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
            Field::EndDate | Field::EndTime => return self.end(),
            Field::Zone => return self.zone(),
            Field::Waiting => Edit::Waiting(self.yes()?),
            Field::Done => Edit::Done(self.yes()?),
            Field::WriteDebt => Edit::WriteDebt(self.yes()?),
            Field::Priority => {
                let level =
                    |text: &str| Priority::of_level(text.trim_start_matches(['p', 'P']).parse().ok()?);
                Edit::Priority(
                    self.text().map(|text| level(text).map_or_else(|| self.variant(), Ok)).transpose()?,
                )
            }
            Field::Nature => Edit::Nature(self.text().map(|_| self.nature()).transpose()?),
            Field::Category => Edit::Category(self.text().map(|name| self.category(name))),
            Field::Thread => Edit::Thread(
                self.text()
                    .map(|name| spelled_as(name.trim_start_matches('#'), &self.known.threads))
                    .filter(|name| !name.is_empty()),
            ),
            Field::Bucket => Edit::Bucket(self.optional(&one_of(&self.known.buckets), |name| {
                self.known.buckets.iter().find(|bucket| same_name(bucket, name)).cloned()
            })?),
            Field::Section => Edit::Section(self.text().map(qilife_domain::one_line)),
            Field::Labels => Edit::Labels(self.labels()),
            Field::Pinned => Edit::Pinned(self.yes()?),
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
            Field::Remind => Edit::Remind(
                self.optional("a lead time, such as “30 min” or “1 day, 2 hours”", field::leads)?
                    .unwrap_or_default(),
            ),
            Field::Remainder => Edit::Remainder(self.amount()?),
            Field::Steps => Edit::Steps(Step::from_lines(value)),
            Field::Notes => Edit::Notes(owned()),
            Field::Rate => Edit::Rates(self.rates()?),
            Field::Stage => Edit::Stage(Some(self.variant()?)),
        }])
    }

    /// What makes the action a job, if it is not one yet.
    fn hand_off(&self) -> Vec<Edit> {
        if self.item.job.is_some() {
            return Vec::new();
        }
        let handed = qilife_interpret::job::hand_off(self.item.clone());
        vec![Edit::Place(handed.place), Edit::Job(handed.job)]
    }

    pub fn text(&self) -> Option<&str> {
        Some(self.typed.value.trim()).filter(|text| !text.is_empty())
    }

    fn list(&self) -> impl Iterator<Item = &str> {
        let names = self.typed.value.split(',').map(|name| name.trim().trim_start_matches('@').trim());
        names.filter(|name| !name.is_empty())
    }

    /// Each once, and spelled as it already is.
    fn labels(&self) -> Vec<String> {
        let mut labels = Vec::<String>::new();
        for name in self.list().flat_map(|names| names.split(" @")).map(qilife_domain::one_line) {
            if !labels.iter().any(|own| same_label(own, &name)) {
                labels.push(
                    self.known.labels.iter().find(|own| same_label(own, &name)).cloned().unwrap_or(name),
                );
            }
        }
        labels
    }

    pub fn unreadable(&self, expected: &str) -> AppError {
        AppError::Unreadable {
            field: self.typed.field,
            text: excerpt(&self.typed.value),
            expected: expected.into(),
        }
    }

    pub fn optional<T>(&self, expected: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        self.text().map(|text| read(text).ok_or_else(|| self.unreadable(expected))).transpose()
    }

    fn variant<T: FromStr + VariantNames>(&self) -> Result<T> {
        let name = self.typed.value.trim().to_lowercase().replace([' ', '-'], "_");
        name.parse().map_err(|_| self.unreadable(&one_of(T::VARIANTS)))
    }

    fn nature(&self) -> Result<Nature> {
        let fitting = match self.item.kind {
            ItemKind::Transaction => &[Nature::Refund, Nature::Transfer][..],
            ItemKind::Bill => &[Nature::Refund],
            ItemKind::Obligation => &[Nature::Share, Nature::Invoice],
            _ => &[Nature::Forgiven, Nature::Netted],
        };
        let typed = self.variant().ok().filter(|nature| fitting.contains(nature));
        typed.ok_or_else(|| self.unreadable(&one_of(&Vec::from_iter(fitting.iter().map(<&str>::from)))))
    }

    fn yes(&self) -> Result<bool> {
        yes_or_no(&self.typed.value).ok_or_else(|| self.unreadable("yes or no"))
    }

    pub fn amount(&self) -> Result<Option<Money>> {
        self.optional("an amount, such as 12.50 or €12", |text| field::money(text, &self.context))
    }

    /// A negative one is a refund.
    fn total(&self) -> Result<Vec<Edit>> {
        let (money, is_negative) = self.signed()?;
        let nature = Some(is_negative.then_some(Nature::Refund)).filter(|&nature| nature != self.item.nature);
        Ok(nature.map(Edit::Nature).into_iter().chain([Edit::Amount(money)]).collect())
    }

    /// With whether it has a minus.
    pub fn signed(&self) -> Result<(Option<Money>, bool)> {
        let is_negative = self
            .typed
            .value
            .chars()
            .take_while(|letter| !letter.is_ascii_digit())
            .any(|sign| matches!(sign, '-' | '−'));
        let unsigned =
            Typed { field: self.typed.field, value: self.typed.value.replacen(['-', '−'], "", 1) };
        Ok((
            if is_negative { Form { typed: &unsigned, ..*self }.amount() } else { self.amount() }?,
            is_negative,
        ))
    }

    fn with_my_share(&self) -> Result<Split<String>> {
        let missing = |field| Refusal::Missing { title: excerpt(&self.item.title), field };
        let (split, total) =
            self.item.split.as_ref().zip(self.item.money).ok_or_else(|| missing(Field::Shares))?;
        let mine = self.amount()?.ok_or_else(|| missing(Field::Amount))?;
        if mine.currency() != total.currency() {
            return Err(Refusal::ShareInOtherCurrency(total.currency().code()).into());
        }
        Ok(split.with_my_share(total, mine.minor())?)
    }

    pub fn day(&self, lean: Lean) -> Result<Option<NaiveDate>> {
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

    fn rates(&self) -> Result<Vec<Rate>> {
        let own = self.item.money.map(Money::currency);
        let rates = rates(&self.typed.value, own, self.home, self.context.locale)?;
        match own.filter(|&own| {
            !rates.is_empty() && rates.iter().all(|rate| ![rate.of(), rate.to()].contains(&own))
        }) {
            Some(own) => Err(self.unreadable(&format!("a rate for this amount, which is in {}", own.code()))),
            None => Ok(rates),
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
pub(super) fn spelled_as(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    known
        .into_iter()
        .find(|other| same_name(other.as_ref(), name))
        .map_or(name.into(), |other| other.as_ref().into())
}
