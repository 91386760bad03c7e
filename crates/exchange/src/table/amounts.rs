//! The decimal mark is settled once for a whole file.

use qilife_domain::{Currency, Locale, Money};

#[derive(Clone, Copy)]
pub(crate) struct Amounts {
    mark: char,
    /// Whether nothing in the file shows the mark, though it matters.
    is_assumed: bool,
    pub is_shown: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Signed {
    pub money: Money,
    pub is_negative: bool,
}

impl Signed {
    pub fn new(minor: i128, currency: Currency) -> Self {
        Self { money: Money::clamped(minor.abs(), currency), is_negative: minor < 0 }
    }

    pub fn minor(self) -> i64 {
        if self.is_negative { -self.money.minor() } else { self.money.minor() }
    }
}

/// The digits and marks of a cell, and whatever stands around them.
fn figure(cell: &str) -> Option<(String, String)> {
    let start = cell.find(|letter: char| letter.is_ascii_digit())?;
    let start = if cell[..start]
        .strip_suffix(['.', ','])
        .is_some_and(|before| !before.ends_with(char::is_alphabetic))
    {
        start - 1
    } else {
        start
    };
    let end = cell.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    // A space or an apostrophe only ever groups thousands.
    let is_gap = |letter: char| letter.is_whitespace() || "'’".contains(letter);
    let is_group = |part: &str| part.split(['.', ',']).next().is_some_and(|digits| digits.len() == 3);
    cell[start..end].split(is_gap).skip(1).all(is_group).then_some(())?;
    let figure: String = cell[start..end].chars().filter(|&letter| !is_gap(letter)).collect();
    let around = format!("{} {}", &cell[..start], &cell[end..]).to_uppercase();
    let is_short = |word: &str| word.chars().count() <= 3;
    let is_figure = figure.chars().all(|letter| letter.is_ascii_digit() || ".,".contains(letter));
    (is_figure && around.split(|letter: char| !letter.is_alphabetic()).all(is_short))
        .then_some((figure, around))
}

impl Amounts {
    pub fn settle(cells: impl Iterator<Item: AsRef<str>>, locale: &Locale) -> Self {
        let (mut for_comma, mut matters) = (0_i64, false);
        for (figure, _) in cells.filter_map(|cell| figure(cell.as_ref())) {
            let Some(last) = figure.rfind(['.', ',']) else { continue };
            let (is_comma, before) = (figure[last..].starts_with(','), &figure[..last]);
            let vote = if is_comma { 1 } else { -1 };
            match figure.len() - last - 1 {
                _ if before.contains(if is_comma { ',' } else { '.' }) => for_comma -= vote,
                // No mark that groups comes after four digits, or after a lone zero.
                3 if !before.contains(['.', ',']) && before.len() <= 3 && !["", "0"].contains(&before) => {
                    matters = true
                }
                _ => for_comma += vote,
            }
        }
        let is_comma = if for_comma == 0 { locale.decimal_comma() } else { for_comma > 0 };
        Self {
            mark: if is_comma { ',' } else { '.' },
            is_assumed: for_comma == 0 && matters,
            is_shown: for_comma != 0,
        }
    }

    /// For a format that has no grouping, and so either mark.
    pub const UNGROUPED: Self = Self { mark: '.', is_assumed: false, is_shown: true };

    /// Whether it says that it came in, as `+12.00` and `12.00 CR` do.
    pub fn is_credit(cell: &str) -> bool {
        figure(cell).is_some_and(|(_, around)| {
            around.contains('+')
                || around
                    .split(|letter: char| !letter.is_alphabetic())
                    .any(|word| ["CR", "C", "H"].contains(&word))
        })
    }

    pub fn is_amount(cell: &str) -> bool {
        figure(cell).is_some()
    }

    /// The currency that a cell or a heading names, where that can only be one.
    pub fn currency_in(text: &str) -> Option<Currency> {
        let by_sign = [('€', Currency::EUR), ('£', Currency::GBP), ('₹', Currency::INR)]
            .into_iter()
            .find(|(sign, _)| text.contains(*sign));
        // `all` and `top` are currencies too, so among other words a code must end them or be in capitals.
        let words: Vec<_> =
            text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let last = || match words.last()?.to_uppercase().as_str() {
            "EURO" | "EUROS" => Some(Currency::EUR),
            code => Currency::from_code(code),
        };
        by_sign
            .map(|(_, currency)| currency)
            .or_else(last)
            .or_else(|| words.iter().find_map(|word| Currency::from_code(word)))
    }

    /// `-1.120,00`, `(4.35)`, `12.00-` and `£8 DR` are all negative.
    pub fn read(self, cell: &str, currency: Currency) -> Option<Signed> {
        let (figure, around) = figure(cell)?;
        // The other mark cannot be grouping where fewer than three digits follow it.
        let by_other_mark = || figure.split_once(['.', ',']).filter(|(_, fraction)| fraction.len() < 3);
        let (whole, fraction) = figure.split_once(self.mark).or_else(by_other_mark).unwrap_or((&figure, ""));
        let groups: Vec<_> = whole.split(['.', ',']).collect();
        if groups.len() > 1 && groups.last()?.len() != 3 {
            return None;
        }
        let is_debit = around
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| ["DR", "DB", "OD"].contains(&word))
            // German for a debit, and not the S of `S$`.
            || around.ends_with(" S") || around.ends_with(" D");
        if around.ends_with(" K") || around.ends_with(" M") {
            return None;
        }
        let mut decimal = format!("0{}.{fraction}", groups.concat());
        // A program that adds in floating point writes 936.19 as 936.1900000000001.
        if fraction.len() > 8 {
            decimal = format!("{:.6}", decimal.parse::<f64>().ok()?);
        }
        let money = Money::parse(&decimal, currency).ok()?;
        // One bank writes money in as minus minus.
        Some(Signed {
            money,
            is_negative: is_debit || (around.contains(['-', '−', '–', '(']) && !around.starts_with("--")),
        })
    }

    pub fn remark(self) -> Option<String> {
        let (example, is) = if self.mark == ',' { ("1.234", "a dot") } else { ("1,234", "a comma") };
        self.is_assumed.then(|| format!("No amount shows its decimal mark. By your locale {is} groups digits, so {example} is over a thousand."))
    }
}
