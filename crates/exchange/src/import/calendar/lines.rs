//! RFC 5545's content lines. The libraries give no line numbers, and a skipped row needs its own.

use crate::{ImportError, Result};

pub(super) struct Property {
    name: String,
    /// Such as `;TZID=Europe/Berlin`.
    parameters: String,
    pub value: String,
}

/// A task or an event, without whatever is nested in it.
pub(super) struct Component {
    pub line: usize,
    pub is_event: bool,
    properties: Vec<Property>,
}

impl Property {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut all = self.parameters.split(';').filter_map(|parameter| parameter.split_once('='));
        all.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim_matches('"'))
    }
}

impl Component {
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |property| property.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// With its escapes undone, and empty when it is absent.
    pub fn text(&self, name: &str) -> String {
        let parts = self.get(name).map_or("", |property| property.value.trim()).split("\\\\");
        let unescaped = |part: &str| {
            part.replace("\\n", "\n").replace("\\N", "\n").replace("\\,", ",").replace("\\;", ";")
        };
        parts.map(unescaped).collect::<Vec<_>>().join("\\")
    }
}

pub(super) fn components(text: &str) -> Result<Vec<Component>> {
    let mut unfolded: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
        match line.strip_prefix([' ', '\t']).zip(unfolded.last_mut()) {
            Some((more, (_, last))) => last.push_str(more),
            None => unfolded.push((number, line.into())),
        }
    }
    let (mut done, mut open, mut depth) = (Vec::new(), None::<Component>, 0_usize);
    for (line, property) in unfolded.into_iter().filter_map(|(line, text)| Some((line, property(&text)?))) {
        let what = property.value.trim().to_uppercase();
        match (property.name.as_str(), &mut open) {
            ("BEGIN", None) if what == "VTODO" || what == "VEVENT" => {
                open = Some(Component { line, is_event: what == "VEVENT", properties: Vec::new() })
            }
            ("BEGIN", Some(_)) => depth += 1,
            ("END", Some(_)) if depth > 0 => depth -= 1,
            ("END", Some(_)) => done.extend(open.take()),
            (_, Some(component)) if depth == 0 => component.properties.push(property),
            _ => {}
        }
    }
    open.map_or(Ok(done), |open| {
        Err(ImportError::Broken { line: open.line, reason: "the file ends before this entry does".into() })
    })
}

fn property(line: &str) -> Option<Property> {
    let mut is_quoted = false;
    let colon = line.find(|letter| {
        is_quoted ^= letter == '"';
        letter == ':' && !is_quoted
    })?;
    let (name, parameters) = line[..colon].split_once(';').unwrap_or((&line[..colon], ""));
    Some(Property {
        name: name.trim().to_uppercase(),
        parameters: parameters.into(),
        value: line[colon + 1..].into(),
    })
}
