//! Escrow is an earmark in the ledger: the app moves no money. Each move is a pure function.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;

use super::{Checklist, Job, Live};
use crate::{Act, Action, Attachment, Field, Money, Refusal, excerpt};

/// Once it has ended, `paid` and [`Self::returned`] add up to `amount`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Escrow {
    pub state: EscrowState,
    pub amount: Money,
    pub paid: Money,
    pub funded_at: DateTime<Utc>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_disputed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum EscrowState {
    Funded,
    Disputed,
    Released,
    Refunded,
    Split,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Proof {
    pub note: String,
    pub attachments: Vec<Attachment>,
    pub at: DateTime<Utc>,
    pub verdict: Option<Verdict>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    Rejected,
}

#[derive(Debug, Clone, PartialEq)]
pub enum JobMove {
    Fund,
    Prove {
        note: String,
        attachments: Vec<Attachment>,
        verdict: Option<Verdict>,
    },
    /// On the latest proof.
    Judge(Verdict),
    Release,
    Refund,
    Dispute,
    Split {
        paid: Money,
        returned: Money,
    },
    /// Marks a job that was never funded as done, with what was paid for it.
    Finish {
        paid: Option<Money>,
    },
    GoLive {
        checklist: Checklist,
        floor: Money,
    },
    NoteProgress,
    StopLive,
}

impl Escrow {
    /// Whether the money is still set aside.
    pub fn is_held(self) -> bool {
        matches!(self.state, EscrowState::Funded | EscrowState::Disputed)
    }

    pub fn returned(self) -> Money {
        self.amount.less(if self.is_held() { self.amount.minor() } else { self.paid.minor() })
    }
}

impl Action {
    /// Makes one move on this action's job, and returns what that pays out, if anything.
    pub fn move_job(
        &mut self,
        title: &str,
        step: JobMove,
        now: DateTime<Utc>,
    ) -> Result<Option<Money>, Refusal> {
        let job = self.job.as_mut().ok_or_else(|| Refusal::NotAJob(excerpt(title)))?;
        if let Some(live) = &mut job.live {
            live.progress_at = now;
        }
        let paid = match step {
            JobMove::Fund | JobMove::Finish { .. } | JobMove::GoLive { .. } if self.done => {
                return Err(Refusal::JobOver);
            }
            JobMove::Fund => job.fund(title, self.money, now).map(|()| None)?,
            JobMove::Prove { note, attachments, verdict } => {
                job.prove(Proof { note, attachments, at: now, verdict }).map(|()| None)?
            }
            JobMove::Judge(verdict) => {
                job.held()?;
                job.proofs.last_mut().ok_or(Refusal::NoProof)?.verdict = Some(verdict);
                None
            }
            JobMove::Dispute => job
                .held()
                .map(|escrow| (escrow.state, escrow.was_disputed) = (EscrowState::Disputed, true))
                .map(|()| None)?,
            JobMove::Release => Some(job.release()?),
            JobMove::Refund => job.end(EscrowState::Refunded, 0).map(|_| None)?,
            JobMove::Split { paid, returned } => Some(job.split(paid, returned)?),
            JobMove::Finish { .. } if job.escrow.is_some_and(Escrow::is_held) => {
                return Err(Refusal::EscrowHeld(excerpt(title)));
            }
            JobMove::Finish { paid } => {
                (self.done, job.live) = (true, None);
                paid
            }
            JobMove::GoLive { checklist, floor } => {
                job.live = Some(Live::start(checklist, self.money, floor, now)?);
                None
            }
            JobMove::NoteProgress => None,
            JobMove::StopLive => job.live.take().and(None),
        };
        self.done |= paid.is_some();
        Ok(paid.filter(|paid| paid.minor() > 0))
    }
}

impl Job {
    fn fund(&mut self, title: &str, price: Option<Money>, now: DateTime<Utc>) -> Result<(), Refusal> {
        self.readiness().permit(Act::Fund, title)?;
        if self.binding_escrow().is_some() {
            return self.held().map(drop);
        }
        let missing = || Refusal::Missing { title: excerpt(title), field: Field::Amount };
        let amount = price.filter(|price| price.minor() > 0).ok_or_else(missing)?;
        self.terms.confirm_all();
        // Proof that was accepted before a refund must not release the new money.
        self.proofs.iter_mut().for_each(|proof| proof.verdict = Some(Verdict::Rejected));
        self.escrow = Some(Escrow {
            state: EscrowState::Funded,
            amount,
            paid: amount.less(amount.minor()),
            funded_at: now,
            was_disputed: false,
        });
        Ok(())
    }

    fn held(&mut self) -> Result<&mut Escrow, Refusal> {
        match &mut self.escrow {
            None => Err(Refusal::NotFunded),
            Some(escrow) if escrow.is_held() => Ok(escrow),
            Some(_) => Err(Refusal::JobOver),
        }
    }

    fn prove(&mut self, proof: Proof) -> Result<(), Refusal> {
        self.held()?;
        if proof.note.trim().is_empty() && proof.attachments.is_empty() {
            return Err(Refusal::NoProof);
        }
        self.proofs.push(proof);
        Ok(())
    }

    fn has_accepted_proof(&self) -> bool {
        self.proofs.iter().any(|proof| proof.verdict == Some(Verdict::Accepted))
    }

    fn release(&mut self) -> Result<Money, Refusal> {
        let amount = self.held()?.amount;
        if !self.has_accepted_proof() {
            return Err(Refusal::ProofNotAccepted);
        }
        self.end(EscrowState::Released, amount.minor())
    }

    fn split(&mut self, paid: Money, returned: Money) -> Result<Money, Refusal> {
        let Escrow { state, amount, .. } = *self.held()?;
        if state != EscrowState::Disputed {
            return Err(Refusal::NotDisputed);
        }
        let is_same_currency =
            paid.currency() == amount.currency() && returned.currency() == amount.currency();
        if !is_same_currency || paid.minor() + returned.minor() != amount.minor() {
            return Err(Refusal::SplitDoesNotAddUp { paid, returned, amount });
        }
        self.end(EscrowState::Split, paid.minor())
    }

    fn end(&mut self, state: EscrowState, paid: i64) -> Result<Money, Refusal> {
        let escrow = self.held()?;
        let paid = Money::new(paid, escrow.amount.currency())?;
        (escrow.state, escrow.paid) = (state, paid);
        self.live = None;
        Ok(paid)
    }
}
