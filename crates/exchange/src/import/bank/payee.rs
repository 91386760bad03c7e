//! A readable payee from a bank's text: `SQ *BRAMBLE & CO 0412` is Bramble & Co.

use qilife_domain::one_line;

use super::words::{Phrase, Words};
use crate::table::plain;

/// The processors that write their name, a star and then the shop's.
const PROCESSORS: [&str; 11] =
    ["sq", "tst", "sp", "pp", "paypal", "iz", "zettle", "zettle_", "sumup", "dd", "crv"];
/// What follows a number that is the whole point of the row.
const NUMBERED: [&str; 6] = ["check", "cheque", "chq", "invoice", "inv", "scheck"];
/// What stands before a number that is left out.
const LABELS: [&str; 9] = ["card", "ref", "id", "nr", "no", "on", "ppd", "web", "conf"];

/// The text itself, on one line, if no payee can be told in it.
pub fn payee(text: &str) -> String {
    named_in(text).unwrap_or_else(|| in_mixed_case(&one_line(text)))
}

/// Nothing when it has only a bank's own words, as `POS PURCHASE 0412` does.
pub(super) fn named_in(text: &str) -> Option<String> {
    let mut rest = labelled(text).unwrap_or(text).trim();
    while let Some(after) = after_prefix(rest) {
        rest = after;
    }
    let mut kept: Vec<&str> = Vec::new();
    for word in without_place(rest).split_whitespace() {
        // `AMZN*2K81` has an order's code after its star.
        let word = word.split_once('*').filter(|(_, code)| is_code(code, 1)).map_or(word, |(name, _)| name);
        let last = kept.last().map(|last| plain(last)).unwrap_or_default();
        if NUMBERED.contains(&last.as_str()) && word != "#" {
            kept.push(word);
        } else if word.starts_with('#')
            && word.len() > 1
            && is_code(word, 1)
            && !kept.is_empty()
            && !last.is_empty()
        {
            // After a branch's number comes its town.
            break;
        } else if is_code(word, 3) {
            while kept.last().is_some_and(|last| LABELS.contains(&plain(last).as_str())) {
                kept.pop();
            }
        } else if !word.is_empty() && word != "#" && word != "*" {
            kept.push(word);
        }
    }
    let name = kept.join(" ");
    let name = name.trim_matches(|letter: char| "-*,:;/#".contains(letter) || letter.is_whitespace());
    name.chars().any(char::is_alphabetic).then(|| in_mixed_case(&one_line(name)))
}

/// A number, a date or a reference. One that has a real word in it is no mere code.
fn is_code(word: &str, least_digits: usize) -> bool {
    let mut runs = word.split(|letter: char| !letter.is_alphabetic());
    let digits = word.chars().filter(char::is_ascii_digit).count();
    // `24/7` is part of a name. A bank writes a day and a month with two digits each.
    let is_name = digits < 4 && word.contains('/');
    digits >= least_digits
        && !is_name
        && (digits >= 10 && 2 * digits > word.len()
            || runs.all(|run| {
                run.chars().count() < 4 || run.chars().all(|letter| letter.eq_ignore_ascii_case(&'x'))
            }))
        && word.is_ascii()
}

/// `Auftraggeber: Fuldatal Verlag Buchungstext: …` and `/NAME/Fuldatal/REMI/…`.
fn labelled(text: &str) -> Option<&str> {
    if let Some((_, rest)) = text.split_once("/NAME/") {
        return rest.split('/').next();
    }
    let start_of_label = |colon: usize| text[..colon].rfind(' ').map_or(0, |space| space + 1);
    let mut colons = text.match_indices(": ").map(|(at, _)| at);
    let start = colons.find(|&at| Words::new(&text[start_of_label(at)..at]).is(Phrase::PayeeLabel))? + 2;
    Some(&text[start..colons.next().map_or(text.len(), |at| start_of_label(at).max(start))])
        .filter(|name| !name.trim().is_empty())
}

fn after_prefix(text: &str) -> Option<&str> {
    let trimmed = |rest: &'_ str| rest.len() - rest.trim_start_matches([' ', '-', ':', ',', '*', '/']).len();
    let rest = match text.split_once('*') {
        Some((processor, shop)) if PROCESSORS.contains(&processor.trim().to_lowercase().as_str()) => shop,
        _ => {
            // Only whole words go, so that the shop `POS-ITIVE` keeps its name.
            let mut ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(8);
            let prefix = Words::new(text.get(..80).unwrap_or(text)).start(Phrase::Prefix);
            let is_prefix = |&end: &usize| Some(plain(&text[..end]).as_str()) == prefix;
            let first = text.split_whitespace().next()?;
            // `CREDIT CARD PAYMENT` and `DEPOSIT INTEREST` say what they are.
            let is_meant = Words::new(text).says(Phrase::ToCard) || Words::new(text).says(Phrase::CardPaid);
            &text[ends.find(is_prefix).filter(|_| !is_meant).or(is_code(first, 3).then_some(first.len()))?..]
        }
    };
    Some(rest[trimmed(rest)..].trim_start())
}

/// A card's row is often in columns of its own: the shop, its town, and a state or country.
fn without_place(text: &str) -> &str {
    let is_region =
        |word: &str| (2..=3).contains(&word.len()) && word.bytes().all(|letter| letter.is_ascii_uppercase());
    let columns: Vec<_> = text.split("  ").map(str::trim).filter(|column| !column.is_empty()).collect();
    match columns[..] {
        [shop, town, region] if is_region(region) && !town.is_empty() => shop,
        _ => text,
    }
}

/// Text that has small letters of its own stays as it is. So does a short word with no vowel, such as `BV`.
fn in_mixed_case(text: &str) -> String {
    if text.chars().any(char::is_lowercase) {
        return text.into();
    }
    let word = |word: &str| {
        if word.chars().count() <= 4
            && word.is_ascii()
            && !word.contains(['A', 'E', 'I', 'O', 'U', 'Y'])
            && word != "LTD"
            || word == "ATM"
        {
            return word.to_owned();
        }
        let (mut mixed, mut is_start) = (String::new(), true);
        for (at, letter) in word.char_indices() {
            match is_start {
                true => mixed.push(letter),
                false => mixed.extend(letter.to_lowercase()),
            }
            // O'Daly's
            is_start = if letter == '\'' { at == 1 } else { !letter.is_alphanumeric() && letter != '.' };
        }
        mixed
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::payee;

    #[test]
    fn a_banks_text_gives_a_readable_payee() {
        for (text, name) in [
            ("SQ *BRAMBLE & CO 0412", "Bramble & Co"),
            ("PAYPAL *LOOMCRAFT 4029357733", "Loomcraft"),
            ("LARKSPUR HARDWARE #0412 BOISE ID", "Larkspur Hardware"),
            ("PURCHASE AUTHORIZED ON 03/10 JUNIPER FEED S386069712345678 CARD 4471", "Juniper Feed"),
            ("AplPay FIG & FERN   NEWARK              NJ", "Fig & Fern"),
            ("LOOMCRAFT.COM*2K81", "Loomcraft.com"),
            ("O'DALY'S GREENGROCER", "O'Daly's Greengrocer"),
            ("MOORLINE RAIL 05MAR26", "Moorline Rail"),
            ("CHECK # 1043", "Check 1043"),
            ("CREDIT CARD PAYMENT", "Credit Card Payment"),
            ("Rietgans Techniek BV", "Rietgans Techniek BV"),
            ("POS 0412", "Pos 0412"),
        ] {
            assert_eq!(payee(text), name);
        }
    }
}
