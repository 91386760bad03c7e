//! A shared bill. Shares are whole minor units, and the owner takes the remainder.

use qilife_domain::{Direction, Edit, Field, ItemKind, Money, Nature, Part, Party, Portion};

use super::split::MOST_WAYS;
use super::{Deal, Sense, Split, roles};
use crate::item::bill::Shared;
use crate::item::evidence::{CLEAR, Explain, amounts, as_note, choice, sum};
use crate::item::{Drafted, Scene};
use crate::mention::{Person, Term};
use crate::vocabulary::Class;

struct Share<'a> {
    /// `None` when the words count someone without naming them.
    person: Option<&'a Person>,
    /// `None` when the words do not say how many share it.
    money: Option<Money>,
    /// Set when the whole bill is split equally.
    ways: Option<u16>,
}

impl Deal<'_> {
    /// A bill that the owner paid, followed by what the others owe of it.
    pub(super) fn shared_bill(&self, split: &Split, scene: Scene) -> Vec<Drafted> {
        let mut bill = self.draft(
            ItemKind::Transaction,
            Direction::Out,
            None,
            None,
            "You paid a bill that is shared.",
            scene,
        );
        let company = roles::people_in(self.clause.terms);
        let shares = bill.item.money.map(|money| split.others_shares(money, &company)).unwrap_or_default();
        let owed: i64 = shares.iter().filter_map(|share| share.money).map(Money::minor).sum();
        if bill.item.money.is_some_and(|money| owed > money.minor()) {
            bill.item.doubt(
                Field::Amount,
                self.span,
                "The shares come to more than the bill.",
                "How much was the whole bill?",
            );
        }
        if self.clause.verb().at_class(Class::Split) || self.account.sense == Sense::Unclear {
            let choices =
                vec![choice("I paid the whole bill", [Edit::Kind(ItemKind::Transaction)]), as_note()];
            bill.item.doubt(Field::Kind, self.span, "Nothing says who paid the bill.", "Who paid?").choices =
                choices;
        }
        bill.bill = Some(split.paid_by_owner(bill.item.money, &shares));
        let debts = shares.iter().map(|share| {
            self.share(Direction::OwedToMe, share, "Their part of a bill that you paid.", scene)
        });
        [bill].into_iter().chain(debts).collect()
    }

    /// The owner's part of a bill that someone else paid.
    pub(super) fn covered(&self, scene: Scene) -> Drafted {
        let (payer, bill) = (self.account.people.first(), self.figure.and_then(|figure| figure.money));
        let reason = "Someone else paid, so you owe your part.";
        if let Some((split, bill)) = self.split.as_ref().zip(bill) {
            let share = split.own_share(bill, payer);
            return Drafted {
                bill: split.paid_by_another(bill, &share),
                ..self.share(Direction::IOwe, &share, reason, scene)
            };
        }
        let mut drafted =
            self.draft(ItemKind::Obligation, Direction::IOwe, Some(Nature::Share), payer, reason, scene);
        let could_be_gift = self.clause.mentions(Class::Gift) || self.clause.verb().at_word(&["bought"]);
        let is_all_mine = self.is_own_share || (self.clause.has_word(&["my", "me"]) && !could_be_gift);
        if let Some(bill) = bill.filter(|_| !is_all_mine) {
            let reason = "Nothing says how much of the bill is yours.";
            drafted.item.doubt(Field::Amount, self.span, reason, "How much of it do you owe?").choices =
                amounts([bill, bill.share(2)]);
        }
        drafted
    }

    fn share(&self, direction: Direction, share: &Share, reason: &str, scene: Scene) -> Drafted {
        let mut drafted =
            self.draft(ItemKind::Obligation, direction, Some(Nature::Share), share.person, reason, scene);
        let item = &mut drafted.item;
        match (share.money, share.ways.zip(item.money)) {
            (None, _) => item.doubt(
                Field::Amount,
                self.span,
                "Nothing says how many share the bill.",
                "How much is their share?",
            ),
            (_, Some((ways, bill))) => item.explain(
                Field::Amount,
                self.span,
                CLEAR,
                format!("One of {ways} equal shares of {}.", sum(bill)),
            ),
            _ => item.explain(Field::Amount, self.span, CLEAR, "It follows from the shares that you gave."),
        };
        (item.money, item.ways) = (share.money, share.ways);
        if share.person.is_none() {
            item.doubt(
                Field::People,
                self.span,
                "The split counts someone who is not named.",
                "Whose share is this?",
            );
        }
        drafted
    }
}

