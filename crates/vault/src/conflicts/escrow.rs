//! One device funded a job, while another changed its price or finished it.

use qilife_domain::{Body, Escrow, EscrowState, Record};
use rusqlite::Connection;

use crate::document::Entry;
use crate::write::Write;
use crate::{Result, records};

/// One way to make a job fit its escrow again.
#[derive(Debug, Clone, PartialEq)]
pub struct JobChoice {
    pub job: Record,
    /// The expense that it would then have ended in.
    pub payment: Option<Record>,
}

/// First the side of the device that funded it, and then the other's where that can hold.
pub(super) fn choices(db: &Connection, job: &Record) -> Result<Vec<JobChoice>> {
    let (Some(action), Some(escrow)) = (job.action(), job.job().and_then(|job| job.escrow)) else {
        return Ok(Vec::new());
    };
    let payment = records::live(db, job.id.payment())?;
    let with = |done, price, escrow: Option<Escrow>| {
        let mut job = job.clone();
        if let Body::Action(action) = &mut job.body {
            (action.done, action.done_on, action.money) = (done, action.done_on.filter(|_| done), price);
            action.job.iter_mut().for_each(|job| job.escrow = escrow);
        }
        job
    };
    let is_held = escrow.is_held();
    let funded = JobChoice {
        job: with(action.done && !is_held, Some(escrow.amount), Some(escrow)),
        payment: payment.clone().filter(|_| !is_held),
    };
    let other = match (action.money, escrow.state) {
        _ if action.done && is_held => Some(JobChoice { job: with(true, action.money, None), payment }),
        (None, _) if is_held => Some(JobChoice { job: with(false, None, None), payment }),
        (Some(price), _) if is_held => {
            let escrow = Escrow { amount: price, paid: price.less(price.minor()), ..escrow };
            Some(JobChoice { job: with(false, Some(price), Some(escrow)), payment })
        }
        (Some(price), EscrowState::Released) => {
            let payment = payment.map(|mut payment| {
                if let Body::Transaction(paid) = &mut payment.body {
                    paid.claim.value = price;
                }
                payment
            });
            Some(JobChoice {
                job: with(action.done, Some(price), Some(Escrow { amount: price, paid: price, ..escrow })),
                payment,
            })
        }
        _ => None,
    };
    Ok([funded].into_iter().chain(other).collect())
}

pub(super) fn choose(write: &mut Write<'_>, JobChoice { job, payment }: &JobChoice) -> Result<()> {
    let old = records::existing(write.db, job.id)?;
    write.put(Entry::Record(job.clone()))?;
    match payment {
        Some(payment) => write.put(Entry::Record(payment.clone()))?,
        None => write.set_live(job.id.payment().0, false)?,
    }
    records::repeat(write, &old, job, write.now.date_naive())?;
    records::offer::follow(write, job, false)
}
