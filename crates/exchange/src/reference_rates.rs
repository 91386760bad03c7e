//! The European Central Bank's file of rates: a row for each working day, and a column for each currency.

use chrono::NaiveDate;
use qilife_domain::{Currency, Rate};

/// Each day with what one euro was worth. Nothing when the file is not such a table, or is cut short.
pub fn reference_rates(table: &[u8]) -> Option<Vec<(NaiveDate, Vec<Rate>)>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(table);
    // A currency that no longer exists has no code, and the last column has no heading.
    let currencies: Vec<_> = reader.headers().ok()?.iter().map(Currency::from_code).collect();
    let day = |row: csv::Result<csv::StringRecord>| {
        let row = row.ok()?;
        let quoted = currencies.iter().zip(&row).filter(|(_, worth)| !["N/A", ""].contains(worth));
        let rates =
            quoted.filter_map(|(&currency, worth)| Some(Rate::parse(Currency::EUR, worth, currency?).ok()));
        Some((row.get(0)?.parse().ok()?, rates.collect::<Option<Vec<_>>>()?))
    };
    let days: Vec<_> = reader.records().map(day).collect::<Option<_>>()?;
    days.iter().any(|(_, rates)| !rates.is_empty()).then_some(days)
}
