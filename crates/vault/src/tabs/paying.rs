//! Recording a payment of a plan, and finding the tab that a payment with no thread belongs to.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::tabs::{Payment, Sums};
use qilife_domain::{
    Between, Body, Claim, Currency, Direction, Filing, Item, ItemKind, Money, Owed, Party, Rate, Record,
    RecordId, Refusal, debts,
};
use rusqlite::{Connection, TransactionState};

use super::Member;
use super::nets::{nets, plan};
use crate::document::Entry;
use crate::tables::{open_debts, read};
use crate::{Cause, Owner, Result, records};

impl Owner {
    /// Writes a repayment for each currency of `payment`, as one step called `label`. It is refused unless the
    /// tab's nets are still `seen`. The same payment on two devices is one.
    pub fn pay_in_tab(
        &mut self,
        thread: RecordId,
        seen: &[(Member, Sums)],
        payment: &Payment<Member>,
        rates: &[Rate],
        label: &str,
        now: DateTime<Tz>,
    ) -> Result<()> {
        self.transact(Cause::Create, |write| {
            if nets(write.db, thread)? != seen {
                return Err(Refusal::NotInPlan.into());
            }
            write.undoable_on(thread.0, label.into());
            for (&code, &minor) in &payment.pays {
                let (from, to) =
                    if minor > 0 { (&payment.from, &payment.to) } else { (&payment.to, &payment.from) };
                let money = Currency::from_code(code).map(|currency| Money::clamped(minor.abs(), currency));
                let mut item = Item {
                    money,
                    rates: rates.into(),
                    ..Item::new(ItemKind::Repayment, records::settlement_title(None))
                };
                let name = |member: &Member| member.who.person().map(|_| member.name.clone());
                item.set_sides(name(from), name(to));

                let what = format!("{}:{}:{code}", from.name, to.name).to_lowercase();
                let id = records::unused(write.db, |turn| RecordId::settlement(thread.0, &what, turn))?;
                let people =
                    [from, to].into_iter().filter_map(|member| member.who.person().copied()).collect();
                let filing =
                    Filing { people, thread: Some(thread), ..records::by_hand(now).file(write, &item, id)? };
                write.put(Entry::Record(Record::from_item(&item, filing)?))?;
            }
            Ok(())
        })
    }
}

/// `record`, filed in the tab that it pays if it is a repayment with no thread and no debt of the owner's to pay.
pub(crate) fn filed_in_its_tab(db: &Connection, mut record: Record) -> Result<Record> {
    let person = record.people.first().copied();
    match &mut record.body {
        _ if record.thread.is_some() => {}
        Body::Repayment(own) if own.nature.is_none() => {
            // As far as there is a debt, a repayment counts where that debt is.
            let owed =
                records::owed_with(db, person)?.into_iter().filter(|debt| debts::settles(&own.claim, debt));
            let owed: i128 =
                owed.filter_map(|debt| debt.value.money()).map(|money| i128::from(money.minor())).sum();
            if own.claim.value.money().is_some_and(|paid| owed < paid.minor().into()) {
                record.thread = that_expects(db, person, &own.claim, None)?;
                own.in_tab = record.thread.is_some();
            }
        }
        Body::ThirdPartyRepayment(own) => record.thread = between_others(db, own.between)?,
        _ => {}
    }
    Ok(record)
}

/// The tab in which the payer of `paid` owes at least that much. Without a `thread`, its plan must have this payment.
pub(crate) fn that_expects(
    db: &Connection,
    person: Option<RecordId>,
    paid: &Claim<Owed>,
    thread: Option<RecordId>,
) -> Result<Option<RecordId>> {
    let Some((person, money)) = person.zip(paid.value.money()) else { return Ok(None) };
    let (from, to) = if paid.direction == Direction::In {
        (Party::Person(person), Party::Me)
    } else {
        (Party::Me, Party::Person(person))
    };
    let (code, minor) = (money.currency().code(), i128::from(money.minor()));
    for own in tabs_of(db, person, code)?.into_iter().filter(|&own| thread.is_none_or(|thread| thread == own))
    {
        let nets = nets(db, own)?;
        let is_expected = match thread {
            Some(_) => -net_of(&nets, from, code) >= minor && net_of(&nets, to, code) >= minor,
            None => plan(&nets).iter().any(|step| {
                (step.from.who, step.to.who) == (from, to) && step.pays.get(code) >= Some(&minor)
            }),
        };
        if is_expected {
            return Ok(Some(own));
        }
    }
    Ok(None)
}

/// The oldest tab whose plan has this very payment or, failing that, in which the one owes the other.
fn between_others(db: &Connection, Between { from, to, value }: Between) -> Result<Option<RecordId>> {
    let (code, mut fitting) = (value.currency().code(), Vec::new());
    let owes = "SELECT coalesce(sum(iif(debtor = ?3, amount_minor, -amount_minor)), 0) > 0 FROM tab_debts
                WHERE thread_id = ?1 AND currency = ?2 AND debtor IN (?3, ?4) AND creditor IN (?3, ?4)";
    for thread in tabs_of(db, from, code)? {
        let is_theirs =
            |step: &Payment<Member>| (step.from.who, step.to.who) == (Party::Person(from), Party::Person(to));
        let planned = plan(&nets(db, thread)?)
            .into_iter()
            .filter(is_theirs)
            .find_map(|step| step.pays.get(code).copied());
        let key = [thread.to_string(), code.into(), from.to_string(), to.to_string()];
        if planned.is_some() || db.prepare_cached(owes)?.query_row(key, |row| row.get(0))? {
            fitting.push((planned != Some(value.minor().into()), thread));
        }
    }
    Ok(fitting.into_iter().min_by_key(|&(is_other_sum, _)| is_other_sum).map(|(_, thread)| thread))
}

/// Oldest first.
fn tabs_of(db: &Connection, person: RecordId, code: &str) -> Result<Vec<RecordId>> {
    if db.transaction_state(None::<&str>)? == TransactionState::Write {
        open_debts::refresh(db)?;
    }
    let sql = "SELECT thread_id FROM tab_balances JOIN threads ON id = thread_id WHERE person_id = ?1 AND currency = ?2 ORDER BY created_at, id";
    read::all(db, sql, [&person.to_string(), code], |row| row.required("thread_id").map(RecordId))
}

fn net_of(nets: &[(Member, Sums)], who: Party<RecordId>, code: &str) -> i128 {
    nets.iter()
        .find(|(member, _)| member.who == who)
        .and_then(|(_, sums)| sums.get(code).copied())
        .unwrap_or(0)
}
