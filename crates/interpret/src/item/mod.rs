//! Stage four: clauses to items. Each clause is a deal, a task, a change to an existing record or
//! just a remark; a later clause may complete an earlier one; and only then are items written.

mod audit;
mod bill;
mod category;
mod change;
mod dating;
mod deal;
mod duration;
pub(crate) mod evidence;
mod filing;
mod highlights;
mod note;
mod other_people;
mod people;
mod proportion;
mod repeating;
mod risk;
mod task;
mod times;
mod title;
mod unread;

use change::Change;
use deal::Deal;
use qilife_domain::{Item, Reading, Span};
pub use risk::Grounds;
use task::Task;

use crate::Context;
use crate::clause::{Break, Clause, Mood};
use crate::mention::Person;
use crate::mention::money::Mark;
use crate::vocabulary::Class;

/// What every rule of this stage can see.
#[derive(Clone, Copy)]
struct Scene<'a> {
    text: &'a str,
    context: &'a Context<'a>,
    /// The capture tells of things, as a journal does, so a loose phrase in it is not a task.
    is_narrative: bool,
    clause_count: usize,
    /// The first clause has a line to itself, and more lines follow.
    heading: Option<Span>,
    /// What the heading of the list in hand makes of its lines: `owed to me:`.
    listed: deal::Listed,
    /// Some clause says that a thing will be given back.
    foresees_return: bool,
    /// Some clause speaks of splitting.
    is_shared: bool,
}

