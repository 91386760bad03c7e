//! What the sender wrote this time: no quote, signature, greeting or farewell.

const GREETINGS: &[&str] = &["hi", "hello", "hey", "dear", "good morning", "good afternoon", "morning"];
const FAREWELLS: &[&str] = &[
    "thanks",
    "thank you",
    "many thanks",
    "thanks so much",
    "cheers",
    "best",
    "regards",
    "best regards",
    "kind regards",
    "warm regards",
    "best wishes",
    "all the best",
    "sincerely",
    "yours sincerely",
];

pub(super) fn own_words(body: &str) -> String {
    let lines: Vec<_> = body.lines().map(str::trim).collect();
    let is_quote =
        |line: &&str| line.starts_with(['>', '_']) || line.starts_with("From:") || line.ends_with("wrote:");
    let (mut own, mut at) = (Vec::new(), 0);
    while let Some(&line) = lines.get(at) {
        let (plain, next) = (crate::table::plain(line), &lines[at + 1..lines.len().min(at + 4)]);
        let is_outlook_quote = line.starts_with("From:")
            && next.iter().any(|line| line.starts_with("Sent:") || line.starts_with("Date:"));
        let is_rule = line == "--" || line.starts_with("____") || plain == "original message";
        // A "Thank you." in mid-letter is followed by a sentence, and a farewell by a name.
        let goes_on = next.iter().find(|line| !line.is_empty()).is_some_and(|line| {
            line.split(' ').count() > 3 && line.ends_with(['.', '?', '!']) && !line.starts_with('>')
        });
        let is_farewell = FAREWELLS.contains(&plain.as_str()) && !own.is_empty() && !goes_on;
        if is_outlook_quote || (is_rule && line != "--") {
            break;
        } else if is_farewell || is_rule || plain.starts_with("sent from my") {
            let mut signature = lines[at..].iter().take_while(|line| !is_quote(line));
            let Some(length) = signature.position(|line| without_postscript_mark(line) != *line) else {
                break;
            };
            own.push("");
            at += length;
            continue;
        }
        // The line that introduces a quote may wrap. A reply can follow a marked quote, and not an unmarked one.
        let introduction = lines[at..]
            .iter()
            .take(3)
            .position(|line| line.ends_with("wrote:"))
            .filter(|_| line.starts_with("On "));
        if let Some(length) = introduction {
            at += length + 1;
            if !lines[at..].iter().find(|line| !line.is_empty()).is_some_and(|line| line.starts_with('>')) {
                break;
            }
            continue;
        }
        let is_greeting = own.is_empty()
            && plain.split(' ').count() <= 4
            && GREETINGS.iter().any(|word| format!("{plain} ").starts_with(&format!("{word} ")));
        own.extend(
            (!line.starts_with('>') && !is_greeting && (!line.is_empty() || !own.is_empty())).then_some(line),
        );
        at += 1;
    }
    let paragraphs = own.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n")
}

pub(super) fn without_postscript_mark(line: &str) -> &str {
    let (first, rest) = line.split_once([' ', ':']).unwrap_or_default();
    if ["ps", "pps"].contains(&first.replace('.', "").to_lowercase().as_str()) {
        rest.trim_start_matches([' ', '-', ':'])
    } else {
        line
    }
}
