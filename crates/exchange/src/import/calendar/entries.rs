//! A file's tasks and events. The library reads one at a time, since it gives no line numbers and takes
//! a file that was cut off for a whole one.

use calcard::Parser;
use calcard::icalendar::{ICalendarComponent, ICalendarComponentType as Kind, ICalendarProperty as Name};

use crate::{ImportError, Result};

pub(super) struct Entry {
    pub line: usize,
    pub is_event: bool,
    pub component: ICalendarComponent,
    /// When each of its alarms rings. One that counts from an event's end is left out.
    pub triggers: Vec<String>,
}

impl Entry {
    pub fn has(&self, name: &Name) -> bool {
        self.component.has_property(name)
    }

    /// Empty when it is absent.
    pub fn text(&self, name: &Name) -> String {
        let value = self.component.property(name).and_then(|property| property.values.first()?.as_text());
        value.unwrap_or_default().trim().into()
    }
}

pub(super) fn entries(text: &str) -> Result<Vec<Entry>> {
    let (mut done, mut open, mut body) = (Vec::new(), None, String::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
        let (name, value) = line.split_once(':').unwrap_or_default();
        let is = |edge, kind| name.eq_ignore_ascii_case(edge) && value.trim().eq_ignore_ascii_case(kind);
        let is_edge = |edge| is(edge, "VEVENT") || is(edge, "VTODO");
        match open {
            None if is_edge("END") => {
                let reason = "the entry that ends there has no beginning".into();
                return Err(ImportError::Broken { line: number, reason });
            }
            None => open = is_edge("BEGIN").then_some((number, is("BEGIN", "VEVENT"))),
            Some(_) if is_edge("BEGIN") => break,
            Some((line, is_event)) if is_edge("END") => {
                let lines: String = body.lines().filter_map(as_written).collect();
                let kind = if is_event { Kind::VEvent } else { Kind::VTodo };
                let calcard::Entry::ICalendar(mut read) = Parser::new(&lines).icalendar(kind) else { break };
                let upper = body.to_uppercase();
                let alarms = upper
                    .lines()
                    .filter(|own| own.starts_with("TRIGGER") && !(is_event && own.contains("RELATED=END")));
                let triggers =
                    alarms.filter_map(|own| Some(own.rsplit_once(':')?.1.trim().to_owned())).collect();
                done.push(Entry { line, is_event, component: read.components.swap_remove(0), triggers });
                (open, body) = (None, String::new());
            }
            Some(_) => body.extend(line.strip_prefix([' ', '\t']).map_or(["\n", line], |more| ["", more])),
        }
    }
    open.map_or(Ok(done), |(line, _)| {
        Err(ImportError::Broken { line, reason: "the entry that begins there has no end".into() })
    })
}

/// Marks a value as plain text. Otherwise the library rewords a rule, guesses at a malformed time and
/// drops the backslashes of `C:\Users`, and a row's key is made of such values.
fn as_written(line: &str) -> Option<String> {
    let mut is_quoted = false;
    let (head, value) = line.split_at(line.find(|letter| {
        is_quoted ^= letter == '"';
        letter == ':' && !is_quoted
    })?);
    let (mut line, mut letters) = (format!("{head};VALUE=TEXT;ENCODING=8BIT"), value.chars().peekable());
    while let Some(letter) = letters.next() {
        line.push(letter);
        line.extend(
            (letter == '\\').then(|| letters.next_if(|&next| "\\;,nN".contains(next)).unwrap_or('\\')),
        );
    }
    Some(line + "\n")
}
