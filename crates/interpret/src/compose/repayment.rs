//! A debt that was paid or let go, read against the debts that the ledger has open.

use qilife_domain::{Currency, Direction, Edit, Field, Item, ItemKind, KnownDebt, Money, Nature};

use super::amount::{Amount, Total};
use super::evidence::{CLEAR, Explain, STATED, choice, quote, sum};
use super::{Drafted, Part, payment};
use crate::ledger::{Naming, Who, key_words};
use crate::mention::Person;
use crate::mention::portion::{self, Proportion};
use crate::tagger::{Kind, Role};
use crate::token::{Case, Cursor};

pub struct Repayment<'a> {
    part: &'a Part<'a>,
    pub person: Option<Person>,
    /// `None` for `we are square`, which only the ledger can give a direction.
    way: Option<Direction>,
    total: Option<Total>,
    /// The key words of what was given back.
    thing: Option<Vec<String>>,
}

pub fn repayments(part: &Part, before: Option<&Drafted>) -> Vec<Drafted> {
    let way = match part.kind {
        Kind::Repaid | Kind::Forgiven => Some(Direction::Out),
        Kind::RepaidMe | Kind::Forgave => Some(Direction::In),
        _ => None,
    };
    let people = part.debtors(before);
    if people.len() < 2 {
        return Repayment::new(part, people.into_iter().next(), way).write();
    }
    let is_joint = part.first(Role::Sum).is_some() && !part.is_for_each();
    let mut all: Vec<_> =
        people.into_iter().flat_map(|person| Repayment::new(part, Some(person), way).write()).collect();
    for Drafted { item, .. } in all.iter_mut().filter(|_| is_joint) {
        let (reason, choices) =
            ("It could be from each person or from all of them.", super::evidence::amounts(item.money));
        item.doubt(Field::Amount, part.span(), reason, "How much for this person?").choices = choices;
    }
    all
}

impl<'a> Repayment<'a> {
    pub fn new(part: &'a Part<'a>, person: Option<Person>, way: Option<Direction>) -> Self {
        let total = part.total(Some(1).filter(|_| part.all(Role::Who).count() > 1));
        let thing = part
            .first(Role::Thing)
            .filter(|_| total.is_none())
            .map(|thing| key_words(part.scene.typed(&thing.tokens)));
        let mut own = Self { part, person, way, total, thing };
        own.person = own.debtor();
        if let Some((total, owed)) = balance(&own.debts()).and_then(|owed| Some((own.total.as_mut()?, owed)))
        {
            total.settle_on(owed);
        }
        if own.way.is_none() && (own.total.is_some() || own.thing.is_some()) {
            let net = own
                .net_balances()
                .into_iter()
                .find(|(_, net)| Some(net.currency()) == own.paid().map(Money::currency));
            let mut open = [Direction::In, Direction::Out]
                .into_iter()
                .filter(|&way| !own.debts_of(own.name(), way).is_empty());
            own.way = open.next().filter(|_| open.next().is_none()).or(net.map(|(way, _)| way));
        }
        own
    }

    fn paid(&self) -> Option<Money> {
        self.total.as_ref()?.money
    }

    fn name(&self) -> &str {
        self.person.as_ref().map_or("", |person| person.who.name())
    }

    /// Of two people with one name, the one who has a debt. With nobody named, the one who has the thing.
    fn debtor(&self) -> Option<Person> {
        let only = |mut names: Vec<&String>| {
            names.dedup();
            <[_; 1]>::try_from(names).ok().map(|[name]| name.clone())
        };
        let known = match (&self.person, self.way, &self.thing) {
            (Some(Person { who: Who::Several { names, by }, span }), Some(way), _) => {
                only(names.iter().filter(|name| !self.debts_of(name, way).is_empty()).collect())
                    .map(|name| (name, *by, *span))
            }
            (None, Some(way), Some(thing)) => {
                let lent = self.part.scene.context.ledger.things.matching(thing).map(|found| found.record);
                let name = only(
                    lent.filter(|debt| Some(debt.direction) == way.for_kind(ItemKind::Obligation))
                        .map(|debt| &debt.person)
                        .collect(),
                );
                name.zip(self.part.first(Role::Thing))
                    .map(|(name, thing)| (name, Naming::Debt, self.part.scene.span(&thing.tokens)))
            }
            _ => None,
        };
        known.map(|(name, by, span)| Person { who: Who::Known { name, by }, span }).or(self.person.clone())
    }

