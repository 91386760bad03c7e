//! A tab in words, as the owner would tell it to the others.

use qilife_domain::{Currency, Party, Rate, listed, one_line};
use qilife_vault::Member;

use super::tab::Planned;
use crate::settings::Home;

/// Sentences under their headings, which the text and the page both show.
pub(crate) struct Wording {
    pub title: String,
    pub summary: Vec<String>,
    pub sections: Vec<(&'static str, Vec<String>)>,
}

impl Wording {
    /// Without a name for the `owner`, it speaks of "I".
    pub fn new(tab: &Planned, home: &Home, owner: Option<&str>) -> Self {
        let called = |member: &Member, i: &str| match member.who {
            Party::Me => owner.unwrap_or(i).to_owned(),
            Party::Person(_) => one_line(&member.name),
            Party::Others => "People who are not named yet".into(),
        };
        let verb = |member: &Member, [i, one, several]: [&'static str; 3]| match member.who {
            Party::Me if owner.is_none() => i,
            Party::Others => several,
            _ => one,
        };
        let nets = tab.sums.nets.iter().map(|(member, sums)| {
            let side = |sign: i128, verbs| {
                let own = sums.iter().filter(|(_, minor)| minor.signum() == sign);
                let amounts =
                    listed(own.filter_map(|(code, minor)| {
                        Some(home.total(minor.abs(), Currency::from_code(code)?))
                    }));
                (!amounts.is_empty()).then(|| format!("{} {amounts}", verb(member, verbs)))
            };
            let sides: Vec<_> =
                [side(1, ["am owed", "is owed", "are owed"]), side(-1, ["owe", "owes", "owe"])]
                    .into_iter()
                    .flatten()
                    .collect();
            let standing = if sides.is_empty() {
                verb(member, ["am square", "is square", "are square"]).into()
            } else {
                sides.join(", and ")
            };
            format!("{} {standing}.", called(member, "I"))
        });
        let mut plan: Vec<_> = (tab.payments.iter())
            .map(|(payment, money)| {
                let (from, to) = (called(&payment.from, "I"), called(&payment.to, "me"));
                format!("{from} {} {to} {}.", verb(&payment.from, ["pay", "pays", "pay"]), home.money(*money))
            })
            .collect();
        plan.extend(
            (!tab.rates.is_empty())
                .then(|| format!("That is at {}.", listed(tab.rates.iter().map(Rate::to_string)))),
        );
        if tab.sums.needs_names() {
            plan = vec!["Some bills count people who are not named yet. The payments can be worked out once they are.".into()];
        } else if tab.payments.is_empty() {
            plan = vec!["Nobody owes anybody.".into()];
        }

        let cost = listed(tab.sums.costs.iter().map(|cost| home.total(cost.total.into(), cost.currency)));
        let summary = [
            (!cost.is_empty()).then(|| format!("It has cost {cost} in all.")),
            tab.is_disputed.then(|| {
                "There are two versions of one of its amounts, which is still being checked.".into()
            }),
        ];
        let sections = [("Where everyone stands", nets.collect::<Vec<_>>()), ("To settle up", plan)];
        Self {
            title: format!("{}, on {}", one_line(&tab.thread.title), home.day(home.today)),
            summary: summary.into_iter().flatten().collect(),
            sections: sections.into_iter().filter(|(_, lines)| !lines.is_empty()).collect(),
        }
    }

    pub fn text(&self) -> String {
        let head =
            [self.title.clone()].into_iter().chain(self.summary.clone()).collect::<Vec<_>>().join("\n");
        let sections =
            self.sections.iter().map(|(heading, lines)| format!("{heading}:\n{}", lines.join("\n")));
        [head].into_iter().chain(sections).collect::<Vec<_>>().join("\n\n")
    }
}
