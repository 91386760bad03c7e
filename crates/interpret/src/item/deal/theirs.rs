//! What someone else paid, gave or bought, and whether it is any of the owner's business.

use super::Telling;
use super::{Account, Flow, Sense, roles};
use crate::clause::Party;
use crate::vocabulary::{Class, Deed};

impl Telling<'_> {
    /// `a neighbour bought my old saw for 70`; but Sam, who `bought my ticket`, is owed for it.
    pub(super) fn is_sale(self) -> bool {
        let (clause, object) = (self.clause, self.clause.verb().ahead(1));
        let is_from_me =
            clause.cursors().any(|at| at.after_word(&["from", "off"]) && at.at_word(&["me", "us"]));
        let is_stranger = matches!(clause.gist.subject, Party::Thing([first, ..]) if first.spells(&["a", "some", "someone", "somebody"]));
        let was_mine = object.at_word(&["my", "our"]) && (is_stranger || object.ahead(1).at_word(&["old"]));
        clause.verb().at_word(&["bought"])
            && !clause.gist.is_mine()
            && self.figure.is_some()
            && (is_from_me || was_mine)
    }

    /// A named person paid, gave or bought.
    pub(super) fn theirs(self) -> Option<Account> {
        let (clause, has_figure) = (self.clause, self.figure.is_some());
        let to_me = roles::goes_to_me(clause);
        let is_bare = !roles::has_purpose(clause)
            && roles::thing(clause).is_none()
            && !clause.verb().ahead(1).at_word(&["my", "our"]);
        // `Jo did the big shop, 90`
        let did_shop = clause.verb().at_word(&["did"]) && has_figure && clause.mentions(Class::Category);
        let sense = match clause.deed().or(did_shop.then_some(Deed::Spend))? {
            // `Sam paid the sitter 90, we're splitting it`
            Deed::Pay
                if has_figure && self.scene.is_shared && !to_me && roles::objects(clause).is_empty() =>
            {
                Sense::Covered
            }
            _ if self.is_between_others() => return None,
            _ if has_figure && clause.mentions(Class::Refund) => Sense::Refunded,
            // `Sam took 200 from me`
            Deed::Get
                if has_figure
                    && clause.cursors().any(|at| at.after_word(&["from", "off"]) && at.at_word(&["me"])) =>
            {
                Sense::Owed(Flow::In)
            }
            Deed::Cover if has_figure || clause.mentions(Class::Category) => Sense::Covered,
            Deed::Pay if to_me || is_bare || clause.mentions_any(&[Class::Income, Class::Half]) => {
                Sense::Handed(Flow::In)
            }
            // `Sam paid 40 for his lesson`
            Deed::Pay
                if has_figure
                    && clause
                        .cursors()
                        .any(|at| at.after_word(&["for"]) && at.at_word(&["his", "her", "their"])) =>
            {
                Sense::Handed(Flow::In)
            }
            Deed::Pay => Sense::Covered,
            _ if !has_figure => return None,
            Deed::Send => Sense::Handed(Flow::In),
            Deed::Spend | Deed::Get
                if clause.verb().at_word(&["spent", "lost"]) && !clause.mentions(Class::Split) =>
            {
                return None;
            }
            Deed::Spend | Deed::Get
                if !clause.verb().ahead(1).next_is(|next| next.is_amount())
                    || clause.mentions(Class::Split) =>
            {
                Sense::Covered
            }
            Deed::Refund => Sense::Refunded,
            Deed::Cost | Deed::Invoice if to_me => Sense::Spent,
            _ => return None,
        };
        Some(sense.with(roles::subjects(clause)))
    }

    /// `Sam owes Jo 20`, `Sam owes the bank`: none of the owner's business.
    pub fn is_between_others(self) -> bool {
        let clause = self.clause;
        let object = clause.verb().ahead(1);
        let is_another = object.at_word(&["him", "them"])
            || (object.at_any(&[Class::Determiner])
                && object.ahead(1).at_any(&[Class::Role, Class::Place, Class::Kin])
// `Sam paid the hotel` may be a bill of ours.
&& (clause.deed() == Some(Deed::Owe) || !(object.at_word(&["the", "our"]) && object.ahead(1).at_any(&[Class::Place]) && object.ahead(1).at_any(&[Class::Category]))));
        let is_creditor = object.at_word(&["the", "his", "her", "their"])
            && self.clause.deed() == Some(Deed::Owe)
            && object.ahead(1).next_is(|noun| {
                noun.is_content()
                    && !noun.is_any(&[
                        Class::Bill,
                        Class::Remainder,
                        Class::Category,
                        Class::MoneyNoun,
                        Class::Half,
                        Class::Split,
                    ])
                    && !noun.spells(&["part", "portion", "bit"])
            });
        let is_party = !matches!(clause.gist.subject, Party::Me);
        is_party
            && !roles::goes_to_me(clause)
            && (is_another || is_creditor || !roles::objects(clause).is_empty())
    }
}
