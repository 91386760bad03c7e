//! Writes a deal as items.

use qilife_domain::{Choice, Direction, Edit, Field, Item, ItemKind, Nature};

use super::{Deal, Flow, Sense, roles};
use crate::clause::{Clause, Mood, span_of};
use crate::item::dating::Dating;
use crate::item::evidence::{CLEAR, Explain, amounts, as_note, choice, quote};
use crate::item::{Drafted, Scene, filing};
use crate::mention::when::{Cue, Lean};
use crate::mention::{Person, Term};
use crate::vocabulary::{Class, Deed};

impl Deal<'_> {
    pub fn write(mut self, scene: Scene) -> Vec<Drafted> {
        self.consult_ledger(scene);
        let transaction = |flow, nature, reason| vec![self.transaction(flow, nature, reason, scene)];
        match (self.account.sense, &self.split) {
            // `Sam paid for dinner`, and no more was said.
            (Sense::Covered | Sense::Handed(_), None)
                if self.figure.is_none() && !self.is_own_share && !roles::goes_to_me(self.clause) =>
            {
                Vec::new()
            }
            (Sense::Spent | Sense::Unclear | Sense::Handed(Flow::Out), Some(split)) => {
                self.shared_bill(split, scene)
            }
            (Sense::Covered, _) | (Sense::Handed(Flow::In), Some(_)) => vec![self.covered(scene)],
            (Sense::Spent, _) => transaction(Flow::Out, None, "It names something that you paid for."),
            (Sense::Earned, _) => transaction(Flow::In, None, "It names money that came in."),
            (Sense::Refunded, _) => transaction(
                Flow::In,
                Some(Nature::Refund),
                "Money back lowers your spending, and is not income.",
            ),
            (Sense::Moved, _) => transaction(
                Flow::Out,
                Some(Nature::Transfer),
                "A move between your own accounts is neither spending nor income.",
            ),
            (Sense::Handed(flow), _) => vec![self.handed(flow, scene)],
            (Sense::Unclear, _) => vec![self.unclear(scene)],
            (Sense::Invoiced, _) => self.debts(Flow::In, Some(Nature::Invoice), scene),
            (Sense::Owed(Flow::Out), _) if self.is_for_own_use() => {
                self.debts(Flow::Out, Some(Nature::Share), scene)
            }
            (Sense::Owed(flow), _) => self.debts(flow, None, scene),
            (Sense::Repaid(flow), _) => self.repayment(flow, scene),
        }
    }

    /// `I owe Ana 12 for lunch` is spending, and cash that was borrowed is not, whatever it then bought.
    fn is_for_own_use(&self) -> bool {
        let clause = self.clause;
        let is_cash = matches!(clause.deed(), Some(Deed::Lend | Deed::Borrow | Deed::Send | Deed::Get))
            || clause.mentions(Class::Loan)
            || clause.has_word(&["atm", "borrow"])
            || clause.cursors().any(|at| at.at_word(&["cash", "money"]) && at.after_word(&["for", "the"]));
        self.thing.is_none() && !is_cash && (roles::has_purpose(clause) || clause.mentions(Class::Category))
    }

    /// What every item of a deal has.
    pub(super) fn draft(
        &self,
        kind: ItemKind,
        direction: Direction,
        nature: Option<Nature>,
        person: Option<&Person>,
        reason: &str,
        scene: Scene,
    ) -> Drafted {
        let (title, matter) = self.title(scene);
        let mut item =
            Item { span: Some(self.span), direction: Some(direction), nature, ..Item::new(kind, title) };
        let words = self.clause.span();
        item.explain(Field::Kind, words, CLEAR, reason);
        item.explain(Field::Title, words, CLEAR, "What it was for, in your words.");
        item.explain(Field::Direction, words, CLEAR, explain_direction(direction));
        if nature.is_some() {
            item.explain(Field::Nature, words, CLEAR, reason);
        }
        if let Some(figure) = self.figure {
            figure.apply(&mut item, scene);
        } else if let Some(span) = self.thing.map(span_of) {
            item.thing = Some(span.of(scene.text).trim_end_matches("'s").trim_end_matches("’s").to_owned());
            item.explain(
                Field::Thing,
                span,
                CLEAR,
                format!("{} is what changed hands.", quote(span, scene.text)),
            );
        }
        let (dating, lean) =
            if kind == ItemKind::Obligation { (&self.due, Lean::Ahead) } else { (&self.day, Lean::Back) };
        if let Some(dating) = dating {
            dating.date(&mut item, lean, scene);
        } else if lean == Lean::Back {
            item.date = Some(scene.context.now.date());
            item.explain(Field::Date, None, CLEAR, "No day is named, so it is the day of the capture.");
        }
        // The `friday` of `owe Sam 20 friday` may as well be when it is due.
        let is_past = |day: &&Dating| {
            self.clause.gist.mood == Mood::Past
                || day.own_lean(scene) == Some(Lean::Back)
                || day.when.cue == Cue::From
                || (self.due.is_none() && roles::has_purpose(self.clause))
                || nature == Some(Nature::Share)
        };
        if let Some(day) = self.day.as_ref().filter(|_| kind == ItemKind::Obligation).filter(is_past)
            && !self.due.as_ref().is_some_and(|due| due.overlaps(day))
        {
            day.incur(&mut item, scene);
        }
        if let Some(misgiving) = self.account.misgiving {
            let mut choices = readings(person, Some(direction));
            choices.push(as_note());
            item.doubt(Field::Kind, words, misgiving, "What is this?").choices = choices;
        }
        let matter = self.tipped_on.map_or(matter, Clause::body);
        filing::file(&mut item, self.clause.terms, matter, self.tag, scene);
        let mut drafted = Drafted::from(item);
        drafted.name_people(person, scene);
        drafted
    }

    fn transaction(&self, flow: Flow, nature: Option<Nature>, reason: &str, scene: Scene) -> Drafted {
        let mut drafted = self.draft(ItemKind::Transaction, flow.paid(), nature, None, reason, scene);
        drafted.name_people(
            self.account.people.iter().chain(self.clause.terms.iter().filter_map(Term::person)),
            scene,
        );
        drafted
    }

    /// With no debt open and no purpose given, it may be a gift, a loan or a repayment.
    fn handed(&self, flow: Flow, scene: Scene) -> Drafted {
        let mut drafted = self.transaction(flow, None, "It names a payment, and no debt is open.", scene);
        if !roles::has_purpose(self.clause)
            && !self.clause.mentions_any(&[Class::Gift, Class::Category, Class::Bill, Class::Income])
        {
            let reason = "Nothing says whether it was a payment, a loan or a repayment.";
            let choices = readings(self.account.people.first(), Some(flow.paid()));
            drafted.item.doubt(Field::Kind, self.span, reason, "What was this money?").choices = choices;
        }
        drafted
    }

    fn unclear(&self, scene: Scene) -> Drafted {
        let (person, reason) =
            (self.account.people.first(), "It names a person and an amount, and not who paid or owes.");
        let mut drafted = self.draft(ItemKind::Transaction, Direction::Out, None, person, reason, scene);
        let open = [Flow::In, Flow::Out].into_iter().filter(|&flow| !self.open_debts(flow, scene).is_empty());
        let repayments = open.filter_map(|flow| Some(paid_back(first_name(person)?, flow)));
        drafted.item.doubt(Field::Kind, self.span, reason, "Who paid or owes whom?").choices =
            repayments.chain(readings(person, None)).collect();
        drafted.item.doubt(Field::Direction, self.span, reason, "Which way did it go?");
        drafted
    }

    fn debts(&self, flow: Flow, nature: Option<Nature>, scene: Scene) -> Vec<Drafted> {
        let reason = match (flow, nature) {
            (_, Some(Nature::Share)) => "You owe it for something that you had, so it is also spending.",
            (_, Some(_)) => "An invoice is owed to you, and becomes income as it is paid.",
            (Flow::In, _) => "It says that something is owed to you.",
            (Flow::Out, _) => "It says that you owe something.",
        };
        let debt = |person| self.draft(ItemKind::Obligation, flow.owed(), nature, person, reason, scene);
        let mut debts: Vec<_> = self.account.people.iter().map(Some).map(debt).collect();
        let joint =
            self.figure.filter(|figure| !figure.is_per_head() && !self.clause.has_word(&["each", "both"]));
        if let (Ok(heads @ 2..), Some(money)) =
            (u16::try_from(debts.len()), joint.and_then(|figure| figure.money))
        {
            for Drafted { item, .. } in &mut debts {
                let reason = "It could be for each person or for all of them.";
                item.doubt(Field::Amount, self.span, reason, "How much for this person?").choices =
                    amounts([money, money.share(heads)]);
            }
        }
        if debts.is_empty() { vec![debt(None)] } else { debts }
    }
}

