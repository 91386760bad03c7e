//! Questions about spending, income and payments: a total, a comparison, an average, a count or the largest.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};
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
struct Kind {
    filter: &'static str,
    verb: &'static str,
    preposition: &'static str,
    noun: &'static str,
}

const SPENDING: Kind = Kind { filter: "kind:spending", verb: "spent", preposition: "on", noun: "expense" };
const INCOME: Kind = Kind { filter: "kind:income", verb: "earned", preposition: "from", noun: "payment" };
const REFUNDS: Kind =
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

    /// For each record or, with `per`, for each day, week, month or year that has begun.
    fn average(
        &self,
        kind: Kind,
        scope: &Scope,
        sum: &Sum,
        per: Option<&(Cue, &str, f64)>,
    ) -> Option<String> {
        self.take(&[Average, Each]);
        self.take(per.map(|(cue, ..)| *cue).as_slice());
        let about = scope.what(kind.preposition) + &scope.when("");
        let Some(earliest) = sum.parts.iter().map(|part| part.day).min() else {
            return Some(format!("You {} nothing{about}.", kind.verb));
        };
        let Some(&(cue, unit, length)) = per else {
            let mut records = sum.records();
            records.retain(|row| kind == REFUNDS || row.nature != Some(Nature::Refund));
            let own = Sum { filter: String::new(), parts: records };
            let count = |currency| {
                own.parts.iter().filter(|row| row.amount.is_some_and(|amount| amount.1 == currency)).count()
            };
            let each: Vec<_> = own
                .totals()
                .into_iter()
                .map(|(minor, currency)| (divided(minor, count(currency) as f64), currency))
                .collect();
            return Some(format!(
                "Your average {}{about} is {}, over {}.",
                kind.noun,
                self.said(&each),
                counted(own.parts.len(), "record")
            ));
        };
        let span = |first: NaiveDate, last: NaiveDate| {
            let (days, months) = (
                (last - first).num_days() + 1,
                (last.year() - first.year()) * 12 + last.month() as i32 - first.month() as i32 + 1,
            );
            match cue {
                PerMonth if first.day() == 1 => f64::from(months),
                PerYear if first.ordinal() == 1 => f64::from(last.year() - first.year() + 1),
                PerMonth | PerYear => (days as f64 / length).round().max(1.0),
                _ => days as f64 / length,
            }
        };
        let start = if cue == PerYear {
            earliest.with_ordinal(1)
        } else {
            earliest.with_day(1).filter(|_| cue == PerMonth)
        }
        .unwrap_or(earliest);
        let open = |days: &period::Period| {
            span(
                if days.start().year() == 1 { start } else { *days.start() },
                self.home.today.min(*days.end()),
            )
        };
        let count = if scope.periods.is_empty() {
            span(start, self.home.today)
        } else {
            scope.periods.iter().flat_map(|own| &own.days).map(open).sum()
        };
        // Days that are left out, or still to come, cannot be divided by.
        (count > 0.0 && scope.except.iter().all(|own| own.days.is_none())).then_some(())?;
        let each: Vec<_> =
            sum.totals().into_iter().map(|(minor, currency)| (divided(minor, count), currency)).collect();
        let (count, plural) = ((count * 10.0).round() / 10.0, if count == 1.0 { "" } else { "s" });
        Some(format!(
            "You {} {} a {unit}{about}: {} over {count} {unit}{plural}.",
            kind.verb,
            self.said(&each),
            self.said(&sum.totals())
        ))
    }

    /// What went between the owner and a person, by kind, since `lunch with Sam` may be no payment to Sam.
    fn with_person(&self, scope: &Scope) -> Result<Option<Answer>> {
        let comes_in = self.comes_in();
        let (only_back, only_loans) = (self.take(&[Back]), self.take(&[Lend, Borrow]));
        self.take(&[Pay, Earn, Count]);
        let (who, when) = (scope.what("").trim().to_owned(), scope.when(" in all"));
        let kinds = match comes_in {
            true => [
                ("kind:repayment is:in", format!("{who} paid you back")),
                ("kind:loan is:in", format!("{who} lent you")),
                ("kind:income", format!("Income that names {who} comes to")),
            ],
            false => [
                ("kind:repayment is:out", format!("You paid {who} back")),
                ("kind:loan is:out", format!("You lent {who}")),
                ("kind:spending -kind:bill", format!("Expenses that name {who} come to")),
            ],
        };
        let wanted = if only_back {
            0..1
        } else if only_loans {
            1..2
        } else {
            0..3
        };
        let (mut sentences, mut filters) = (Vec::new(), Vec::new());
        for (filter, opening) in &kinds[wanted] {
            // An invoice's payment is a repayment and income at once.
            let filter = if filter.starts_with("kind:repayment") && !only_back {
                format!("{filter} kind:debt")
            } else {
                (*filter).into()
            };
            let mut sum = self.sum(scope.filter(&filter))?;
            sum.parts.retain(|part| part.amount.is_some());
            if !sum.parts.is_empty() {
                sentences.push(format!(
                    "{opening} {}{when}, in {}.",
                    self.said(&sum.totals()),
                    counted(sum.records().len(), "record")
                ));
            }
            filters.push(format!("({filter})"));
        }
        let all = self.sum(scope.filter(&filters.join(" or ")))?;
        match sentences.len() {
            // `what did Ana pay for the hotel` is about a bill.
            0 if comes_in
                && !self.has_any(&[Me, Back])
                && self.engine.has_records(&scope.filter("kind:bill"))? =>
            {
                return Ok(None);
            }
            0 if comes_in => sentences.push(format!("You got nothing from {who}{}.", scope.when(""))),
            0 => sentences.push(format!("You paid {who} nothing{}.", scope.when(""))),
            1 => {}
            _ => sentences.push(format!("Together that is {}.", self.said(&all.totals()))),
        }
        self.about(sentences.join(" "), all).map(Some)
    }
}

const NO_RATES: &str =
    "These are in several currencies, and some have no rate, so they cannot be put in order.";

fn divided(minor: i128, by: f64) -> i128 {
    (minor as f64 / by).round() as i128
}
