//! An item's amount: one figure, or a sum that is worked out from several.

use std::ops::Range;

use qilife_domain::{Currency, Field, Item, Money, Span};

use super::evidence::{CLEAR, Explain, STATED, amounts, quote, sum};
use super::{Part, Scene, Value};
use crate::mention::Meaning;
use crate::mention::money::{self, Figure};
use crate::mention::portion::{self, Proportion};
use crate::number::Decimal;
use crate::tagger::Role;
use crate::token::{Cursor, Gap, Shape, Token};
use crate::vocabulary::Class;

/// How many of the parsers' finds before an item may lend it their currency.
const MOST_LOOKED_BACK: usize = 8;

/// One figure as it was written.
#[derive(Debug, Clone)]
pub struct Amount {
    pub span: Span,
    pub currency: Currency,
    /// Whether the words name the currency.
    pub is_marked: bool,
    value: Option<Decimal>,
    /// `four fifty`, which may be 450.
    is_spoken: bool,
    /// Its words hold another number, or a currency that is not known.
    is_partly_read: bool,
}

/// What an item comes to, and how.
pub struct Total {
    pub money: Option<Money>,
    pub span: Span,
    pub is_marked: bool,
    is_spoken: bool,
    reason: String,
    /// Why it may be wrong, and what else it may be.
    doubt: Option<(&'static str, Vec<Money>)>,
}

impl Amount {
    pub fn money(&self) -> Option<Money> {
        self.value?.money(self.currency)
    }

    /// A bare number is in `currency`.
    pub fn read(value: &Value, currency: Currency, scene: Scene) -> Option<Self> {
        let Range { start, end } = value.tokens;
        // The tagger may leave out a sign or a `k`.
        let is_free = |at: usize| {
            scene.tokens.get(at).is_some_and(|token| {
                let is_loose_letter = token.shape == Shape::Word
                    && token.word.len() == 1
                    && at == end
                    && token.gap == Gap::Space
                    && token.word != "k";
                token.shape != Shape::Number
                    && !token.is(Class::Cardinal)
                    && !token.is_grammar()
                    && !token.is_verb()
                    && !is_loose_letter
            }) && scene.role_at(at).is_none_or(|role| role == value.role)
        };
        let (before, after) =
            (start - usize::from(start > 0 && is_free(start - 1)), end + usize::from(is_free(end)));
        let whole = [before..after, before..end, start..after, start..end].into_iter().find_map(|tokens| {
            let mut cursor = Cursor::new(scene.words(&tokens));
            Self::take(&mut cursor, currency, scene).filter(|_| cursor.peek().is_none())
        });
        whole.or_else(|| {
            let words = scene.words(&value.tokens);
            let (start, amount, end) = Cursor::each(words).find_map(|start| {
                let mut end = start;
                Self::take(&mut end, currency, scene).map(|amount| (start.position(), amount, end.position()))
            })?;
            let is_unread = |word: &Token| {
                let is_sign = word.shape == Shape::Symbol && !word.word.is_ascii();
                word.shape == Shape::Number
                    || (!amount.is_marked
                        && (is_sign || (word.is_strange() && !word.spells(&["cr", "dr", "pp", "ea", "mo"]))))
            };
            Some(Self { is_partly_read: words[..start].iter().chain(&words[end..]).any(is_unread), ..amount })
        })
    }

    fn take(cursor: &mut Cursor, currency: Currency, scene: Scene) -> Option<Self> {
        let start = *cursor;
        let (value, currency, is_marked, is_spoken) = match money::marked(cursor, scene.context) {
            Some(money) => (money.map(Decimal::from), money.map_or(currency, Money::currency), true, false),
            None => {
                let figure = cursor.attempt(Figure::take_price)?;
                // `145.9p` a litre is finer than money is.
                let is_minor = cursor.gap() == Gap::Touching && cursor.skip(Class::MinorUnit);
                let value = figure
                    .value(currency, scene.context)
                    .map(|value| if is_minor { value.hundredths() } else { value });
                (
                    value,
                    currency,
                    false,
                    figure.is_in_words() && value.is_some_and(|value| value.places() == 2),
                )
            }
        };
        let span = crate::token::span_of(cursor.since(start));
        Some(Self { span, currency, is_marked, value, is_spoken, is_partly_read: false })
    }
}

impl Part<'_> {
    /// That of a bare number: the one that the item names or, failing that, an earlier item in the same sentence.
    pub fn currency(&self) -> Currency {
        let (scene, home) = (self.scene, self.scene.context.currency);
        let named = |value: &Value| {
            Amount::read(value, home, scene).filter(|own| own.is_marked).map(|own| own.currency)
        };
        let mut own =
            self.values().iter().filter(|value| value.role.is_amount() && value.role != Role::Money);
        own.find_map(named).unwrap_or_else(|| {
            let earlier = scene.found_in(&(0..self.tokens.start)).iter().rev().take(MOST_LOOKED_BACK);
            let mut sums = earlier.filter_map(|found| match found.meaning {
                Meaning::Amount(money)
                    if matches!(scene.role_at(found.tokens.start), Some(Role::Sum | Role::Each)) =>
                {
                    Some((found, money?))
                }
                _ => None,
            });
            let is_beside = |end: usize| {
                let between = scene.words(&(end..self.tokens.start.max(end)));
                between.len() < 4 * MOST_LOOKED_BACK
                    && !between.iter().any(|word| word.spells(&["\n", ";", "."]))
            };
            sums.next()
                .filter(|(found, _)| is_beside(found.tokens.end))
                .map_or(home, |(_, money)| money.currency())
        })
    }

