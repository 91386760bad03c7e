//! An hledger journal. `people:NAME` holds what each person owes, as `qilife balances` gives it.

use qilife_domain::{Body, Direction, Money, Nature};

use super::{Entry, one_line};

const CASH: &str = "assets:cash";

pub fn journal(entries: &[Entry]) -> String {
    let mut dated: Vec<_> =
        entries.iter().filter_map(|entry| Some((entry.record.day(), postings(entry)?, entry))).collect();
    dated.sort_by_key(|(day, _, entry)| (*day, entry.record.created_at));
    let mut text = String::from("decimal-mark .\n");
    for (day, (to, from, minor, money), Entry { item, .. }) in dated {
        let amount =
            |minor| format!("{} {}", Money::signed_decimal(minor, money.currency()), money.currency().code());
        // A semicolon would start a comment, and these at the start a status or a code.
        let title = one_line(&item.title).replace(';', ",");
        let title = if title.starts_with(['*', '!', '(']) { format!("'{title}") } else { title };
        text += &format!("\n{day} {title}\n    {to}  {}\n    {from}  {}\n", amount(minor), amount(-minor));
    }
    text
}

/// The account that gains `minor`, and the one that loses it.
fn postings(Entry { record, item }: &Entry) -> Option<(String, String, i128, Money)> {
    let (money, direction) = (item.money?, item.direction?);
    let account = |top: &str, name: Option<&String>| {
        format!("{top}:{}", name.map_or("other".into(), |name| one_line(name).replace([':', ';'], ",")))
    };
    let (spent, earned) =
        (account("expenses", item.category.as_ref()), account("income", item.category.as_ref()));
    let (person, minor) = (account("people", item.people.first()), i128::from(money.minor()));
    let (to, from, sign) = match (&record.body, item.nature) {
        (Body::Transaction(_), nature) => {
            let other = match (nature, direction) {
                (Some(Nature::Transfer), _) => "assets:transfers".into(),
                (Some(Nature::Refund), Direction::In) | (None, Direction::Out) => spent,
                _ => earned,
            };
            (other, CASH.into(), if direction == Direction::Out { 1 } else { -1 })
        }
        (_, nature) => {
            let other = match (nature, direction) {
                (Some(Nature::Share), _) | (Some(Nature::Invoice), Direction::IOwe) => spent,
                (Some(Nature::Invoice), _) => earned,
                (Some(Nature::Forgiven), _) => "equity:forgiven".into(),
                (Some(Nature::Netted), _) => "equity:netted".into(),
                _ => CASH.into(),
            };
            (person, other, direction.toward_owner())
        }
    };
    Some((to, from, sign * minor, money))
}
