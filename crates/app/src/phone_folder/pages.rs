//! What a phone can read: a calendar with alarms, and Today with the balances. Neither is encrypted,
//! so neither has anything private.

use qilife_domain::{Item, ItemKind};
use qilife_exchange::export;
use qilife_vault::Setting;

use crate::actions::{Planned, Section, Today};
use crate::money::BalanceView;
use crate::{Command, Engine, Result};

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
    pub fn write_phone_pages(&mut self) -> Result<()> {
        let is_on = self.setting(Setting::PhonePages)?.unwrap_or(false);
        let Some(folder) = self.phone_folder()?.filter(|folder| is_on && folder.is_dir()) else {
            return Ok(());
        };
        let actions = self.vault.public()?.of(self.vault.dated_actions()?)?;
        let entries: Vec<_> =
            actions.into_iter().map(|(record, item)| export::Entry { record, item }).collect();
        let calendar = export::alarms(&entries, self.reminder_hour()?, self.now()?.timezone());
        for (name, text) in [("QiLife.ics", calendar), ("Today.html", self.today_page()?)] {
            self.options.platform.publish(&folder.join(FOLDER), name, &text)?;
        }
        Ok(())
    }

    fn today_page(&mut self) -> Result<String> {
        let (rows, home) = (Today {}.run(self)?, self.home()?);
        let public = self.vault.public()?;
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
                    Planned::Record(record) => Some(record.id),
                    Planned::Suggestion(_) => None,
                });
            page += &list(heading, public.of(self.records(records)?)?.iter().map(|(_, item)| line(item)));
        }
        let balance = |BalanceView { person, amount, currency, disputed, .. }| {
            let mark = if disputed { " (disputed)" } else { "" };
            match amount.strip_prefix('-') {
                Some(owed) => format!("You owe {person} {owed} {currency}{mark}"),
                None => format!("{person} owes you {amount} {currency}{mark}"),
            }
        };
        let mut balances = Vec::new();
        for own in BalanceView::of_everyone(&self.vault)? {
            if public.has_balance_with(own.person_id) && public.has(&self.vault.record(own.person_id)?.0) {
                balances.push(balance(own));
            }
        }
        // Said always, since saying it only when there is something would tell that there is.
        Ok(page
            + &list("Balances", balances.into_iter())
            + "\n<p>Anything private is left out, and so is any balance that it is a part of.")
    }
}

fn list(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let items: String =
        lines.map(|line| format!("\n<li>{}", line.replace('&', "&amp;").replace('<', "&lt;"))).collect();
    if items.is_empty() { items } else { format!("\n<h2>{heading}</h2><ul>{items}</ul>") }
}
