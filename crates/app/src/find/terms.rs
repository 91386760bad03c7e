//! What each term of a filter means, with its names and days looked up.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use qilife_domain::{Money, Priority, RecordKind, same_label, same_name};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Context, Ledger};
use qilife_vault::{Amounts, Facet, Filter, Test, Trait};
use strum::{EnumIter, EnumMessage, EnumString, IntoEnumIterator, IntoStaticStr};

use super::{period, syntax};
use crate::money::ALL_TIME;
use crate::settings::Home;
use crate::words::capitalised;
use crate::{AppError, Engine, Result};

pub(super) const NONE: &str = "none";

/// Each message says what the key is for, where it is offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumMessage, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Key {
    #[strum(to_string = "in", serialize = "on", message = "A day, a month, a year or a range")]
    In,
    #[strum(message = "Open, and due on these days")]
    Due,
    #[strum(to_string = "kind", serialize = "type", message = "Actions, notes, spending, income and so on")]
    Kind,
    #[strum(
        to_string = "is",
        serialize = "state",
        serialize = "status",
        message = "Open, done, overdue, waiting and so on"
    )]
    Is,
    #[strum(to_string = "person", serialize = "with", message = "Who it is with")]
    Person,
    #[strum(to_string = "thread", serialize = "project", message = "The ongoing matter that it is part of")]
    Thread,
    #[strum(to_string = "label", serialize = "tag", message = "A word that cuts across threads")]
    Label,
    #[strum(message = "What the money was for")]
    Category,
    #[strum(message = "Where the money moved")]
    Account,
    #[strum(message = "More than an amount")]
    Over,
    #[strum(message = "Less than an amount")]
    Under,
    #[strum(message = "An amount, or a range such as 20..50")]
    Amount,
    #[strum(message = "High, medium or low")]
    Priority,
    #[strum(message = "The area of life that it is in")]
    Bucket,
    #[strum(message = "A heading within a thread")]
    Section,
    #[strum(to_string = "since", serialize = "from", message = "On a day or later")]
    Since,
    #[strum(to_string = "until", serialize = "to", message = "On a day or earlier")]
    Until,
    #[strum(message = "Earlier than a day")]
    Before,
    #[strum(message = "Later than a day")]
    After,
}

pub(super) struct Meaning {
    pub filter: Filter,
    /// As its chip says it.
    pub label: String,
}

/// Or the end of a sentence that says what is wrong with it.
type Understood = std::result::Result<Meaning, String>;

pub(super) struct Terms<'a> {
    pub engine: &'a Engine,
    home: Home,
    now: DateTime<Tz>,
    /// Days and amounts are read without the owner's names.
    ledger: Ledger,
}

/// `key:value`, written so that it is read back as that. Without a key, the whole words of `value`.
pub fn term(key: Option<Key>, value: &str) -> String {
    let is_plain =
        !value.is_empty() && value.chars().all(|letter| letter.is_alphanumeric() || ".-".contains(letter));
    match key.map(<&str>::from) {
        Some(key) if is_plain => format!("{key}:{value}"),
        Some(key) => format!("{key}:{}", syntax::in_quotes(value)),
        None => syntax::in_quotes(value),
    }
}

impl Key {
    pub(super) fn all_named() -> String {
        Self::iter().map(|key| format!("{}:", <&str>::from(key))).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn record_kind(self) -> Option<RecordKind> {
        Some(match self {
            Self::Person => RecordKind::Person,
            Self::Thread => RecordKind::Thread,
            Self::Bucket => RecordKind::Bucket,
            Self::Account => RecordKind::Account,
            _ => return None,
        })
    }

    fn facet(self) -> Option<Facet> {
        <&str>::from(self).parse().ok()
    }
}

impl Meaning {
    fn new(filter: impl Into<Filter>, label: impl Into<String>) -> Self {
        Self { filter: filter.into(), label: label.into() }
    }

    pub fn phrase(words: &str) -> Self {
        Self::new(Test::Phrase(words.into()), format!("“{words}”"))
    }

    pub fn either(mut any: Vec<Self>) -> Self {
        if any.len() == 1 {
            return any.swap_remove(0);
        }
        let (filters, labels): (_, Vec<_>) = any.into_iter().map(|one| (one.filter, one.label)).unzip();
        Self::new(Filter::Any(filters), labels.join(" or "))
    }
}

impl Engine {
    pub(crate) fn filter(&self, text: &str) -> Result<Filter> {
        let all = syntax::parse(text, &Terms::new(self)?)?;
        Ok(syntax::together(all.into_iter().map(|one| one.meaning)).filter)
    }
}

impl<'a> Terms<'a> {
    pub fn new(engine: &'a Engine) -> Result<Self> {
        Ok(Self { engine, home: engine.home()?, now: engine.now()?, ledger: Ledger::default() })
    }

