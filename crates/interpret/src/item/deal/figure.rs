use qilife_domain::{Direction, Field, Item, ItemKind, Money, Nature};

use crate::clause::{Clause, Mood};
use crate::item::Scene;
use crate::item::evidence::{CLEAR, Explain, LIKELY, STATED, amounts, quote};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{Cursor, Gap};
use crate::vocabulary::{Class, Deed, Form};

/// How far either side of an amount its purpose is looked for.
const REACH: usize = 6;

/// The amount of a deal, picked from the numbers in its clause.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub at: Cursor<'a, Term>,
    pub term: &'a Term,
    pub mark: Mark,
    pub money: Option<Money>,
    /// Another amount that nothing accounts for.
    rival: Option<Money>,
}

impl<'a> Figure<'a> {
    pub fn of(clause: &Clause<'a>) -> Option<Self> {
        let candidates = clause.cursors().filter_map(|at| {
            let (term, amount) = at.peek().and_then(|term| Some((term, term.amount()?)))?;
            (!is_accounted_for(at)).then_some(Self {
                at,
                term,
                mark: amount.mark,
                money: amount.money,
                rival: None,
            })
        });
        candidates.reduce(|best, other| {
            if other.mark > best.mark || other.at.after_word(&["=", "total"]) {
                other
            } else if other.mark == best.mark && other.money != best.money {
                Self { rival: best.rival.or(other.money), ..best }
            } else {
                best
            }
        })
    }

    /// `owe Sam 25 parking` is money, and `lent Sam 6 chairs` is not.
    pub fn is_money(self) -> bool {
        self.mark > Mark::BeforeNoun
            || !self.at.ahead(1).next_is(|noun| noun.form == Form::WithS && !noun.is(Class::Category))
    }

    /// The 8 of `borrowed Kim's Pixel 8`.
    pub fn is_model_number(self, clause: &Clause) -> bool {
        let is_owned = super::roles::owner(clause).is_some() || clause.has_word(&["my"]);
        let follows_thing =
            self.at.previous_is(|word| word.is_content() && !word.is(Class::Role) && !word.is(Class::Deed));
        self.mark < Mark::Price
            && is_owned
            && follows_thing
            && matches!(clause.deed(), Some(Deed::Lend | Deed::Borrow | Deed::Return))
    }

    /// `if we went it would be 400`.
    pub fn is_imagined(self, clause: &Clause) -> bool {
        let mut before = clause.cursors().take(self.at.position());
        before.any(|at| {
            (at.at_word(&["if", "would", "might", "could"]) && clause.gist.mood != Mood::Past)
                || (at.after_word(&["not", "without"]) && at.at_any(&[Class::Deed]))
        })
    }

    /// The 4 of `owes 4 her ticket`, in text speak.
    pub fn could_be_word(self) -> bool {
        self.term.spells(&["2", "4"])
            && self.at.ahead(1).at_word(&["the", "my", "his", "her", "their", "me", "be"])
    }

    /// `20 each`.
    pub fn is_per_head(self) -> bool {
        let next = self.at.ahead(1);
        next.at_word(&["each", "apiece", "pp"])
            || next.at_phrase(&["per", "person"])
            || next.at_phrase(&["a", "head"])
    }

    /// `38 a day`: a price quoted, not a sum paid.
    pub fn is_rate(self) -> bool {
        let next = self.at.ahead(1);
        next.at_class(Class::Rate) || (next.gap() == Gap::Slash && next.at_any(&[Class::Period, Class::Unit]))
    }

    /// Whether `four fifty` can only be four and a half: it bought a coffee or a fare.
    fn is_small_purchase(self, item: &Item) -> bool {
        let is_dear = |word: &Term| {
            word.is_any(&[Class::Bill, Class::Role])
                || word.entry(Class::Category).is_some_and(|entry| matches!(entry.value, "Home" | "Travel"))
        };
        let around = || self.at.behind(REACH).rest().iter().take(2 * REACH);
        let says_what =
            around().any(|word| word.is_any(&[Class::Category, Class::Deed]) || word.spells(&["for", "on"]));
        item.direction == Some(Direction::Out)
            && item.kind == ItemKind::Transaction
            && says_what
            && !around().any(is_dear)
    }

    pub fn apply(self, item: &mut Item, scene: Scene) {
        let (span, words) = (self.term.span, quote(self.term.span, scene.text));
        item.money = self.money;
        let (confidence, reason) = match (self.money, self.rival, self.mark) {
            (None, ..) => {
                item.doubt(
                    Field::Amount,
                    span,
                    format!("{words} cannot be an amount of this currency."),
                    "How much?",
                );
                return;
            }
            (Some(money), Some(other), _) => {
                let total = Money::new(money.minor() + other.minor(), money.currency())
                    .ok()
                    .filter(|_| money.currency() == other.currency());
                let choices = amounts([money, other].into_iter().chain(total));
                item.doubt(Field::Amount, span, "More than one number could be the amount.", "How much?")
                    .choices = choices;
                return;
            }
            (Some(money), None, Mark::Price)
                if !self.is_small_purchase(item)
                    && !span.of(scene.text).contains(|c: char| c.is_ascii_digit())
                    && money.minor() % 100 != 0 =>
            {
                let in_hundreds = Money::new(money.minor() * 100, money.currency()).ok();
                // Nobody is paid three dollars seventy-five for a job.
                if item.direction == Some(Direction::In) && item.kind == ItemKind::Transaction
                    || item.nature == Some(Nature::Invoice)
                {
                    item.money = in_hundreds;
                }
                item.doubt(Field::Amount, span, format!("{words} can be read two ways."), "How much?")
                    .choices = amounts([money].into_iter().chain(in_hundreds));
                return;
            }
            (.., Mark::Currency) => (STATED, format!("{words} is the amount.")),
            (.., Mark::Price | Mark::Alone) => {
                (CLEAR, format!("{words} is the amount, in your home currency."))
            }
            (.., Mark::BeforeNoun) => (LIKELY, format!("{words} is the only number that can be the amount.")),
        };
        item.explain(Field::Amount, span, confidence, reason);
    }
}

/// The 15 of `5 out of the 15`, `12 not 15` or `split between 15`.
fn is_accounted_for(at: Cursor<Term>) -> bool {
    let lead = if at.after_word(&["the", "my", "his", "her"]) { at.behind(1) } else { at };
    let is_of_another = lead.after_word(&["of", "from", "off", "toward", "towards"])
        && (1..4).any(|back| lead.behind(back).previous_is(Term::is_amount));
    let is_count = !at.next_is(|term| term.is_marked(Mark::Price))
        && (at.after_word(&["between", "among", "by", "x", "we"])
            || at.behind(2).at_phrase(&["we", "are"])
            || (at.after_word(&["in", "into", "on"])
                && (2..4).any(|back| at.behind(back).at_any(&[Class::Split]))));
    is_of_another
        || is_count
        || at.ahead(1).at_class(Class::Retraction)
        || at.after_word(&["not", "including", "saved"])
}
