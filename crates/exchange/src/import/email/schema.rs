//! The exact values that a booking, an order or a bill may carry in its HTML, as schema.org data.

use chrono::{DateTime, NaiveDateTime};
use qilife_domain::{ClockTime, Direction, Item, ItemKind, Money, When, one_line};
use qilife_interpret::Context;
use serde_json::Value;

use crate::import::task_fields::iso_date;

pub(super) fn items(html: &str, context: &Context<'_>) -> Vec<Item> {
    let script = |rest: &str| serde_json::from_str(rest.split_once('>')?.1.split("</").next()?).ok();
    let things = |data: Value| match data {
        Value::Array(all) => all,
        one => one["@graph"].as_array().cloned().unwrap_or(vec![one]),
    };
    html.split("application/ld+json")
        .skip(1)
        .filter_map(script)
        .flat_map(things)
        .filter_map(|thing| item(&thing, context))
        .collect()
}

fn item(thing: &Value, context: &Context<'_>) -> Option<Item> {
    let says = |key: &str, word: &str| thing[key].as_str().is_some_and(|own| own.contains(word));
    let (booked, today) = (&thing["reservationFor"], context.now.date());
    let day = |key: &str| iso_date(thing[key].as_str()?.get(..10)?);
    match thing["@type"].as_str()? {
        _ if says("reservationStatus", "Cancel")
            || says("orderStatus", "Cancel")
            || says("paymentStatus", "Complete") =>
        {
            None
        }
        "Invoice" => Some(Item {
            money: Some(money(&thing["totalPaymentDue"])?),
            date: day("paymentDueDate").or(day("paymentDue")),
            ..Item::new(ItemKind::Action, format!("Pay {}", name(&thing["provider"])?))
        }),
        // A notice of its shipping names the same order again.
        "Order" if !["Transit", "Delivered", "Return"].iter().any(|word| says("orderStatus", word)) => {
            Some(Item {
                money: Some(money(thing)?),
                date: day("orderDate").or(Some(today)),
                direction: Some(Direction::Out),
                ..Item::new(ItemKind::Transaction, name(&thing["seller"]).or(name(&thing["merchant"]))?)
            })
        }
        kind if kind.ends_with("Reservation") => {
            let first = |keys: &[&str]| {
                keys.iter()
                    .flat_map(|key| [&thing[key], &booked[key]])
                    .find_map(|own| when(own.as_str()?, context))
            };
            let start = first(&[
                "startTime",
                "startDate",
                "departureTime",
                "checkinTime",
                "checkinDate",
                "pickupTime",
            ])?;
            let end =
                first(&["endTime", "endDate", "arrivalTime", "checkoutTime", "checkoutDate", "dropoffTime"]);
            let to = ["arrivalAirport", "arrivalStation", "arrivalBusStop"]
                .iter()
                .find_map(|key| name(&booked[key]));
            let journey = to.map(|to| format!("{} to {to}", kind.trim_end_matches("Reservation")));
            let mut item = Item::new(ItemKind::Action, journey.or(name(booked))?);
            let end = end.filter(|end| end.wall() > start.wall());
            item.set_when(Some(start.ending(
                end.map(|end| end.date),
                end.and_then(|end| end.time).filter(|_| start.time.is_some()),
            )));
            Some(item)
        }
        _ => None,
    }
}

fn name(thing: &Value) -> Option<String> {
    Some(one_line(thing.as_str().or(thing["name"].as_str())?)).filter(|name| !name.is_empty())
}

fn money(thing: &Value) -> Option<Money> {
    let price = [&thing["price"], &thing["value"]].into_iter().find(|own| !own.is_null())?;
    let currency = thing["priceCurrency"].as_str().or(thing["currency"].as_str())?.parse().ok()?;
    Money::parse(&price.as_str().map_or_else(|| price.to_string(), String::from), currency)
        .ok()
        .filter(|money| money.minor() > 0)
}

/// On the owner's clock.
fn when(text: &str, context: &Context<'_>) -> Option<When> {
    let (here, day) = (context.zone(), iso_date(text.get(..10)?)?);
    let moment = DateTime::parse_from_rfc3339(text).map(|at| at.with_timezone(&here).naive_local());
    let wall = moment.or(NaiveDateTime::parse_and_remainder(text, "%Y-%m-%dT%H:%M").map(|(at, _)| at)).ok();
    Some(When::new(wall.map_or(day, |at| at.date()), wall.map(ClockTime::of), here))
}
