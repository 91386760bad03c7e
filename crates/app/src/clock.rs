//! The time and zone on the owner's wall.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use chrono_tz::Tz;
use qilife_domain::{Item, ItemView, excerpt, in_zone};
use qilife_vault::Vault;

use crate::{AppError, Result};

/// The zone is looked up each time, because a laptop travels while the window is open.
pub(crate) fn now() -> Result<DateTime<Tz>> {
    let set = std::env::var("TZ").unwrap_or_default();
    let zone = match set.rsplit("zoneinfo/").next().unwrap_or_default().trim_start_matches(':') {
        name if name.is_empty() || name.starts_with('/') => {
            iana_time_zone::get_timezone().ok().and_then(|name| name.parse().ok()).unwrap_or(Tz::UTC)
        }
        name => {
            name.parse().ok().or_else(|| fixed(name)).ok_or_else(|| AppError::UnknownZone(excerpt(name)))?
        }
    };
    Ok(Utc::now().with_timezone(&zone))
}

/// An item with its times as the owner's clock shows them, wherever they were written.
pub(crate) fn shown(vault: &Vault, item: Item) -> Result<ItemView> {
    if item.pin.is_none() {
        return Ok(item.into());
    }
    let here = vault.held_zone().map_or_else(|| now().map(|now| now.timezone()), Ok)?;
    Ok(item.seen_from(here).into())
}

/// POSIX's `UTC0` or `JST-9`, whose sign is that of the `Etc` zones.
fn fixed(name: &str) -> Option<Tz> {
    let hours: i8 =
        name.strip_prefix(char::is_alphabetic)?.trim_start_matches(char::is_alphabetic).parse().ok()?;
    format!("Etc/GMT{hours:+}").parse().ok()
}

/// Reads `2026-03-10T09:00:00`. The seconds or the whole time may be left out, and an offset added.
pub fn parse_wall_clock(text: &str) -> Result<DateTime<Tz>> {
    let (zone, spelled) = (now()?.timezone(), text.trim().replacen(' ', "T", 1));
    let wall = (spelled.parse().or_else(|_| NaiveDateTime::parse_from_str(&spelled, "%Y-%m-%dT%H:%M")))
        .or_else(|_| spelled.parse::<NaiveDate>().map(|day| day.and_time(NaiveTime::MIN)));
    let is_sane = |year| (1900..=9000).contains(&year);
    let at = match (wall, DateTime::parse_from_rfc3339(&spelled)) {
        (Ok(wall), _) if is_sane(wall.year()) => in_zone(wall, zone),
        (_, Ok(exact)) if is_sane(exact.year()) => exact.with_timezone(&zone),
        _ => return Err(AppError::NotAWallClock(excerpt(text))),
    };
    Ok(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posix_zone_is_taken_when_its_offset_never_changes() {
        let zones = ["UTC0", "JST-9", "UTC+3", "CET-1CEST,M3.5.0,M10.5.0/3", "9"].map(fixed);
        assert_eq!(
            zones,
            [Some(Tz::Etc__GMTPlus0), Some(Tz::Etc__GMTMinus9), Some(Tz::Etc__GMTPlus3), None, None]
        );
    }
}
