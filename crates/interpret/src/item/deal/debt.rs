//! Verbs of owing, lending and paying back.

use super::{Account, Flow, Sense, Telling, roles};
use crate::clause::{Mood, Party};
use crate::mention::Term;
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed};

impl Telling<'_> {
    pub fn owing(self) -> Option<Account> {
        let clause = self.clause;
        let is_passive =
            clause.gist.is_passive || (clause.gist.mood == Mood::Past && clause.has_word(&["by"]));
        let other_side = || roles::objects_or_noun(clause, self.scene);
        let account = match clause.gist.subject {
            // `40 owed to Sam`
            Party::Thing(subject) if subject.iter().any(Term::is_amount) => {
                Sense::Owed(Flow::inward_if(clause.has_word(&["by", "from", "me"]))).with(other_side())
            }
            Party::Me => {
                // A word of address that is not known may stand before the name.
                let past_title = || roles::listed(clause.verb().ahead(2));
                let people =
                    Some(other_side()).filter(|people| !people.is_empty()).unwrap_or_else(past_title);
                Sense::Owed(Flow::inward_if(is_passive)).with(people)
            }
            _ if self.is_between_others() => return None,
            _ => Sense::Owed(Flow::inward_if(!is_passive)).with(roles::subjects_or_noun(clause, self.scene)),
        };
        let is_figurative = self.figure.is_none() && (account.people.is_empty() || self.is_no_thing());
        (!is_figurative).then_some(account)
    }

    /// `20 is due to me from Sam`, `some money is payable by me to Sam`.
    pub fn falling_due(self) -> Option<Account> {
        let clause = self.clause;
        let side = clause
            .cursors()
            .filter(|at| at.at_word(&["due", "payable", "owing"]))
            .map(|at| at.ahead(1))
            .find(|at| at.ahead(1).at_word(&["me"]))?;
        clause
            .has(Term::is_person)
            .then(|| Sense::Owed(Flow::inward_if(side.at_word(&["to"]))).with(roles::people_in(clause.terms)))
    }

    /// `I have a debt of 30 with Sam`, `30 pending from Sam`, `30 to be given to Sam`.
    pub fn in_debt(self) -> Option<Account> {
        let clause = self.clause;
        let named =
            clause.cursors().find(|at| at.next_is(Term::is_person)).filter(|_| self.figure.is_some())?;
        let says = |words: &[&str]| clause.cursors().any(|at| at.at_phrase(words));
        let is_open = clause.has_word(&["pending", "outstanding", "receivable"])
            || (says(&["to", "be"])
                && clause.has_word(&["given", "collected", "returned", "received", "repaid"]));
        let has_debt = clause.has_word(&["debt"]) && clause.verb().at_any(&[Class::Auxiliary]);
        let flow = if is_open && named.after_word(&["from", "to"]) {
            Flow::inward_if(named.after_word(&["from"]))
        } else if has_debt && (clause.gist.is_mine() || clause.has_word(&["me"])) {
            Flow::inward_if(!clause.gist.is_mine())
        } else {
            return None;
        };
        Some(Sense::Owed(flow).with(roles::listed(named)))
    }

    /// `Sam has to give me 20`.
    pub fn has_to_pay_me(self) -> Option<Account> {
        let pays = matches!(self.clause.deed()?, Deed::Pay | Deed::Send | Deed::Repay | Deed::Return);
        let is_owed = pays
            && (self.figure.is_some()
                || (roles::is_return(self.clause) && self.clause.deed() == Some(Deed::Pay)))
            && (roles::involves_me(self.clause)
                || (matches!(self.clause.gist.subject, Party::Named(_))
                    && self.clause.deed() == Some(Deed::Return)
                    && !self.is_between_others()));
        is_owed.then(|| Sense::Owed(Flow::In).with(roles::subjects_or_noun(self.clause, self.scene)))
    }

    /// `flow` is the way that it would be owed if the owner were the subject.
    pub fn lending(self, flow: Flow) -> Option<Account> {
        let clause = self.clause;
        let is_lent_thing = matches!(clause.gist.subject, Party::Thing(_))
            && !roles::objects(clause).is_empty()
            && !clause.mentions(Class::Role);
        let account = if clause.gist.is_mine() || is_lent_thing {
            let people = Some(roles::objects_or_noun(clause, self.scene)).filter(|people| !people.is_empty());
            Sense::Owed(flow).with(people.unwrap_or_else(|| roles::people_in(clause.terms)))
        } else if self.is_between_others() || (roles::owner(clause).is_some() && !roles::involves_me(clause))
        {
            return None;
        } else {
            Sense::Owed(flow.reversed()).with(roles::subjects_or_noun(clause, self.scene))
        };
        // `spotted Sam at the shops` lends nothing.
        let is_plain = clause.verb().at_stem(&["lend", "loan", "borrow"]) || clause.mentions(Class::Loan);
        let is_loan = if is_plain {
            self.figure.is_some() || !self.is_no_thing()
        } else {
            self.figure.is_some() && !account.people.is_empty()
        };
        // In many languages one verb both lends and borrows.
        let is_calque = clause.deed() == Some(Deed::Borrow)
            && (clause.verb().ahead(1).at_word(&["me"])
                || clause.cursors().any(|at| at.after_word(&["to"]) && at.next_is(Term::is_person)));
        is_loan.then(|| account.doubted_unless(!is_calque, "It could mean either lent or borrowed."))
    }

    /// `gave Sam my drill`, when another clause says that it will come back.
    pub fn handed_for_now(self) -> Option<Account> {
        let clause = self.clause;
        roles::thing(clause).filter(|_| self.figure.is_none() && !self.is_no_thing())?;
        let (flow, people) = if roles::goes_to_me(clause) {
            (Flow::Out, roles::subjects(clause))
        } else {
            (Flow::In, roles::objects(clause))
        };
        (!people.is_empty() && (flow == Flow::Out || roles::subjects(clause).is_empty()))
            .then(|| Sense::Owed(flow).with(people))
    }

    pub fn repaying(self) -> Option<Account> {
        let (clause, deed) = (self.clause, self.clause.deed());
        let pays_back = deed == Some(Deed::Pay) && clause.has_word(&["back"]);
        let is_business = |term: &Term| {
            term.is_any(&[Class::Category, Class::Place, Class::Bill, Class::OwnAccount])
                && !term.is(Class::Role)
        };
        let (flow, people) = match clause.gist.subject {
            Party::Me => {
                let people = if clause.mentions(Class::Role) || pays_back {
                    roles::objects_or_noun(clause, self.scene)
                } else {
                    roles::objects(clause)
                };
                let people =
                    if people.is_empty() { roles::owner(clause).into_iter().collect() } else { people };
                // `paid off the 30 I owed Sam`, `cleared my 30 with Sam`
                let is_creditor = |at: &Cursor<Term>| {
                    at.after_word(&["owed", "owe", "with"]) && at.next_is(Term::is_person)
                };
                let creditor = clause
                    .cursors()
                    .find(is_creditor)
                    .filter(|_| deed == Some(Deed::Repay) || clause.mentions(Class::Debt));
                let people =
                    if people.is_empty() { creditor.map(roles::listed).unwrap_or_default() } else { people };
                let is_taken_to =
                    clause.verb().at_stem(&["take"]) && !clause.has_word(&["from", "off", "my"]);
                (Flow::inward_if((deed == Some(Deed::Get) && !is_taken_to) || clause.gist.is_passive), people)
            }
            // `drill returned to Sam`, `the airline gave me 30 back`
            Party::Thing(subject)
                if subject.iter().any(is_business) || !(clause.mentions(Class::Role) || pays_back) =>
            {
                (Flow::inward_if(!clause.has_word(&["to"])), roles::objects(clause))
            }
            _ if self.is_between_others() => return None,
            _ => (Flow::In, roles::subjects_or_noun(clause, self.scene)),
        };
        let is_handed_over = deed.is_some() || !clause.verb().at_any(&[Class::Contact]);
        let is_thing = is_handed_over && roles::thing(clause).is_some() && !self.is_no_thing();
        let has_matter = (self.figure.is_some() && is_handed_over)
            || is_thing
            || matches!(deed, Some(Deed::Repay | Deed::Pay))
            || (deed == Some(Deed::Send) && clause.has_word(&["owed", "owe"]));
        let has_party = !people.is_empty() || (pays_back && clause.gist.is_mine() && !clause.gist.is_passive);
        // `settled up with Sam` does not say who paid.
        let is_directed = !(clause.verb().at_stem(&["settle", "square"]) && clause.gist.is_mine());
        (has_party && has_matter).then(|| Sense::Repaid(is_directed.then_some(flow)).with(people))
    }

    /// `Ana and I are square`.
    pub fn squared(self) -> Option<Account> {
        let clause = self.clause;
        let is_said = clause.cursors().any(|at| {
            at.at_any(&[Class::Level])
                && at.after_word(&["are", "am", "all"])
                && !at.ahead(1).next_is(Term::is_content)
        });
        let person =
            clause.terms.iter().find(|term| term.is_person()).or(clause.antecedent).filter(|_| is_said)?;
        Some(Sense::Repaid(None).with(roles::people_in([person])))
    }

    /// `Sam has my drill`, `my drill is with Sam`, `I still have Sam's drill`.
    pub fn holding(self) -> Option<Account> {
        let (clause, verb) = (self.clause, self.clause.verb());
        let (has, next) = (verb.at_word(&["has", "have", "got", "took"]), verb.ahead(1));
        let is_loan = clause.mentions(Class::Loan);
        let (flow, people) = match clause.gist.subject {
            Party::Named(_)
                if has && (next.at_word(&["my", "our"]) || (is_loan && roles::involves_me(clause))) =>
            {
                (Flow::In, roles::subjects(clause))
            }
            Party::Thing([first, ..]) if first.spells(&["my", "our"]) && next.at_word(&["with"]) => {
                (Flow::In, roles::listed(next.ahead(1)))
            }
            Party::Me if has && next.next_is(Term::is_person) => {
                (Flow::Out, roles::owner(clause).into_iter().collect())
            }
            _ => return None,
        };
        let is_held = !people.is_empty()
            && roles::thing(clause).is_some()
            && !self.is_no_thing()
            && !clause.mentions(Class::Appointment);
        is_held.then(|| {
            Sense::Owed(flow)
                .with(people)
                .doubted_unless(is_loan || clause.has_word(&["still"]), "Nothing says that it was lent.")
        })
    }

    /// `owe Sam a call`, `lent a hand`.
    fn is_no_thing(self) -> bool {
        roles::thing(self.clause).and_then(<[Term]>::last).is_some_and(|head| head.is(Class::NotAThing))
    }
}