    /// The debts that it could settle, oldest first.
    pub fn debts(&self) -> Vec<&'a KnownDebt> {
        self.way.map_or(Vec::new(), |way| self.debts_of(self.name(), way))
    }

    fn debts_of(&self, name: &str, way: Direction) -> Vec<&'a KnownDebt> {
        let is_same_matter = |debt: &&KnownDebt| match (&self.thing, &debt.thing, debt.money) {
            (Some(words), Some(owed), _) => key_words(owed).iter().any(|word| words.contains(word)),
            (None, _, Some(owed)) => self.paid().is_none_or(|paid| paid.currency() == owed.currency()),
            _ => false,
        };
        self.owed(name, way).filter(is_same_matter).collect()
    }

    fn owed(&self, name: &str, way: Direction) -> impl Iterator<Item = &'a KnownDebt> + use<'a> {
        self.meant(name)
            .into_iter()
            .filter(move |debt| Some(debt.direction) == way.for_kind(ItemKind::Obligation))
    }

    /// With no amount, `paid me back for lunch` is of the lunch alone.
    fn meant(&self, name: &str) -> Vec<&'a KnownDebt> {
        let all = self.part.scene.context.ledger.debts_with(name);
        let named = self.total.is_none().then(|| self.named_among(all)).filter(|named| !named.is_empty());
        named.unwrap_or_else(|| all.iter().collect())
    }

    fn named_among(&self, debts: impl IntoIterator<Item = &'a KnownDebt>) -> Vec<&'a KnownDebt> {
        let words = key_words(&self.part.purpose().unwrap_or_default());
        debts
            .into_iter()
            .filter(|debt| key_words(&debt.title).iter().any(|word| words.contains(word)))
            .collect()
    }

    /// Which way it would be paid and how much, for each currency that is not level.
    fn net_balances(&self) -> Vec<(Direction, Money)> {
        let mut nets: Vec<(Currency, i128)> = Vec::new();
        for debt in self.meant(self.name()) {
            let Some(money) = debt.money else { continue };
            let signed = debt.direction.toward_owner() * i128::from(money.minor());
            match nets.iter_mut().find(|(currency, _)| *currency == money.currency()) {
                Some((_, net)) => *net += signed,
                None => nets.push((money.currency(), signed)),
            }
        }
        let owed = |(currency, net): (_, i128)| {
            (if net > 0 { Direction::In } else { Direction::Out }, Money::clamped(net.abs(), currency))
        };
        nets.into_iter().filter(|&(_, net)| net != 0).map(owed).collect()
    }

    fn draft(&self, kind: ItemKind, way: Direction, nature: Option<Nature>, reason: &str) -> Drafted {
        let mut drafted = Drafted::from(payment::draft(
            self.part,
            kind,
            way.for_kind(kind),
            nature,
            self.total.as_ref(),
            reason,
        ));
        drafted.name_people(&self.person, self.part.scene);
        drafted
    }

    pub fn write(&self) -> Vec<Drafted> {
        let (part, is_unstated) = (self.part, self.total.is_none() && self.thing.is_none());
        if self.way.is_none() && is_unstated && !self.net_balances().is_empty() {
            return self.net_balances().into_iter().map(|(way, money)| self.settlement(way, money)).collect();
        }
        let (way, debts) = (self.way.unwrap_or(Direction::Out), self.debts());
        let currency = self.paid().or(balance(&debts)).map_or_else(|| part.currency(), Money::currency);
        // `20 too much` is the opposite of what is left.
        let is_left =
            |left: &&super::Value| !part.scene.cursor(left.tokens.end).at_word(&["too", "extra", "over"]);
        let left =
            part.first(Role::Left).filter(is_left).and_then(|left| Amount::read(left, currency, part.scene));
        let left = left.and_then(|left| Some((left.span, left.money()?)));
        let implied = balance(&debts)
            .filter(|_| is_unstated)
            .and_then(|owed| self.part_of(owed, left.map(|left| left.1)));
        let paid = self.paid().or(implied);
        let foreign = self
            .owed(self.name(), way)
            .find_map(|debt| debt.money)
            .filter(|_| debts.is_empty() && paid.is_some());
        let reason = match foreign {
            Some(owed) => format!(
                "It says that money was paid back, and what is owed is in {}.",
                owed.currency().code()
            ),
            None => explanation(&debts, way, self.name(), paid),
        };
        let nature = matches!(part.kind, Kind::Forgave | Kind::Forgiven).then_some(Nature::Forgiven);
        let mut repaid = self.draft(ItemKind::Repayment, way, nature, &reason);
        let item = &mut repaid.item;
        if nature.is_some() {
            item.explain(Field::Nature, part.span(), CLEAR, "The debt was let go, so no money moved.");
        }
        if self.way.is_none() {
            item.doubt(Field::Direction, part.span(), "Nothing says who paid whom.", "Who paid?");
        }
        foreign.filter(|_| self.way.is_some()).inspect(|&owed| self.doubt_currency(item, owed));
        if implied.is_some() {
            item.money = implied;
            item.explain(Field::Amount, None, CLEAR, "No amount is named, so it follows from what is owed.");
            if debts.len() > 1
                && part.first(Role::For).is_some()
                && self.named_among(debts.iter().copied()).is_empty()
            {
                let each = implied.into_iter().chain(debts.iter().filter_map(|debt| debt.money)).take(4);
                item.doubt(
                    Field::Amount,
                    part.span(),
                    "It may be for one of the open debts, or for all.",
                    "How much was it?",
                )
                .choices = super::evidence::amounts(each);
            }
        }
        // `gave Ana hers back`, when Ana has lent one thing and no money.
        if let ([only], true) =
            (&self.owed(self.name(), way).collect::<Vec<_>>()[..], is_unstated && implied.is_none())
            && only.thing.is_some()
        {
            item.thing.clone_from(&only.thing);
            item.doubt(
                Field::Thing,
                part.span(),
                "It is the one thing that is lent between you.",
                "What was given back?",
            )
            .choices =
                vec![choice(only.thing.clone().unwrap_or_default(), [Edit::Thing(only.thing.clone())])];
        }
        let is_square =
            part.kind == Kind::Square || part.reach.clone().any(|at| says_square(part.scene.cursor(at)));
        let nothing =
            paid.filter(|_| is_square && !is_unstated).map(|paid| (part.span(), paid.less(paid.minor())));
        match left.or(nothing) {
            Some((span, rest)) if debts.is_empty() && rest.minor() > 0 => {
                item.write_debt = Some(true);
                item.explain(
                    Field::WriteDebt,
                    span,
                    CLEAR,
                    "The debt that this paid is written too, so that only the rest stays open.",
                );
                let mut debt = self.draft(
                    ItemKind::Obligation,
                    way,
                    None,
                    "It says what is still owed, and the ledger has no such debt.",
                );
                debt.item.money = Some(rest);
                debt.item.explain(
                    Field::Amount,
                    span,
                    STATED,
                    format!("{} is what remains.", quote(span, part.scene.text)),
                );
                part.dating(&[Role::Due]).inspect(|due| {
                    drop(due.date(&mut debt.item, crate::mention::when::Lean::Ahead, part.scene))
                });
                return vec![repaid, debt];
            }
            Some((span, rest)) => {
                item.remainder = Some(rest);
                item.explain(
                    Field::Remainder,
                    span,
                    STATED,
                    format!("{} says what remains.", quote(span, part.scene.text)),
                );
            }
            None => {}
        }
        vec![repaid]
    }

    /// What was paid of `owed`, where the words give no amount: `Jo paid half`, or all but what is `left`.
    fn part_of(&self, owed: Money, left: Option<Money>) -> Option<Money> {
        let scene = self.part.scene;
        // `her half` is all that she owes.
        let share = self.part.first(Role::Share).filter(|share| {
            !scene.cursor(share.tokens.start).after_word(&["his", "her", "their", "my", "other"])
        });
        let (above, below) =
            match share.map(|share| portion::proportion(scene.words(&share.tokens), scene.context)) {
                Some(Some(Proportion::Fraction(above, below))) => (above, below),
                Some(Some(Proportion::Percent(percent))) => (percent, 10_000),
                None if self.part.has_word(&[
                    "some",
                    "part",
                    "bit",
                    "little",
                    "chunk",
                    "instalment",
                    "installment",
                    "towards",
                    "toward",
                    "most",
                    "partly",
                    "partially",
                ]) && left.is_none() =>
                {
                    return None;
                }
                None | Some(Some(Proportion::Rest)) => return Some(owed.less(left.map_or(0, Money::minor))),
                Some(_) => return None,
            };
        Some(portion::fraction_of(owed, above, below))
    }

    /// `Ana and I are square`: what is left when the debts each way are set against each other.
    fn settlement(&self, way: Direction, money: Money) -> Drafted {
        let reason = format!("Settles your balance with {}. Nothing will remain.", self.name());
        let mut repaid = self.draft(ItemKind::Repayment, way, None, &reason);
        repaid.item.money = Some(money);
        repaid.item.explain(
            Field::Amount,
            None,
            CLEAR,
            "No amount is named, so it is what is owed one way less what is owed the other.",
        );
        repaid
    }

    /// `paid Raj back 30` is in the home currency, but may be the €30 that is owed.
    fn doubt_currency(&self, repaid: &mut Item, owed: Money) {
        let Some((total, paid)) = self.total.as_ref().filter(|total| !total.is_marked).zip(repaid.money)
        else {
            return;
        };
        let sums = Money::parse(&paid.decimal(), owed.currency()).into_iter().chain([paid]);
        let reason = format!("No currency is named, and what is owed is {}.", sum(owed));
        repaid.doubt(Field::Currency, total.span, reason, "Which currency?").choices =
            super::evidence::amounts(sums);
    }
}

