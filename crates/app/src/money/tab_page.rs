//! A tab as one page that needs nothing else, for people who do not use QiLife.

use std::path::PathBuf;

use qilife_domain::{Item, ItemKind, Nature, Party, Record, listed};
use qilife_vault::Page;
use quick_xml::escape::escape;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::tab::Tab;
use super::tab_text::Wording;
use crate::settings::Home;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SaveTab {
    pub tab: Tab,
    /// What the others call the owner. Unset, the page says "I" and "me".
    pub me: Option<String>,
    /// Unset, the downloads folder.
    pub out: Option<PathBuf>,
}

#[derive(Debug, Serialize, TS)]
pub struct SavedTab {
    pub path: PathBuf,
}

impl Command for SaveTab {
    const NAME: &'static str = "save_tab";
    type Reply = SavedTab;

    fn run(self, engine: &mut Engine) -> Result<SavedTab> {
        let (planned, home) = (self.tab.planned(engine)?, engine.home()?);
        let owner = self.me.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let Wording { title, summary, sections } = Wording::new(&planned, &home, owner);
        let mut body = format!("<h1 dir=\"auto\">{}</h1>\n", escape(&title));
        body.extend(summary.iter().map(|line| format!("<p>{}</p>\n", escape(line))));
        for (heading, lines) in sections {
            body += &section(heading, lines.iter().map(|line| escape(line).into_owned()));
        }

        let related = engine
            .vault
            .related(planned.thread.id, Page::ALL)?
            .into_iter()
            .rev()
            .map(|record| engine.vault.as_bill(record));
        let mut records = related.collect::<Result<Vec<_>, _>>()?;
        let bills: std::collections::HashSet<_> =
            records.iter().filter(|record| record.bill().is_some()).map(|bill| bill.id).collect();
        records.retain(|record| record.filing(chrono_tz::UTC).bill.is_none_or(|bill| !bills.contains(&bill)));
        let names = engine.vault.names(&records)?;
        let entries = records
            .iter()
            .filter_map(|record| entry(record, &record.to_item(&names), &home, owner.unwrap_or("me")));
        body += &section("Bills and payments", entries);

        let page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n<style>\n{}</style>\n{body}</html>\n",
            escape(&title),
            include_str!("tab_page.css"),
        );
        let name: String = planned
            .thread
            .title
            .chars()
            .map(|letter| if letter.is_alphanumeric() { letter } else { ' ' })
            .take(60)
            .collect();
        let name = format!("{} tab.html", name.trim());
        let (path, _) =
            engine.options.platform.save_export(&engine.vault, name.trim(), self.out, &|out| {
                Ok(out.write_all(page.as_bytes()))
            })?;
        Ok(SavedTab { path })
    }
}

fn section(heading: &str, items: impl Iterator<Item = String>) -> String {
    format!(
        "<h2>{heading}</h2>\n<ul>\n{}</ul>\n",
        items.map(|item| format!("<li dir=\"auto\">{item}</li>\n")).collect::<String>()
    )
}

/// Nothing for what is the owner's alone, such as an expense that nobody shares.
fn entry(record: &Record, item: &Item, home: &Home, owner: &str) -> Option<String> {
    let total = item.money.filter(|_| record.is_owed())?;
    let each = |all: &[(Party<String>, i64)]| {
        let name =
            |who: &Party<String>| if *who == Party::Me { owner.to_owned() } else { who.name().to_owned() };
        listed(
            all.iter().map(|(who, minor)| {
                format!("{} {}", name(who), home.total((*minor).into(), total.currency()))
            }),
        )
    };
    let (from, to) = item.sides();
    let [from, to] = [from, to].map(|side| side.unwrap_or(owner.into()));
    let detail = match (item.amounts(), item.nature) {
        (Some(all), Some(Nature::Refund)) => {
            format!("Refunded to {}. Shares: {}.", each(&all.paid), each(&all.shares))
        }
        (Some(all), _) => format!("Paid by {}. Shares: {}.", each(&all.paid), each(&all.shares)),
        _ if item.kind == ItemKind::Obligation => format!("Owed by {from} to {to}."),
        (_, Some(Nature::Forgiven | Nature::Netted)) => format!("No longer owed by {from} to {to}."),
        _ => format!("Paid by {from} to {to}."),
    };
    let (title, day) = (escape(&item.title), home.day(record.day()));
    Some(format!(
        "<div class=\"line\"><span>{title}</span><b>{}</b></div><small>{day} · {}</small>",
        escape(home.money(total)),
        escape(&detail)
    ))
}
