//! Why a clause is a task. Most of the care here goes to the clauses that only look like one.

use super::verbless::stands_over_bullets;
use qilife_domain::Confidence;

use crate::clause::{Break, Clause, Mood};
use crate::item::Scene;
use crate::item::dating::Dating;
use crate::item::evidence::{CLEAR, DOUBTFUL, LIKELY, STATED};
use crate::mention::money::Mark;
use crate::mention::when::Lean;
use crate::vocabulary::{Class, Deed, Form};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Command,
    Intention,
    Event,
    PaymentDue,
    Need,
    /// A few words with no verb, as on a shopping list.
    Jotting,
    Waiting,
    Promise,
    /// It could as well be a note.
    Vague,
}

/// A clause that may be a task, and what its date says.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub clause: &'a Clause<'a>,
    pub scene: Scene<'a>,
    pub is_dated: bool,
    /// A later day, or a time of day.
    pub is_ahead: bool,
    pub is_timed: bool,
    pub repeats: bool,
    pub lean: Option<Lean>,
}

impl Ground {
    pub fn of(clause: &Clause, dating: Option<&Dating>, scene: Scene) -> Option<Self> {
        // A line that ends in a colon only heads a list.
        if scene.clause_count > 1 && clause.terms.last().is_some_and(|last| last.spells(&[":"])) {
            return None;
        }
        if matches!(clause.gist.mood, Mood::Label | Mood::Waiting)
            && dating.is_none()
            && stands_over_bullets(clause, scene)
        {
            return None;
        }
        let dating = dating.filter(|dating| !dating.when.is_now());
        let is_timed = dating.is_some_and(|dating| dating.when.has_clock());
        let candidate = Candidate {
            clause,
            scene,
            is_dated: dating.is_some(),
            is_ahead: is_timed || dating.is_some_and(|dating| !dating.is_today(scene)),
            is_timed,
            repeats: dating.is_some_and(|dating| dating.when.repeats()),
            lean: dating.and_then(|dating| dating.own_lean(scene)),
        };
        match clause.gist.mood {
            Mood::Command | Mood::Label | Mood::Present | Mood::Past if candidate.is_up_to_another() => {
                Some(Self::Waiting)
            }
            Mood::Command => candidate.command(),
            Mood::Wish => candidate.wish(),
            Mood::Waiting => Some(Self::Waiting),
            Mood::Label => candidate.label(),
            Mood::Future => candidate.future(),
            Mood::Need => candidate.need(),
            Mood::Present => candidate.reported().or_else(|| candidate.present()),
            Mood::Past => candidate.reported().or_else(|| candidate.past()),
            Mood::Unreal | Mood::Question | Mood::Aside => None,
        }
    }

    /// Why the ground may not hold after all.
    pub fn misgiving(self, clause: &Clause) -> Option<&'static str> {
        let is_weak = matches!(self, Self::Need | Self::Promise | Self::Jotting)
            || (self == Self::Event
                && clause.gist.mood == Mood::Present
                && !clause.mentions_any(&[Class::Appointment, Class::Deadline]));
        let explains_price = self != Self::Command
            || clause.gist.body > 0
            || clause.deed().is_some()
            || clause.verb().at_any(&[Class::Contact]);
        if is_weak && clause.after <= Break::Turn {
            Some("It may only be a remark on what comes before.")
        } else if clause.has_amount(Mark::Price)
            && (!explains_price || (clause.mentions(Class::Split) && clause.deed() != Some(Deed::Pay)))
        {
            Some("It has an amount, which may already have been paid.")
        } else if clause.has(|word| word.has_stem(&["owe"]))
            && !clause.verb().at_any(&[Class::Contact])
            && !clause.has_amount(Mark::Alone)
        {
            Some("It speaks of a debt, which may need recording too.")
        } else {
            None
        }
    }

    pub fn explanation(self) -> (Confidence, &'static str) {
        match self {
            Self::Command => (STATED, "It says to do something."),
            Self::Intention => (CLEAR, "It says what you mean to do."),
            Self::Event => (CLEAR, "It names something that is still to come."),
            Self::PaymentDue => (CLEAR, "It names a payment that is still to make."),
            Self::Need => (LIKELY, "It says that something needs doing."),
            Self::Jotting => (LIKELY, "A few words with no verb are usually something to do or to get."),
            Self::Waiting => (STATED, "It says that you are waiting for something."),
            Self::Promise => (LIKELY, "It says that someone else will act."),
            Self::Vague => (DOUBTFUL, "It could be something to do or only a remark."),
        }
    }
}

impl Candidate<'_> {
    /// `be kinder`, `sleep more`: a resolution, with nothing to tick off.
    pub fn is_resolution(self) -> bool {
        let verb = self.clause.verb();
        let is_state = (verb.at_any(&[Class::Stative]) && !verb.at_any(&[Class::Verb]))
            || verb.at_word(&["say", "admit", "stay"])
// `needs to be polished` is work to do.
|| (verb.at_word(&["be"]) && !verb.ahead(1).next_is(|done| done.form == Form::Past && !done.is(Class::Feeling)));
        let ends_in_degree = self
            .clause
            .terms
            .last()
            .is_some_and(|last| last.spells(&["more", "less", "better", "often", "soon", "again"]));
        is_state || ends_in_degree || self.clause.has_word(&["myself", "someday"])
    }

    /// It is part of a story, and not set apart on a line of its own.
    pub fn is_in_story(self) -> bool {
        self.scene.is_narrative && (self.clause.after != Break::Line || self.clause.span().start == 0)
    }

    fn command(self) -> Option<Ground> {
        let clause = self.clause;
        let is_empty = !clause
            .body()
            .iter()
            .any(|term| (term.is_content() && !term.is(Class::Stative)) || term.is_person());
        // `to do:` only heads a list.
        if is_empty && !self.is_dated && self.scene.clause_count > 1 {
            return None;
        }
        if clause.ends_in_question && clause.has_amount(Mark::Alone) {
            return Some(Ground::Vague);
        }
        let is_led_in = clause.gist.body > 0 && clause.mentions(Class::LeadIn);
        let verb = clause.verb();
        if !is_led_in
            && verb.at_any(&[Class::NounOrVerb])
            && !verb.ahead(1).at_any(&[Class::Determiner, Class::Particle])
        {
            return self.label().map(|ground| if ground == Ground::Vague { Ground::Jotting } else { ground });
        }
        let is_lament = clause.terms.iter().take(clause.gist.body).any(|word| word.spells(&["forgot"]))
            && clause.gist.body > 2;
        let is_musing = self.is_resolution()
            || is_lament
            || ((!is_led_in || clause.gist.verb.is_none()) && clause.mentions(Class::Feeling));
        (!(is_musing && self.is_in_story() && !self.is_ahead)).then_some(Ground::Command)
    }

    fn wish(self) -> Option<Ground> {
        let clause = self.clause;
        let is_state = self.is_resolution() || clause.mentions(Class::Feeling);
        let is_errand = clause.verb().at_any(&[Class::Contact])
            || clause.verb().at_word(&["pay", "buy", "book", "order", "cancel", "renew"]);
        let is_meant = if self.is_ahead {
            !(is_state && self.scene.is_narrative)
        } else {
            !is_state && (is_errand || !self.scene.is_narrative)
        };
        (is_meant && !clause.has_word(&["if"])).then_some(Ground::Intention)
    }
}
