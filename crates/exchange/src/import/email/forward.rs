//! A message that is forwarded within another's text.

/// As Gmail, Apple Mail and Thunderbird write them, without their dashes.
const MARKS: [&str; 2] = ["forwarded message", "begin forwarded message"];
const HEADINGS: [&str; 8] = ["from", "date", "sent", "subject", "to", "cc", "reply-to", "resent-from"];

pub(super) struct Forwarded {
    pub sender: String,
    pub subject: String,
    pub date: String,
    pub body: String,
}

/// What the forwarder wrote, and what they forwarded. Outlook has no mark, and only its subject tells a forward from a reply.
pub(super) fn split(body: &str, subject: &str) -> Option<(String, Forwarded)> {
    let is_forward = ["fw:", "fwd:"].iter().any(|mark| subject.to_lowercase().starts_with(mark));
    let lines: Vec<_> = body.lines().map(str::trim).collect();
    let is_mark = |line: &&str| MARKS.contains(&crate::table::plain(line).as_str());
    // In a reply, a forward that is quoted is old.
    let mark = lines.iter().position(|line| is_mark(line) && (is_forward || !line.starts_with('>')));
    let start = mark.or_else(|| {
        lines.iter().position(|line| is_forward && heading(line).is_some_and(|(name, _)| name == "from"))
    })?;
    let mut rest = &lines[start + usize::from(mark.is_some())..];
    // Apple Mail quotes all of it.
    let is_quoted = rest.iter().find(|line| !line.is_empty())?.starts_with('>');
    let unquoted = |line: &&str| {
        if is_quoted { line.strip_prefix('>').unwrap_or(line).trim().to_owned() } else { (*line).to_owned() }
    };
    let mut headings = Vec::new();
    while let [line, after @ ..] = rest {
        match (heading(&unquoted(line)), unquoted(line).is_empty()) {
            (Some(own), _) => headings.push(own),
            (None, true) => {}
            (None, false) => break,
        }
        rest = after;
    }
    let value = |names: &[&str]| {
        headings
            .iter()
            .find(|(name, _)| names.contains(&name.as_str()))
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    };
    let from = value(&["from"]);
    let sender = from
        .split(['<', '['])
        .map(|part| part.trim_matches([' ', '"', '>']))
        .find(|part| !part.is_empty())?
        .to_owned();
    let body = rest.iter().map(unquoted).collect::<Vec<_>>().join("\n");
    Some((
        lines[..start].join("\n"),
        Forwarded { sender, subject: value(&["subject"]), date: value(&["date", "sent"]), body },
    ))
}

fn heading(line: &str) -> Option<(String, String)> {
    let (name, value) = line.split_once(':')?;
    let name = name.trim_matches('*').to_lowercase();
    HEADINGS.contains(&name.as_str()).then(|| (name, value.trim_matches(['*', ' ']).to_owned()))
}
