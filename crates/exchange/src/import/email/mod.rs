//! One email. Its "I" is the sender and its "you" the owner, so each sentence is turned round before it is read.

mod body;

use chrono::DateTime;
use mail_parser::MessageParser;
use qilife_domain::{CaptureText, Format, Item, ItemKind, Span};
use qilife_interpret::Context;

use super::{Found, ImportOptions};

/// How a sentence that matters to the owner begins, and what the owner would have typed. `*` is the sender.
const TURNS: &[(&str, &str)] = &[
    ("could you please ", ""),
    ("can you please ", ""),
    ("would you please ", ""),
    ("could you ", ""),
    ("can you ", ""),
    ("would you ", ""),
    ("will you ", ""),
    ("please ", ""),
    ("don't forget to ", ""),
    ("remember to ", ""),
    ("i need you to ", ""),
    ("you owe me ", "I owe * "),
    ("you still owe me ", "I owe * "),
    ("i owe you ", "* owes me "),
    ("i still owe you ", "* owes me "),
    ("i'll send you ", "waiting on * for "),
    ("i will send you ", "waiting on * for "),
];
const MOST_SENTENCES: usize = 200;

pub(super) fn read(bytes: &[u8], text: &str, options: &ImportOptions<'_>) -> Option<Found> {
    let head: Vec<_> =
        text.lines().take_while(|line| !line.is_empty()).take(500).map(str::to_lowercase).collect();
    let has = |name: &str| head.iter().any(|line| line.starts_with(name));
    let message = MessageParser::default()
        .parse(bytes)
        .filter(|_| has("from:") && (has("date:") || has("subject:")))?;
    let from = message.from().and_then(|from| from.first());
    let sender = from.and_then(|from| from.name().or(from.address())).unwrap_or("The sender").trim();
    let sender = sender.split_once(", ").map_or(sender.into(), |(last, first)| format!("{first} {last}"));
    let written_at = message.date().and_then(|date| DateTime::from_timestamp(date.to_timestamp(), 0));

    // The library's text of an HTML part keeps its quotes, with nothing to mark them.
    let html = message
        .html_part(0)
        .filter(|part| part.is_text_html() && message.text_part(0).is_none_or(|plain| plain.is_text_html()));
    let body = html
        .and_then(|part| part.text_contents())
        .map(unquoted)
        .or(message.body_text(0).map(Into::into))
        .unwrap_or_default();
    let (subject, words) = (message.subject().unwrap_or_default(), body::own_words(&body));
    let mut text = format!("{subject}\nFrom {sender}\n\n");
    let opening = text.len();
    text += &words;
    text.truncate(text.floor_char_boundary(CaptureText::MAX_BYTES));

    let now = written_at.map_or(options.now, |at| at.with_timezone(&options.now.timezone()));
    let (context, mut items, mut start) = (options.context().at(now), Vec::new(), opening);
    for sentence in sentences(text.get(opening..).unwrap_or_default()).take(MOST_SENTENCES) {
        let span = Some(Span::new(start, start + sentence.len()));
        items
            .extend(read_sentence(sentence, &sender, &context).into_iter().map(|item| Item { span, ..item }));
        start += sentence.len();
    }
    if items.is_empty() {
        items.push(Item { people: vec![sender.clone()], ..Item::new(ItemKind::Note, text.trim()) });
    }
    let (mut found, key) = (Found::new(Format::Email), message.message_id().map_or(text.clone(), Into::into));
    found.add(1, &key, text, items);
    found.rows.iter_mut().for_each(|row| row.written_at = written_at);
    Some(found)
}

fn unquoted(html: &str) -> String {
    let marks = [
        "<blockquote",
        "<div class=\"gmail_quote",
        "<div class=\"gmail_signature",
        "<div id=\"divRplyFwdMsg",
        "<div id=\"Signature",
    ];
    let own = &html[..marks.iter().filter_map(|mark| html.find(mark)).min().unwrap_or(html.len())];
    mail_parser::decoders::html::html_to_text(
        &own.replace("</div>", "</div><br>").replace("</p>", "</p><br>"),
    )
}

/// They cover all of `text`.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    text.split_inclusive(move |letter: char| {
        let ends = letter == '\n' || (letter == ' ' && ".?!".contains(last));
        last = letter;
        ends
    })
}

fn read_sentence(sentence: &str, sender: &str, context: &Context<'_>) -> Vec<Item> {
    let sentence = sentence.trim().trim_end_matches(['.', '?', '!']).replace('’', "'");
    let lower = format!(" {}", sentence.to_ascii_lowercase());
    let at_a_clause = |(opening, own): &(&str, &'static str)| {
        let is_start = |at: &usize| {
            *at == 0
                || [",", " and", " also", " so", " but"].iter().any(|joint| lower[..*at].ends_with(joint))
        };
        lower
            .match_indices(&format!(" {opening}"))
            .map(|(at, _)| at)
            .find(is_start)
            .map(|at| (at, at + opening.len(), *own))
    };
    let turned = TURNS.iter().filter_map(at_a_clause).min_by_key(|(at, ..)| *at);
    let first_name = sender.split(' ').next().unwrap_or(sender);
    let typed = match turned {
        Some((_, rest, own)) => {
            let swap = |word| match word {
                "me" | "us" => first_name,
                "your" => "my",
                other => other,
            };
            own.replace('*', first_name)
                + &sentence[rest..].split(' ').map(swap).collect::<Vec<_>>().join(" ")
        }
        None => sentence.clone(),
    };
    // What the sender says of themselves is not the owner's. Of the rest, only something with a day is.
    let is_theirs = [" i ", " i'", " we ", " we'", " my "].iter().any(|word| lower.contains(word));
    let is_wanted = |item: &Item| match item.kind {
        ItemKind::Action => turned.is_some() || (item.date.is_some() && !is_theirs),
        kind => kind == ItemKind::Obligation && turned.is_some(),
    };
    let mut items = qilife_interpret::interpret(&typed, context).items;
    items.retain(is_wanted);
    for item in &mut items {
        item.people = vec![sender.into()];
        item.evidence.remove(&qilife_domain::Field::People);
        item.evidence.values_mut().for_each(|evidence| evidence.span = None);
    }
    items
}
