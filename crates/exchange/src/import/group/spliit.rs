//! Spliit's columns hold shares and not nets: the payer's as it is, and each other's with a minus.

use qilife_domain::{Choice, Confidence, Edit, Evidence, Field, Item, ItemKind, Part, Party};

use crate::table::{Line, plain};

const REIMBURSEMENT: &str = "is reimbursement";
const OTHER_HEADINGS: [&str; 4] = ["split mode", "original cost", "original currency", "conversion rate"];

pub(super) struct Spliit {
    reimbursement: usize,
    others: Vec<usize>,
}

impl Spliit {
    pub fn of(header: &Line) -> Option<Self> {
        let others = OTHER_HEADINGS.iter().filter_map(|name| header.column(&[name])).collect();
        Some(Self { reimbursement: header.column(&[REIMBURSEMENT])?, others })
    }

    /// Those that are no member's.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.others.iter().copied().chain([self.reimbursement])
    }

    pub fn is_reimbursement(&self, line: &Line) -> bool {
        ["yes", "true"].contains(&plain(line.cell(self.reimbursement)).as_str())
    }
}

/// Each member's net, and those who may have paid. A payer with no share shows only as a zero, and there can be several.
pub(super) fn nets(cost: i64, cells: &[i64]) -> Option<(Vec<i64>, Vec<usize>)> {
    let shared: i128 = cells.iter().map(|cell| i128::from(cell.abs())).sum();
    // Each share is rounded by itself. Where they are far from the cost, the columns are nets after all.
    if (shared - i128::from(cost.abs())).abs() > cells.len() as i128 {
        return Some((cells.into(), Vec::new()));
    }
    let having = |sign| (0..cells.len()).filter(move |&at| cells[at].signum() == sign).collect::<Vec<_>>();
    let payers = match having(cost.signum())[..] {
        [] => having(0),
        [payer] => vec![payer],
        _ => return Some((cells.into(), Vec::new())),
    };
    let (payer, mut nets) = (*payers.first()?, cells.to_vec());
    nets[payer] -= cells.iter().sum::<i64>();
    Some((nets, payers))
}

pub(super) fn ask_who_paid(item: &mut Item, members: &[Party<String>], payers: &[usize]) {
    if payers.len() < 2 {
        return;
    }
    let (is_bill, (_, to)) = (item.kind == ItemKind::Bill, item.sides());
    let choice = |who: &Party<String>| Choice {
        label: if *who == Party::Me { "I did".into() } else { who.name().into() },
        edits: match is_bill {
            true => vec![Edit::Paid(vec![Part::equal(who.clone())])],
            false => vec![Edit::From(who.person().cloned()), Edit::To(to.clone())],
        },
    };
    let evidence = Evidence {
        question: Some("Who paid?".into()),
        choices: payers.iter().map(|&at| choice(&members[at])).collect(),
        ..Evidence::new(
            None,
            Confidence::new(50),
            "Its payer has no share, and then the file does not say who it was.",
        )
    };
    item.evidence.insert(if is_bill { Field::Paid } else { Field::People }, evidence);
}
