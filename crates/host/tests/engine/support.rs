use qilife_app::{Engine, Options};
use qilife_domain::{CaptureText, Direction, Item, ItemKind, Nature, Reading, Source};
use qilife_host::Host;
use qilife_interpret::{Context, Ledger};
use qilife_vault::Vault;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const THREE_THINGS: &str = "groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch";
pub const NONE: [&str; 0] = [];
pub const A_TUESDAY: &str = "2026-03-10T09:00:00";
const PRIMARY_TABLES: [&str; 8] =
    ["actions", "obligations", "repayments", "transactions", "people", "threads", "notes", "links"];

/// One owner's vault. It is checked whole when the test ends.
pub struct Life {
    clock: Option<chrono::DateTime<chrono_tz::Tz>>,
    pub host: Host,
    pub dir: TempDir,
}

pub fn options(dir: &TempDir) -> Options {
    Options {
        vault: Some(dir.path().into()),
        locale: "en-US".parse().ok(),
        source: Source::Window,
        clock: None,
        platform: &qilife_host::Computer,
    }
}

/// `["amount=45", …]` as typed fields.
pub fn fields(pairs: &[&str]) -> Value {
    let typed = pairs.iter().filter_map(|pair| pair.split_once('='));
    typed.map(|(field, value)| json!({ "field": field, "value": value })).collect()
}

/// The value under `key` in each element of a list.
pub fn each(list: &Value, key: &str) -> Value {
    list.as_array().into_iter().flatten().map(|element| element[key].clone()).collect()
}

impl Life {
    pub fn new() -> Self {
        Self::in_folder(TempDir::new().expect("a temporary folder"))
    }

    pub fn in_folder(dir: TempDir) -> Self {
        let life = Self { clock: None, host: Host::new(options(&dir)), dir };
        life.run("overview", json!({}));
        life
    }

    /// A life whose clock stands on a Tuesday morning in Chicago until it is moved.
    pub fn on_a_tuesday() -> Self {
        let mut life = Self::new();
        life.at("2026-03-10 09:00");
        life
    }

    /// Starts again with the clock at a time such as `2026-03-10 09:00`.
    pub fn at(&mut self, wall: &str) {
        self.at_in(wall, chrono_tz::America::Chicago);
    }

    pub fn at_in(&mut self, wall: &str, zone: chrono_tz::Tz) {
        let wall = chrono::NaiveDateTime::parse_from_str(wall, "%F %R").expect(wall);
        let clock = Some(qilife_domain::in_zone(wall, zone));
        self.host = Host::new(Options { clock, ..options(&self.dir) });
        self.clock = clock;
    }

    /// Captures now and accepts as it was read, and returns the id of the first record.
    #[track_caller]
    pub fn say(&self, text: &str) -> Value {
        let id = &self.run("capture", json!({ "text": text }))["id"];
        self.run("accept", json!({ "id": id, "as_is": true }))["records"][0]["id"].clone()
    }

    /// Makes a record by hand from `kind=action|title=…`, and returns its id.
    #[track_caller]
    pub fn add(&self, pairs: &str) -> Value {
        self.run("create", json!({ "fields": fields(&pairs.split('|').collect::<Vec<_>>()) }))["id"].clone()
    }

    #[track_caller]
    pub fn edit(&self, id: &Value, pairs: &str) -> Value {
        self.run("edit", json!({ "id": id, "fields": fields(&pairs.split('|').collect::<Vec<_>>()) }))
    }

    #[track_caller]
    pub fn look(&self, name: &str) -> Value {
        self.run(name, json!({}))
    }

    pub fn restart(&mut self) {
        self.host = Host::new(options(&self.dir));
    }

    /// The reply, or the error's code.
    pub fn attempt(&self, name: &str, request: Value) -> Result<Value, String> {
        self.host.call(name, request).map_err(|failure| failure.code.to_string())
    }

    #[track_caller]
    pub fn run(&self, name: &str, request: Value) -> Value {
        self.host.call(name, request).expect(name)
    }

    #[track_caller]
    pub fn refused(&self, name: &str, request: Value) -> String {
        self.attempt(name, request).expect_err(name)
    }

    /// Returns the capture's id.
    pub fn capture(&self, text: &str) -> Value {
        self.run("capture", json!({ "text": text, "at": A_TUESDAY }))["id"].clone()
    }

    /// Captures and accepts, and returns the id of the first record.
    #[track_caller]
    pub fn record(&self, text: &str) -> Value {
        self.run("accept", json!({ "id": self.capture(text) }))["records"][0]["id"].clone()
    }

    /// Takes the fix of the first flag that has `label`.
    #[track_caller]
    /// With the draft that version 0.1.0 made of an equal split that the owner paid: the expense, then each share.
    pub fn capture_as_first_release(&self, text: &str) -> Value {
        let here = Engine::open(&Options { clock: self.clock, ..options(&self.dir) })
            .and_then(|engine| engine.here())
            .expect("a place");
        let capture = here.capture(CaptureText::new(text.into()).expect("words"), Source::Window);
        let ledger = Ledger::default();
        let context = Context::new(capture.instant(), &capture.locale, capture.home_currency(), &ledger);
        let bill = qilife_interpret::interpret(text, &context).items.remove(0);
        let ways = bill.split.as_ref().and_then(|split| split.ways()).expect("equal shares");
        let expense = Item {
            kind: ItemKind::Transaction,
            direction: Some(Direction::Out),
            split: None,
            people: Vec::new(),
            evidence: Default::default(),
            ..bill.clone()
        };
        let share = |person: &String| Item {
            kind: ItemKind::Obligation,
            direction: Some(Direction::OwedToMe),
            money: bill.money.map(|total| total.share(ways)),
            people: vec![person.clone()],
            nature: Some(Nature::Share),
            ways: Some(ways),
            date: None,
            ..expense.clone()
        };
        let items = [expense.clone()].into_iter().chain(bill.people.iter().map(share)).collect();
        let mut vault = Vault::open(self.dir.path()).expect("the vault");
        vault.store(std::slice::from_ref(&capture), &[]).expect("it is stored");
        vault
            .stage(vec![(capture.id, Reading { items, mentions: Vec::new() }, Vec::new())])
            .expect("it is staged");
        json!(capture.id)
    }

