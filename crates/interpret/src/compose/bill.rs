//! A cost that was shared.

use qilife_domain::{Direction, Field, ItemKind, Money, Nature, Party, Portion};

use super::evidence::{CLEAR, Explain};
use super::shares::Sharing;
use super::{Drafted, Part, debt, payment, update};
use crate::mention::when::Lean;
use crate::tagger::Role;

pub fn bill(part: &Part) -> Vec<Drafted> {
    let (scene, sharing) = (part.scene, Sharing::of(part));
    let total = part.total(Some(sharing.heads()));
    let implied = sharing.implied_total().filter(|_| total.is_none());
    if total.is_none()
        && implied.is_none()
        && let Some(debts) = debts(part, &sharing)
    {
        return debts;
    }
    let mut item =
        payment::draft(part, ItemKind::Bill, None, None, total.as_ref(), "It names a cost that is shared.");
    if let Some(money) = implied {
        item.money = Some(money);
        item.explain(
            Field::Amount,
            part.span(),
            CLEAR,
            "No total is named, so it is what the parts add up to.",
        );
    }
    let mut drafted = Drafted::from(item);
    sharing.apply(&mut drafted, part);
    let item = &mut drafted.item;
    if !debt::doubt_repeat(item, part)
        && let Some(due) = part.dating(&[Role::Due])
    {
        item.due = due.place(Lean::Ahead, scene).date;
        item.explain(
            Field::Due,
            due.parts.first().map(|(tokens, _)| scene.span(tokens)),
            CLEAR,
            "It says when the shares are to be paid.",
        );
    }
    let is_mine =
        item.split.as_ref().is_some_and(|split| split.paid.iter().any(|part| part.who == Party::Me));
    [drafted].into_iter().chain(update::paid_for(part).filter(|_| is_mine).map(Drafted::from)).collect()
}

/// With no total, all that is known is who owes what: `Omar paid for dinner, my share is 35`.
fn debts(part: &Part, sharing: &Sharing) -> Option<Vec<Drafted>> {
    let ([payer], currency) = (&sharing.split.paid[..], part.currency()) else { return None };
    let owed = sharing.split.shares.iter().filter_map(|share| match (&payer.who, &share.who) {
        (Party::Person(name), Party::Me) => Some((name, Direction::IOwe, Some(Nature::Share), share.portion)),
        (Party::Me, Party::Person(name)) if matches!(share.portion, Portion::Exact(_)) => {
            Some((name, Direction::OwedToMe, None, share.portion))
        }
        _ => None,
    });
    let debt = |(name, direction, nature, portion): (&String, _, _, _)| {
        let mut item = payment::draft(
            part,
            ItemKind::Obligation,
            Some(direction),
            nature,
            None,
            "It names a share of a bill, and not the whole bill.",
        );
        if let Portion::Exact(minor) = portion {
            item.money = Money::new(minor, currency).ok();
            item.explain(Field::Amount, part.span(), CLEAR, "It is the share that you gave.");
            if let Some(reason) = sharing.doubt() {
                item.doubt(Field::Amount, part.span(), reason, "How much for this person?").choices =
                    super::evidence::amounts(item.money);
            }
        }
        part.dating(&[Role::On]).inspect(|day| day.incur(&mut item, part.scene));
        part.dating(&[Role::Due]).inspect(|due| drop(due.date(&mut item, Lean::Ahead, part.scene)));
        let mut drafted = Drafted::from(item);
        drafted.name_people(sharing.people.iter().find(|person| person.who.name() == name), part.scene);
        drafted
    };
    Some(owed.map(debt).collect::<Vec<_>>()).filter(|debts| !debts.is_empty())
}
