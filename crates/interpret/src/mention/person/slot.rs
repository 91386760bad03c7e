//! What the words around one say about whether it is a person's name.

use crate::token::{APOSTROPHE_S, Case, Cursor, Shape, Token};
use crate::vocabulary::{Class, Deed, Form};

/// Whether a word that can be a name is one here. `bill`, `mark` and `will` mostly are not.
pub fn suits_name(at: Cursor) -> bool {
    let Some(word) = at.peek() else { return false };
    if at.after_word(&["the", "a", "an"]) {
        return false;
    }
    if !word.is_known() || word.is(Class::Kin) {
        return true;
    }
    let is_possessive = at.ahead(1).at_word(&[APOSTROPHE_S]);
    let opens_sentence = !at.previous_is(Token::is_alphanumeric);
    let is_paid_for = word.is_any(&[Class::Bill, Class::Category]);
    match word.case {
        _ if at.after_word(&["my", "our", "his", "their", "this"]) => false,
        Case::Capitalised if !opens_sentence => {
            !(is_paid_for && at.after_any(&[Class::Bill, Class::Category]))
        }
        Case::Capitalised => {
            let has_amount = at.ahead(1).next_is(is_sum) && !is_paid_for && !word.is_verb();
            let pays_someone = at.ahead(1).next_is(|verb| verb.form == Form::Past && verb.is(Class::Deed))
                && at.ahead(2).next_is(|name| name.is(Class::FirstName) && !name.is_known());
            is_possessive || has_amount || pays_someone || acts_like_person(at) || demands_person(at)
        }
        _ if demands_person(at) => true,
        _ if word.is_grammar() || is_paid_for => false,
        _ => {
            is_possessive
                || is_in_list(at)
                || (acts_like_person(at) && opens_sentence)
                || (is_addressed(at) && !at.after_word(&["to", "for"]))
        }
    }
}

/// Whether a person is likely to stand here.
pub fn suggests_person(at: Cursor) -> bool {
    at.ahead(1).at_word(&[APOSTROPHE_S])
        || demands_person(at)
        || is_addressed(at)
        || acts_like_person(at)
        || is_in_list(at)
        || opens_list(at)
}

/// Where a word that no dictionary has is a person, and not a shop: `lent … my saw`, `… returned the saw`.
pub fn expects_person(at: Cursor) -> bool {
    let next = at.ahead(1);
    let is_handed = |verb: &Token| {
        matches!(verb.value(Class::Deed), Some(Deed::Lend | Deed::Owe | Deed::Repay))
            || verb.has_stem(&["give", "venmo", "zelle"])
    };
    let is_given_to =
        at.previous_is(is_handed) && (next.at_any(&[Class::Determiner]) || next.next_is(is_sum));
    let is_lender = at.after_word(&["from", "off", "to"])
        && (2..7).any(|back| at.behind(back).at_stem(&["borrow", "lend", "loan", "owe"]));
    let is_subject = !at.previous_is(|word| {
        word.is_content()
            || word.is_any(&[Class::Determiner])
            || (word.is(Class::Preposition) && !word.spells(&["and"]))
    });
    let deals = next.at_word(&[
        "returned", "lent", "loaned", "covered", "spotted", "fronted", "repaid", "venmoed", "zelled",
    ]) || (next.at_word(&["still"]) && next.ahead(1).at_word(&["owes", "has"]))
        || (next.at_word(&["and"]) && next.ahead(1).at_word(&["i", "me"]));
    let is_told = at.previous_is(|verb| verb.has_stem(&["text", "tell", "ask", "remind", "invite"]))
        || (at.after_word(&["on"]) && at.behind(2).at_word(&["waiting"]) && next.at_word(&["for", "to"]));
    at.next_is(|word| word.form == Form::Base && word.word.len() > 2)
        && (is_given_to || is_lender || is_told || (is_subject && deals))
}