fn explain_direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Out => "It went from you.",
        Direction::In => "It came to you.",
        Direction::OwedToMe => "It is owed to you.",
        Direction::IOwe => "You owe it.",
    }
}

/// What an amount can be, given who else is named and which way it went, if either is known.
fn readings(person: Option<&Person>, went: Option<Direction>) -> Vec<Choice> {
    use {Direction::*, ItemKind::*};
    let way = |label: String, kind, direction| choice(label, [Edit::Kind(kind), Edit::Direction(direction)]);
    let Some(name) = first_name(person) else {
        let to_do = choice("Something to do", [Edit::Kind(Action), Edit::Amount(None)]);
        return vec![
            way("I spent it".into(), Transaction, Out),
            way("I received it".into(), Transaction, In),
            to_do,
        ];
    };
    let (owes_me, i_owe) = (
        way(format!("{name} owes me"), Obligation, OwedToMe),
        way(format!("I owe {name}"), Obligation, IOwe),
    );
    let (i_paid, paid_me) =
        (way(format!("I paid {name}"), Transaction, Out), way(format!("{name} paid me"), Transaction, In));
    match went {
        Some(Out) => vec![i_paid, paid_back(name, Flow::Out), owes_me],
        Some(In) => vec![paid_me, paid_back(name, Flow::In), i_owe],
        _ => vec![owes_me, i_owe, i_paid, paid_me],
    }
}

fn paid_back(name: &str, flow: Flow) -> Choice {
    let label = if flow == Flow::In { format!("{name} paid me back") } else { format!("I paid {name} back") };
    choice(label, [Edit::Kind(ItemKind::Repayment), Edit::Direction(flow.paid())])
}

fn first_name(person: Option<&Person>) -> Option<&str> {
    person?.who.name().split(' ').next()
}