    /// The id of the expense.
    pub fn say_as_first_release(&self, text: &str) -> Value {
        self.run("accept", json!({ "id": self.capture_as_first_release(text) }))["records"][0]["id"].take()
    }

    /// This month, in the home currency.
    pub fn spent(&self) -> String {
        self.look("report")[0]["months"][11]["spending"].as_str().expect("an amount").into()
    }

    /// Of those who are not square.
    pub fn nets(&self, thread: &str) -> Vec<String> {
        let mut nets = lines(&self.run("tab", json!({ "thread": thread }))["nets"], "person amount currency");
        nets.retain(|net| !net.contains(" 0.00 ") && !net.contains(" 0 "));
        nets
    }

    pub fn choose(&self, label: &str) {
        let flags = self.look("flags");
        let with_fix = |flag: &'_ Value| {
            Some((flag.clone(), lines(&flag["fixes"], "label").iter().position(|own| own == label)? + 1))
        };
        let (flag, fix) = flags
            .as_array()
            .into_iter()
            .flatten()
            .find_map(with_fix)
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.flags()));
        self.run("fix_flag", json!({ "id": flag["id"], "fix": fix }));
    }

    /// Each flag but the open loops, as its kind and its fixes in the order of their names.
    pub fn flags(&self) -> Vec<String> {
        let flags = self.look("flags");
        let line = |flag: &Value| {
            let mut fixes = lines(&flag["fixes"], "label");
            fixes.sort();
            format!("{}: {}", flag["kind"].as_str().unwrap_or_default(), fixes.join(" / "))
        };
        flags.as_array().into_iter().flatten().filter(|flag| flag["kind"] != "open_loop").map(line).collect()
    }

    pub fn draft(&self, capture: &Value) -> Value {
        self.run("show_capture", json!({ "id": capture }))["draft"].clone()
    }

    #[track_caller]
    pub fn find(&self, filter: &str) -> Value {
        self.run("find", json!({ "filter": filter }))
    }

    /// Each time of each action on these days: its title, day, time and end.
    pub fn calendar(&self, from: &str, to: &str) -> Vec<String> {
        let booked = self.run("calendar", json!({ "from": from, "to": to }))["actions"].take();
        let times = |own: &Value| {
            let title = own["record"]["title"].as_str().expect("a title").to_owned();
            lines(&own["times"], "date time end_date end_time")
                .into_iter()
                .map(move |times| format!("{title} {times}"))
        };
        booked.as_array().expect("a list").iter().flat_map(times).collect()
    }

    pub fn inbox(&self) -> Value {
        self.run("inbox", json!({ "tab": "waiting" }))
    }

    pub fn list(&self, kind: &str) -> Value {
        self.run("list", json!({ "kind": kind }))
    }

    pub fn balances(&self) -> Vec<String> {
        let balances = self.run("balances", json!({}));
        let line =
            |balance: &Value| format!("{} {} {}", balance["person"], balance["amount"], balance["currency"]);
        balances.as_array().into_iter().flatten().map(|balance| line(balance).replace('"', "")).collect()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.dir.path().join("qilife.db")).expect("the database")
    }

    /// The rows of a query, straight from the file.
    pub fn sql(&self, query: &str) -> Vec<String> {
        let db = self.database();
        let mut statement = db.prepare(query).expect(query);
        let columns = statement.column_count();
        let cell = |row: &rusqlite::Row, at| match row.get::<_, rusqlite::types::Value>(at)? {
            rusqlite::types::Value::Text(text) => Ok(text),
            rusqlite::types::Value::Integer(number) => Ok(number.to_string()),
            other => Ok(format!("{other:?}")),
        };
        let rows = statement
            .query_map([], |row| (0..columns).map(|at| cell(row, at)).collect::<rusqlite::Result<Vec<_>>>());
        rows.expect(query).map(|row| row.expect(query).join(" ")).collect()
    }

    /// Every row of the primary tables.
    pub fn ledger(&self) -> Vec<String> {
        let mut rows = PRIMARY_TABLES.map(|table| self.sql(&format!("SELECT * FROM {table}"))).concat();
        rows.sort();
        rows
    }

    pub fn problems(&self) -> Value {
        self.run("check", json!({}))["problems"].clone()
    }
}

impl Drop for Life {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.problems(), json!([]));
        }
    }
}

/// A line for each element of a list, of those of its values under `keys` that it has.
pub fn lines(list: &Value, keys: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |element: &Value| {
        let values = keys.split(' ').map(|key| &element[key]).filter(|value| !value.is_null());
        values.map(text).collect::<Vec<_>>().join(" ")
    };
    list.as_array().into_iter().flatten().map(line).collect()
}
