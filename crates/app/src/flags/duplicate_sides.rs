//! The two records of a duplicate flag side by side, each with what depends on it.

use qilife_domain::{Item, Record, RecordId, excerpt, listed};

use super::view::{Fix, FixAction, Side, fix};
use crate::settings::Home;
use crate::{Engine, Result, counted};

struct Twin {
    id: RecordId,
    name: &'static str,
    side: Side,
    /// How many shares and repayments would be left without it.
    dependants: usize,
}

/// A fix for keeping each. The one that more depends on comes first, so that the usual fix loses least.
pub(super) fn choices(
    engine: &Engine,
    earlier: RecordId,
    later: RecordId,
    home: &Home,
) -> Result<(Vec<Fix>, Vec<Side>)> {
    let mut twins = [twin(engine, earlier, "earlier", home)?, twin(engine, later, "later", home)?];
    twins.sort_by_key(|twin| std::cmp::Reverse(twin.dependants));
    let keep = |kept: &Twin, gone: &Twin| {
        fix(format!("Keep the {} one", kept.name), FixAction::KeepOne { kept: kept.id, gone: gone.id })
    };
    Ok((vec![keep(&twins[0], &twins[1]), keep(&twins[1], &twins[0])], twins.map(|twin| twin.side).into()))
}

fn twin(engine: &Engine, id: RecordId, name: &'static str, home: &Home) -> Result<Twin> {
    let (vault, (record, item)) = (&engine.vault, engine.record_and_item(id)?);
    let day = home.day(record.created_at.with_timezone(&engine.now()?.timezone()).date_naive());
    let mut notes = vec![match record.origin {
        Some(origin) => format!("From “{}”, on {day}.", excerpt(&vault.filed(origin.capture)?.capture.text)),
        None => format!("Added by hand on {day}."),
    }];

    let shares = vault.shares(id)?;
    let names = vault.names(&shares)?;
    let owes = |share: &Record| {
        let Item { people, money, .. } = share.to_item(&names);
        Some(format!("{} ({})", excerpt(people.first()?), home.money(money?)))
    };
    notes.extend((!shares.is_empty()).then(|| {
        format!(
            "Split with {}. Keeping the other deletes these shares.",
            listed(shares.iter().filter_map(owes))
        )
    }));

    let mut repayments = 0;
    for debt in shares.iter().chain([&record]) {
        repayments += vault.repayments_of(debt)?.len();
    }
    notes.extend((repayments > 0).then(|| format!("{} went to it.", counted(repayments, "repayment"))));
    Ok(Twin {
        id,
        name,
        side: Side { items: vec![item.into()], notes },
        dependants: shares.len() + repayments,
    })
}
