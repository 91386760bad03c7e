//! One email. Its "I" is the sender and its "you" the owner, so each sentence is turned round before it is read.

mod body;
mod forward;
mod schema;

use chrono::DateTime;
use mail_parser::{Message, MessageParser, MimeHeaders};
use qilife_domain::{CaptureText, File, Format, Item, ItemKind, Span};
use qilife_interpret::Context;
use qilife_interpret::field::{self, Lean};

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
const MOST_READ_WHOLE: usize = 2000;
const LARGEST_LOGO: usize = 50_000;

pub(super) fn read(bytes: &[u8], text: &str, options: &ImportOptions<'_>) -> Option<Found> {
    let head: Vec<_> =
        text.lines().take_while(|line| !line.is_empty()).take(500).map(str::to_lowercase).collect();
    let has = |name: &str| head.iter().any(|line| line.starts_with(name));
    let message = MessageParser::default()
        .parse(bytes)
        .filter(|_| has("from:") && (has("date:") || has("subject:")))?;
    let mut found = Found::new(Format::Email);
    let inner = message.attachments().find_map(|part| part.message());
    let (mut text, mut items) = (String::new(), Vec::new());
    let mut exact = Vec::new();
    for message in [&message].into_iter().chain(inner) {
        let context = options
            .context()
            .at(sent_at(message).map_or(options.now, |at| at.with_timezone(&options.now.timezone())));
        for letter in letters(message, context) {
            items.extend(letter.add_to(&mut text));
        }
        let html =
            message.html_bodies().filter(|part| part.is_text_html()).filter_map(|part| part.text_contents());
        exact.extend(html.flat_map(|html| schema::items(html, &context)));
        exact.extend(attachments(message, options, &mut found));
    }
    // An invitation is often there twice.
    exact.dedup();
    items.retain(|own| {
        exact.iter().all(|other| other.kind != own.kind || (own.date.is_none() && own.money.is_none()))
    });
    items.splice(0..0, exact.into_iter().map(|item| Item { span: None, ..item }));
    text.truncate(text.floor_char_boundary(CaptureText::MAX_BYTES));
    if items.is_empty() {
        items.push(Item { people: vec![sender(&message)], ..Item::new(ItemKind::Note, text.trim()) });
    }
    let key = message.message_id().map_or(text.clone(), Into::into);
    found.add(1, &key, text, items);
    found.rows.iter_mut().for_each(|row| row.written_at = sent_at(&message));
    Some(found)
}

/// What one person wrote.
struct Letter<'a> {
    subject: String,
    sender: String,
    words: String,
    /// The owner's own remark on what they forward to themselves.
    is_own: bool,
    context: Context<'a>,
}

fn sent_at(message: &Message<'_>) -> Option<DateTime<chrono::Utc>> {
    DateTime::from_timestamp(message.date()?.to_timestamp(), 0)
}

fn sender(message: &Message<'_>) -> String {
    let from = message.from().and_then(|from| from.first());
    in_usual_order(from.and_then(|from| from.name().or(from.address())).unwrap_or("The sender").trim())
}

fn in_usual_order(name: &str) -> String {
    name.split_once(", ").map_or(name.into(), |(last, first)| format!("{first} {last}"))
}

fn letters<'a>(message: &Message<'_>, context: Context<'a>) -> Vec<Letter<'a>> {
    let subject = message.subject().unwrap_or_default().to_owned();
    // The library's text of an HTML part keeps its quotes, with nothing to mark them.
    let html = message
        .html_part(0)
        .filter(|part| part.is_text_html() && message.text_part(0).is_none_or(|plain| plain.is_text_html()))
        .and_then(|part| part.text_contents());
    let whole = html.map(as_text).or(message.body_text(0).map(Into::into)).unwrap_or_default();
    let own = |words: &str, is_own| Letter {
        subject: subject.clone(),
        sender: sender(message),
        words: body::own_words(words),
        is_own,
        context,
    };
    let Some((remark, forwarded)) = forward::split(&whole, &subject) else {
        return vec![own(&html.map_or(whole.clone(), unquoted), false)];
    };
    let [from, to] = [message.from(), message.to()].map(|all| all?.first()?.address().map(str::to_lowercase));
    let words: Vec<_> = forwarded.date.split_whitespace().collect();
    let day = (3..=words.len().min(5)).rev().find_map(|count| {
        field::when(words[..count].join(" ").trim_end_matches(','), &context, Lean::Back)?.date
    });
    let first_sent = day.map(|day| qilife_domain::in_zone(day.and_time(context.now.time()), context.zone()));
    let forwarded = Letter {
        subject: forwarded.subject,
        sender: in_usual_order(&forwarded.sender),
        words: body::own_words(&forwarded.body),
        is_own: false,
        context: context.at(first_sent.unwrap_or(context.instant)),
    };
    vec![own(&remark, from == to), forwarded]
}

