//! The owner's own spending and income.

use super::{Account, Figure, Flow, Sense, Telling, roles};
use crate::clause::{Clause, Party};
use crate::mention::money::Mark;
use crate::mention::{Person, Term};
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed};

/// A clause with a verb and an amount, and no named person for its subject.
#[derive(Clone, Copy)]
struct Payment<'a> {
    clause: &'a Clause<'a>,
    verb: Cursor<'a, Term>,
    deed: Option<Deed>,
    figure: Figure<'a>,
    /// It names something that is paid for.
    has_category: bool,
    has_person: bool,
}

impl Telling<'_> {
    /// Money back from a shop, or a bill cleared.
    pub fn money_back(self) -> Option<Account> {
        let clause = self.clause;
        let is_cleared =
            clause.deed() == Some(Deed::Repay) && clause.gist.is_mine() && !clause.gist.is_passive;
        let is_arrival = clause.mentions(Class::Income) || clause.verb().at_stem(&["clear"]);
        if is_cleared || is_arrival { self.own_money() } else { self.figure.map(|_| Sense::Refunded.alone()) }
    }

    pub fn own_money(self) -> Option<Account> {
        let (clause, verb, deed) = (self.clause, self.clause.verb(), self.clause.deed());
        let has_debt = |person: &Person| !self.scene.context.ledger.debts_with(person.who.name()).is_empty();
        let mut people = roles::objects(clause);
        let Some(figure) = self.figure else {
            // `paid Sam` needs no amount when a debt is open.
            let named = roles::people_in(clause.terms);
            let is_paid_in = (deed == Some(Deed::Pay) && clause.gist.is_passive && clause.gist.is_mine())
                || (deed == Some(Deed::Arrive) && clause.mentions(Class::MoneyNoun));
            if is_paid_in && named.iter().any(has_debt) {
                return Some(Sense::Handed(Flow::In).with(named));
            }
            let pays_debt = deed == Some(Deed::Pay) && clause.gist.is_mine() && people.iter().any(has_debt);
            return pays_debt.then(|| Sense::Handed(Flow::Out).with(people));
        };
        // In `ISO 1600 was best for the film` the number is no price of the film.
        let is_subject = figure.at.position() < verb.position() && deed == Some(Deed::Cost);
        let has_category =
            !is_subject && (self.scene.is_shared || clause.mentions_any(&[Class::Category, Class::Bill]));
        let payment = Payment { clause, verb, deed, figure, has_category, has_person: !people.is_empty() };
        if payment.is_only_talk() || payment.is_reading() {
            return None;
        }
        let sense = payment.sense();
        if sense == Sense::Earned && people.is_empty() {
            people = roles::subjects_or_noun(clause, self.scene);
            // `Jo's 20 came through`
            people.extend(roles::people_in(clause.terms.first().filter(|_| people.is_empty())));
            people.retain(has_debt);
        }
        let is_plain = payment.is_plain(sense);
        let account =
            sense.with(people).doubted_unless(is_plain, "The verb does not say that money was paid.");
        (is_plain || payment.is_possible()).then_some(account)
    }
}

