//! Who paid a bill, and who shares it.

mod figures;
mod pairing;

use pairing::{Named, pair};
use qilife_domain::split::{MOST_SHARERS, left_over};
use qilife_domain::{Edit, Field, Money, Part as Share, Party, Portion, Split};

use super::evidence::{CLEAR, Explain, choice};
use super::{Drafted, Part, Scene, Value};
use crate::ledger::{Naming, Who};
use crate::mention::Person;
use crate::mention::portion::{self, Proportion};
use crate::tagger::{Kind, Role};
use crate::token::{Case, Cursor};
use crate::vocabulary::{Class, Form, is_english};

const ME: &[&str] = &["i", "me", "my", "mine", "myself", "meself", "we", "us", "our", "ours", "self"];
const ONE_OTHER: &[&str] = &["he", "him", "his", "she", "her", "hers", "himself", "herself"];
const THE_OTHERS: &[&str] = &["they", "them", "their", "theirs", "both", "you"];
/// More would not fit on a card.
const MOST_PAYERS: usize = 5;

pub struct Sharing {
    pub split: Split<String>,
    pub people: Vec<Person>,
    currency: qilife_domain::Currency,
    /// What each sharer bears, where the words do not say how many they are.
    per_head: Option<i64>,
    fractions: Vec<(Party<String>, u32, u32)>,
    doubt: Option<(Field, String)>,
}