    pub fn amounts(&self, role: Role) -> Vec<Amount> {
        let mut values = self.all(role).peekable();
        let currency = values.peek().map_or(self.scene.context.currency, |_| self.currency());
        let mut amounts: Vec<_> =
            values.filter_map(|value| Amount::read(value, currency, self.scene)).collect();
        amounts.dedup_by(|later, earlier| later.span.overlaps(earlier.span));
        amounts
    }

    /// `heads` is how many people a price for each is multiplied by, where no count is given.
    pub fn total(&self, heads: Option<usize>) -> Option<Total> {
        let (sums, product) = (self.amounts(Role::Sum), self.product(heads));
        let mut total = match (&sums[..], product) {
            ([], product) => product?,
            ([first, rest @ ..], product) => {
                let mut total = Total::stated(first, self);
                let others = rest
                    .iter()
                    .map(Amount::money)
                    .chain(product.filter(|own| own.doubt.is_none()).map(|own| own.money));
                let others: Vec<_> = others.flatten().filter(|&other| Some(other) != total.money).collect();
                if !others.is_empty() {
                    total.doubt = Some(("The words give more than one amount.", others));
                }
                total
            }
        };
        let currency = total.money.map_or(self.scene.context.currency, Money::currency);
        for value in self.values().iter().filter(|value| matches!(value.role, Role::Plus | Role::Less)) {
            total.adjust(value, currency, self.scene);
        }
        Some(total)
    }

    /// `3 tickets at 25 each`, or several such.
    fn product(&self, heads: Option<usize>) -> Option<Total> {
        let (scene, prices) = (self.scene, self.amounts(Role::Each));
        let counted = |value: &Value| {
            Some((portion::count(scene.words(&value.tokens), scene.context)?, scene.span(&value.tokens)))
        };
        let (first, mut counts): (_, Vec<_>) =
            (prices.first()?, self.all(Role::Count).filter_map(counted).collect());
        let mut total = Total::stated(first, self);
        if counts.is_empty() {
            counts.extend(heads.map(|heads| (Decimal::from(heads as u64), first.span)));
        }
        // `2 rooms, 3 nights at 80` multiplies all three.
        if let ([_], [(one, one_span), (other, other_span)]) = (&prices[..], &counts[..]) {
            counts = Vec::from_iter(
                one.whole()
                    .and_then(|one| other.times(one.into()))
                    .map(|both| (both, one_span.join(*other_span))),
            );
        }
        if counts.len() != prices.len() || prices.iter().any(|price| price.currency != first.currency) {
            total.doubt =
                Some(("It is a price for each, and the words do not say for how many.", Vec::new()));
            return Some(total);
        }
        let products = prices
            .iter()
            .zip(&counts)
            .map(|(price, (count, _))| price.value?.product(*count, price.currency));
        let minor = products.map(|money| Some(i128::from(money?.minor()))).sum::<Option<i128>>();
        total.money = minor.and_then(|minor| Money::new(minor.try_into().ok()?, first.currency).ok());
        total.span = prices
            .iter()
            .map(|price| price.span)
            .chain(counts.iter().map(|count| count.1))
            .fold(first.span, Span::join);
        // A price for each may be finer than a cent.
        total.doubt = total.doubt.filter(|_| first.money().is_some());
        total.work_out(scene);
        if !self.units_agree(heads) {
            total.doubt = Some(("The price may be for something other than what is counted.", Vec::new()));
        }
        Some(total)
    }

