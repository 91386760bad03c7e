//! Clauses that complete the deal before them: `… so I owe her 12`, `… split with Raj`,
//! `… still owe 15`, `… he'll pay me friday`.

use qilife_domain::Money;

use super::{Deal, Figure, Flow, Sense, Split, roles};
use crate::clause::{Break, Clause, Mood, Party};
use crate::item::dating::Dating;
use crate::item::{Scene, filing};
use crate::mention::when::Cue;
use crate::mention::{Person, Term};
use crate::vocabulary::{Class, Deed};

impl<'a> Deal<'a> {
    /// Takes in `clause` if it only says more about this deal.
    pub fn absorb(&mut self, clause: &'a Clause<'a>, scene: Scene) -> bool {
        let names_nobody_new =
            clause.terms.iter().filter_map(Term::person).all(|person| self.involves(person));
        let is_near = names_nobody_new && clause.after < Break::Line;
        let is_absorbed = (names_nobody_new && self.take_remainder(clause))
            || (is_near && self.take_promise(clause))
            || (is_near && self.take_own_share(clause))
            || self.take_payer(clause)
            || self.take_split(clause, scene)
            || (is_near && self.take_figure(clause))
            || (is_near && (self.take_restatement(clause, scene) || self.take_day(clause)));
        if is_near && says_square(clause) && self.figure.is_some() {
            self.squared = Some(clause.span());
        }
        if is_absorbed {
            self.span = self.span.join(clause.span());
            self.tag = self.tag.or_else(|| filing::tag([clause]));
        } else if is_near && Figure::of(clause).is_none() {
            self.take_afterthought(clause);
        }
        is_absorbed
    }

    fn involves(&self, person: &Person) -> bool {
        let named = self.clause.terms.iter().take(super::split::MOST_WAYS).filter_map(Term::person);
        self.account.people.iter().chain(named).any(|known| known.who == person.who)
    }

    fn money(&self) -> Option<Money> {
        self.figure?.money
    }

    fn take_remainder(&mut self, clause: &'a Clause<'a>) -> bool {
        let (Sense::Handed(flow) | Sense::Repaid(Some(flow))) = self.account.sense else { return false };
        let is_remainder =
            self.figure.is_some() && self.remainder.is_none() && clause.mentions(Class::Remainder);
        let Some(figure) = Figure::of(clause).filter(|_| is_remainder) else { return false };
        (self.account.sense, self.remainder) = (Sense::Repaid(Some(flow)), Some(figure.term));
        self.due = Dating::of(clause, |when| !when.is_now());
        true
    }

    /// When, or just that, it will be paid back.
    fn take_promise(&mut self, clause: &'a Clause<'a>) -> bool {
        let is_return = |term: &Term| {
            (term.spells(&["back"]) && !clause.verb().at_stem(&["come", "go", "call", "ring"]))
                || matches!(term.value(Class::Deed), Some(Deed::Repay | Deed::Return))
        };
        let repays = clause.has(|term| {
            is_return(term)
                || term.is(Class::Deadline)
                || term.spells(&["rest", "remainder"])
                || matches!(term.value(Class::Deed), Some(Deed::Pay | Deed::Send))
        });
        let due = Dating::of(clause, |when| when.cue != Cue::Topic && !when.is_now());
        let is_told = clause.verb().at_any(&[Class::Reporting]) && clause.gist.mood != Mood::Command
            || matches!(
                (clause.gist.subject, clause.gist.mood),
                (Party::Pronoun | Party::Named(_), Mood::Future)
            );
        let looks_ahead = is_told
            || clause.terms[0].spells(&["to"])
            || (clause.gist.mood != Mood::Past && clause.deed() != Some(Deed::Owe) && !names_matter(clause));
        let is_errand = clause.gist.mood == Mood::Command
            && (clause.has_word(&["remind"])
                || (clause.verb().at_any(&[Class::Contact]) && clause.deed().is_none()));
        let is_other_sum = Figure::of(clause).is_some_and(|figure| figure.money != self.money());
        if !looks_ahead
            || (says_square(clause) && due.is_none())
            || is_errand
            || is_other_sum
            || !(repays || (is_told && due.is_some()))
        {
            return false;
        }
        match self.account.sense {
            // Money that is to come back was a loan.
            Sense::Handed(flow) if clause.has(is_return) => self.account.sense = Sense::Owed(flow.reversed()),
            Sense::Spent
                if self.split.is_none()
                    && (clause.has(is_return) || (is_told && repays))
                    && self.clause.has(Term::is_person) =>
            {
                self.account = Sense::Owed(Flow::In).with(roles::people_in(self.clause.terms));
            }
            Sense::Covered => self.is_own_share |= self.split.is_none(),
            Sense::Owed(_) | Sense::Invoiced => {
                self.account.misgiving = self.account.misgiving.filter(|_| !clause.has(is_return))
            }
            _ if self.split.is_some() || self.remainder.is_some() => {}
            Sense::Handed(_) | Sense::Repaid(_) if clause.has_word(&["rest", "remainder"]) => {}
            _ => return false,
        }
        self.due = due.or(self.due.take());
        true
    }

