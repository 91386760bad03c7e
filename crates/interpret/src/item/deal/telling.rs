//! What a verb says happened, given who did it to whom. The rules for debts are in `debt.rs`, and
//! those for the owner's own money in `spending.rs`.

use super::{Account, Deal, Figure, Flow, Sense, label, roles};
use crate::clause::{Clause, Mood};
use crate::item::Scene;
use crate::item::dating::Dating;
use crate::mention::when::{Cue, Lean, When};
use crate::mention::{Person, Term};
use crate::vocabulary::{Class, Deed, Form};

/// A clause with a verb, and what the rules keep asking of it.
#[derive(Clone, Copy)]
pub struct Telling<'a> {
    pub clause: &'a Clause<'a>,
    pub figure: Option<Figure<'a>>,
    /// Which way its date points.
    pub lean: Option<Lean>,
    pub scene: Scene<'a>,
}

impl Telling<'_> {
    /// `earlier` is the deal before it, whose verb it may share.
    pub fn by_mood(self, day: Option<&Dating>, earlier: Option<&Deal>) -> Option<Account> {
        let clause = self.clause;
        match clause.gist.mood {
            _ if let Some(account) = self.forgiving().or_else(|| self.only_noted()) => Some(account),
            Mood::Label | Mood::Present | Mood::Future | Mood::Need
                if let Some(account) = self.falling_due().or_else(|| self.in_debt()) =>
            {
                Some(account)
            }
            Mood::Label => label::account(clause, self.figure?, day, earlier, self.scene),
            Mood::Past | Mood::Present | Mood::Need => {
                self.account().filter(|account| account.sense != Sense::Spent || !self.is_yet_to_pay())
            }
            // Nobody is reminded to spend.
            Mood::Command
                if clause.gist.body == 0
                    && clause.verb().at_word(&["spend"])
                    && clause.verb().ahead(1).next_is(Term::is_amount)
                    && self.lean != Some(Lean::Ahead)
                    && !clause.has_when(|when| when.cue == Cue::By)
                    && !clause.has_word(&["voucher", "credit", "gift", "points"]) =>
            {
                self.account()
            }
            // `split a 54 cab with Theo`: the verb is its own past.
            Mood::Command
                if clause.gist.body == 0
                    && clause.verb().at_word(&["split"])
                    && self.figure.is_some_and(Figure::is_money)
                    && clause.mentions_any(&[Class::Category, Class::Bill])
                    && clause.has(Term::is_person)
                    && self.lean != Some(Lean::Ahead)
                    && !clause.has_when(When::repeats) =>
            {
                Some(Sense::Spent.with(Vec::new()))
            }
            // In `pay 20 for lunch yesterday` the date gives the tense.
            Mood::Command
                if self.lean == Some(Lean::Back)
                    && clause.gist.body == 0
                    && day.is_some_and(|day| !day.when.is_calendar_date()) =>
            {
                self.account()
            }
            _ => None,
        }
    }

    /// `put down 30 for Noreen` does not say who paid or owes.
    fn only_noted(self) -> Option<Account> {
        let (clause, verb) = (self.clause, self.clause.verb());
        let is_entry = verb.at_phrase(&["make", "a", "note"])
            || (verb.at_any(&[Class::Bookkeeping])
                && (!verb.at_word(&["put", "add"]) || clause.has_word(&["down"])));
        let says_more = clause.mentions_any(&[Class::Category, Class::Bill, Class::Debt, Class::Loan])
            || verb.rest().iter().skip(1).any(|word| word.is(Class::Deed));
        let people =
            (is_entry && self.figure?.is_money() && !says_more).then(|| roles::people_in(clause.terms))?;
        (!people.is_empty()).then(|| Sense::Unclear.with(people))
    }

    /// `got a parking fine, 70, due by the 20th`.
    fn is_yet_to_pay(self) -> bool {
        let clause = self.clause;
        !matches!(clause.deed(), Some(Deed::Pay | Deed::Spend | Deed::Send | Deed::Repay | Deed::Cover))
            && clause.has_word(&["due", "payable"])
            && clause.has_when(|when| when.has_day())
    }

    fn account(self) -> Option<Account> {
        let (clause, deed) = (self.clause, self.clause.deed());
        match clause.gist.mood {
            _ if deed == Some(Deed::Owe) => self.owing(),
            Mood::Need => self.has_to_pay_me(),
            Mood::Present => self.squared().or_else(|| self.holding()).or_else(|| self.in_present_tense()),
            _ if clause.verb().at_word(&["took"]) && !clause.gist.is_mine() => {
                self.happened().or_else(|| self.holding())
            }
            _ => self.squared().or_else(|| self.happened()),
        }
    }

    /// Not everyone marks the past: `I pay 20 for taxi`, `Sam give me back 10`, `salary is in, 2100`.
    fn in_present_tense(self) -> Option<Account> {
        let clause = self.clause;
        if matches!(clause.deed(), Some(Deed::Lend | Deed::Borrow))
            && clause.verb().next_is(|verb| verb.form == Form::Ing)
        {
            return self.happened();
        }
        let is_done = clause.has_word(&["already"]) || self.lean == Some(Lean::Back);
        let is_of_thing = match clause.deed() {
            Some(Deed::Lend | Deed::Borrow) => {
                self.lean != Some(Lean::Ahead) && !clause.has_word(&["can", "always", "usually", "often"])
            }
            Some(Deed::Return | Deed::Send | Deed::Pay) => is_done,
            _ => false,
        };
        if is_of_thing && self.figure.is_none() && clause.has(|term| term.is_person()) {
            return self.happened();
        }
        let is_standing =
            self.figure?.is_rate() || clause.has_when(When::repeats) || self.lean == Some(Lean::Ahead);
        let is_unmarked = clause.deed().is_some()
            && clause.verb().next_is(|verb| verb.form == Form::Base && verb.is_content());
        let has_come_in = clause.mentions(Class::Income) && clause.verb().ahead(1).at_word(&["in"]);
        let account = (!is_standing && (is_unmarked || has_come_in)).then(|| self.happened())??;
        // `the customer give me 5`
        let is_to_me = !clause.gist.is_mine()
            && clause.verb().ahead(1).at_word(&["me"])
            && !clause.has_word(&["will", "can", "always", "usually"])
            && !account.sense.is_personal()
            && roles::subjects(clause).is_empty();
        let is_past = has_come_in
            || is_done
            || is_to_me
            || clause.has_when(|when| when.is_today())
            || self.lean == Some(Lean::Back)
            || account.sense.is_personal();
        Some(account.doubted_unless(is_past, "Nothing says whether it has happened yet."))
    }

    fn happened(self) -> Option<Account> {
        let (clause, is_mine) = (self.clause, self.clause.gist.is_mine());
        let is_return = roles::is_return(clause);
        let is_loan = clause.mentions(Class::Loan)
            && !is_return
            && !clause.has_word(&["in", "payment"])
            && (clause.has(|term| term.is_person()) || clause.mentions(Class::Role));
        let is_theirs = !roles::subjects(clause).is_empty();
        match clause.deed() {
            Some(Deed::Lend) => self.lending(Flow::In),
            Some(Deed::Borrow) => self.lending(Flow::Out),
            Some(Deed::Send) if is_loan => self.lending(Flow::In),
            Some(Deed::Send)
                if self.scene.foresees_return
                    && let Some(account) = self.handed_for_now() =>
            {
                Some(account)
            }
            Some(Deed::Earn) if is_loan && clause.verb().at_stem(&["make"]) => self.lending(Flow::In),
            Some(Deed::Get) if is_loan => self.lending(Flow::Out),
            Some(Deed::Cost) if is_loan && clause.verb().at_word(&["had"]) => self.lending(Flow::Out),
            // `Jo cleared the drive for 20` is work at a price.
            Some(Deed::Repay)
                if is_theirs
                    && clause.verb().at_stem(&["clear"])
                    && self.figure.is_some_and(|figure| figure.at.after_word(&["for"])) =>
            {
                Some(Sense::Handed(Flow::Out).with(roles::subjects(clause)))
            }
            Some(Deed::Repay | Deed::Return) => self.repaying().or_else(|| self.money_back()),
            Some(Deed::Get) if is_return && is_mine => self.repaying().or_else(|| self.money_back()),
            deed if is_return
                && (deed.is_some()
                    || (clause.verb().at_any(&[Class::Verb])
                        && !clause.verb().at_any(&[Class::Reporting])))
                && let Some(account) = self.repaying() =>
            {
                Some(account)
            }
            Some(Deed::Invoice) if is_mine && !clause.gist.is_passive => self.invoiced(),
            Some(Deed::Send)
                if (is_mine || (!is_theirs && clause.has_word(&["to"]) && !roles::goes_to_me(clause)))
                    && clause.has_word(&["invoice"]) =>
            {
                self.invoiced()
            }
            Some(Deed::Spend) if self.is_sale() => Some(Sense::Earned.with(roles::subjects(clause))),
            _ if is_theirs => self.theirs(),
            Some(Deed::Cover) if is_mine && let Some(people) = self.beneficiaries() => {
                Some(Sense::Owed(Flow::In).with(people))
            }
            _ => self.own_money(),
        }
    }

    fn invoiced(self) -> Option<Account> {
        let mut people = roles::objects_or_noun(self.clause, self.scene);
        if people.is_empty() {
            people.extend(roles::as_person(roles::noun(self.clause.verb().ahead(1)), self.scene));
        }
        self.figure.map(|_| Sense::Invoiced.with(people))
    }

    /// Those whose bill the owner paid.
    fn beneficiaries(self) -> Option<Vec<Person>> {
        let clause = self.clause;
        let after_for = || {
            clause
                .cursors()
                .find(|at| at.after_word(&["for"]) && at.next_is(|term| term.is_person()))
                .map(roles::listed)
        };
        let people = Some(roles::objects(clause))
            .filter(|named| !named.is_empty())
            .or_else(after_for)
            .or_else(|| Some(vec![roles::owner(clause)?]));
        people.filter(|_| self.figure.is_some() || clause.mentions(Class::Category))
    }
}
