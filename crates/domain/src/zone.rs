//! Time zones by the names that people and files give them.

use chrono::{NaiveDate, NaiveTime, Offset, TimeZone};
use chrono_tz::{TZ_VARIANTS, Tz};

/// Elsewhere the zones are named for islands that are also words, such as Easter and Christmas.
const CONTINENTS: [&str; 5] = ["Africa", "America", "Asia", "Australia", "Europe"];
const NOT_CITIES: [&str; 5] = ["ACT", "North", "South", "Victoria", "West"];

/// `Europe/Paris`, in any letter case.
pub fn named(name: &str) -> Option<Tz> {
    TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(name))
}

/// The zone that is named for a city such as `los angeles`.
pub fn of_city(name: &str) -> Option<Tz> {
    let name = name.replace(' ', "_");
    let is_named = |(region, city): (&str, &str)| {
        city.eq_ignore_ascii_case(&name) && CONTINENTS.contains(&region) && !NOT_CITIES.contains(&city)
    };
    TZ_VARIANTS.into_iter().find(|zone| zone.name().split_once('/').is_some_and(is_named))
}

/// A zone that is this many minutes ahead of UTC all through `year`.
pub fn of_offset(minutes: i32, year: i32) -> Option<Tz> {
    if minutes % 60 == 0 {
        // The names of these zones have POSIX's sign, which is the other one.
        return named(&format!("Etc/GMT{:+}", -minutes / 60));
    }
    let seasons = [NaiveDate::from_ymd_opt(year, 1, 1)?, NaiveDate::from_ymd_opt(year, 7, 1)?];
    let offset =
        |zone: &Tz, day: NaiveDate| zone.offset_from_utc_datetime(&day.and_time(NaiveTime::MIN)).fix();
    TZ_VARIANTS
        .into_iter()
        .rfind(|zone| seasons.iter().all(|&day| offset(zone, day).local_minus_utc() == minutes * 60))
}

/// `Los Angeles` for `America/Los_Angeles`, and `UTC+2` for `Etc/GMT-2`.
pub fn label(zone: Tz) -> String {
    match zone.name().strip_prefix("Etc/GMT").and_then(|hours| hours.parse::<i8>().ok()) {
        Some(hours) => format!("UTC{:+}", -hours),
        None => zone.name().rsplit('/').next().unwrap_or_default().replace('_', " "),
    }
}