/// Before `and Ana`.
fn opens_list(at: Cursor) -> bool {
    at.ahead(1).at_word(&["and", "&"])
        && !at.after_word(&["at", "in", "from"])
        && at.ahead(2).next_is(|name| name.is(Class::FirstName) && !name.is_known())
}

/// `… owes me` or `owe … 20`, where nothing but a name can stand.
pub fn demands_person(at: Cursor) -> bool {
    let next = at.ahead(1);
    let is_owed = at.previous_is(|verb| verb.has_stem(&["owe", "lend", "repay"]))
        && (next.next_is(is_sum)
            || next.at_any(&[Class::Determiner, Class::Impersonal])
            || next.at_word(&["for", "money"]));
    let is_repaid = at.after_any(&[Class::Deed])
        && next.at_word(&["back"])
        && at.next_is(|word| !word.is_grammar() && !word.is(Class::Noun));
    let is_subject = !at.previous_is(|word| word.is_content() || word.is(Class::Determiner));
    let deals_with_me = next.next_is(|verb| verb.form == Form::Past && verb.is(Class::Deed))
        && next.ahead(1).at_word(&["me"]);
    let is_given_own = at.after_word(&["gave", "took", "brought", "returned", "give", "return"])
        && next.at_word(&["his", "her"]);
    let is_introduced = at.after_any(&[Class::Role])
        && at.behind(1).after_word(&["my", "our"])
        && at.next_is(|name| !name.is_known() && name.form == Form::Base);
    is_owed
        || (at.next_is(|word| !word.is_listed())
            && (shares_bill(at) || is_given_own || (is_subject && does_as_people_do(next))))
        || is_repaid
        || is_introduced
        || (is_subject && (deals_with_me || next.at_word(&["owes", "borrowed"])))
}

/// `… paid the bill`, `… gave my pen back`, `… said she would`, `… is going halves`.
fn does_as_people_do(mut verb: Cursor) -> bool {
    let object = verb.ahead(1);
    let pays_bill = verb.at_word(&["paid", "covered"]) && object.at_word(&["the", "for", "my"]);
    let hands_over =
        verb.at_word(&["gave", "returned", "brought", "lent"]) && object.at_word(&["my", "back"]);
    // `juno paid 96, split 4 ways`
    let pays_shared = verb.at_word(&["paid", "got", "bought"])
        && (2..16).any(|words| verb.ahead(words).at_class(Class::Split));
    let speaks = verb.at_word(&["said", "says"]) && object.at_word(&["he", "she", "shed"]);
    pays_bill
        || pays_shared
        || hands_over
        || speaks
        || (verb.word(&["is"]) && verb.at_word(&["going"]) && verb.at_class(Class::Split))
}

/// One of the names after `split with` or `divided between`.
fn shares_bill(at: Cursor) -> bool {
    let is_listed_name = |word: &Token| {
        word.spells(&["and", "&", ",", "+", "me"])
            || (word.shape == Shape::Word && (word.is(Class::FirstName) || !word.is_known()))
    };
    let opening = (0..8).map(|back| at.behind(back)).find(|place| !place.previous_is(is_listed_name));
    at.next_is(|word| word.form == Form::Base)
        && opening.is_some_and(|list| {
            list.after_word(&["with", "between", "among"])
                && (2..6).any(|back| {
                    list.behind(back).at_class(Class::Split) || list.behind(back).at_word(&["ways"])
                })
        })
}

/// `Victoria Station`, `St John`, `in Florence`, and shops such as `Trader Joe's`.
pub fn is_place(start: Cursor, end: Cursor) -> bool {
    let is_shop = [start, start.behind(1)].into_iter().any(|mut shop| {
        shop.entry(Class::Category).is_some_and(|entry| !entry.rest.is_empty())
            && shop.position() >= end.position()
    });
    let is_proper = end.next_is(|next| {
        next.is(Class::Place)
            && !next.is(Class::Honorific)
            && (next.case != Case::Lower || next.is(Class::Abbreviation))
    });
    let is_location = start.after_word(&["in", "at"])
        && !end.at_word(&[APOSTROPHE_S])
        && !start.at_any(&[Class::Kin])
        && !start.behind(1).previous_is(|verb| verb.is(Class::Verb));
    is_shop || is_proper || is_location || start.after_word(&["saint", "san"])
}

