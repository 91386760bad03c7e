//! Stretches that are kept exactly as typed and never read as dates, money or tags.

const QUOTES: &[(char, char)] =
    &[('"', '"'), ('“', '”'), ('„', '“'), ('«', '»'), ('`', '`'), ('\'', '\''), ('‘', '’')];
const DOMAINS: &[&str] = &["com", "org", "net", "io", "gov", "edu", "co", "dev", "app", "uk", "ie", "au"];

/// How far a closing quote is looked for, which keeps a wall of open quotes linear.
const LONGEST_QUOTE: usize = 240;

/// The length of the quotation that `text` starts with.
pub fn quoted(text: &str) -> Option<usize> {
    let &(open, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
    let inside = text[open.len_utf8()..].char_indices().take(LONGEST_QUOTE).take_while(|&(_, c)| c != '\n');
    let mut ends = inside.filter(|&(_, c)| c == close).map(|(at, _)| open.len_utf8() + at + close.len_utf8());
    let hugs_words = !text[open.len_utf8()..].starts_with(char::is_whitespace);
    // The apostrophe in `'til Sam's back` closes nothing.
    ends.find(|&end| !text[end..].starts_with(char::is_alphanumeric)).filter(|_| hugs_words)
}

/// The length of a link, an email address or a path.
pub fn address(text: &str) -> Option<usize> {
    let chunk = text.split(char::is_whitespace).next()?.trim_end_matches(['.', ',', ';', '!', '?', ')', ':']);
    let host = chunk.split('/').next()?;
    let is_link = chunk.contains("://")
        || chunk.starts_with("www.")
        || host.rsplit_once('.').is_some_and(|(name, domain)| !name.is_empty() && DOMAINS.contains(&domain));
    let is_email = chunk.split_once('@').is_some_and(|(name, host)| {
        !name.is_empty() && host.contains('.') && !host.starts_with(|c: char| c.is_ascii_digit())
    });
    let is_path =
        ["~/", "./", "/"].iter().any(|root| chunk.strip_prefix(root).is_some_and(|path| path.contains('/')));
    (is_link || is_email || is_path).then_some(chunk.len())
}
