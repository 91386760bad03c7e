//! What a phone can read: a calendar with alarms, and Today with the balances. Neither is encrypted.

use std::fs;

use qilife_domain::{Item, ItemKind};
use qilife_exchange::export;
use qilife_vault::Setting;

use crate::commands::{Command, Planned, Section, Today};
use crate::views::BalanceView;
use crate::{AppError, Engine, Result};

/// A folder of their own, so that they are not taken for captures.
const FOLDER: &str = "From QiLife";
const SECTIONS: [(Section, &str); 7] = [
    (Section::LiveJobs, "Live jobs"),
    (Section::Overdue, "Overdue"),
    (Section::Due, "Due today"),
    (Section::Scheduled, "Scheduled"),
    (Section::Debts, "Debts falling due"),
    (Section::Waiting, "Waiting"),
    (Section::WeekAhead, "The week ahead"),
];
const STYLE: &str = "body{font:17px/1.5 system-ui;margin:1.2em;color-scheme:light dark}h2{font-size:1em;margin:1.4em 0 .3em}ul{margin:0;padding-left:1.1em}";

impl Engine {
    /// A file that would be the same is left alone, so that the sync tool has nothing to do.
    pub fn write_phone_pages(&mut self) -> Result<()> {
        let is_on = self.setting(Setting::PhonePages)?.unwrap_or(false);
        let Some(folder) =
            self.phone_folder()?.filter(|folder| is_on && folder.is_dir()).map(|folder| folder.join(FOLDER))
        else {
            return Ok(());
        };
        fs::create_dir_all(&folder)
            .map_err(|source| AppError::CannotSave { folder: folder.clone(), source })?;
        let calendar = export::alarms(&self.with_names(self.vault.dated_actions()?)?, self.reminder_hour()?);
        for (name, text) in [("QiLife.ics", calendar), ("Today.html", self.today_page()?)] {
            if fs::read_to_string(folder.join(name)).ok().as_ref() != Some(&text) {
                crate::saving::replace(&folder.join(name), |out| Ok(out.write_all(text.as_bytes())))?;
            }
        }
        Ok(())
    }

    fn today_page(&mut self) -> Result<String> {
        let (rows, home) = (Today {}.run(self)?, self.home()?);
        let line = |item: &Item| {
            let who = item.people.first().filter(|_| item.kind == ItemKind::Obligation).cloned();
            let day = item.date.filter(|&date| date != home.today).map(|date| home.day(date));
            [who, Some(item.title.clone()), day, item.time.map(String::from)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" · ")
        };
        let mut page = format!(
            "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'><title>Today</title><style>{STYLE}</style><h1>{}</h1>",
            home.day(home.today)
        );
        for (section, heading) in SECTIONS {
            let records =
                rows.iter().filter(|row| row.section == section).filter_map(|row| match &row.what {
                    Planned::Record(record) => Some(line(&record.item.item)),
                    Planned::Suggestion(_) => None,
                });
            page += &list(heading, records);
        }
        let balance = |BalanceView { person, amount, currency, disputed, .. }| {
            let mark = if disputed { " (disputed)" } else { "" };
            match amount.strip_prefix('-') {
                Some(owed) => format!("You owe {person} {owed} {currency}{mark}"),
                None => format!("{person} owes you {amount} {currency}{mark}"),
            }
        };
        Ok(page + &list("Balances", BalanceView::of_everyone(&self.vault)?.into_iter().map(balance)))
    }
}

fn list(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let items: String =
        lines.map(|line| format!("\n<li>{}", line.replace('&', "&amp;").replace('<', "&lt;"))).collect();
    if items.is_empty() { items } else { format!("\n<h2>{heading}</h2><ul>{items}</ul>") }
}
