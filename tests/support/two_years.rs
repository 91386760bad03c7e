//! Two made-up years of a current account, a card and a shared flat, with their sums worked out in whole cents.

use std::fmt::Write;

/// Every month has these on its days, after a salary on the 1st.
const ON_CARD: [(u32, &str, i64); 6] = [
    (4, "HARVEST MKT #0412 BOISE ID", 6_137),
    (9, "MOORLINE RAIL", 280),
    (9, "MOORLINE RAIL", 280),
    (14, "SQ *BRAMBLE & CO 0412", 1_263),
    (19, "PRAIRIE FUEL 88120", 4_419),
    (23, "OSTERIA LUNA", 7_254),
];
const OPENING: i64 = 250_000;

#[derive(Default)]
pub struct Years {
    /// Each row with its month, counted from January 2024.
    current: Vec<(u32, String)>,
    card: Vec<(u32, String)>,
    pub flat: String,
    pub typed: Vec<(u32, String)>,
    pub in_current: i64,
    pub owed_on_card: i64,
    pub raj_owes: i64,
    pub spent: i64,
}

pub fn decimal(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

fn day(month: u32, day: u32) -> String {
    format!("{}-{:02}-{day:02}", 2024 + month / 12, month % 12 + 1)
}

impl Years {
    pub fn new() -> Self {
        let flat = "Date,Description,Category,Cost,Currency,Me,Raj\n".into();
        let mut years = Self { flat, in_current: OPENING, ..Self::default() };
        (0..24).for_each(|month| years.live(month));
        years
    }

    fn bank(&mut self, month: u32, on: u32, text: &str, cents: i64) {
        self.in_current += cents;
        self.current.push((
            month,
            format!("{},{text},{},{}", day(month, on), decimal(cents), decimal(self.in_current)),
        ));
    }

    /// Spending is positive, as cards have it.
    fn charge(&mut self, month: u32, on: u32, text: &str, cents: i64) {
        self.owed_on_card += cents;
        self.card.push((month, format!("{},{text},{}", day(month, on), decimal(cents))));
    }

    fn live(&mut self, month: u32) {
        let more = 2 * i64::from(month);
        self.bank(month, 1, "ALDER JOINERY PAYROLL", 310_000);
        self.bank(month, 2, "KESTREL LETTINGS RENT", -95_000);
        self.spent += 95_000;
        let last_bill = self.owed_on_card;
        for (on, text, cents) in ON_CARD {
            let cents = if cents > 1_000 { cents + more } else { cents };
            self.charge(month, on, text, cents);
            self.spent += cents;
        }
        self.typed.push((month, format!("groceries {} on {}", decimal(ON_CARD[0].2 + more), day(month, 3))));
        self.typed.push((month, format!("paid 12 cash for a haircut on {}", day(month, 11))));
        self.spent += 1_200;
        if month % 6 == 5 {
            self.charge(month, 24, "LOOMCRAFT.COM REFUND", -1_500);
            self.spent -= 1_500;
        }

        // I pay the power, Raj pays the internet, and he then pays me the difference.
        let (power, internet) = (8_642 + more, 4_000);
        self.bank(month, 8, "NORTHGRID ENERGY", -power);
        let mut share = |on, what: &str, cost, mine: i64| {
            let (cost, own, his) = (decimal(cost), decimal(mine), decimal(-mine));
            writeln!(self.flat, "{},{what},{cost},USD,{own},{his}", day(month, on)).expect("room");
            self.raj_owes += mine;
        };
        let difference = (power - internet) / 2;
        share(7, "Power,Electricity", power, power / 2);
        share(12, "Internet,TV/Phone/Internet", internet, -internet / 2);
        if month < 23 {
            share(20, "Raj paid Me,Payment", difference, -difference);
            self.bank(month, 21, "ZELLE FROM RAJ PATEL", difference);
        }
        self.spent += (power + internet) / 2;

        if last_bill > 0 {
            self.bank(month, 25, "CREDIT CARD PAYMENT", -last_bill);
            self.charge(month, 27, "PAYMENT THANK YOU", -last_bill);
        }
        self.bank(month, 28, "TRANSFER TO SAVINGS", -40_000);
    }

    /// The current account's and the card's.
    pub fn files(&self, months: std::ops::Range<u32>) -> [String; 2] {
        let tables = [
            ("Date,Description,Amount,Balance", &self.current),
            ("Transaction Date,Description,Amount", &self.card),
        ];
        tables.map(|(headings, rows)| {
            let own = rows.iter().filter(|(month, _)| months.contains(month));
            own.fold(format!("{headings}\n"), |text, (_, row)| text + row + "\n")
        })
    }
}