    /// `lunch 30, Ana paid`.
    fn take_payer(&mut self, clause: &'a Clause<'a>) -> bool {
        let says_paid = clause.gist.mood == Mood::Past
            && matches!(clause.deed(), Some(Deed::Pay | Deed::Cover))
            && !names_matter(clause)
            && !clause.has(Term::is_amount)
            && !clause.has_word(&["me", "back"]);
        let is_unclaimed = self.is_expense()
            && (!matches!(self.clause.deed(), Some(Deed::Pay | Deed::Spend))
                || self.clause.verb().at_class(Class::Split))
            && clause.after < Break::Line;
        // In `cab with Theo, he paid` only one person can be meant.
        let companion = || Some(roles::people_in(self.clause.terms)).filter(|people| people.len() == 1);
        let payers = match (roles::subjects(clause), clause.gist.subject) {
            (named, Party::Pronoun) if named.is_empty() && clause.has_word(&["he", "she"]) => {
                companion().unwrap_or_default()
            }
            (named, _) => named,
        };
        let is_payer = says_paid && is_unclaimed && !payers.is_empty();
        if is_payer {
            self.account = Sense::Covered.with(payers);
        }
        is_payer
    }

    /// `Tom paid for dinner, my share is 35`.
    fn take_own_share(&mut self, clause: &'a Clause<'a>) -> bool {
        let is_mine = clause.has_word(&["mine"])
            || (clause.has_word(&["my"])
                && clause.has_word(&["share", "half", "third", "quarter", "part", "portion", "bit", "cut"]));
        let Some(figure) = Figure::of(clause).filter(|_| is_mine && self.account.sense == Sense::Covered)
        else {
            return false;
        };
        (self.figure, self.split, self.is_own_share) = (Some(figure), None, true);
        true
    }

    fn take_split(&mut self, clause: &'a Clause<'a>, scene: Scene) -> bool {
        let is_bill =
            matches!(self.account.sense, Sense::Spent | Sense::Covered | Sense::Unclear | Sense::Handed(_));
        // With no amount yet, the terms of sharing still belong to the bill, and the amount is asked for.
        if self.account.sense == Sense::Covered
            && self.figure.is_none()
            && !clause.has(Term::is_amount)
            && let Some(split) = Split::of(clause, scene)
        {
            self.split = Some(split);
            return true;
        }
        let bill = self.money().filter(|_| is_bill && clause.gist.mood != Mood::Unreal);
        let Some(more) = bill.and_then(|bill| Split::of_remark(clause, bill, self.is_expense(), scene))
        else {
            return false;
        };
        let before = self.split.take().unwrap_or_else(|| Split::counted_in(self.clause));
        self.split = Some(before.with(more));
        true
    }

    /// `Sam paid the hotel, it was 210`.
    fn take_figure(&mut self, clause: &'a Clause<'a>) -> bool {
        let is_price = matches!(clause.gist.mood, Mood::Past | Mood::Present)
            && !names_matter(clause)
            && (clause.verb().at_any(&[Class::Auxiliary]) || clause.deed() == Some(Deed::Cost));
        let figure = Figure::of(clause).filter(|_| is_price && self.figure.is_none() && self.thing.is_none());
        self.figure = self.figure.or(figure);
        figure.is_some()
    }