impl Split<'_> {
    /// `company` is who was there, for when the split itself names nobody.
    fn others_shares<'s>(&'s self, bill: Money, company: &'s [Person]) -> Vec<Share<'s>> {
        let mut shares: Vec<_> = self
            .stated
            .iter()
            .map(|(person, term)| Share { person: Some(person), money: money(term), ways: None })
            .collect();
        let sharers = if self.people.is_empty() && self.stated.is_empty() { company } else { &self.people };
        let named: Vec<_> = sharers
            .iter()
            .filter(|person| !self.stated.iter().any(|(stated, _)| stated.who.name() == person.who.name()))
            .collect();
        if named.is_empty() && !shares.is_empty() {
            return shares;
        }
        let taken: i64 = shares
            .iter()
            .filter_map(|share| share.money)
            .chain(self.own.and_then(money))
            .map(Money::minor)
            .sum();
        let owner = usize::from(self.own.is_none() || self.shares_rest);
        let counted = self.ways.map_or(0, usize::from).saturating_sub(shares.len() + 1 - owner);
        let heads = u16::try_from(counted.max(named.len() + owner))
            .ok()
            .filter(|_| !named.is_empty() || self.ways.is_some());
        let each = self.each.and_then(money).or_else(|| Some(bill.less(taken).share(heads?)));
        let ways = heads.filter(|&heads| taken == 0 && each == Some(bill.share(heads)));
        // `Sam owes a third` counts three heads, and says nothing of the last one.
        let others = if named.is_empty() { counted.saturating_sub(owner).max(1) } else { named.len() };
        shares.extend((0..others).map(|at| Share { person: named.get(at).copied(), money: each, ways }));
        shares
    }

    fn paid_by_owner(&self, total: Option<Money>, shares: &[Share]) -> Shared {
        let ways = shares.iter().map(|share| share.ways).min().flatten();
        let first = self
            .own
            .and_then(money)
            .filter(|_| self.shares_rest && self.stated.is_empty() && self.each.is_none());
        let part = |share: &Share| Part {
            who: share.person.map_or(Party::Others, party),
            portion: share
                .money
                .filter(|_| ways.is_none() && first.is_none())
                .map_or(Portion::Equal, |own| Portion::Exact(own.minor())),
        };
        let mine =
            Part { who: Party::Me, portion: first.map_or(Portion::Equal, |own| Portion::Extra(own.minor())) };
        let parts = self.with_the_rest([mine].into_iter().chain(shares.iter().map(part)).collect(), ways);
        let people = shares.iter().filter_map(|share| share.person).cloned().collect();
        Shared { total, split: qilife_domain::Split { shares: parts, ..Default::default() }, people }
    }

    /// Nothing when the words do not name the payer.
    fn paid_by_another(&self, total: Money, mine: &Share) -> Option<Shared> {
        let payer = mine.person?;
        let named = self.people.iter().chain(self.stated.iter().map(|(person, _)| person));
        let mut people = vec![payer.clone()];
        for person in named {
            people.extend(
                people.iter().all(|other| other.who.name() != person.who.name()).then(|| person.clone()),
            );
        }
        let stated = |person: &Person| {
            self.stated.iter().find(|(own, _)| own.who.name() == person.who.name()).map(|&(_, term)| term)
        };
        let exact = |own: Option<Money>| own.map_or(Portion::Equal, |own| Portion::Exact(own.minor()));
        let part = |(at, person)| Part {
            who: party(person),
            portion: exact(stated(person).or(self.each.filter(|_| at > 0)).and_then(money)),
        };
        let mut parts: Vec<_> = people.iter().enumerate().map(part).collect();
        // Where the owner's share is a part of the total, another's stated amount must not change it.
        parts.insert(
            1,
            Part {
                who: Party::Me,
                portion: exact(mine.money.filter(|_| mine.ways.is_none() || !self.stated.is_empty())),
            },
        );
        let each =
            self.each.and_then(money).filter(|each| each.minor() > 0 && total.minor() % each.minor() == 0);
        if let Some(heads) = each
            .and_then(|each| u16::try_from(total.minor() / each.minor()).ok())
            .filter(|&heads| (parts.len()..=MOST_WAYS).contains(&heads.into()))
        {
            parts.iter_mut().for_each(|part| part.portion = Portion::Equal);
            parts = self.with_the_rest(parts, Some(heads));
        }
        let shares = self.with_the_rest(parts, mine.ways.or(self.ways));
        Some(Shared {
            total: Some(total),
            split: qilife_domain::Split {
                paid: vec![Part::equal(party(payer))],
                shares,
                ..Default::default()
            },
            people,
        })
    }

    /// Makes `parts`, of which the first is the payer's, as many as `ways`.
    fn with_the_rest(&self, mut parts: Vec<Part<String>>, ways: Option<u16>) -> Vec<Part<String>> {
        let missing = ways.map_or(0, usize::from).saturating_sub(parts.len());
        match self.is_fraction {
            true if missing > 0 => {
                parts[0].portion = Portion::Weight(Portion::ONE_WEIGHT * (missing as u32 + 1))
            }
            _ => parts.extend(std::iter::repeat_n(Part::equal(Party::Others), missing)),
        }
        parts
    }

    fn own_share<'s>(&self, bill: Money, payer: Option<&'s Person>) -> Share<'s> {
        let others = self
            .people
            .iter()
            .filter(|person| payer.is_none_or(|payer| payer.who.name() != person.who.name()))
            .count();
        let stated = self.own.or(self.each).and_then(money);
        let ways = self.ways.or_else(|| u16::try_from(others + 2).ok()).filter(|_| stated.is_none());
        Share { person: payer, money: stated.or(ways.map(|ways| bill.share(ways))), ways }
    }
}

fn money(term: &Term) -> Option<Money> {
    term.amount()?.money
}

fn party(person: &Person) -> Party<String> {
    Party::Person(person.who.name().into())
}
