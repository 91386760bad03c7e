//! Who paid and who shares a bill, and the two sides of money between other people.

use qilife_domain::{Edit, Evidence, Field, Item, ItemKind, Part, Party, Split, same_name};

use super::people::NOT_NAMES;
use super::{Claim, DOUBTFUL, SUPPORTED, Source};

impl Source {
    pub(super) fn parties(&self, item: &mut Item, claim: &Claim<'_>) {
        let mut is_sure = true;
        let [payer, payee] = ["payer", "payee"].map(|field| {
            let claimed = Some(claim.text(field))
                .filter(|name| !name.is_empty() && !NOT_NAMES.iter().any(|word| same_name(word, name)))?;
            let could_be = self.named(&claimed).map(|(_, names)| names).unwrap_or_default();
            is_sure &= could_be.len() == 1;
            could_be.into_iter().next()
        });
        let doubt = Evidence::new(None, DOUBTFUL, "The words do not show who this is.");
        if item.kind == ItemKind::Bill
            || (item.kind == ItemKind::Transaction && claim.is("split") && item.nature.is_none())
        {
            item.edit(Edit::Kind(ItemKind::Bill));
            item.evidence.insert(
                Field::Kind,
                Evidence::new(
                    item.span,
                    claim.confidence().min(SUPPORTED),
                    "It was read so from these words.",
                ),
            );
            item.evidence.remove(&Field::Direction);
            self.split(item, payer);
            item.evidence.extend((!is_sure).then_some((Field::Paid, doubt)));
        } else if item.kind.is_debt() && payer.is_some() && payee.is_some() {
            item.set_sides(payer, payee);
            item.evidence.remove(&Field::Direction);
            item.evidence.insert(
                Field::People,
                if is_sure { Evidence::new(item.span, SUPPORTED, "These words name them.") } else { doubt },
            );
        }
    }

    /// A claim can give only equal shares. They are doubted where the words have figures that could say otherwise.
    fn split(&self, item: &mut Item, payer: Option<String>) {
        let people: Vec<_> =
            payer.iter().filter(|payer| !item.people.contains(payer)).chain(&item.people).cloned().collect();
        let paid = vec![Part::equal(payer.map_or(Party::Me, Party::Person))];
        item.set_split(if people.is_empty() {
            Split::default()
        } else {
            Split { paid, ..Split::equally_with(&people) }
        });

        let sorted = |item: &Item| {
            let mut all = item.amounts()?;
            all.shares.sort();
            Some(all)
        };
        let own = self
            .built_in
            .items
            .iter()
            .find(|other| other.kind == ItemKind::Bill && other.money == item.money);
        let figures =
            self.capture.text.split_whitespace().filter(|word| word.contains(char::is_numeric)).count();
        let evidence = match own.map_or(figures <= 1, |own| own.is_complete() && sorted(own) == sorted(item))
        {
            true => Evidence::new(item.span, SUPPORTED, "It is split equally."),
            false => Evidence::new(item.span, DOUBTFUL, "The words may give other shares than equal ones."),
        };
        item.evidence.insert(Field::Shares, evidence);
    }
}