    /// `boots 80, bought on tuesday`.
    fn take_day(&mut self, clause: &'a Clause<'a>) -> bool {
        let only_dates = clause.gist.mood == Mood::Past
            && self.day.is_none()
            && !names_matter(clause)
            && !clause.has(Term::is_amount)
            && clause.after <= Break::Comma;
        let Some(day) = Dating::of(clause, |when| {
            only_dates && when.has_day() && when.cue <= Cue::None && !when.is_now()
        }) else {
            return false;
        };
        self.day = Some(day);
        true
    }

    /// The same deal told again, which supplies what the first telling lacked.
    fn take_restatement(&mut self, clause: &'a Clause<'a>, scene: Scene) -> bool {
        let Some(other) = Deal::of(clause, None, None, scene) else { return false };
        let is_incomplete = |deal: &Self| deal.figure.is_none() && deal.thing.is_none();
        let has_gap = is_incomplete(self) || is_incomplete(&other);
        let is_same_sum = has_gap || (self.money().is_some() && self.money() == other.money());
        let sense = match (self.account.sense, other.account.sense) {
            (Sense::Covered, Sense::Owed(Flow::Out)) => {
                self.is_own_share = other.figure.is_some() || self.split.is_none();
                self.split = self.split.take().filter(|_| !self.is_own_share);
                Sense::Covered
            }
            (Sense::Spent | Sense::Handed(Flow::Out), owed @ Sense::Owed(Flow::In))
                if is_same_sum && !roles::has_purpose(clause) && self.split.is_none() =>
            {
                owed
            }
            (Sense::Handed(flow) | Sense::Repaid(Some(flow)), Sense::Repaid(_))
            | (Sense::Repaid(_), Sense::Handed(flow) | Sense::Repaid(Some(flow)))
                if has_gap =>
            {
                Sense::Repaid(Some(flow))
            }
            (first, second)
                if has_gap && (first == second || (second == Sense::Spent && !names_matter(clause))) =>
            {
                first
            }
            _ => return false,
        };
        if other.account.sense.is_personal() {
            self.account.misgiving = other.account.misgiving;
        }
        if self.account.people.is_empty() {
            self.account.people = other.account.people;
        }
        self.account.sense = sense;
        self.figure = other.figure.or(self.figure);
        self.thing = self.thing.or(other.thing).filter(|_| self.figure.is_none());
        self.day = self.day.take().or(other.day);
        self.due = self.due.take().or(other.due);
        true
    }

    /// `…, settled` and `…, it's a loan` say what kind of payment it was.
    fn take_afterthought(&mut self, clause: &Clause) {
        let Sense::Handed(flow) = self.account.sense else { return };
        if clause.gist.mood != Mood::Unreal && clause.mentions(Class::Loan) {
            self.account.sense = Sense::Owed(flow.reversed());
        } else if says_square(clause) {
            self.account.sense = Sense::Repaid(Some(flow));
        }
    }
}

/// `we're square`, `all settled`; but not `nearly square`.
fn says_square(clause: &Clause) -> bool {
    clause.mentions(Class::Level)
        && !clause.mentions_any(&[Class::Unreal, Class::Negation])
        && !clause.has(Term::is_amount)
}

/// Whether a clause has a noun of its own, unlike `it was 40` or `need to pay it back`.
pub fn names_matter(clause: &Clause) -> bool {
    let of_any_deal =
        [Class::Deadline, Class::Means, Class::Income, Class::MoneyNoun, Class::Remainder, Class::Half];
    let verb = clause.verb().peek().map(|verb| verb.span);
    clause.body().iter().any(|term| {
        term.is_content()
            && Some(term.span) != verb
            && !term.is_any(&of_any_deal)
            && !term.spells(&["part", "portion"])
            && (!term.is_verb() || term.is(Class::Category))
    })
}