enum Entry<'a> {
    Deal(Box<Deal<'a>>),
    Task(Task<'a>),
    Change(Change<'a>),
}

/// An item, with the people that it names as the words gave them.
struct Drafted {
    item: Item,
    people: Vec<Person>,
    /// Set on the first of the items that are one bill's effect on the owner.
    bill: Option<bill::Shared>,
}

pub fn read(text: &str, clauses: &[Clause], context: &Context) -> (Reading, Option<Grounds>) {
    let is_telling = |clause: &Clause| {
        matches!(clause.gist.mood, Mood::Past | Mood::Present | Mood::Unreal | Mood::Question)
            && !clause.has_amount(Mark::Alone)
            && !clause.verb().at_class(Class::Split)
    };
    let heading = match clauses {
        [first, second, _, ..] if second.after == Break::Line => Some(first.span()),
        _ => None,
    };
    let scene = Scene {
        text,
        context,
        is_narrative: clauses.iter().any(is_telling),
        clause_count: clauses.len(),
        heading,
        listed: None,
        is_shared: clauses.iter().any(|clause| clause.mentions(Class::Split)),
        foresees_return: clauses.iter().skip(1).any(deal::foresees_return),
    };
    let is_foreign = note::is_foreign(clauses);
    let entries = if is_foreign { Vec::new() } else { entries(clauses, scene) };
    let mut drafts: Vec<_> = entries.into_iter().flat_map(|entry| entry.write(scene)).collect();
    if drafts.is_empty() && !text.trim().is_empty() {
        drafts.push(note::note(clauses, is_foreign, scene).into());
    }
    if !is_foreign {
        drafts = unread::question(drafts, clauses, scene);
        audit::question(&mut drafts, clauses, scene);
    }
    let grounds = if is_foreign { None } else { risk::weigh(&mut drafts, clauses, scene) };
    let mentions = highlights::list(clauses, &drafts, scene);
    let mut drafts = bill::join(drafts, scene);
    for Drafted { item, .. } in &mut drafts {
        repeating::question(item, &mentions, scene);
        other_people::offer(item, clauses, &mentions, scene);
        other_people::doubt_owners_part(item, clauses);
    }
    let (people, threads) = (people::newcomers(&drafts, scene), filing::new_threads(&drafts, scene));
    let items = drafts.into_iter().map(|drafted| drafted.item).chain(people).chain(threads).collect();
    (Reading { items, mentions }, grounds)
}

fn entries<'a>(clauses: &'a [Clause<'a>], mut scene: Scene<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    // The clause just before, if it gave nothing: it may say what an amount was for.
    let mut remark = None;
    let mut gave_both = false;
    for (at, clause) in clauses.iter().enumerate() {
        scene.listed = deal::heading(clause).unwrap_or(scene.listed);
        if matches!(entries.last(), Some(Entry::Deal(deal)) if remark.is_none() && deal.is_declined_by(clause))
        {
            entries.pop();
            remark = Some(clause);
            continue;
        }
        // `paid the rent 900, split with Sam` goes on from the deal, past the action that it completes.
        let mut earlier = match &mut entries[..] {
            [.., Entry::Deal(deal)] => Some(&mut **deal),
            [.., Entry::Deal(deal), Entry::Change(change)] if gave_both => Some(&mut **deal),
            _ => None,
        };
        if earlier.as_mut().is_some_and(|deal| deal.absorb(clause, scene)) {
            continue;
        }
        let deal = Deal::of(clause, earlier.as_deref(), remark, scene);
        let follows_plan =
            remark.is_none() && matches!(entries.last(), Some(Entry::Task(task)) if task.jotting().is_none());
        let deal = deal.filter(|deal| {
            !(deal.is_declined_by(clause) || deal.is_echo() || (follows_plan && deal.only_prices()))
        });
        let change = Change::of(clause, scene)
            .filter(|change| deal.as_ref().is_none_or(|deal| change.goes_with(deal)));
        if let (None, Some(change), Some(Entry::Change(last))) = (&deal, &change, entries.last())
            && change.repeats(last)
        {
            continue;
        }
        let mut deal = deal.filter(|_| !change.as_ref().is_some_and(Change::is_correction));
        if let (Some(deal), Some(Entry::Task(task))) = (&mut deal, entries.last())
            && task.jotting().is_some_and(|jotting| deal.adopt(jotting))
        {
            entries.pop();
        }
        let mut found: Vec<_> =
            deal.map(|deal| Entry::Deal(deal.into())).into_iter().chain(change.map(Entry::Change)).collect();
        gave_both = found.len() == 2;
        if found.is_empty() {
            let follows_record =
                remark.is_none() && matches!(entries.last(), Some(Entry::Deal(_) | Entry::Change(_)));
            let follows_task = remark.is_none() && !follows_record;
            let mut task = Task::of(clause, remark, scene)
                .filter(|task| follows_task || !task.is_remark_on(&clauses[at - 1], follows_record));
            let topic = entries.last().filter(|_| remark.is_none()).and_then(Entry::topic);
            if task.as_mut().zip(topic).is_some_and(|(task, topic)| task.adopt(topic)) {
                entries.pop();
                entries.extend(task.map(Entry::Task));
                continue;
            }
            if let Some(Entry::Task(last)) = entries.last_mut()
                && remark.is_none()
                && last.absorb(clause, task.is_some())
            {
                continue;
            }
            found.extend(task.map(Entry::Task));
        }
        remark = found.is_empty().then_some(clause);
        entries.append(&mut found);
    }
    entries
}

impl<'a> Entry<'a> {
    /// Its clause, if that only names something, which the next clause may turn into a task.
    fn topic(&self) -> Option<&'a Clause<'a>> {
        match self {
            Self::Deal(deal) => deal.price_tag(),
            Self::Task(task) => task.jotting(),
            Self::Change(_) => None,
        }
    }

    fn write(self, scene: Scene) -> Vec<Drafted> {
        match self {
            Self::Deal(deal) => deal.write(scene),
            Self::Task(task) => vec![task.write(scene)],
            Self::Change(change) => vec![change.write(scene).into()],
        }
    }
}

impl From<Item> for Drafted {
    fn from(item: Item) -> Self {
        Self { item, people: Vec::new(), bill: None }
    }
}
