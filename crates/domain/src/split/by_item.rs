//! Sharing a total by what each person had.

/// Any number of sharers up to 16 divides it, so their parts of a line are exact.
const SCALE: i128 = 720_720;

/// What each of `people` owes of `total`. A line has its price and the places of those who had it, and one that
/// names nobody was everyone's. Whatever the total has beyond the lines is shared in proportion to them, and so is a
/// discount that names nobody.
///
/// Nothing when the lines come to nothing or are too large, or someone's come to less than nothing.
pub fn by_item(total: i64, people: usize, lines: &[(i64, Vec<usize>)]) -> Option<Vec<i64>> {
    let mut had = vec![0_i128; people];
    for (price, takers) in lines.iter().filter(|(price, takers)| *price > 0 || !takers.is_empty()) {
        let takers = Vec::from_iter((0..people).filter(|at| takers.is_empty() || takers.contains(at)));
        takers.iter().for_each(|&at| had[at] += i128::from(*price) * SCALE / takers.len() as i128);
    }
    let all = Some(had.iter().sum::<i128>()).filter(|&all| all > 0 && had.iter().all(|&own| own >= 0))?;
    let exact = had.iter().map(|own| own.checked_mul(total.into())).collect::<Option<Vec<_>>>()?;
    let mut shares = Vec::from_iter(exact.iter().map(|own| (own / all) as i64));
    // The odd units go to those who were rounded down the most.
    let mut order = Vec::from_iter(0..people);
    order.sort_by_key(|&at| -(exact[at] % all));
    let odd = total - shares.iter().sum::<i64>();
    order.into_iter().take(odd as usize).for_each(|at| shares[at] += 1);
    Some(shares)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tax_and_tip_follow_what_each_had_and_nothing_is_left_over() {
        assert_eq!(by_item(3600, 2, &[(1000, vec![0]), (2000, vec![1])]), Some(vec![1200, 2400]));
        assert_eq!(by_item(1000, 3, &[(900, vec![])]), Some(vec![334, 333, 333]));
        assert_eq!(by_item(1100, 3, &[(400, vec![1]), (600, vec![1, 2])]), Some(vec![0, 770, 330]));
        let with_discount = |takers| by_item(2700, 2, &[(1000, vec![0]), (2000, vec![1]), (-300, takers)]);
        assert_eq!([vec![], vec![0]].map(with_discount), [Some(vec![900, 1800]), Some(vec![700, 2000])]);
        assert_eq!(by_item(1000, 2, &[(0, vec![0])]), None);
    }
}
