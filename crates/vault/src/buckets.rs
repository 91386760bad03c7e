use chrono::DateTime;
use qilife_domain::{Body, Bucket, Record, RecordId};

use crate::document::Entry;
use crate::{Cause, Result, Vault};

const DEFAULTS: [(&str, &str); 9] = [
    ("Inbox", "Not filed anywhere yet"),
    ("Life", "Home, health and everyday errands"),
    ("People", "Family, friends and what is promised to them"),
    ("Business", "Work, clients and projects"),
    ("Finance", "Bills, spending, debts and tax"),
    ("Legal", "Contracts, claims and official papers"),
    ("Tech", "Devices, accounts and software"),
    ("Assets", "Vehicles, property and things worth looking after"),
    ("Reference", "Facts and ideas to keep"),
];

fn id(name: &str) -> RecordId {
    RecordId::fixed(&format!("bucket:{name}"))
}

impl Vault {
    /// The defaults have fixed ids and no clock value, so they are the same in every vault.
    pub(crate) fn ensure_default_buckets(&mut self) -> Result<()> {
        if self.read(|db| crate::erasing::is_known(db, id(DEFAULTS[0].0).0))? {
            return Ok(());
        }
        self.transact(Cause::Setup, |write| {
            DEFAULTS.iter().try_for_each(|&(name, purpose)| {
                write.put(Entry::Record(Record {
                    id: id(name),
                    title: name.into(),
                    created_at: DateTime::UNIX_EPOCH,
                    origin: None,
                    people: Vec::new(),
                    thread: None,
                    bucket: None,
                    rates: Vec::new(),
                    account: None,
                    joins: None,
                    body: Body::Bucket(Bucket { purpose: purpose.into(), apart: false }),
                }))
            })
        })
    }
}