impl Sharing {
    pub fn of(part: &Part) -> Self {
        let (split, currency) = (Split { paid: Vec::new(), ..Split::default() }, part.currency());
        let mut own =
            Self { split, people: Vec::new(), currency, per_head: None, fractions: Vec::new(), doubt: None };
        let values = part.values().iter().filter(|value| value.role.is_person()).take(2 * MOST_SHARERS);
        let named: Vec<_> = values.map(|value| own.name(value, part)).collect();
        own.payers(&named, part);
        own.sharers(&named, part);
        own.figures(&named, part);
        own.ratio(&named, part);
        own
    }

    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_ref().map(|(_, reason)| reason.as_str())
    }

    pub fn heads(&self) -> usize {
        self.split.shares.len()
    }

    /// What the payments or the shares add up to, if each of them is an amount.
    pub fn implied_total(&self) -> Option<Money> {
        let sum =
            |parts: &[Share<String>]| {
                parts
                    .iter()
                    .map(|part| {
                        if let Portion::Exact(minor) = part.portion { Some(i128::from(minor)) } else { None }
                    })
                    .sum::<Option<i128>>()
            };
        Some(Money::clamped(sum(&self.split.paid).or(sum(&self.split.shares))?, self.currency))
    }

    fn ask(&mut self, field: Field, reason: impl Into<String>) {
        self.doubt = self.doubt.take().or(Some((field, reason.into())));
    }

    fn name(&mut self, value: &Value, part: &Part) -> Named {
        let (scene, ledger) = (part.scene, part.scene.context.ledger);
        let (words, span) = (scene.words(&value.tokens), scene.span(&value.tokens));
        let is = |all: &[&str]| {
            words.iter().all(|word| word.spells(all) || !word.is_content())
                && words.iter().any(|word| word.spells(all))
        };
        let members = |names: &[String], by| {
            names.iter().map(|name| Person { who: Who::Known { name: name.clone(), by }, span }).collect()
        };
        let group = Cursor::each(words).find_map(|mut at| ledger.take_group(&mut at));
        let people: Vec<Person> = match (scene.side(value), group) {
            _ if is(ME) => {
                return Named { tokens: value.tokens.clone(), role: value.role, parties: vec![Party::Me] };
            }
            _ if is(ONE_OTHER) => {
                Vec::from_iter(self.people.last().cloned().or_else(|| nearest_person(value, part)))
            }
            _ if is(THE_OTHERS) => self.people.clone(),
            (Some(person @ Person { who: Who::Known { .. }, .. }), _) => vec![person],
            (_, Some(names)) => members(names, Naming::Group),
            (Some(Person { who: Who::Several { names, by: Naming::Alias }, .. }), _) => {
                members(&names, Naming::Group)
            }
            (Some(person @ Person { who: Who::Near { .. }, .. }), _) => vec![person],
            (Some(person), _) if !is_crowd(value, scene) => vec![person],
            _ => Vec::new(),
        };
        if is(&["he", "she"]) && self.people.iter().any(|other| people.iter().all(|own| own.who != other.who))
        {
            self.ask(Field::Shares, format!("It is not plain who {} is.", scene.quote(&value.tokens)));
        }
        if people.is_empty() && (value.role == Role::Payer || part.first(Role::Ways).is_none()) {
            let field = if value.role == Role::Payer { Field::Paid } else { Field::Shares };
            self.ask(field, format!("Your ledger does not say who {} is.", scene.quote(&value.tokens)));
        }
        let parties = people.iter().map(|person| Party::Person(person.who.name().to_owned())).collect();
        self.people.extend(people);
        Named { tokens: value.tokens.clone(), role: value.role, parties }
    }

    fn payers(&mut self, named: &[Named], part: &Part) {
        let payers: Vec<_> = named.iter().filter(|own| own.role == Role::Payer).collect();
        payers.iter().flat_map(|own| &own.parties).for_each(|who| add(&mut self.split.paid, who));
        let figures: Vec<_> = part.all(Role::Paid).take(MOST_SHARERS).collect();
        for (figure, whose) in figures.iter().zip(pair(&figures, &payers, part.scene)) {
            // `paid 40 and Ana paid 20` leaves out the `I`.
            let parties = if whose.is_empty() { vec![Party::Me] } else { whose };
            for who in parties {
                add(&mut self.split.paid, &who);
                let portion = self.portion(figure, part).filter(|portion| {
                    matches!(portion, Portion::Exact(_) | Portion::Percent(_) | Portion::Equal)
                });
                let is_uneven = matches!(portion::proportion(part.scene.words(&figure.tokens), part.scene.context), Some(Proportion::Fraction(above, below)) if 10_000 * above % below != 0);
                if portion.is_none() || is_uneven {
                    self.ask(
                        Field::Paid,
                        format!(
                            "{} was not read as an exact part of the total.",
                            part.scene.quote(&figure.tokens)
                        ),
                    );
                }
                self.split
                    .paid
                    .iter_mut()
                    .filter(|own| own.who == who)
                    .for_each(|own| give(own, portion.unwrap_or(Portion::Equal)));
            }
        }
        if part.scene.tokens[part.tokens.start..]
            .windows(2)
            .take(part.tokens.len() + 8)
            .any(|two| two[0].spells(&["who"]) && two[1].spells(&["paid"]))
        {
            self.ask(Field::Paid, "It leaves open who paid.");
        }
        if self.split.paid.is_empty() {
            self.split.paid.push(Share::equal(Party::Me));
        }
        if self.split.paid.iter().filter(|own| own.portion == Portion::Equal).count() > 1 {
            self.ask(Field::Paid, "It names several payers, and not what each paid.");
        }
    }

    fn sharers(&mut self, named: &[Named], part: &Part) {
        let scene = part.scene;
        let with = |roles: &'static [Role]| {
            named.iter().filter(|own| roles.contains(&own.role)).flat_map(|own| &own.parties)
        };
        // Where someone else paid, `between Ana and Raj` names all who share.
        let listed: Vec<_> = named.iter().filter(|own| own.role == Role::Sharer).collect();
        let is_whole_list = listed.len() > 1
            && scene.cursor(listed[0].tokens.start).after_word(&["between"])
            && self.split.paid.iter().all(|own| own.who != Party::Me)
            && part.first(Role::Ways).or(part.first(Role::Others)).is_none()
            && listed.iter().all(|own| own.parties.len() == 1);
        let unnamed = self
            .split
            .paid
            .iter()
            .map(|own| &own.who)
            .chain([&Party::Me])
            .filter(|_| part.kind != Kind::BillFor && !is_whole_list);
        let mut shares = Vec::new();
        for who in unnamed
            .chain(with(&[Role::Sharer, Role::Who]))
            .filter(|who| !with(&[Role::Out]).any(|out| out == *who))
        {
            add(&mut shares, who);
        }
        let count = |role| {
            portion::count(scene.words(&part.first(role)?.tokens), scene.context)?
                .whole()
                .map(|count| count as usize)
        };
        let halves = part
            .first(Role::Ratio)
            .map(|ratio| portion::ratio(scene.words(&ratio.tokens)).len())
            .filter(|&ways| ways > 1);
        let others = part
            .all(Role::Others)
            .map(|others| Some(portion::count(scene.words(&others.tokens), scene.context)?.whole()? as usize))
            .sum::<Option<usize>>();
        if others.is_none() && count(Role::Ways).is_none() {
            self.ask(Field::Shares, "It does not say how many share it.");
        }
        let ways =
            count(Role::Ways).or(others.filter(|&others| others > 0).map(|others| shares.len() + others));
        match ways.or(halves.filter(|_| shares.len() == 1)) {
            Some(ways) if (shares.len()..=MOST_SHARERS).contains(&ways) => {
                shares.resize(ways, Share::equal(Party::Others))
            }
            Some(_) => {
                self.ask(Field::Shares, "The number of sharers does not fit the people who are named.")
            }
            None if shares.len() < 2 && (part.kind != Kind::BillFor || shares.is_empty()) => {
                shares.push(Share::equal(Party::Others));
                if !part.has_word(&["half", "halves"]) && part.first(Role::Share).is_none() {
                    self.ask(Field::Shares, "It does not say who shares it.");
                }
            }
            None if shares.len() > 2 && part.has_word(&["halves"]) => {
                self.ask(Field::Shares, "It says halves, and names more than two people.")
            }
            None => {}
        }
        self.split.shares = shares;
        // Someone who is in a group already is named again for a reason.
        let is_again = |own: &&Named| {
            let is_in_group = |other: &Named| {
                other.role == Role::Sharer
                    && other.parties.len() > 1
                    && own.parties.iter().all(|who| other.parties.contains(who))
            };
            own.role != Role::Out
                && own.role != Role::Payer
                && own.parties.len() == 1
                && named.iter().any(is_in_group)
        };
        if let Some(again) = named
            .iter()
            .find(is_again)
            .filter(|_| part.first(Role::Share).or(part.first(Role::Extra)).is_none())
        {
            self.ask(
                Field::Shares,
                format!("{} is in the group already, and may be left out.", scene.quote(&again.tokens)),
            );
        }
    }

    pub fn apply(mut self, drafted: &mut Drafted, part: &Part) {
        drafted.item.money.inspect(|&total| self.fit(total));
        drafted.item.set_split(self.split.clone());
        drafted.name_sharers(&self.people, part.scene);
        let (item, span) = (&mut drafted.item, part.span());
        let reason = self.split.ways().map_or("It follows from the shares that you gave.".into(), |ways| {
            format!("It is split equally, {ways} ways.")
        });
        item.explain(Field::Shares, span, CLEAR, reason);
        match item.money.map(|total| (left_over(total, &self.split.paid), self.split.amounts(total))) {
            Some((0, Err(refusal))) => self.doubt = Some((Field::Shares, refusal.to_string())),
            Some((_, Err(refusal))) => self.doubt = Some((Field::Paid, refusal.to_string())),
            _ => {}
        }
        let Some((field, reason)) = self.doubt else { return };
        let as_shown = if field == Field::Paid {
            Edit::Paid(self.split.paid.clone())
        } else {
            Edit::Split(self.split.clone())
        };
        let mut choices = Vec::from_iter(item.amounts().map(|_| choice("As shown", [as_shown])));
        if field == Field::Paid {
            let paid = |who: Party<String>| {
                choice(
                    who.person().map_or("I paid it all".into(), |name| format!("{name} paid it all")),
                    [Edit::Paid(vec![Share::equal(who)])],
                )
            };
            choices.extend(
                [Party::Me]
                    .into_iter()
                    .chain(self.split.people().into_iter().map(Party::Person))
                    .take(MOST_PAYERS)
                    .map(paid),
            );
        }
        let question = if field == Field::Paid { "Who paid how much?" } else { "Who shares it, and how?" };
        item.doubt(field, span, reason, question).choices = choices;
    }
}