impl Payment<'_> {
    /// A price quoted, a sum saved, or somebody else's spending.
    fn is_only_talk(mut self) -> bool {
        let is_idle =
            self.deed.is_none() && self.verb.at_any(&[Class::NoPayment, Class::Reporting, Class::Stative]);
        // A phrase such as `go up` overrules what its verb means alone.
        let is_idle_phrase = self.verb.entry(Class::NoPayment).is_some_and(|verb| !verb.rest.is_empty());
        let is_quoted =
            self.deed != Some(Deed::Pay) && (self.figure.is_rate() || self.clause.mentions(Class::Estimate));
        let is_gossip = matches!(self.clause.gist.subject, Party::Pronoun)
            && !roles::goes_to_me(self.clause)
            && !self.prices_things();
        is_idle || is_idle_phrase || is_quoted || is_gossip
    }

    /// `bought tulips, they came to 12`.
    fn prices_things(self) -> bool {
        self.deed == Some(Deed::Cost) && self.verb.after_word(&["they"]) && !self.verb.at_word(&["had"])
    }

    /// `weight was 80`.
    fn is_reading(self) -> bool {
        let is_money = self.figure.mark == Mark::Currency
            || self.has_category
            || matches!(self.deed, Some(Deed::Pay | Deed::Spend));
        // `got 68 in the essay`
        let next = self.figure.at.ahead(1);
        let is_mark = self.verb.at_word(&["got"])
            && self.figure.mark < Mark::Price
            && (next.at_word(&["in", "on"]) && next.ahead(1).at_word(&["the", "my"])
                || next.at_phrase(&["out", "of"]))
            && !self.clause.mentions_any(&[Class::Income, Class::OwnAccount, Class::MoneyNoun]);

        let is_phrase = self.figure.mark < Mark::Currency
            && self.deed == Some(Deed::Cost)
            && super::label::names_reading(self.clause);
        is_phrase || !is_money && (is_mark || self.clause.mentions(Class::Reading))
    }

    fn sense(self) -> Sense {
        let clause = self.clause;
        let (is_mine, is_passive) = (clause.gist.is_mine(), clause.gist.is_passive);
        let (spent, earned) = if self.has_person {
            (Sense::Handed(Flow::Out), Sense::Handed(Flow::In))
        } else {
            (Sense::Spent, Sense::Earned)
        };
        match self.deed {
            Some(Deed::Refund) if is_mine && !is_passive && self.has_recipient() => spent,
            _ if clause.mentions(Class::Refund) => Sense::Refunded,
            _ if is_transfer(clause) => Sense::Moved,
            Some(Deed::Pay | Deed::Send)
                if is_mine && is_passive && !clause.has_word(&["me", "card", "cash"]) =>
            {
                earned
            }
            Some(Deed::Pay) if self.has_person && is_passive && clause.has_word(&["by"]) => Sense::Covered,
            Some(Deed::Pay | Deed::Send | Deed::Repay) if is_mine && !self.is_takings() => spent,
            Some(Deed::Pay | Deed::Send) if self.is_paid_to_me() => Sense::Earned,
            Some(Deed::Pay | Deed::Send) => spent,
            // `netflix took 15.99`
            Some(Deed::Get) if self.verb.at_stem(&["take"]) && !is_mine && self.has_category => Sense::Spent,
            // `cleared 210 on deliveries`
            Some(Deed::Repay) if self.is_takings() => Sense::Earned,
            Some(Deed::Get) if self.gets_money() => earned,
            Some(Deed::Earn) if self.makes_money() => Sense::Earned,
            Some(Deed::Arrive | Deed::Repay)
                if !clause.mentions(Class::Bill) || clause.has_word(&["rent"]) =>
            {
                Sense::Earned
            }
            deed if deed != Some(Deed::Spend) && clause.mentions(Class::Income) => Sense::Earned,
            _ => Sense::Spent,
        }
    }

    fn is_takings(self) -> bool {
        self.verb.at_word(&["cleared"])
            && self.is_object()
            && !self.has_person
            && !self.clause.mentions_any(&[
                Class::Bill,
                Class::Debt,
                Class::Loan,
                Class::OwnAccount,
                Class::Means,
            ])
    }

    fn has_recipient(self) -> bool {
        self.has_person || self.verb.ahead(1).at_word(&["a"]) || self.clause.mentions(Class::Role)
    }

    /// `Acme paid 500` is income, and `rent paid 900` is not.
    fn is_paid_to_me(self) -> bool {
        let clause = self.clause;
        let is_bill = clause.terms[..self.verb.position()]
            .iter()
            .any(|word| word.is_any(&[Class::Category, Class::Bill]));
        let is_active = !clause.gist.is_passive
            && !clause.has_word(&["to"])
            && self.figure.at.position() > self.verb.position();
        // `staff wages paid` went the other way.
        let comes_in = if clause.mentions(Class::Income) {
            !(clause.mentions(Class::Role) || clause.terms.first().is_some_and(Term::is_person))
                || self.verb.ahead(1).at_word(&["in", "into"])
        } else {
            is_active && !is_bill
        };
        comes_in
            || roles::goes_to_me(clause)
            || clause.has_word(&["client", "customer", "tenant", "boss", "employer"])
    }

    /// The amount itself is what was got or made, and not its price.
    fn is_object(self) -> bool {
        self.verb.position() + 1 == self.figure.at.position()
            || self.figure.at.ahead(1).at_word(&["deposit", "payment", "check", "cheque"])
    }

    /// `got 80 for the bike`, but not `got 20 worth of petrol`.
    fn gets_money(self) -> bool {
        let next = self.verb.ahead(2);
        let is_goods = next.at_word(&["worth", "of"]) || next.at_class(Class::Category);
        (self.verb.at_stem(&["receive", "collect"])
            && !self.clause.has(|word| word.has_stem(&["bill", "fine", "ticket", "notice", "demand"]))
            && (!self.clause.has_word(&["invoice"])
                || self.clause.has_word(&["payment", "against", "client", "customer"])))
            || (self.is_object() && !is_goods)
    }

    /// `made 30`, but not `made a payment of 30` or `found boots for 30`.
    fn makes_money(self) -> bool {
        let is_purchase = self.has_category && !self.is_object() && self.verb.at_stem(&["make", "find"]);
        !is_purchase && !self.clause.has_word(&["payment", "donation", "purchase"])
    }

    /// Whether the verb and the amount together leave no doubt that money moved.
    fn is_plain(self, sense: Sense) -> bool {
        let (is_price, is_free) = (self.figure.mark >= Mark::Price, self.figure.mark >= Mark::Alone);
        let is_explained = sense != Sense::Spent;
        match self.deed {
            Some(Deed::Pay | Deed::Send | Deed::Refund | Deed::Repay) => true,
            Some(Deed::Spend) if self.verb.at_word(&["ate"]) && self.has_person => false,
            Some(Deed::Spend) if self.verb.at_stem(&["lose"]) => self.is_object(),
            Some(Deed::Spend | Deed::Cover | Deed::Invoice) => {
                self.has_category || is_free || (self.verb.at_word(&["spent"]) && self.is_object())
            }
            Some(Deed::Arrive) if !is_explained => false,
            Some(Deed::Earn)
                if is_explained
                    && self.is_object()
                    && self.verb.ahead(2).next_is(|how| how.spells(&["doing"])) =>
            {
                true
            }
            Some(_) if self.verb.at_stem(&["cost", "charge"]) || self.figure.at.after_word(&["for"]) => true,
            Some(_) => is_price || (is_free && (self.has_category || is_explained)),
            None => (is_free && self.has_category) || (is_price && is_explained),
        }
    }

    /// Whether there is sign enough of money to ask about it: `the pitch was 50`.
    fn is_possible(self) -> bool {
        let is_thing = matches!(self.clause.gist.subject, Party::Thing([noun] | [_, noun]) if noun.is_content() && !noun.is(Class::Role));
        let prices_thing = is_thing && self.deed == Some(Deed::Cost) && self.figure.mark == Mark::Alone;
        prices_thing
            || (self.has_person && self.deed == Some(Deed::Spend))
            || self.figure.mark >= Mark::Price
            || (self.has_category && self.deed.is_some())
    }
}

/// `into savings`, `paid off the visa`, `ATM`.
pub fn is_transfer(clause: &Clause) -> bool {
    let is_destination = |at: Cursor<Term>| {
        let lead = if at.after_word(&["my", "the", "our"]) { at.behind(1) } else { at };
        at.at_class(Class::OwnAccount) && lead.after_word(&["to", "into", "off", "paid", "cleared"])
    };
    let is_cash =
        clause.has(|term| term.has_stem(&["withdraw", "withdrawal", "atm"])) && !clause.has_word(&["fee"]);
    let is_from_elsewhere = clause.mentions(Class::Income) || clause.has(Term::is_person);
    is_cash || (!is_from_elsewhere && clause.cursors().any(is_destination))
}
