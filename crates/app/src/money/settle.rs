//! Closing what is open with one person.

use chrono::NaiveDate;
use qilife_domain::{
    Currency, Field, Item, ItemKind, Money, Rate, RecordId, RecordKind, Refusal, debts, excerpt, listed,
};
use qilife_vault::{Converter, Outstanding, Settlement};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::balance::BalanceView;
use crate::records::RecordView;
use crate::{AppError, Command, Done, Engine, Result, fields};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Settle {
    /// A name or an id.
    pub person: String,
    /// Unset, each currency.
    #[ts(as = "Option<String>", optional)]
    pub currency: Option<Currency>,
    pub how: Settlement,
}

impl Command for Settle {
    const NAME: &'static str = "settle";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (person, now) = (engine.named(&[RecordKind::Person], &self.person)?, engine.now()?);
        let step = engine.vault.settle(person, self.currency, self.how, now)?;
        Ok(engine.done(step, [person]))
    }
}

/// What a typed payment would be against one person's balance, in the currency that it names.
#[derive(Debug, Deserialize, TS)]
pub struct TryPayment {
    pub person: RecordId,
    pub amount: String,
}

#[derive(Debug, Serialize, TS)]
pub struct PaymentPreview {
    pub paid: Money,
    pub balance: BalanceView,
}

impl Command for TryPayment {
    const NAME: &'static str = "try_payment";
    type Reply = Vec<PaymentPreview>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let person = RecordView::load(&engine.vault, self.person)?;
        let (mut payable, mut typed) = (Vec::new(), None);
        for balance in person.balances {
            let nothing = Currency::from_code(balance.currency).map(|currency| Money::clamped(0, currency));
            let owed = Item { money: nothing, ..Item::new(ItemKind::Repayment, "") };
            let paid = engine.required_amount(&owed, self.amount.clone())?;
            if paid.minor() == 0 {
                return Err(Refusal::ZeroAmount(excerpt(&self.amount)).into());
            }
            typed = Some(paid);
            payable.extend(
                (paid.currency().code() == balance.currency).then_some(PaymentPreview { paid, balance }),
            );
        }
        match typed.filter(|_| payable.is_empty()) {
            Some(paid) => Err(Refusal::NothingOwedIn {
                name: excerpt(&person.item.item.title),
                currency: paid.currency().code(),
            }
            .into()),
            None => Ok(payable),
        }
    }
}

/// Settles every currency with one payment.
#[derive(Debug, Deserialize, TS)]
pub struct SettleIn {
    /// A name or an id.
    pub person: String,
    #[ts(type = "string")]
    pub currency: Currency,
    /// As typed, such as `EUR=0.86`. A currency that has none here takes its debts' rates.
    pub rates: String,
}

/// What [`SettleIn`] would record.
#[derive(Debug, Deserialize, TS)]
pub struct TrySettleIn {
    #[serde(flatten)]
    pub settling: SettleIn,
}

#[derive(Debug, Serialize, TS)]
pub struct OnePayment {
    /// Positive when it is paid to the owner.
    pub amount: String,
    pub rates: Vec<Rate>,
}

impl SettleIn {
    /// The person, their balances, and the rate for each that has one.
    fn terms(&self, engine: &Engine) -> Result<(RecordId, Vec<debts::Balance>, Vec<Rate>)> {
        let (person, home) = (engine.named(&[RecordKind::Person], &self.person)?, engine.home()?);
        let open = engine.vault.outstanding(Some(person))?;
        let balances = debts::balances(open.iter().map(|debt| (person, &debt.remaining)));
        let others: Vec<_> =
            balances.iter().map(|balance| balance.currency).filter(|&own| own != self.currency).collect();
        let only = others.first().copied().filter(|_| others.len() == 1);
        let mut rates = fields::rates(&self.rates, only, self.currency, &home.locale)?;
        ensure_all_used(&rates, &others, self.currency)?;
        let mut converter = engine.vault.converter(self.currency);
        for own in others {
            if !rates.iter().any(|rate| rate.joins(own, self.currency)) {
                rates.extend(rate_of_debts(&mut converter, &open, own, self.currency, home.today)?);
            }
        }
        Ok((person, balances, rates))
    }
}

/// What the open debts in `of` come to, each at its own rate, its thread's or today's. Nothing when one has none.
fn rate_of_debts(
    converter: &mut Converter<'_>,
    open: &[Outstanding],
    of: Currency,
    to: Currency,
    today: NaiveDate,
) -> Result<Option<Rate>> {
    let (mut rates, mut sums) = (Vec::new(), [0; 2]);
    for (debt, money) in open
        .iter()
        .filter_map(|debt| Some((debt, debt.remaining.value.money().filter(|own| own.currency() == of)?)))
    {
        let minor = debt.remaining.direction.toward_owner() * i128::from(money.minor());
        let Some(converted) = converter.convert(debt.id, minor, of, today)? else { return Ok(None) };
        sums = [sums[0] + minor, sums[1] + converted.minor];
        rates.push(converted.rate);
    }
    rates.dedup();
    Ok(match rates[..] {
        [only] => Some(only),
        _ => Rate::implied(Money::clamped(sums[0].abs(), of), Money::clamped(sums[1] * sums[0].signum(), to)),
    })
}

/// One that is not was meant for some other currency, which would then be settled at a rate that the owner did not give.
pub(super) fn ensure_all_used(rates: &[Rate], others: &[Currency], to: Currency) -> Result<()> {
    let Some(unused) = rates.iter().find(|rate| !others.iter().any(|&own| rate.joins(own, to))) else {
        return Ok(());
    };
    let expected = format!("a rate for this payment, which needs {}", needed(others, to));
    Err(AppError::Unreadable { field: Field::Rate, text: unused.to_string(), expected })
}

fn needed(others: &[Currency], to: Currency) -> String {
    match others {
        [] => "none".into(),
        _ => listed(others.iter().map(|own| format!("{} in {}", own.code(), to.code()))),
    }
}

impl Command for SettleIn {
    const NAME: &'static str = "settle_in";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let ((person, _, rates), now) = (self.terms(engine)?, engine.now()?);
        let step = engine.vault.settle_in(person, self.currency, &rates, now)?;
        let step = match &rates[..] {
            [] => step,
            rates => format!("{step}, at {}", listed(rates.iter().map(Rate::to_string))),
        };
        Ok(engine.done(step, [person]))
    }
}

impl Command for TrySettleIn {
    const NAME: &'static str = "try_settle_in";
    type Reply = OnePayment;

    fn run(self, engine: &mut Engine) -> Result<OnePayment> {
        let ((_, balances, rates), currency) = (self.settling.terms(engine)?, self.settling.currency);
        Ok(OnePayment {
            amount: Money::signed_decimal(debts::in_one_currency(&balances, currency, &rates)?, currency),
            rates,
        })
    }
}
