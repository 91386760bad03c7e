//! Questions about spending and income: a total, a comparison, a count or the largest.

use std::collections::BTreeMap;

use qilife_domain::{Nature, excerpt, listed};
use qilife_vault::FoundRow;

use super::answer::Answer;
use super::cues::Cue::{self, *};
use super::question::{Question, Sense};
use super::scope::{Scope, Subject, days_term};
use super::sums::Sum;
use crate::Result;
use crate::find::{Key, period};
use crate::words::{capitalised, counted};

const PER: [(Cue, &str, f64); 4] =
    [(PerDay, "day", 1.0), (PerWeek, "week", 7.0), (PerMonth, "month", 30.4375), (PerYear, "year", 365.25)];
const MOST_RANKED: usize = 12;

/// Which money is asked about.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kind {
    filter: &'static str,
    pub verb: &'static str,
    pub preposition: &'static str,
    pub noun: &'static str,
}

const SPENDING: Kind = Kind { filter: "kind:spending", verb: "spent", preposition: "on", noun: "expense" };
const INCOME: Kind = Kind { filter: "kind:income", verb: "earned", preposition: "from", noun: "payment" };
pub(super) const REFUNDS: Kind =
    Kind { filter: "kind:refund", verb: "were refunded", preposition: "for", noun: "refund" };

