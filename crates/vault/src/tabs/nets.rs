//! What a tab cost, and each member's net in it.

use std::collections::BTreeMap;

use qilife_domain::tabs::{self, Payment, Sums};
use qilife_domain::{Currency, Party, Rate, Record, RecordId, RecordKind};
use rusqlite::Connection;

use crate::tables::bills::party_of;
use crate::tables::{Row, read};
use crate::{Result, Vault, records};

#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    pub who: Party<RecordId>,
    /// `me` and `others` for those who are no person.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cost {
    pub currency: Currency,
    pub total: i64,
    pub mine: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TabSums {
    pub costs: Vec<Cost>,
    /// The owner first, then by name. A net is positive for someone who is owed, and they add up to zero.
    pub nets: Vec<(Member, Sums)>,
}

impl Vault {
    pub fn tab(&self, thread: RecordId) -> Result<TabSums> {
        self.read(|db| {
            let costs = read::all(db, include_str!("costs.sql"), [thread.to_string()], |row| {
                Ok(Cost {
                    currency: row.required("currency")?,
                    total: row.get("total")?,
                    mine: row.get("mine")?,
                })
            })?;
            Ok(TabSums { costs, nets: nets(db, thread)? })
        })
    }

    /// When every bill of a thread in `of` has the same one.
    pub fn rate_of_all_bills(&self, thread: RecordId, of: Currency, to: Currency) -> Result<Option<Rate>> {
        let sql = "SELECT DISTINCT rates FROM bills WHERE thread_id = ?1 AND currency = ?2";
        let own =
            |row: &Row<'_>| Ok(row.json::<Vec<Rate>>("rates")?.into_iter().find(|rate| rate.joins(of, to)));
        let all = self.read(|db| read::all(db, sql, [&thread.to_string(), of.code()], own))?;
        Ok(all.first().copied().flatten().filter(|&first| all.iter().all(|&rate| rate == Some(first))))
    }

    /// The threads with bills or third-party money in which somebody is not square.
    pub fn open_tabs(&self) -> Result<Vec<Record>> {
        // A bill from version 0.1.0 has no running sums, so its open shares stand for it.
        let clauses = "WHERE id IN (
            SELECT thread_id FROM tab_debts
            UNION SELECT open_debts.thread_id FROM open_debts CROSS JOIN obligations USING (id)
                  WHERE nature = 'share'
        ) ORDER BY name_key";
        self.read(|db| {
            let mut open = Vec::new();
            for thread in read::records(db, RecordKind::Thread, clauses, [])? {
                let nets = nets(db, thread.id)?;
                if nets.iter().flat_map(|(_, sums)| sums.values()).any(|&minor| minor != 0) {
                    open.push(thread);
                }
            }
            Ok(open)
        })
    }

    /// The bills of a thread that count people without naming them.
    pub fn bills_with_others(&self, thread: RecordId) -> Result<Vec<Record>> {
        let clauses = r#"WHERE thread_id = ?1 AND instr(split, '"others"') ORDER BY date, created_at"#;
        let mut bills = self.read(|db| read::records(db, RecordKind::Bill, clauses, [thread.to_string()]))?;
        bills.retain(|bill| {
            bill.debts().iter().any(|debt| [debt.debtor, debt.creditor].contains(&Party::Others))
        });
        Ok(bills)
    }

    /// How many of a thread's bills wait for the owner's share, and so are not in what it cost the owner.
    pub fn unknown_shares(&self, thread: RecordId) -> Result<u32> {
        let sql = "SELECT count(*) FROM bills INDEXED BY bills_without_my_share WHERE my_share_minor IS NULL AND thread_id = ?1";
        self.read(|db| Ok(db.prepare_cached(sql)?.query_row([thread.to_string()], |row| row.get(0))?))
    }
}

impl TabSums {
    /// Whether people who are not named owe or are owed. Nobody can be told to pay until they are.
    pub fn needs_names(&self) -> bool {
        needs_names(&self.nets)
    }

    /// One plan for each currency.
    pub fn plan(&self) -> Vec<Payment<Member>> {
        plan(&self.nets)
    }
}

fn needs_names(nets: &[(Member, Sums)]) -> bool {
    nets.iter().any(|(member, _)| member.who == Party::Others)
}

pub(super) fn plan(nets: &[(Member, Sums)]) -> Vec<Payment<Member>> {
    let codes = nets.first().filter(|_| !needs_names(nets)).into_iter().flat_map(|(_, mine)| mine.keys());
    let only = |code| {
        nets.iter()
            .filter_map(|(member, sums)| Some((member.clone(), Sums::from([(code, *sums.get(code)?)]))))
            .collect()
    };
    codes.flat_map(|&code| tabs::plan(only(code), |sums| sums.values().sum())).collect()
}

pub(super) fn nets(db: &Connection, thread: RecordId) -> Result<Vec<(Member, Sums)>> {
    let mut all: BTreeMap<Party<RecordId>, Sums> = BTreeMap::new();
    read::all(db, include_str!("debts.sql"), [thread.to_string()], |row| {
        let (code, minor) =
            (row.required::<Currency>("currency")?.code(), i128::from(row.get::<i64>("amount_minor")?));
        let party = |column| row.get::<String>(column).map(|key| party_of(&key));
        for (party, minor) in [(party("debtor")?, -minor), (party("creditor")?, minor), (Party::Me, 0)] {
            *all.entry(party).or_default().entry(code).or_default() += minor;
        }
        Ok(())
    })?;
    let mut nets = Vec::new();
    for (who, sums) in all {
        let name = match who {
            Party::Me => "me".into(),
            Party::Person(id) => records::any(db, id)?.0.title,
            Party::Others if sums.values().all(|&minor| minor == 0) => continue,
            Party::Others => "others".into(),
        };
        nets.push((Member { who, name }, sums));
    }
    nets.sort_by_cached_key(|(member, _)| {
        (member.who != Party::Me, member.who == Party::Others, member.name.to_lowercase())
    });
    Ok(nets)
}
