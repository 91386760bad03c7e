//! A person is taken only when the words name them, and is never picked from two who share a name.

use qilife_domain::{Choice, Confidence, Edit, Evidence, Field, Item, KnownPerson, Span, excerpt, same_name};

use super::{Claim, DOUBTFUL, SUPPORTED, Source};

pub(super) const NOT_NAMES: &[&str] =
    &["i", "me", "myself", "you", "we", "us", "he", "him", "she", "her", "they", "them", "someone"];

impl Source {
    pub(super) fn people(&self, item: &mut Item, claim: &Claim<'_>) {
        let mut evidence = Vec::new();
        for claimed in
            claim.list("people").iter().filter(|name| !NOT_NAMES.iter().any(|word| same_name(word, name)))
        {
            let Some((span, could_be)) = self.named(claimed) else {
                let reason = format!("“{}” is not named in these words, and was dropped.", excerpt(claimed));
                evidence.push(Evidence::new(
                    None,
                    if item.kind.is_debt() { Confidence::NONE } else { DOUBTFUL },
                    reason,
                ));
                continue;
            };
            let choice =
                |name: &String| Choice { label: name.clone(), edits: vec![Edit::People(vec![name.clone()])] };
            evidence.push(match &could_be[..] {
                [_] => Evidence::new(Some(span), SUPPORTED, "These words name them."),
                _ => Evidence {
                    choices: could_be.iter().map(choice).collect(),
                    ..Evidence::new(Some(span), DOUBTFUL, "More than one person has this name.")
                },
            });
            let name = could_be.iter().find(|name| same_name(name, claimed)).unwrap_or(&could_be[0]);
            if !item.people.contains(name) {
                item.people.push(name.clone());
            }
        }
        if item.kind.is_debt() && item.people.len() > 1 {
            item.people.truncate(1);
            evidence.push(Evidence::new(
                None,
                DOUBTFUL,
                "Several people were given, and a debt is with one.",
            ));
        }
        item.evidence.extend(
            evidence.into_iter().min_by_key(|own| own.confidence).map(|weakest| (Field::People, weakest)),
        );
    }

    /// Where the words name `claimed`, and everyone whom those words could mean.
    pub(super) fn named(&self, claimed: &str) -> Option<(Span, Vec<String>)> {
        let answers_to = |person: &KnownPerson, name: &str| person.names().any(|own| same_name(own, name));
        let known = self.known.people.iter().filter(|person| answers_to(person, claimed));
        let span = self
            .find(claimed)
            .or_else(|| known.flat_map(KnownPerson::names).find_map(|name| self.find(name)))?;
        let written = span.of(&self.capture.text);
        // `Alex` may be the person of that name, and may as well be Alex Kim.
        let could_be = self.known.people.iter().filter(|person| answers_to(person, written));
        let could_be: Vec<_> = could_be.map(|person| person.name.clone()).collect();
        Some((span, if could_be.is_empty() { vec![claimed.into()] } else { could_be }))
    }
}