fn add(parts: &mut Vec<Share<String>>, who: &Party<String>) {
    if parts.iter().all(|own| own.who != *who) {
        parts.push(Share::equal(who.clone()));
    }
}

/// A second amount for one person adds to the first.
fn give(part: &mut Share<String>, portion: Portion) {
    part.portion = match (part.portion, portion) {
        (Portion::Exact(one), Portion::Exact(other)) => Portion::Exact(one.saturating_add(other)),
        (Portion::Extra(one), Portion::Extra(other)) => Portion::Extra(one.saturating_add(other)),
        _ => portion,
    };
}

/// `the cousins` and `everyone` are no names.
fn is_crowd(value: &Value, scene: Scene) -> bool {
    let words = scene.words(&value.tokens);
    let is_name = words.iter().any(|word| word.is_any(&[Class::FirstName, Class::Kin, Class::Honorific]));
    let is_common = words.iter().all(|word| word.is_known() || is_english(&word.word));
    let is_one =
        words.iter().all(|word| word.form != Form::WithS && (word.is(Class::Role) || word.is_grammar()));
    let has_article = scene.cursor(value.tokens.start).after_word(&["the"])
        || scene.cursor(value.tokens.start).at_word(&["the"]);
    let is_collective = |word: &crate::token::Token| {
        word.form == Form::WithS
            || word.word.starts_with("every")
            || word.spells(&["all", "family", "team", "group", "house", "flat"])
    };
    !is_name
        && !is_one
        && (has_article
            || (is_common || words.iter().all(|word| word.case == Case::Lower))
                && words.last().is_some_and(is_collective))
}

/// Who `she` is, when nobody was named before it in the bill.
fn nearest_person(pronoun: &Value, part: &Part) -> Option<Person> {
    let scene = part.scene;
    let is_name = |value: &&Value| {
        value.role.is_person() && scene.words(&value.tokens).iter().any(|word| word.is_content())
    };
    let before = scene.values_in(&(0..pronoun.tokens.start)).iter().rev().take(MOST_PAYERS);
    scene.person(part.values().iter().chain(before).find(is_name)?)
}
