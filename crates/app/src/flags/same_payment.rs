//! The flags of a payment that a bank's row or a receipt, and another record, both tell of.

use qilife_domain::matching::{Certainty, Relation};
use qilife_domain::{Direction, Draft, Finding, FlagReason, Item, ItemKey, RecordId, excerpt};
use qilife_vault::Partner;

use super::view::{Fix, FixAction, called, fix};
use crate::records::RecordView;
use crate::settings::Home;
use crate::{Engine, Result};

/// Its message, the other record, and its fixes. `waiting` is the draft and item that it is of, if it is not in the ledger.
pub(super) fn flag(
    engine: &Engine,
    finding: Finding,
    own: &Item,
    waiting: Option<(&Draft, ItemKey)>,
    home: &Home,
) -> Result<Option<(String, RecordView, Vec<Fix>)>> {
    let told = |id: RecordId| {
        let (record, item) = engine.record_and_item(id)?;
        let sum = item.money.map(|money| format!("{}, ", home.money(money))).unwrap_or_default();
        Ok::<_, crate::AppError>(format!("{} ({sum}{})", called(&item), home.day(record.day())))
    };
    let this = if waiting.is_some() { "this".into() } else { told(finding.subject)? };
    let (message, label, partner, other) = match finding.reason {
        FlagReason::SamePayment { other, relation, certainty } => {
            let that = told(other)?;
            let message = match relation {
                _ if waiting.is_some() && certainty == Certainty::Sure => format!(
                    "Your ledger has this payment as {that}. Accepting joins the two, so that it counts once."
                ),
                Relation::Transfer => format!("Are {this} and {that} the two ends of one transfer?"),
                Relation::Clears | Relation::Again | Relation::Receipt => {
                    format!("Is {this} the same payment as {that}? Until they are joined, both count.")
                }
            };
            let label = match relation {
                Relation::Transfer => "Join them as a transfer",
                Relation::Receipt => "Join them, with the receipt",
                Relation::Clears | Relation::Again => "Join them",
            };
            (message, label, Partner::Record(other, relation), other)
        }
        FlagReason::MayRepay { person } => {
            let (name, is_in) =
                (excerpt(&engine.vault.record(person)?.0.title), own.direction == Some(Direction::In));
            (
                format!("Is {this} a repayment {} {name}?", if is_in { "from" } else { "to" }),
                "It is a repayment",
                Partner::Person(person),
                person,
            )
        }
        _ => return Ok(None),
    };
    let action = match waiting {
        Some((draft, key)) => FixAction::AcceptJoined { draft: draft.clone().into(), key, partner },
        None => FixAction::Join { row: finding.subject, partner },
    };
    let apart = fix("It is another payment", FixAction::Dismiss(finding.id()));
    Ok(Some((message, RecordView::load(&engine.vault, other)?, vec![fix(label, action), apart])))
}
