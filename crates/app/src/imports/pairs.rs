//! Which earlier row each row of a group's export is.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use chrono::NaiveDate;
use qilife_domain::{GroupRow, Item};
use qilife_exchange::Row;
use qilife_vault::EarlierRow;

pub(super) fn in_group(row: &EarlierRow) -> Option<GroupRow> {
    row.capture.import.as_ref()?.in_group
}

pub(super) fn day(items: &[Item]) -> Option<NaiveDate> {
    items.first().and_then(|item| item.incurred.or(item.date))
}

pub(super) fn title(items: &[Item]) -> Option<String> {
    Some(items.first()?.title.to_lowercase())
}

pub(super) struct Pairs<'a> {
    earlier: &'a [&'a EarlierRow],
    rows: &'a [Row],
    /// For each row of the file.
    pub partner: Vec<Option<usize>>,
    /// For each earlier row.
    pub is_taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    pub fn new(earlier: &'a [&'a EarlierRow], rows: &'a [Row]) -> Self {
        Self { earlier, rows, partner: vec![None; rows.len()], is_taken: vec![false; earlier.len()] }
    }

    /// Version 0.1.0 kept nothing of a row's cells but its id.
    pub fn find_same(&mut self) {
        self.find_by(|was| in_group(was)?.says, |row| row.says, |_, _| true);
        self.find_by(
            |was| in_group(was).is_none().then_some(was.capture.id),
            |row| Some(row.id),
            |_, _| true,
        );
    }

    pub fn find<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&[Item]) -> Option<K>,
        fits: impl Fn(&[Item], &[Item]) -> bool,
    ) {
        self.find_by(|was| key(&was.items), |row| key(&row.items), fits);
    }

    fn find_by<K: Hash + Eq>(
        &mut self,
        of_earlier: impl Fn(&EarlierRow) -> Option<K>,
        of_row: impl Fn(&Row) -> Option<K>,
        fits: impl Fn(&[Item], &[Item]) -> bool,
    ) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for at in (0..self.earlier.len()).filter(|&at| !self.is_taken[at]) {
            of_earlier(self.earlier[at])
                .into_iter()
                .for_each(|key| free.entry(key).or_default().push_back(at));
        }
        for (row, partner) in self.rows.iter().zip(&mut self.partner).filter(|(_, partner)| partner.is_none())
        {
            *partner = of_row(row).and_then(|key| {
                free.get_mut(&key)?.pop_front_if(|at| fits(&self.earlier[*at].items, &row.items))
            });
            partner.iter().for_each(|&at| self.is_taken[at] = true);
        }
    }
}
