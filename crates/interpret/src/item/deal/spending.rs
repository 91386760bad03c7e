//! The owner's own spending and income.

use super::{Account, Figure, Flow, Sense, Telling, roles};
use crate::clause::{Clause, Party};
use crate::mention::money::Mark;
use crate::mention::{Person, Term};
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed};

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
        let (clause, deed) = (self.clause, self.clause.deed());
        let has_debt = |person: &Person| !self.scene.context.ledger.debts_with(person.who.name()).is_empty();
        let Some(figure) = self.figure else {
            // `paid Sam` needs no amount when a debt is open.
            let people = Some(roles::objects(clause)).filter(|people| people.iter().any(has_debt))?;
            return (deed == Some(Deed::Pay) && clause.gist.is_mine())
                .then(|| Sense::Handed(Flow::Out).with(people));
        };
        let is_talk = (deed.is_none()
            && clause.verb().at_any(&[Class::NoPayment, Class::Reporting, Class::Stative]))
            || clause.verb().entry(Class::NoPayment).is_some_and(|verb| !verb.rest.is_empty())
            || (deed != Some(Deed::Pay) && clause.mentions(Class::Estimate));
        let is_gossip = matches!(clause.gist.subject, Party::Pronoun) && !roles::goes_to_me(clause);
        // In `ISO 1600 was best for the film` the amount is no price of the film.
        let is_subject = figure.at.position() < clause.verb().position() && deed == Some(Deed::Cost);
        let has_category = clause.mentions_any(&[Class::Category, Class::Bill]) && !is_subject;
        // `ran 5`, `weight was 80`: with no sign of money at all, the number is something else.
        let is_reading = figure.mark < Mark::Currency
            && clause.mentions(Class::Reading)
            && !has_category
            && !matches!(deed, Some(Deed::Pay | Deed::Spend));
        if is_talk || is_gossip || is_reading || (figure.is_rate() && deed != Some(Deed::Pay)) {
            return None;
        }
        let sense = self.sense(figure, has_category);
        let is_price = figure.mark >= Mark::Price;
        let is_plain = match deed {
            Some(Deed::Pay | Deed::Send | Deed::Refund | Deed::Repay) => true,
            Some(Deed::Spend) if clause.verb().at_stem(&["lose"]) => {
                figure.at.position() == clause.verb().position() + 1
            }
            Some(Deed::Spend | Deed::Cover | Deed::Invoice) => has_category || figure.mark > Mark::BeforeNoun,
            Some(Deed::Arrive) if sense == Sense::Spent => false,
            Some(_) => {
                is_price
                    || clause.verb().at_stem(&["cost", "charge"])
                    || figure.at.after_word(&["for"])
                    || (figure.mark > Mark::BeforeNoun && (has_category || sense != Sense::Spent))
            }
            None => (has_category && figure.mark > Mark::BeforeNoun) || (is_price && sense != Sense::Spent),
        };
        let mut people = roles::objects(clause);
        if sense == Sense::Earned && people.is_empty() {
            people = roles::subjects_or_noun(clause, self.scene);
            people.retain(has_debt);
        }
        let has_any_sign = is_plain
            || is_price
            || (has_category && deed.is_some())
            || (deed == Some(Deed::Cost)
                && figure.mark == Mark::Alone
                && matches!(clause.gist.subject, Party::Thing([noun] | [_, noun]) if noun.is_content() && !noun.is(Class::Role)));
        has_any_sign.then(|| {
            sense.with(people).doubted_unless(is_plain, "The verb does not say that money was paid.")
        })
    }

    fn sense(self, figure: Figure, has_category: bool) -> Sense {
        let (clause, deed, verb) = (self.clause, self.clause.deed(), self.clause.verb());
        let (is_mine, is_passive) = (clause.gist.is_mine(), clause.gist.is_passive);
        let has_person = !roles::objects(clause).is_empty();
        let to_or_from = |flow, otherwise| if has_person { Sense::Handed(flow) } else { otherwise };
        let is_income = clause.mentions(Class::Income);
        let takes_sum = verb.position() + 1 == figure.at.position()
            || (clause.has_word(&["deposit", "payment", "check", "cheque"]) && !has_category);
        match deed {
            Some(Deed::Refund)
                if is_mine
                    && !is_passive
                    && (has_person || verb.ahead(1).at_word(&["a"]) || clause.mentions(Class::Role)) =>
            {
                to_or_from(Flow::Out, Sense::Spent)
            }
            _ if clause.mentions(Class::Refund) => Sense::Refunded,
            _ if is_transfer(clause) => Sense::Moved,
            Some(Deed::Pay | Deed::Send)
                if is_mine && is_passive && !clause.has_word(&["me", "card", "cash"]) =>
            {
                to_or_from(Flow::In, Sense::Earned)
            }
            Some(Deed::Pay) if has_person && clause.has_word(&["by"]) && is_passive => Sense::Covered,
            Some(Deed::Pay | Deed::Send | Deed::Repay) if is_mine => to_or_from(Flow::Out, Sense::Spent),
            Some(Deed::Pay | Deed::Send) => {
                // `Acme paid 500` is income, and `rent paid 900` is not.
                let names_payer = !has_category
                    && !is_income
                    && !is_passive
                    && !clause.has_word(&["to"])
                    && figure.at.position() > verb.position();
                let is_employer = clause.has_word(&["client", "customer", "tenant", "boss", "employer"]);
                if roles::goes_to_me(clause)
                    || (is_income && !clause.mentions(Class::Role))
                    || is_employer
                    || names_payer
                {
                    Sense::Earned
                } else {
                    to_or_from(Flow::Out, Sense::Spent)
                }
            }
            Some(Deed::Get) if verb.at_stem(&["receive", "collect"]) && !clause.mentions(Class::Bill) => {
                to_or_from(Flow::In, Sense::Earned)
            }
            Some(Deed::Get)
                if takes_sum
                    && !verb.ahead(2).at_word(&["worth", "of"])
                    && !verb.ahead(2).at_class(Class::Category) =>
            {
                to_or_from(Flow::In, Sense::Earned)
            }
            Some(Deed::Earn)
                if !clause.has_word(&["payment", "donation", "purchase"])
                    && (takes_sum || !has_category || !verb.at_stem(&["make", "find"])) =>
            {
                Sense::Earned
            }
            Some(Deed::Arrive | Deed::Repay)
                if !clause.mentions(Class::Bill) || clause.has_word(&["rent"]) =>
            {
                Sense::Earned
            }
            _ if is_income && deed != Some(Deed::Spend) => Sense::Earned,
            _ => Sense::Spent,
        }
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
    is_cash
        || (clause.cursors().any(is_destination)
            && !clause.mentions(Class::Income)
            && !clause.has(Term::is_person))
}