impl Question<'_> {
    pub fn money(&self) -> Result<Option<Answer>> {
        let mut scope = self.scope("kind:money", Key::In)?;
        self.take(&[Total, Me, Item, See, List, Spend, Cost]);
        if !self.named(Key::Person).is_empty() && self.has_any(&[Pay, Earn, Lend, Borrow]) {
            return self.with_person(&scope);
        }
        // What someone else spent is not in the owner's sums.
        if self
            .pieces
            .iter()
            .any(|piece| ["spend", "spent", "spends", "buy", "bought"].contains(&piece.words.as_str()))
            && self.is_anothers(|piece| piece.is(Spend))
        {
            return Ok(None);
        }
        if let Some(answer) = self.moved(&scope)? {
            return Ok(Some(answer));
        }
        let is_stated = self.has_any(&[Spend, Cost]);
        self.take(&[Pay]);
        if is_stated && self.has(Earn) && self.take(&[Than, Or, And]) {
            return self.spent_and_earned(&scope).map(Some);
        }
        // `make` and `get` go either way, so what the ledger has decides.
        let has = |kind: Kind| {
            self.engine.has_records(&Scope { periods: Vec::new(), ..scope.clone() }.filter(kind.filter))
        };
        let is_only =
            |kind, other| Ok::<_, crate::AppError>(!scope.groups.is_empty() && has(kind)? && !has(other)?);
        let says_income =
            self.pieces.iter().any(|piece| piece.words.contains("earn") || piece.words == "income");
        let kind = match () {
            _ if self.take(&[Refund]) => {
                self.take(&[Earn, Back]);
                REFUNDS
            }
            _ if !is_stated && !says_income && is_only(SPENDING, INCOME)? => {
                self.take(&[Earn]);
                SPENDING
            }
            _ if !is_stated && (self.take(&[Earn]) || self.is_paid_to_me() || is_only(INCOME, SPENDING)?) => {
                INCOME
            }
            _ => SPENDING,
        };
        // `did I spend over 400` is about the total, and not about each expense.
        let amounts = self.amounts();
        let amounts = if self.is_closed() && !self.has(Item) { String::new() } else { amounts.join(" ") };
        let is_placed =
            [Key::Thread, Key::Bucket, Key::Person].iter().any(|&key| !self.named(key).is_empty());
        let apart = if !is_placed && self.engine.has_records("is:apart")? { "-is:apart" } else { "" };
        let opening = qilife_domain::one_line(&format!("{} {amounts} {apart}", kind.filter));
        if let [only] = &scope.periods[..]
            && self.has(Than)
            && scope.sides().is_empty()
        {
            scope.periods.splice(0..0, self.present_of(only));
        }
        let mut sum = self.sum(scope.filter(&opening))?;
        if kind == REFUNDS {
            sum.parts
                .iter_mut()
                .for_each(|part| part.amount = part.amount.map(|(minor, currency)| (-minor, currency)));
        }

        let (sides, per) = (scope.sides(), PER.iter().find(|(cue, ..)| self.has(*cue)));
        let is_ranking = self.has_any(&[Largest, Smallest, Most]);
        let text = match () {
            _ if sides.len() > 1 && (self.has_any(&[Compare, Than]) || self.has(Or) && is_ranking) => {
                self.compared(kind, &opening, &sides)?
            }
            // One side of a comparison is no answer to it.
            _ if self.has(Than) => None,
            _ if self.has_any(&[ByCategory, ByMonth]) && !self.has(Average)
                || self.has(Most) && scope.groups.is_empty() && !self.has(Item) =>
            {
                self.ranked(kind, &scope, &sum)?
            }
            _ if is_ranking && self.pieces.iter().any(|piece| piece.words == "category") => {
                self.ranked(kind, &scope, &sum)?
            }
            _ if is_ranking => self.extremes(kind, &scope, &mut sum)?,
            _ if per.is_some() || self.has(Average) => self.average(kind, &scope, &sum, per),
            _ if self.take(&[Count]) => Some(self.count(kind, &scope, &sum)),
            _ => Some(self.total(kind, &scope, &sum, &opening)?),
        };
        let absent = scope.absent.iter().map(|word| format!(" No payment has the word “{}”.", excerpt(word)));
        let has_more = kind == SPENDING
            && !self.named(Key::Account).is_empty()
            && self.engine.has_records(&scope.filter("is:out (kind:transfer or kind:debt)"))?;
        let more = if has_more {
            " Transfers, loans and repayments also left the account, and are not counted."
        } else {
            ""
        };
        text.map(|text| self.about(text + &absent.collect::<String>() + more, sum)).transpose()
    }

    fn total(
        &self,
        Kind { verb, preposition, .. }: Kind,
        scope: &Scope,
        sum: &Sum,
        opening: &str,
    ) -> Result<String> {
        let (what, when) = (scope.what(preposition), scope.when(" in all"));
        if sum.parts.is_empty() {
            return Ok(format!("You {verb} nothing{what}{}.", scope.when("")));
        }
        let mut each = Vec::new();
        for side in scope.sides() {
            let own = if scope.periods.len() > 1 { side.when("") } else { side.what(preposition) };
            each.push(self.said(&self.sum(side.filter(opening))?.totals()) + &own);
        }
        self.take(if each.is_empty() { &[] } else { &[Each] });
        let each = if each.is_empty() { String::new() } else { format!(": {}", listed(each)) };
        Ok(format!(
            "You {verb} {}{what}{when}, in {}{each}.",
            self.said(&sum.totals()),
            counted(sum.records().len(), "record")
        ))
    }

    /// `this month`, for `more than last month`.
    fn present_of(&self, past: &Subject) -> Option<Subject> {
        let unit = past.words.rsplit_once("last ")?.1;
        let ledger = Default::default();
        let context = qilife_interpret::Context::new(
            self.engine.now().ok()?,
            &self.home.locale,
            self.home.currency,
            &ledger,
        );
        let days = period::days(&["this", unit], &context, qilife_interpret::field::Lean::Back)?;
        Some(Subject { term: days_term(Key::In, &days), words: format!("this {unit}"), days: Some(days) })
    }

    fn compared(
        &self,
        Kind { verb, preposition, .. }: Kind,
        opening: &str,
        sides: &[Scope],
    ) -> Result<Option<String>> {
        self.take(&[Compare, Largest, Smallest, Most, ByMonth, ByCategory, Who]);
        let (counts, by_period) = (self.take(&[Count]), sides[0].when("") != sides[1].when(""));
        let (mut each, mut sizes) = (Vec::new(), Vec::new());
        for side in sides {
            let (sum, own) = (
                self.sum(side.filter(opening))?,
                if by_period { side.when("") } else { side.what(preposition) },
            );
            let records = if counts {
                format!(" in {}", counted(sum.records().len(), "record"))
            } else {
                String::new()
            };
            each.push(format!("{}{records}{own}", self.said(&sum.totals())));
            sizes.push((self.at_home(&sum.parts)?, own));
        }
        let difference = match &sizes[..] {
            [(Some(one), _), (Some(other), _)] if one == other => " That is the same.".into(),
            [(Some(one), first), (Some(other), second)] => {
                format!(
                    " That is {} more{}.",
                    self.home.total((one - other).abs(), self.home.currency),
                    if one > other { first } else { second }
                )
            }
            _ => String::new(),
        };
        let shared = if by_period { sides[0].what(preposition) } else { sides[0].when(" in all") };
        let opening =
            if shared.is_empty() { "You".into() } else { format!("{}, you", capitalised(shared.trim())) };
        Ok(Some(format!("{opening} {verb} {}.{difference}", listed(each))))
    }

    fn spent_and_earned(&self, scope: &Scope) -> Result<Answer> {
        self.take(&[Earn, Compare]);
        let apart = if self.engine.has_records("is:apart")? { " -is:apart" } else { "" };
        let sum = |kinds: &str| self.sum(scope.filter(&format!("{kinds}{apart}")));
        let (spent, earned) = (sum(SPENDING.filter)?, sum(INCOME.filter)?);
        let difference =
            self.at_home(&earned.parts)?.zip(self.at_home(&spent.parts)?).map(|(earned, spent)| {
                let way = if earned < spent { "less" } else { "more" };
                format!(
                    " You earned {} {way} than you spent.",
                    self.home.total((earned - spent).abs(), self.home.currency)
                )
            });
        let [spent, earned] = [spent, earned].map(|sum| self.said(&sum.totals()));
        let text = format!(
            "You spent {spent} and earned {earned}{}{}.{}",
            scope.what("with"),
            scope.when(" in all"),
            difference.unwrap_or_default()
        );
        let both = sum("(kind:spending or kind:income)")?;
        Ok(Answer { text: text.clone(), ..self.about(text, both)? })
    }

    fn number(&self) -> Option<usize> {
        self.pieces.iter().find_map(|piece| {
            if let Sense::Number(count) = piece.sense {
                Some(piece.giving(count).clamp(1, MOST_RANKED))
            } else {
                None
            }
        })
    }

    /// Nothing when some have no rate, and so cannot be put in order.
    fn in_order<T>(
        &self,
        all: impl IntoIterator<Item = (T, Vec<FoundRow>)>,
    ) -> Result<Option<Vec<(T, Sum)>>> {
        let all: Vec<_> =
            all.into_iter().map(|(own, parts)| (own, Sum { filter: String::new(), parts })).collect();
        let mut currencies = all.iter().flat_map(|(_, sum)| sum.totals()).map(|(_, currency)| currency);
        let is_one = currencies.next().is_none_or(|first| currencies.all(|other| other == first));
        let mut sized = Vec::new();
        for (own, sum) in all {
            let size = if is_one {
                Some(sum.totals().iter().map(|(minor, _)| minor).sum())
            } else {
                self.at_home(&sum.parts)?
            };
            let Some(size) = size else { return Ok(None) };
            sized.push((if self.has(Smallest) { size } else { -size }, own, sum));
        }
        sized.sort_by_key(|(size, ..)| *size);
        Ok(Some(sized.into_iter().map(|(_, own, sum)| (own, sum)).collect()))
    }

    fn ranked(&self, kind: Kind, scope: &Scope, sum: &Sum) -> Result<Option<String>> {
        let (by_month, mut groups) = (self.take(&[ByMonth]), BTreeMap::<_, Vec<_>>::new());
        for part in &sum.parts {
            let name = if by_month {
                part.day.format("in %B %Y").to_string()
            } else {
                format!("{} {}", kind.preposition, part.category.as_deref().unwrap_or("no category"))
            };
            groups.entry(name).or_default().push(part.clone());
        }
        let picks_one = self.take(&[Largest, Smallest, Most]);
        self.take(&[ByCategory]);
        let count = self.number().unwrap_or(if picks_one { 1 } else { MOST_RANKED });
        let Some(all) = self.in_order(groups)? else { return Ok(Some(NO_RATES.into())) };
        let each =
            listed(all.iter().take(count).map(|(name, sum)| format!("{} {name}", self.said(&sum.totals()))));
        let (end, about) = (
            if self.has(Smallest) { "least" } else { "most" },
            scope.what(kind.preposition) + &scope.when(""),
        );
        Ok(Some(if each.is_empty() {
            format!("You {} nothing{about}.", kind.verb)
        } else {
            format!("The {end} that you {}{about} was {each}.", kind.verb)
        }))
    }

    fn extremes(&self, kind: Kind, scope: &Scope, sum: &mut Sum) -> Result<Option<String>> {
        self.take(&[Largest, Smallest, Most, When]);
        let rows =
            sum.records().into_iter().filter(|row| kind == REFUNDS || row.nature != Some(Nature::Refund));
        let Some(all) = self.in_order(rows.map(|row| (row.clone(), vec![row])))? else {
            return Ok(Some(NO_RATES.into()));
        };
        let (count, about) = (self.number().unwrap_or(1), scope.what(kind.preposition) + &scope.when(""));
        let one = |(row, own): &(FoundRow, Sum)| {
            format!("“{}”, {} on {}", excerpt(&row.title), self.said(&own.totals()), self.home.day(row.day))
        };
        let each = all.iter().take(count).map(one).collect::<Vec<_>>().join("; ");
        sum.parts = all.into_iter().take(count).map(|(row, _)| row).collect();
        let (end, noun) = (if self.has(Smallest) { "smallest" } else { "largest" }, kind.noun);
        Ok(Some(match sum.parts.len() {
            0 => format!("You {} nothing{about}.", kind.verb),
            1 => format!("Your {end} {noun}{about} was {each}."),
            _ => format!("Your {end} {noun}s{about} were {each}."),
        }))
    }

    fn count(&self, kind: Kind, scope: &Scope, sum: &Sum) -> String {
        let count =
            sum.records().iter().filter(|row| kind == REFUNDS || row.nature != Some(Nature::Refund)).count();
        let about = scope.what(kind.preposition) + &scope.when(" in all");
        match count {
            0 => format!("You {} nothing{about}.", kind.verb),
            _ => format!("You have {}{about}, for {}.", counted(count, kind.noun), self.said(&sum.totals())),
        }
    }
}

const NO_RATES: &str =
    "These are in several currencies, and some have no rate, so they cannot be put in order.";
