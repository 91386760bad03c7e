//! Writes a task as an action.

use super::anniversary::names_anniversary;
use super::ground::Ground;
use super::plan::Plan;
use super::{Task, due_date};
use crate::clause::{Clause, Mood, Party};
use crate::item::dating::Dating;
use crate::item::evidence::{CLEAR, DOUBTFUL, Explain, STATED, as_note, choice, quote};
use crate::item::title::Title;
use crate::item::{Drafted, Scene, deal, duration, filing};
use crate::job;
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::{Cue, When};
use crate::vocabulary::{Class, Deed};
use qilife_domain::{Edit, Field, Item, ItemKind, Span};

impl<'a> Task<'a> {
    pub fn write(self, scene: Scene) -> Drafted {
        let clause = self.clause;
        let span = self.clauses().map(Clause::span).fold(clause.span(), Span::join);
        let plan = Plan::of(&self.clauses().collect::<Vec<_>>());
        let mut dating = Dating::planned(self.dating(&plan, scene), clause, scene);
        if let Some(dating) = dating.as_mut().filter(|_| names_anniversary(clause)) {
            dating.when.repeat_yearly();
        }
        let sharers =
            self.price().and_then(|_| self.clauses().find_map(|clause| deal::sharers(clause, scene)));
        let mut item = Item {
            span: Some(span),
            ..Item::new(ItemKind::Action, self.title(dating.as_ref(), &plan, scene))
        };
        item.explain(Field::Title, span, CLEAR, "Your words, without the date or the lead-in.");

        let misgiving = self.ground.misgiving(clause).map(|reason| (DOUBTFUL, reason));
        let (confidence, reason) = misgiving.unwrap_or_else(|| self.ground.explanation());
        let kind = item.explain(Field::Kind, clause.span(), confidence, reason);
        if !confidence.is_sure() {
            kind.question = Some("Is this something to do?".to_owned());
            kind.choices = vec![choice("Something to do", [Edit::Kind(ItemKind::Action)]), as_note()];
            if self.price().is_some() {
                let today = Edit::Date(Some(scene.context.now.date()));
                let edits = [
                    Edit::Kind(ItemKind::Transaction),
                    Edit::Direction(qilife_domain::Direction::Out),
                    today,
                ];
                kind.choices.insert(1, choice("I spent it", edits));
            }
        }
        if matches!(self.ground, Ground::Waiting | Ground::Promise) {
            item.waiting = true;
            item.explain(Field::Waiting, clause.span(), CLEAR, "Someone else has to act first.");
        }
        if let Some(dating) = &dating {
            dating.schedule(&mut item, scene);
        }
        plan.apply(&mut item, scene);
        if let Some(term) = self.price() {
            item.money = term.amount().and_then(|amount| amount.money);
            item.explain(
                Field::Amount,
                term.span,
                STATED,
                format!("{} is the amount that goes with it.", quote(term.span, scene.text)),
            );
        }
        if let Some(sharers) = &sharers {
            sharers.apply(&mut item, scene);
        }
        filing::file(&mut item, clause.terms, clause.terms, filing::tag(self.clauses()), scene);
        if item.category.is_none() && (item.money.is_some() || clause.deed() == Some(Deed::Pay)) {
            filing::categorise(&mut item, self.occasion.unwrap_or(clause).terms, scene);
        }
        duration::fill(&mut item, scene);
        job::recognise(&mut item, scene.context);
        if item.job.is_none() {
            job::place::doubt(&mut item);
        }

        let has_pronoun = matches!(clause.gist.subject, Party::Pronoun) || clause.has_word(&["him", "her"]);
        let referred_to = clause.antecedent.filter(|_| has_pronoun && !clause.has(Term::is_person));
        let mut drafted = Drafted::from(item);
        match &sharers {
            Some(sharers) => drafted.name_people(&sharers.people, scene),
            None => drafted.name_people(self.terms().chain(referred_to).filter_map(Term::person), scene),
        }
        drafted
    }

    fn clauses(&self) -> impl Iterator<Item = &'a Clause<'a>> {
        self.occasion.into_iter().chain([self.clause]).chain(self.remarks.iter().copied())
    }

    fn terms(&self) -> impl Iterator<Item = &'a Term> {
        self.clauses().flat_map(|clause| clause.terms)
    }

    fn dating(&self, plan: &Plan, scene: Scene) -> Option<Dating<'a>> {
        let looks_ahead =
            |remark: &&&Clause| remark.gist.mood != Mood::Past || remark.verb().at_class(Class::Reporting);
        let mut later = self
            .remarks
            .iter()
            .filter(looks_ahead)
            .filter_map(|remark| due_date(remark, plan.start_day(), scene));
        // With no other day, a deadline that has passed still holds. `from before friday` only says which.
        let missed =
            || Dating::of(self.clause, |when| when.cue == Cue::By && !self.clause.has_word(&["from"]));
        due_date(self.clause, plan.start_day(), scene)
            .or_else(|| later.find(|dating| !dating.when.is_now()))
            .or_else(missed)
    }

    fn title(&self, dating: Option<&Dating>, plan: &Plan, scene: Scene) -> String {
        let words = |clause: &Clause| {
            let terms = if std::ptr::eq(clause, self.clause) { clause.body() } else { clause.past_fillers() };
            let title = Title::new(terms).without(&[Class::Cue], |term| {
                plan.uses_up(term) || dating.is_some_and(|dating| dating.uses_up(term))
            });
            title.trimmed(|term| dating.is_some() && term.spells(&["to"])).text(scene.text)
        };
        let parts: Vec<_> = self.clauses().filter_map(words).collect();
        if parts.is_empty() {
            return self.clause.span().of(scene.text).to_owned();
        }
        // The rule holds only the `daily` of `twice daily`.
        let taken = |dating: &&Dating| {
            self.terms().any(|term| dating.uses_up(term) && term.when().is_some_and(When::repeats))
        };
        match dating.filter(taken).and_then(|dating| dating.when.times_within()) {
            Some(times) => format!("{} {}", parts.join(", "), times.of(scene.text)),
            None => parts.join(", "),
        }
    }

    /// A bare number is a price only beside a word for paying.
    pub(super) fn price(&self) -> Option<&'a Term> {
        use Deed::*;
        let least = match self.clause.deed() {
            // `pay gas 80 online`, but not `pay 2025 tax`.
            _ if self.clause.verb().at_word(&["pay", "transfer"]) && !self.terms().any(could_be_year) => {
                Mark::BeforeNoun
            }
            Some(Pay | Send | Repay | Lend | Invoice | Move | Return) => Mark::Alone,
            Some(Get)
                if self.clause.verb().ahead(1).next_is(Term::is_amount)
                    && self.clause.has(Term::is_person) =>
            {
                Mark::Alone
            }
            _ if self.ground == Ground::PaymentDue
                || self.clauses().any(|clause| clause.mentions(Class::Bill)) =>
            {
                Mark::Alone
            }
            Some(_) => Mark::Price,
            None if self.clause.mentions(Class::Category) => Mark::Price,
            None => Mark::Currency,
        };
        let priced = self
            .terms()
            .filter_map(|term| Some((term, term.amount()?)))
            .filter(|(_, amount)| amount.mark >= least && amount.money.is_some());
        priced.min_by_key(|(_, amount)| std::cmp::Reverse(amount.mark)).map(|(term, _)| term)
    }
}

fn could_be_year(term: &Term) -> bool {
    term.digits(4).is_some_and(|number| (2001..2100).contains(&number))
}