    fn context(&self) -> Context<'_> {
        Context::new(self.now, &self.home.locale, self.home.currency, &self.ledger)
    }

    /// A figure may also be an amount or a year, and the signs of a capture mean the same here.
    pub fn word(&self, word: &str) -> Result<Meaning> {
        let short = match word.split_at_checked(1) {
            Some(("@", name)) => vec![(Key::Label, name), (Key::Person, name)],
            Some(("#", name)) => vec![(Key::Thread, name), (Key::Bucket, name)],
            Some(("p" | "P", level @ ("1" | "2" | "3"))) => vec![(Key::Priority, level)],
            _ => Vec::new(),
        };
        for (key, value) in short {
            if let Ok(meaning) = self.keyed(key, value, true)? {
                return Ok(meaning);
            }
        }
        // A stray sign is no condition.
        if !word.contains(char::is_alphanumeric) {
            return Ok(Meaning::new(Filter::All(Vec::new()), word));
        }
        let (mut any, figure) = (vec![Test::Word(word.into())], word.trim_start_matches('-'));
        if let Some(mut amounts) =
            self.amount(figure).filter(|_| word.contains(|own: char| own.is_ascii_digit()))
        {
            let size = *amounts.sizes.start();
            // `412` finds 412.80 too.
            if !figure.contains(['.', ',']) {
                amounts.sizes = size..=size + Amounts::WHOLE_UNIT - 1;
            }
            any.push(Test::Amount(amounts));
        }
        any.extend(period::year(word, self.home.today).map(Test::On));
        Ok(Meaning::new(Filter::Any(any.into_iter().map(Filter::Is).collect()), word))
    }

    /// Without quotes, a value may be several between commas, of which any will do.
    pub fn keyed(&self, key: Key, value: &str, is_quoted: bool) -> Result<Understood> {
        let whole = self.one(key, value)?;
        if whole.is_ok() || is_quoted || !value.contains(',') {
            return Ok(whole);
        }
        let each = value.split(',').map(|own| self.one(key, own.trim())).collect::<Result<Vec<_>>>()?;
        Ok(each.into_iter().collect::<std::result::Result<_, _>>().map(Meaning::either))
    }

    fn one(&self, key: Key, value: &str) -> Result<Understood> {
        let name = <&str>::from(key);
        let titled = |test: Test, value: &str| Meaning::new(test, format!("{}: {value}", capitalised(name)));
        let unknown = || format!("names no {name} that you have");
        if let Some(facet) = key.facet().filter(|_| same_name(value, NONE)) {
            return Ok(Ok(Meaning::new(
                Test::Lacks(facet),
                format!("No {}", if key == Key::Due { "day" } else { name }),
            )));
        }
        Ok(match key {
            _ if value.is_empty() => Err("needs a value after it".into()),
            _ if let Some(kind) = key.record_kind() => match self.engine.named(&[kind], value) {
                Ok(id) => {
                    let test = match kind {
                        RecordKind::Person => Test::Person(id),
                        RecordKind::Thread => Test::Thread(id),
                        RecordKind::Bucket => Test::Bucket(id),
                        _ => Test::Account(id),
                    };
                    Ok(titled(test, &self.engine.vault.record(id)?.0.title))
                }
                Err(AppError::NotOneName { could_be, .. }) if could_be.is_empty() => Err(unknown()),
                Err(AppError::NotOneName { could_be, .. }) => {
                    Err(format!("could be {}. Give the whole name", could_be.join(" or ")))
                }
                Err(error) => return Err(error),
            },
            Key::Category => self
                .engine
                .category_called(value)?
                .map(|own| titled(Test::Category(own.clone()), &own))
                .ok_or_else(unknown),
            Key::Label => {
                let label = self.engine.vault.labels()?.into_iter().find(|own| same_label(own, value));
                label.map(|own| titled(Test::Label(own.clone()), &own)).ok_or_else(unknown)
            }
            Key::Section => Ok(titled(Test::Section(value.into()), value)),
            Key::Priority => {
                let level = value.trim_start_matches(['p', 'P']).parse().ok().and_then(Priority::of_level);
                let priority = level.or(value.to_lowercase().parse().ok());
                priority
                    .map(|own| titled(Test::Priority(own), own.into()))
                    .ok_or("is not high, medium, low or none".into())
            }
            Key::Due if same_name(value, Trait::Overdue.into()) => return self.one(Key::Is, value),
            Key::Kind | Key::Is => {
                let own = value.parse::<Trait>().or(value.trim_end_matches(['s', 'S']).parse());
                let all = || Trait::iter().map(<&str>::from).collect::<Vec<_>>().join(", ");
                own.map(|own| Meaning::new(own, trait_label(own)))
                    .map_err(|_| format!("is no kind or state. Try one of: {}", all()))
            }
            Key::Over | Key::Under | Key::Amount => {
                self.amounts(key, value).ok_or("is not an amount, such as 50, €12.50 or 20..50".into())
            }
            _ => self
                .days(key, value)
                .ok_or("is not a day or a period, such as today, last-month, 2026-03 or nov..dec".into()),
        })
    }