/// `so we are even`, and not `even though`, `not square yet` or `via Square`.
fn says_square(at: Cursor) -> bool {
    let is_other = at.previous_is(|word| word.is_content() && word.case != Case::Lower)
        || at.after_word(&["not", "via", "at", "by", "on", "the", "with", "through", "using"]);
    at.at_word(&["square", "quits", "even"])
        && !is_other
        && !at.ahead(1).at_word(&["though", "tho", "if", "after", "more", "yet"])
}

/// What is owed in all, if it is all in one currency.
fn balance(debts: &[&KnownDebt]) -> Option<Money> {
    let mut sums = debts.iter().filter_map(|debt| debt.money);
    let first = sums.next()?;
    sums.try_fold(first, |total, next| {
        Money::new(total.minor() + next.minor(), total.currency())
            .ok()
            .filter(|_| next.currency() == total.currency())
    })
}

fn explanation(debts: &[&KnownDebt], way: Direction, name: &str, paid: Option<Money>) -> String {
    let matched = match debts.len() {
        0 => return "It says that something was given back, and no such debt is recorded.".to_owned(),
        1 if way == Direction::Out => format!("Matches your one open debt to {name}."),
        1 => format!("Matches {name}'s one open debt to you."),
        count => format!(
            "Goes against your {count} open debts with {name}: any that it names, or else the oldest."
        ),
    };
    match balance(debts).zip(paid) {
        Some((owed, paid)) if paid.minor() > owed.minor() => {
            format!("{matched} It is {} more than was owed.", sum(paid.less(owed.minor())))
        }
        Some((owed, paid)) if paid != owed => {
            format!("{matched} {} will remain.", sum(owed.less(paid.minor())))
        }
        _ => format!("{matched} Nothing will remain."),
    }
}
