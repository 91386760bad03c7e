//! A thread's tab, and recording the payments of its plan.

use qilife_domain::tabs::{self, Payment, Sums};
use qilife_domain::{
    Currency, Money, Party, Rate, Record, RecordId, RecordKind, Refusal, excerpt, is_part_of_name, listed,
    same_name,
};
use qilife_vault::{Area, Cost, Member, TabSums};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Done, Engine, Result, fields};

#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Tab {
    /// A name or an id.
    pub thread: String,
    /// The currency of the plan. Unset, there is a plan for each.
    #[ts(as = "Option<String>", optional)]
    pub plan_in: Option<Currency>,
    /// As typed, such as `EUR=0.86`. A currency that has none here takes its bills' rate, the thread's, or today's.
    pub rates: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct TabView {
    pub id: RecordId,
    pub name: String,
    pub costs: Vec<CostView>,
    /// Positive for someone who is owed. With `others`, they add up to zero in each currency.
    pub nets: Vec<NetView>,
    /// The net of the people who were counted and not named. There is no plan until they are.
    pub others: Vec<NetView>,
    /// The bills that count them.
    pub needs_names: Vec<RecordView>,
    pub plan: Vec<PlannedView>,
    /// Those that a plan in one currency uses.
    pub rates: Vec<Rate>,
    /// How many bills wait for the owner's share, and so are not in `mine`.
    pub unknown_shares: u32,
    /// Whether it includes an amount that devices disagree about.
    pub disputed: bool,
    /// All of it in words, to send to the others.
    pub text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct CostView {
    pub currency: &'static str,
    pub total: String,
    pub mine: String,
}

#[derive(Debug, Serialize, TS)]
pub struct NetView {
    /// `me` for the owner.
    pub person: String,
    pub person_id: Option<RecordId>,
    pub currency: &'static str,
    pub amount: String,
}

#[derive(Debug, Serialize, TS)]
pub struct PlannedView {
    pub from: String,
    pub to: String,
    pub currency: &'static str,
    pub amount: String,
}

/// A tab with its plan.
pub(crate) struct Planned {
    pub thread: Record,
    pub sums: TabSums,
    /// Each with what it comes to.
    pub payments: Vec<(Payment<Member>, Money)>,
    pub rates: Vec<Rate>,
    pub is_disputed: bool,
}

impl Tab {
    pub(crate) fn planned(&self, engine: &Engine) -> Result<Planned> {
        let thread = engine.vault.record(engine.named(&[RecordKind::Thread], &self.thread)?)?.0;
        let sums = engine.vault.tab(thread.id)?;
        let rates = self
            .plan_in
            .map(|currency| self.rates(engine, &thread, &sums, currency))
            .transpose()?
            .unwrap_or_default();
        let worth = |sums: &Sums| -> i128 {
            let converted = |(code, &minor): (&&str, &i128)| {
                let of = Currency::from_code(code)?;
                self.plan_in
                    .and_then(|to| rates.iter().find(|rate| rate.joins(of, to)))
                    .map_or(Some(minor), |rate| rate.convert(minor, of))
            };
            sums.iter().filter_map(converted).sum()
        };
        let payments = if self.plan_in.is_none() || sums.needs_names() {
            sums.plan()
        } else {
            tabs::plan(sums.nets.clone(), worth)
        };
        let with_amount = |payment: Payment<Member>| {
            let currency = self.plan_in.or_else(|| Currency::from_code(payment.pays.keys().next()?))?;
            let money = Money::clamped(worth(&payment.pays), currency);
            Some((payment, money))
        };
        let payments = payments.into_iter().filter_map(with_amount).collect();
        let is_disputed =
            engine.vault.disputed_money()?.iter().any(|record| record.thread == Some(thread.id));
        Ok(Planned { thread, sums, payments, rates, is_disputed })
    }

    /// One for each other currency in which somebody is not square.
    fn rates(&self, engine: &Engine, thread: &Record, sums: &TabSums, to: Currency) -> Result<Vec<Rate>> {
        let open = sums
            .nets
            .iter()
            .flat_map(|(_, sums)| sums)
            .filter(|&(&code, &minor)| minor != 0 && code != to.code());
        let mut largest = Sums::new();
        for (&code, minor) in open {
            *largest.entry(code).or_default() += minor.abs();
        }
        let (others, home) =
            (Vec::from_iter(largest.keys().filter_map(|code| Currency::from_code(code))), engine.home()?);
        // A rate is no slip just because the payments so far have squared its currency.
        let all = sums
            .nets
            .first()
            .into_iter()
            .flat_map(|(_, mine)| mine.keys())
            .filter(|&&code| code != to.code());
        let all: Vec<_> = all.filter_map(|code| Currency::from_code(code)).collect();
        let only = [&others, &all]
            .into_iter()
            .find(|some| !some.is_empty())
            .and_then(|some| some.first().copied().filter(|_| some.len() == 1));
        let typed = fields::rates(self.rates.as_deref().unwrap_or_default(), only, to, &home.locale)?;
        super::settle::ensure_all_used(&typed, &all, to)?;
        let mut converter = engine.vault.converter(to);
        let rate = |of: Currency| {
            let of_bills = engine.vault.rate_of_all_bills(thread.id, of, to)?;
            let own =
                typed.iter().chain(&of_bills).chain(&thread.rates).copied().find(|rate| rate.joins(of, to));
            let rate = own.or(converter.reference(of, home.today)?.map(|(rate, _)| rate));
            let rate = rate.ok_or(Refusal::NoRate { of: of.code(), to: to.code() })?;
            Ok(rate.convert(largest[of.code()], of).map(|_| rate).ok_or(Refusal::AmountOutOfRange)?)
        };
        others.into_iter().map(rate).collect()
    }
}

impl Command for Tab {
    const NAME: &'static str = "tab";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names, Area::Settings]);
    type Reply = TabView;

    fn run(self, engine: &mut Engine) -> Result<TabView> {
        let (vault, home) = (&engine.vault, engine.home()?);
        vault.at_once(|| {
            let planned = self.planned(engine)?;
            let text = super::tab_text::Wording::new(&planned, &home, None).text();
            let Planned { thread, sums, payments, rates, is_disputed } = planned;
            let cost = |&Cost { currency, total, mine }| {
                let [total, mine] = [total, mine].map(|minor| Money::signed_decimal(minor.into(), currency));
                CostView { currency: currency.code(), total, mine }
            };
            let nets = |of_others: bool| {
                let members =
                    sums.nets.iter().filter(|(member, _)| (member.who == Party::Others) == of_others);
                let each = members
                    .flat_map(|(member, sums)| sums.iter().map(move |(&code, &minor)| (member, code, minor)));
                let view = |(member, currency, minor): (&Member, _, _)| {
                    let amount = Money::signed_decimal(minor, Currency::from_code(currency)?);
                    Some(NetView {
                        person: member.name.clone(),
                        person_id: member.who.person().copied(),
                        currency,
                        amount,
                    })
                };
                each.filter_map(view).collect()
            };
            let step = |(Payment { from, to, .. }, money): (Payment<Member>, Money)| PlannedView {
                from: from.name,
                to: to.name,
                currency: money.currency().code(),
                amount: money.decimal(),
            };
            let unnamed = if sums.needs_names() { vault.bills_with_others(thread.id)? } else { Vec::new() };
            Ok(TabView {
                costs: sums.costs.iter().map(cost).collect(),
                nets: nets(false),
                others: nets(true),
                needs_names: RecordView::of_live(vault, &unnamed)?,
                plan: payments.into_iter().map(step).collect(),
                unknown_shares: vault.unknown_shares(thread.id)?,
                id: thread.id,
                name: thread.title,
                rates,
                disputed: is_disputed,
                text,
            })
        })
    }
}

/// The threads in which money is owed, by name.
#[derive(Debug, Deserialize, TS)]
pub struct OpenTabs {}

impl Command for OpenTabs {
    const NAME: &'static str = "open_tabs";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.open_tabs()?)
    }
}

