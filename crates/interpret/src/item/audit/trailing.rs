//! A number that closes an action, and may be a price that was paid or the hour to do it.

use qilife_domain::{Choice, Edit, ItemKind, Span};

use super::Audit;
use crate::item::evidence::choice;
use crate::mention::money::Mark;
use crate::mention::when::{Lean, Moment, When};
use crate::vocabulary::Class;

impl Audit<'_> {
    /// `book stand 20`, `ring box $8`.
    pub(super) fn trailing_sum(&self) -> Option<Span> {
        let clause = self.own.first().filter(|clause| clause.gist.body == 0)?;
        let [words @ .., before, last] = clause.terms else { return None };
        // A verb that is also a noun may only open the name of what was bought.
        let could_be_goods = self.clauses.len() == 1
            && (clause.verb().at_any(&[Class::Noun, Class::Category]) || before.has_stem(&["fee"]))
            && !clause.verb().at_word(&["pay"])
            && before.is_content()
            && words.iter().all(|word| word.is_content() || word.is(Class::Particle));
        let is_sum = last.is_marked(Mark::Price)
            || (last.is_marked(Mark::Alone)
                && (could_be_goods || last.digits(3).is_some_and(|number| number >= 10)));
        // `take out 27`
        let ends_name = !before.is_grammar() || (before.is(Class::Particle) && words.len() == 1);
        let is_unread = self.item.money.is_none() || (could_be_goods && self.item.date.is_none());
        (is_sum && ends_name && is_unread && !clause.has_word(&["the", "to", "about", ","]))
            .then_some(last.span)
    }

    /// `pick up kids 3`, `call dad 7`.
    pub(super) fn trailing_hour(&self) -> Option<Span> {
        let clause = self.own.first().filter(|_| self.item.date.is_none() && self.item.money.is_none())?;
        let [.., before, last] = clause.terms else { return None };
        let is_kept_to_time =
            clause.verb().at_class(Class::Appointment) || clause.verb().at_any(&[Class::Contact]);
        (is_kept_to_time && last.is_amount() && !before.is_grammar() && self.at_hour().is_some())
            .then_some(last.span)
    }

    /// The closing number as the hour to do it.
    pub(super) fn at_hour(&self) -> Option<Choice> {
        let last = self.own.first()?.terms.last().filter(|_| self.item.date.is_none())?;
        let hour = last.digits(2).filter(|hour| (1..=12).contains(hour))?;
        let usual = self.own.first()?.cursors().find_map(|mut at| at.value(Class::UsualTime));
        let Moment { date, time, .. } = When::at_hour(hour).place(self.scene.context.now, Lean::Ahead, usual);
        let title = self.item.title.trim_end_matches(last.span.of(self.scene.text)).trim_end().to_owned();
        let edits = [Edit::Kind(ItemKind::Action), Edit::Title(title), Edit::Date(date), Edit::Time(time)];
        Some(choice(format!("At {}", time?), edits))
    }
}