    /// Not so in `500g at 12 per kg`, in `40 per person for 3 nights`, or in a bill of `100 a night`.
    fn units_agree(&self, heads: Option<usize>) -> bool {
        let scene = self.scene;
        let is_unit =
            |word: &&Token| word.is_any(&[Class::Unit, Class::Period]) || word.has_stem(&["night", "dozen"]);
        let around = |value: &Value, more: usize| {
            scene.words(
                &(value.tokens.start..(value.tokens.end + more).min(self.reach.end).max(value.tokens.end)),
            )
        };
        let price = self.first(Role::Each).map_or(&[][..], |price| around(price, 2));
        let per = price.iter().skip(1).filter(is_unit).find(|word| {
            !word.is_any(&[Class::Currency, Class::MinorUnit])
                && !word.spells(&["person", "pp", "head", "each"])
        });
        let counted: Vec<_> =
            self.all(Role::Count).flat_map(|count| around(count, 1)).filter(is_unit).collect();
        let is_per_head = price.iter().any(|word| word.spells(&["person", "pp", "head"]));
        let is_fee_each = self
            .all(Role::Plus)
            .chain(self.all(Role::Less))
            .any(|fee| around(fee, 2).iter().any(|word| word.spells(&["each", "per"])));
        !is_fee_each
            && match (per, self.all(Role::Count).count()) {
                (Some(_), 0) => heads.is_none_or(|heads| heads < 2),
                // A unit and its short form start alike.
                (Some(per), _) => {
                    per.word != "dozen"
                        && (counted.is_empty()
                            || counted.iter().any(|unit| unit.word.chars().next() == per.word.chars().next()))
                }
                (None, counts) => !(is_per_head && counts == 1 && !counted.is_empty() && heads > Some(1)),
            }
    }
}

impl Total {
    pub fn stated(amount: &Amount, part: &Part) -> Self {
        let (scene, money) = (part.scene, amount.money());
        let doubt = match money {
            None => Some(("It is too large, or has more decimals than its currency.", Vec::new())),
            _ if amount.is_partly_read => Some(("Only a part of it was read as an amount.", Vec::new())),
            Some(money) if amount.is_spoken && !part.words().iter().any(is_small_purchase) => Some((
                "It could be in hundreds, or have cents.",
                Vec::from_iter(Money::new(money.minor().saturating_mul(100), money.currency())),
            )),
            _ => None,
        };
        let words = quote(amount.span, scene.text);
        let reason = match amount.is_marked || amount.currency == scene.context.currency {
            true => format!("{words} is the amount."),
            false => format!("{words} is in {}, as the amount beside it is.", amount.currency.code()),
        };
        Self {
            money,
            span: amount.span,
            is_marked: amount.is_marked,
            is_spoken: amount.is_spoken,
            reason,
            doubt,
        }
    }

    /// Adds a tip or takes off a discount. A percent is of all that came before it.
    fn adjust(&mut self, value: &Value, currency: Currency, scene: Scene) {
        let by = match portion::proportion(scene.words(&value.tokens), scene.context) {
            Some(Proportion::Percent(percent)) => self
                .money
                .and_then(|money| Decimal::from(money).product(Decimal::new(percent.into(), 4), currency)),
            Some(_) => None,
            None => Amount::read(value, currency, scene)
                .filter(|own| !own.is_partly_read)
                .and_then(|own| own.money()),
        };
        let sign = if value.role == Role::Less { -1 } else { 1 };
        let result = self.money.zip(by).filter(|(_, by)| by.currency() == currency);
        match result.and_then(|(money, by)| Money::new(money.minor() + sign * by.minor(), currency).ok()) {
            Some(result) => self.money = Some(result),
            None => self.doubt = Some(("The sum could not be worked out.", Vec::new())),
        }
        self.span = self.span.join(scene.span(&value.tokens));
        self.work_out(scene);
    }

    fn work_out(&mut self, scene: Scene) {
        match self.money {
            Some(money) => self.reason = format!("{} comes to {}.", quote(self.span, scene.text), sum(money)),
            None => self.doubt = Some(("The sum could not be worked out.", Vec::new())),
        }
    }

    /// `four twenty five` is the 425 that is owed.
    pub fn settle_on(&mut self, owed: Money) {
        if self.is_spoken
            && (self.money == Some(owed)
                || self.money.is_some_and(|money| money.minor().checked_mul(100) == Some(owed.minor())))
        {
            (self.money, self.doubt, self.reason) =
                (Some(owed), None, "Read so, it is all that is owed.".into());
        }
    }

    pub fn apply(&self, item: &mut Item) {
        item.money = self.money;
        match &self.doubt {
            None => drop(item.explain(
                Field::Amount,
                self.span,
                if self.is_marked { STATED } else { CLEAR },
                &self.reason,
            )),
            Some((reason, others)) => {
                item.doubt(Field::Amount, self.span, *reason, "How much was it in all?").choices =
                    amounts(self.money.into_iter().chain(others.iter().copied()).take(4));
            }
        }
    }
}

/// Nobody pays hundreds for a coffee.
fn is_small_purchase(word: &Token) -> bool {
    word.entry(Class::Category)
        .is_some_and(|entry| ["Eating out", "Groceries", "Transport"].contains(&entry.value))
}
