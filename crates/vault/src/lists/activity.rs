//! All the records of money as one table, filtered and sorted.

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, RecordId};
use rusqlite::params_from_iter;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};
use ts_rs::TS;

use super::Page;
use crate::tables::read;
use crate::{Result, Vault};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoneyKind {
    Spending,
    Income,
    /// Loans and repayments.
    Debt,
    Transfer,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, EnumString, VariantNames, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SortBy {
    #[default]
    Date,
    Title,
    /// By its size, whichever way it went.
    Amount,
    Category,
    Account,
    Thread,
}

/// All that is set must hold.
#[derive(Debug, Clone, Default)]
pub struct MoneyFilter {
    /// Each is in its title, its category or the bank's text, or is its amount.
    pub words: Vec<String>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub kind: Option<MoneyKind>,
    /// Any of these or, when there are none, no category.
    pub categories: Option<Vec<String>>,
    /// The inner nothing is for those in no account, or no thread.
    pub account: Option<Option<RecordId>>,
    pub thread: Option<Option<RecordId>>,
    pub person: Option<RecordId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoneyRow {
    pub record: RecordId,
    pub kind: MoneyKind,
    /// Negative for what left the owner. Of a bill it is their share. Nothing for a thing that was lent.
    pub amount: Option<(i64, Currency)>,
}

impl MoneyFilter {
    /// What the rows' amount is, which condition they meet, and the values for both.
    fn as_sql(&self) -> Result<(String, String, Vec<Value>)> {
        let (mut values, mut conditions, mut amount) = (Vec::new(), vec!["1".to_owned()], "minor".to_owned());
        let mut value = |value: String| {
            format!("?{}", {
                values.push(value.into());
                values.len()
            })
        };
        for word in &self.words {
            // SQLite knows the letter case of ASCII only, so the word is also tried as it was typed and in capitals.
            let spellings = [word.to_lowercase(), word.clone(), word.to_uppercase()]
                .map(|own| value(own.to_ascii_lowercase()));
            let is_in = |text: &str| {
                spellings.each_ref().map(|own| format!("instr(lower({text}), {own})")).join(" OR ")
            };
            let (own, told) = (is_in("title || ' ' || coalesce(category, '')"), is_in("text"));
            let sum = Money::parse(&word.trim_start_matches('-').replace(',', "."), Currency::USD)
                .map_or(-1, Money::minor);
            conditions.push(format!(
                "({own} OR abs(minor) = {sum} OR EXISTS (
                    SELECT 1 FROM links CROSS JOIN qibits ON qibits.id = source_id WHERE target_id = own.id AND import IS NOT NULL AND ({told})))"
            ));
        }
        conditions.extend(self.from.map(|day| format!("date >= {}", value(day.to_string()))));
        conditions.extend(self.to.map(|day| format!("date <= {}", value(day.to_string()))));
        conditions.extend(self.kind.map(|kind| format!("kind = {}", value(<&str>::from(kind).into()))));
        if let Some(names) = &self.categories {
            let among = format!("IN (SELECT value FROM json_each({}))", value(serde_json::to_string(names)?));
            let is_own =
                if names.is_empty() { "category IS NULL".into() } else { format!("category {among}") };
            let parts = |which: &str| {
                format!(
                    "(SELECT coalesce(sum(amount_minor), 0) FROM category_parts AS part WHERE record_id = own.id AND {which})"
                )
            };
            let (theirs, all) = (parts(&format!("part.category {among}")), parts("1"));
            conditions.push(format!("({is_own} OR (parts IS NOT NULL AND {theirs} > 0))"));
            // Of a divided purchase, only what is in these categories.
            amount = format!(
                "iif(parts IS NULL, minor, sign(minor) * ({theirs} + iif({is_own}, abs(minor) - {all}, 0)))"
            );
        }
        match self.account {
            Some(Some(account)) => {
                let account = value(account.to_string());
                conditions.push(format!("{account} IN (account_id, other_account_id)"));
                amount = format!("iif(other_account_id = {account}, -1, 1) * {amount}");
            }
            Some(None) => conditions.push("account_id IS NULL".into()),
            None => {}
        }
        conditions.extend(self.thread.map(|thread| {
            thread.map_or("thread_id IS NULL".into(), |id| format!("thread_id = {}", value(id.to_string())))
        }));
        conditions.extend(self.person.map(|id| {
            format!("own.id IN (SELECT record_id FROM refs WHERE target_id = {})", value(id.to_string()))
        }));
        Ok((amount, conditions.join(" AND "), values))
    }
}

impl Vault {
    /// Among equals, the newest is first.
    pub fn money(
        &self,
        filter: &MoneyFilter,
        (by, is_rising): (SortBy, bool),
        page: Page,
    ) -> Result<Vec<MoneyRow>> {
        let (amount, condition, values) = filter.as_sql()?;
        let way = if is_rising { "ASC" } else { "DESC" };
        let (key, collation) = match by {
            SortBy::Date => ("date".into(), ""),
            SortBy::Title => ("title".into(), "COLLATE NOCASE"),
            SortBy::Amount => (format!("abs({amount})"), ""),
            SortBy::Category => ("category".into(), "COLLATE NOCASE"),
            SortBy::Account => ("(SELECT name_key FROM accounts WHERE id = account_id)".into(), ""),
            SortBy::Thread => ("(SELECT name_key FROM threads WHERE id = thread_id)".into(), ""),
        };
        let order = match by {
            SortBy::Date => format!("date {way}, created_at {way}"),
            _ => format!("key {collation} {way} NULLS LAST, date DESC, created_at DESC"),
        };
        // Each table is asked by itself, so that SQLite merges their indexes and stops at the page's end.
        let each = include_str!("activity.sql").split("UNION ALL").map(|table| {
            format!("SELECT id, kind, {amount} AS amount, currency, date, created_at, {key} AS key FROM ({table}) AS own WHERE {condition}")
        });
        let all = Vec::from_iter(each).join(" UNION ALL ");
        let sql = format!("{all} ORDER BY {order} LIMIT {} OFFSET {}", page.limit(), page.offset());
        self.read(|db| {
            read::all(db, &sql, params_from_iter(values), |row| {
                let amount = row.get::<Option<i64>>("amount")?.zip(row.optional("currency")?);
                Ok(MoneyRow { record: RecordId(row.required("id")?), kind: row.required("kind")?, amount })
            })
        })
    }
}
