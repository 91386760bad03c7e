//! Reads a payment between people against the debts that the ledger has open.

use qilife_domain::{Edit, Field, Item, ItemKind, KnownDebt, Money, Nature};

use super::{Deal, Flow, Sense, roles, split};
use crate::clause::span_of;
use crate::item::evidence::{CLEAR, Explain, STATED, choice, quote, sum};
use crate::item::{Drafted, Scene};
use crate::ledger::{Who, key_words};
use crate::mention::money::Mark;
use crate::vocabulary::Class;

impl Deal<'_> {
    /// Settles what the words left open: which Alex, which way, and whether it repays a debt.
    pub(super) fn consult_ledger(&mut self, scene: Scene) {
        let flow = match self.account.sense {
            Sense::Handed(flow) | Sense::Repaid(Some(flow)) => flow,
            Sense::Earned | Sense::Covered if self.split.is_none() && !self.is_own_share => Flow::In,
            Sense::Repaid(None) => {
                if self.figure.is_none() && self.thing.is_none() {
                    return;
                }
                let paid = self.figure.and_then(|figure| figure.money).map(Money::currency);
                let net = self.net_balances(scene).into_iter().find(|(_, net)| Some(net.currency()) == paid);
                let mut open = [Flow::In, Flow::Out]
                    .into_iter()
                    .filter(|&flow| !self.open_debts(flow, scene).is_empty());
                self.account.sense = Sense::Repaid(
                    open.next().filter(|_| open.next().is_none()).or(net.map(|(flow, _)| flow)),
                );
                return;
            }
            _ => return,
        };
        self.pick_debtor(flow, scene);
        let debts = self.open_debts(flow, scene);
        if debts.is_empty()
            || matches!(self.account.sense, Sense::Repaid(_))
            || self.clause.mentions(Class::Gift)
        {
            return;
        }
        let (paid, words) =
            (self.figure.and_then(|figure| figure.money), key_words(self.clause.span().of(scene.text)));
        let is_this_debt = |debt: &&KnownDebt| {
            (paid.is_some() && debt.money == paid)
                || key_words(&debt.title).iter().any(|word| words.contains(word))
        };
        let fits = debts.iter().any(is_this_debt) || !roles::has_purpose(self.clause);
        if self.account.sense != Sense::Covered || (fits && !roles::involves_me(self.clause)) {
            self.account.sense = Sense::Repaid(Some(flow));
            self.account.misgiving = (!fits).then_some("A debt is open, and this may be for something else.");
        }
    }

    /// Of two people with one name, a repayment is with the one who has a debt.
    fn pick_debtor(&mut self, flow: Flow, scene: Scene) {
        let Some(person) = self.account.people.first_mut() else { return };
        let Who::Several { names, by } = &person.who else { return };
        let has_debt = |name: &&String| {
            scene.context.ledger.debts_with(name).iter().any(|debt| debt.direction == flow.owed())
        };
        let mut debtors = names.iter().filter(has_debt);
        if let Some(name) = debtors.next().filter(|_| debtors.next().is_none()) {
            person.who = Who::Known { name: name.clone(), by: *by };
        }
    }

    /// The debts that a payment this way could settle, oldest first.
    pub(super) fn open_debts<'s>(&self, flow: Flow, scene: Scene<'s>) -> Vec<&'s KnownDebt> {
        let Some(person) = self.account.people.first() else { return Vec::new() };
        let thing = self.thing.map(|thing| key_words(span_of(thing).of(scene.text)));
        let paid = self.figure.and_then(|figure| figure.money);
        let is_same_matter = |debt: &KnownDebt| match (&thing, &debt.thing, debt.money) {
            (Some(words), Some(owed), _) => key_words(owed).iter().any(|word| words.contains(word)),
            (None, _, Some(owed)) => paid.is_none_or(|paid| paid.currency() == owed.currency()),
            _ => false,
        };
        let debts = scene.context.ledger.debts_with(person.who.name()).iter();
        debts.filter(|debt| debt.direction == flow.owed() && is_same_matter(debt)).collect()
    }

    /// The oldest sum that is owed this way, in whatever currency.
    fn first_owed(&self, flow: Flow, scene: Scene) -> Option<Money> {
        let debts = scene.context.ledger.debts_with(self.account.people.first()?.who.name()).iter();
        debts.filter(|debt| debt.direction == flow.owed()).find_map(|debt| debt.money)
    }

    /// `paid Raj back 30` is in the home currency, but may be the €30 that is owed.
    fn doubt_currency(&self, repaid: &mut Item, owed: Money) {
        let bare = self.figure.filter(|figure| figure.mark < Mark::Currency);
        let Some((figure, paid)) = bare.zip(repaid.money) else { return };
        let figure_alone = paid.decimal();
        let figure_alone = figure_alone.strip_suffix(".00").unwrap_or(&figure_alone);
        let sums = Money::parse(figure_alone, owed.currency()).into_iter().chain([paid]);
        let reason = format!("No currency is named, and what is owed is {}.", sum(owed));
        repaid.doubt(Field::Currency, figure.term.span, reason, "Which currency?").choices =
            sums.map(|money| choice(sum(money), [Edit::Amount(Some(money))])).collect();
    }

    pub(super) fn repayment(&self, said: Option<Flow>, scene: Scene) -> Vec<Drafted> {
        if said.is_none()
            && let Some(repayments) = self.squaring_up(scene)
        {
            return repayments;
        }
        let (person, flow) = (self.account.people.first(), said.unwrap_or(Flow::Out));
        let debts = self.open_debts(flow, scene);
        let whole =
            balance(&debts).filter(|_| said.is_some() && self.figure.is_none() && self.thing.is_none());
        // `Jo paid half`
        let part = split::fraction(self.clause)
            .filter(|_| !self.clause.has_word(&["his", "her", "their", "my", "other"]));
        let whole = whole.map(|whole| whole.share(part.unwrap_or(1)));
        let paid = self.figure.and_then(|figure| figure.money).or(whole);
        let foreign = self
            .first_owed(flow, scene)
            .filter(|_| debts.is_empty() && paid.is_some() && self.thing.is_none());
        let reason = match foreign {
            Some(owed) => format!(
                "It says that money was paid back, and what is owed is in {}.",
                owed.currency().code()
            ),
            None => explanation(&debts, flow, person.map_or("", |person| person.who.name()), paid),
        };
        let nature = self.account.is_forgiven.then_some(Nature::Forgiven);
        let mut repaid = self.draft(ItemKind::Repayment, flow.paid(), nature, person, &reason, scene);
        if nature.is_some() {
            repaid.item.explain(Field::Nature, self.span, CLEAR, "The debt was let go, so no money moved.");
        }
        if said.is_none() {
            repaid.item.doubt(Field::Direction, self.span, "Nothing says who paid whom.", "Who paid?");
        }
        if let Some(owed) = foreign.filter(|_| said.is_some()) {
            self.doubt_currency(&mut repaid.item, owed);
        }
        // `four twenty five` is the 425 that is owed.
        let is_spoken_whole = |owed: &Money| {
            repaid.item.doubts().contains(&Field::Amount)
                && paid.is_some_and(|paid| paid.minor().checked_mul(100) == Some(owed.minor()))
        };
        if let Some((owed, figure)) = balance(&debts).filter(is_spoken_whole).zip(self.figure) {
            repaid.item.money = Some(owed);
            repaid.item.explain(
                Field::Amount,
                figure.term.span,
                CLEAR,
                "Read in hundreds, it is all that is owed.",
            );
        }
        if whole.is_some() {
            repaid.item.money = whole;
            repaid.item.explain(
                Field::Amount,
                None,
                CLEAR,
                "No amount is named, so it follows from what is owed.",
            );
        }
        let stated = self
            .remainder
            .filter(|_| !debts.is_empty())
            .and_then(|term| Some((term.span, term.amount()?.money?)));
        let nothing = || self.squared.zip(paid.map(|paid| paid.less(paid.minor())));
        if let Some((span, rest)) = stated.or_else(nothing) {
            repaid.item.remainder = Some(rest);
            repaid.item.explain(
                Field::Remainder,
                span,
                STATED,
                format!("{} says what remains.", quote(span, scene.text)),
            );
        }
        let Some(remainder) = self.remainder.filter(|_| debts.is_empty()) else { return vec![repaid] };
        repaid.item.write_debt = Some(true);
        repaid.item.explain(
            Field::WriteDebt,
            remainder.span,
            CLEAR,
            "The debt that this paid is written too, so that only the rest stays open.",
        );
        let reason = "It says what is still owed, and the ledger has no such debt.";
        let mut rest = self.draft(ItemKind::Obligation, flow.owed(), None, person, reason, scene);
        rest.item.money = remainder.amount().and_then(|amount| amount.money);
        rest.item.explain(
            Field::Amount,
            remainder.span,
            STATED,
            format!("{} is what remains.", quote(remainder.span, scene.text)),
        );
        vec![repaid, rest]
    }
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

fn explanation(debts: &[&KnownDebt], flow: Flow, name: &str, paid: Option<Money>) -> String {
    let matched = match (debts.len(), flow) {
        (0, _) => return "It says that something was given back, and no such debt is recorded.".to_owned(),
        (1, Flow::Out) => format!("Matches your one open debt to {name}."),
        (1, Flow::In) => format!("Matches {name}'s one open debt to you."),
        (count, _) => format!(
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