/// Records that a payment of the plan was made.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct PayInTab {
    pub tab: Tab,
    pub from: String,
    pub to: String,
    /// As the plan showed it. Unset, what the plan now has between the two, in every currency.
    pub seen: Option<Money>,
}

impl Command for PayInTab {
    const NAME: &'static str = "pay_in_tab";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (Planned { thread, sums, mut payments, rates, .. }, home) =
            (self.tab.planned(engine)?, engine.home()?);
        let member = |typed: &str| {
            let all = || sums.nets.iter().map(|(member, _)| member);
            let mut partly = all().filter(|member| is_part_of_name(typed, &member.name));
            all()
                .find(|member| same_name(&member.name, typed))
                .or(partly.next().filter(|_| partly.next().is_none()))
                .ok_or_else(|| Refusal::NoSuchMember(excerpt(typed)))
        };
        let (from, to) = (member(&self.from)?, member(&self.to)?);
        if sums.needs_names() {
            return Err(Refusal::NeedsNames.into());
        }
        payments.retain(|(payment, money)| {
            (&payment.from.name, &payment.to.name) == (&from.name, &to.name)
                && self.seen.is_none_or(|seen| seen == *money)
        });
        let mut payment = payments.first().ok_or(Refusal::NotInPlan)?.0.clone();
        payments.retain(|(other, _)| (&other.from, &other.to) == (&payment.from, &payment.to));
        payment.pays = payments.iter().flat_map(|(own, _)| own.pays.clone()).collect();

        let name = |member: &Member, you: &str| {
            if member.who == Party::Me { you.into() } else { excerpt(&member.name) }
        };
        let amounts = listed(payments.iter().map(|&(_, money)| home.money(money)));
        let step = format!("{} paid {} {amounts}", name(from, "You"), name(to, "you"));
        let now = engine.now()?;
        engine.vault.pay_in_tab(thread.id, &sums.nets, &payment, &rates, &step, now)?;
        Ok(engine.done(step, [from, to].into_iter().filter_map(|member| member.who.person().copied())))
    }
}