    fn amount(&self, text: &str) -> Option<Amounts> {
        let money: Money = field::money(text, &self.context())?;
        let size = Amounts::size(money.minor(), money.currency());
        let is_bare = text.chars().all(|letter| letter.is_ascii_digit() || ".,k".contains(letter));
        Some(Amounts { sizes: size..=size, currency: (!is_bare).then_some(money.currency()) })
    }

    fn amounts(&self, key: Key, value: &str) -> Option<Meaning> {
        let (least, most, label) = match (key, value.split_once("..")) {
            (Key::Over, _) => (value, "", format!("Over {value}")),
            (Key::Under, _) => ("", value, format!("Under {value}")),
            (_, Some((least, ""))) => (least, "", format!("{least} or more")),
            (_, Some(("", most))) => ("", most, format!("{most} or less")),
            (_, Some((least, most))) => (least, most, format!("{least} to {most}")),
            _ => return Some(Meaning::new(Test::Amount(self.amount(value)?), format!("Amount: {value}"))),
        };
        let end = |text: &str| if text.is_empty() { Some(None) } else { self.amount(text).map(Some) };
        let (least, most, gap) = (end(least)?, end(most)?, i128::from(key != Key::Amount));
        let currency = [&least, &most].into_iter().flatten().find_map(|own| own.currency);
        let sizes = least.map_or(0, |own| own.sizes.start() + gap)
            ..=most.map_or(i128::MAX, |own| own.sizes.end() - gap);
        Some(Meaning::new(Test::Size(Amounts { sizes, currency }), label))
    }

    fn days(&self, key: Key, value: &str) -> Option<Meaning> {
        let (context, lean) = (self.context(), if key == Key::Due { Lean::Ahead } else { Lean::Back });
        let text = match (key, value.to_lowercase().split_once("..")) {
            (Key::In | Key::Due, Some((first, ""))) => format!("from {first} on"),
            (Key::In | Key::Due, Some(("", last))) => format!("until {last}"),
            (Key::In | Key::Due, Some((first, last))) => format!("{first} to {last}"),
            (Key::In | Key::Due, None) => value.into(),
            (Key::Since, _) => format!("from {value} on"),
            _ => format!("{} {value}", <&str>::from(key)),
        };
        let text = period::spaced(&text.to_lowercase());
        let read = |lean| period::days(&text.split_whitespace().collect::<Vec<_>>(), &context, lean);
        let is_weekday = value.parse::<chrono::Weekday>().is_ok();
        let days = match key {
            // `until:march` is the nearest March, and `until:friday` the coming Friday.
            Key::Until | Key::Before => {
                let both = [Lean::Ahead, Lean::Back].into_iter().filter_map(read);
                both.min_by_key(|days| (!is_weekday).then(|| (*days.end() - self.home.today).abs()))?
            }
            _ => read(lean)?,
        };
        let words = self.in_words(&days);
        Some(match key {
            Key::Due => Meaning::new(Test::Due(days), format!("Due {words}")),
            _ => Meaning::new(Test::On(days), capitalised(&words)),
        })
    }

    fn in_words(&self, days: &RangeInclusive<NaiveDate>) -> String {
        let [first, last] = [days.start(), days.end()].map(|&day| self.home.day(day));
        match (days.start() == ALL_TIME.start(), days.end() == ALL_TIME.end()) {
            _ if *days == (self.home.today..=self.home.today) => "today".into(),
            _ if days.start() == days.end() => first,
            _ if let Some(whole) = period::name(days) => whole,
            (true, _) => format!("until {last}"),
            (_, true) => format!("from {first}"),
            _ => format!("{first} to {last}"),
        }
    }
}

pub(super) fn trait_label(own: Trait) -> String {
    use Trait::*;
    match own {
        Out => "Money out".into(),
        In => "Money in".into(),
        Apart => "Kept apart".into(),
        Debt => "Loans and repayments".into(),
        Bill => "Shared bills".into(),
        Person => "People".into(),
        Action | List | Note | Refund | Transfer | Loan | Repayment | Transaction | Thread | Bucket
        | Account | Budget => capitalised(own.into()) + "s",
        _ => capitalised(own.into()),
    }
}