/// `call …`, `with …`, `lent …`, `waiting on …`.
fn is_addressed(at: Cursor) -> bool {
    let takes_person = |word: &Token| word.is(Class::Contact) || deals_with_people(word);
    let is_waited_for = at.after_word(&["waiting"])
        || (at.after_word(&["on", "for"]) && at.behind(2).at_stem(&["wait", "block"]));
    let is_reached = at.after_word(&["to", "from", "off"])
        && (1..8).any(|back| {
            at.behind(back)
                .previous_is(|word| takes_person(word) || word.has_stem(&["wait", "await", "awaiting"]))
        });
    let is_paid = at.after_word(&["to", "off"]) && at.behind(1).previous_is(is_sum);
    let is_allowed =
        at.after_word(&["let"]) || (at.after_word(&["me"]) && at.ahead(1).at_word(&["and", ","]));
    let is_given_to = at.previous_is(|verb| verb.is(Class::Verb))
        && at.ahead(1).at_word(&["his", "her", "their", "my", "our"]);
    let is_fetched = at.previous_is(|verb| verb.has_stem(&["collect", "fetch", "drive"]))
        && at.ahead(1).at_word(&["from", "to"])
        && at.ahead(2).at_word(&["the", "school", "work"]);
    is_waited_for
        || is_fetched
        || is_paid
        || is_given_to
        || is_allowed
        || is_reached
        || at.after_word(&["with"])
        || at.previous_is(takes_person)
}

/// `… paid me`, `… said`, `… will send`, `… and I`.
fn acts_like_person(at: Cursor) -> bool {
    let next = at.ahead(1);
    let mut verb = next;
    verb.word(&[APOSTROPHE_S, "has", "is"]);
    verb.skip(Class::Adverb);
    let is_finite = verb.next_is(|word| word.is_verb() && word.form != Form::Base);
    let is_personal = verb
        .next_is(|word| deals_with_people(word) || word.is(Class::Reporting) || word.has_stem(&["return"]))
        || verb.ahead(1).at_word(&["me", "back", "my"])
        || (verb.at_word(&["paid"]) && !verb.ahead(1).next_is(Token::is_content));
    let helper = if next.at_word(&["is"]) { next.ahead(1) } else { next };
    let is_to_act = helper.at_word(&["will", "to"]) && helper.ahead(1).at_any(&[Class::Contact, Class::Deed]);
    (is_finite && is_personal)
        || verb.at_class(Class::Intention)
        || is_to_act
        || (next.at_word(&["and", "&"]) && next.ahead(1).at_word(&["i", "me", "myself"]))
}

/// After `Ana and` or `me,`.
fn is_in_list(at: Cursor) -> bool {
    let is_someone = |word: &Token| {
        word.spells(&["me"])
            || (!word.is_known() && (word.is(Class::FirstName) || word.case == Case::Capitalised))
    };
    let is_shared =
        (2..9).any(|back| at.behind(back).at_any(&[Class::Split]) || at.behind(back).at_word(&["with"]));
    at.after_word(&["and", "&", ",", "+"])
        && at.behind(1).previous_is(is_someone)
        && (is_shared || at.behind(1).after_any(&[Class::FirstName]) || at.behind(1).after_word(&["me"]))
}

fn deals_with_people(word: &Token) -> bool {
    use Deed::*;
    matches!(word.value(Class::Deed), Some(Owe | Lend | Borrow | Repay | Send | Cover | Invoice))
}

pub fn is_sum(token: &Token) -> bool {
    token.shape == Shape::Number || token.is_any(&[Class::Currency, Class::Cardinal])
}
