//! `Ana and I are square`: what is left when the debts each way are set against each other.

use qilife_domain::{Currency, Direction, Field, ItemKind, Money};

use super::{Deal, Flow};
use crate::item::evidence::{CLEAR, Explain};
use crate::item::{Drafted, Scene};

impl Deal<'_> {
    /// Which way it is owed and how much, for each currency that is not level.
    pub(super) fn net_balances(&self, scene: Scene) -> Vec<(Flow, Money)> {
        let Some(person) = self.account.people.first() else { return Vec::new() };
        let mut nets: Vec<(Currency, i64)> = Vec::new();
        for debt in scene.context.ledger.debts_with(person.who.name()) {
            let Some(money) = debt.money else { continue };
            let signed = if debt.direction == Direction::OwedToMe { money.minor() } else { -money.minor() };
            match nets.iter_mut().find(|(currency, _)| *currency == money.currency()) {
                Some((_, net)) => *net = net.saturating_add(signed),
                None => nets.push((money.currency(), signed)),
            }
        }
        let owed = |(currency, net): (_, i64)| {
            Some((Flow::inward_if(net > 0), Money::new(net.saturating_abs(), currency).ok()?))
        };
        nets.into_iter().filter(|&(_, net)| net != 0).filter_map(owed).collect()
    }

    /// One repayment for each currency, where the words name neither an amount nor a thing.
    pub(super) fn squaring_up(&self, scene: Scene) -> Option<Vec<Drafted>> {
        let person = self.account.people.first().filter(|_| self.figure.is_none() && self.thing.is_none())?;
        let reason = format!("Settles your balance with {}. Nothing will remain.", person.who.name());
        let repay = |(flow, money): (Flow, Money)| {
            let mut repaid = self.draft(ItemKind::Repayment, flow.paid(), None, Some(person), &reason, scene);
            repaid.item.money = Some(money);
            let reason = "No amount is named, so it is what is owed one way less what is owed the other.";
            repaid.item.explain(Field::Amount, None, CLEAR, reason);
            repaid
        };
        Some(self.net_balances(scene).into_iter().map(repay).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    }
}