impl Letter<'_> {
    /// Returns its items.
    fn add_to(&self, text: &mut String) -> Vec<Item> {
        *text += &format!(
            "{}{}\nFrom {}\n\n",
            if text.is_empty() { "" } else { "\n\n" },
            self.subject,
            self.sender
        );
        let (mut items, opening) = (Vec::new(), text.len());
        let (mut start, room) = (opening, CaptureText::MAX_BYTES.saturating_sub(opening));
        let words = &self.words[..self.words.floor_char_boundary(room)];
        *text += words;
        let read_whole = |is_wanted: fn(&Item) -> bool| {
            let mut items = qilife_interpret::interpret(
                &words[..words.floor_char_boundary(MOST_READ_WHOLE)],
                &self.context,
            )
            .items;
            items.retain(is_wanted);
            items
                .iter_mut()
                .flat_map(|item| item.evidence.values_mut())
                .for_each(|evidence| evidence.span = None);
            Vec::from_iter(
                items
                    .into_iter()
                    .map(|item| Item { span: Some(Span::new(opening, opening + words.len())), ..item }),
            )
        };
        if self.is_own {
            return read_whole(|item| item.kind != ItemKind::Note);
        }
        for sentence in sentences(words).take(MOST_SENTENCES) {
            let span = Some(Span::new(start, start + sentence.len()));
            let own = read_sentence(body::without_postscript_mark(sentence), &self.sender, &self.context);
            items.extend(own.into_iter().map(|item| Item { span, ..item }));
            start += sentence.len();
        }
        // A shop or a bank tells of the owner's money, and never says `I`.
        let is_personal = words.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "I");
        if items.is_empty() && !is_personal {
            read_whole(|item| item.kind == ItemKind::Transaction && item.money.is_some())
        } else {
            items
        }
    }
}

/// Keeps its files, and returns the events of those that are invitations.
fn attachments(message: &Message<'_>, options: &ImportOptions<'_>, found: &mut Found) -> Vec<Item> {
    let mut events = Vec::new();
    for part in message.parts.iter().filter(|part| !part.is_message() && !part.is_multipart()) {
        let kind = part.content_type().and_then(|own| own.subtype()).unwrap_or_default().to_lowercase();
        if let Some(Ok(Some(invitation))) = ["calendar", "ics"]
            .contains(&kind.as_str())
            .then(|| super::calendar::read(&String::from_utf8_lossy(part.contents()), options))
        {
            let is_called_off = String::from_utf8_lossy(part.contents()).contains("METHOD:CANCEL");
            events.extend(invitation.rows.into_iter().flat_map(|row| row.items).filter(|_| !is_called_off));
        }
        // A logo in the letter itself is no attachment.
        let is_decoration = part.content_id().is_some() && kind != "pdf" && part.len() < LARGEST_LOGO;
        match part
            .attachment_name()
            .filter(|_| !is_decoration)
            .map(|name| File::new(name.into(), part.contents().into()))
        {
            Some(Ok(file)) => found.files.push(file),
            Some(Err(refusal)) => found.remark(refusal.to_string()),
            None => {}
        }
    }
    events
}

fn unquoted(html: &str) -> String {
    let marks = [
        "<blockquote",
        "<div class=\"gmail_quote",
        "<div class=\"gmail_signature",
        "<div id=\"divRplyFwdMsg",
        "<div id=\"Signature",
    ];
    as_text(&html[..marks.iter().filter_map(|mark| html.find(mark)).min().unwrap_or(html.len())])
}

fn as_text(html: &str) -> String {
    mail_parser::decoders::html::html_to_text(
        &html.replace("</div>", "</div><br>").replace("</p>", "</p><br>"),
    )
}

/// They cover all of `text`.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut last = [' '; 3];
    text.split_inclusive(move |letter: char| {
        // The dots of `P.S.` end nothing.
        let ends = letter == '\n' || (letter == ' ' && ".?!".contains(last[2]) && last[..2] != ['.', 'S']);
        last = [last[1], last[2], letter];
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
