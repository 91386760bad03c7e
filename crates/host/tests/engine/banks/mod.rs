//! Accounts, budgets, and the rows of banks' files.

mod accounts;
mod again;
mod budgets;
mod matching;
mod reports;
mod ticks;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::support::{Life, lines};

pub fn file(account: Option<&str>, text: impl AsRef<[u8]>) -> Value {
    let file = json!({ "name": "statement.csv", "bytes": BASE64_STANDARD.encode(text) });
    json!({ "file": file, "dry_run": false, "me": "Me", "account": account })
}

/// A bank's table, from rows that `|` parts.
pub fn table(rows: &str) -> String {
    format!("Date,Payee,Amount\n{}\n", rows.replace('|', "\n"))
}

impl Life {
    pub fn stage(&self, account: &str, text: &str) -> Value {
        self.run("import", file(Some(account).filter(|name| !name.is_empty()), text))
    }

    pub fn accept_ticked(&self, batch: &Value) -> Value {
        self.run("accept_import", json!({ "id": batch["id"], "selection": {} }))
    }

    /// Imports a file and accepts the rows that come ticked.
    pub fn book(&self, account: &str, text: &str) -> Value {
        let batch = self.stage(account, text);
        self.attempt("accept_import", json!({ "id": batch["id"], "selection": {} })).ok();
        batch
    }

    pub fn rows(&self, batch: &Value) -> Value {
        self.run("batch_rows", json!({ "id": batch["id"] }))
    }

    pub fn accounts(&self) -> Vec<String> {
        lines(&self.look("accounts"), "account balance")
    }

    /// Oldest first.
    pub fn activity(&self) -> Vec<String> {
        lines(&self.run("find", json!({ "filter": "kind:money", "rising": true })), "title counts_as signed")
    }
}
