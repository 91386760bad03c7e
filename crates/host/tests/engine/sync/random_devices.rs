//! Three to five devices work at random, and sync through a storage that is late, torn and failing.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use qilife_sync::Result;
use qilife_sync::storage::Storage;
use serde_json::json;

use super::faults::Failing;
use super::{Device, MemoryStorage, pair, settle};
use crate::random_use::{FAULTS, Step, command, step};
use crate::support::{Life, lines};

#[derive(Debug, Clone)]
enum Turn {
    Work(Step),
    /// Gives a shared record a value that no other edit has.
    Edit,
    Choose(Index, Index),
    Sync {
        weather: Option<u64>,
        fails_at: i32,
        takes_effect: bool,
    },
    LosePack(Index),
}

fn turn() -> impl Strategy<Value = Turn> {
    prop_oneof![
        12 => step().prop_map(Turn::Work),
        3 => Just(Turn::Edit),
        2 => any::<(Index, Index)>().prop_map(|(flag, fix)| Turn::Choose(flag, fix)),
        9 => (any::<Option<u64>>(), 0..16, any::<bool>()).prop_map(|(weather, fails_at, takes_effect)| Turn::Sync { weather, fails_at, takes_effect }),
        1 => any::<Index>().prop_map(Turn::LosePack),
    ]
}

/// A folder that a sync tool is still filling: some files have not come, and some only in part.
struct Patchy<'a>(&'a MemoryStorage, RefCell<fastrand::Rng>);

impl Storage for Patchy<'_> {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        Ok(self.0.list()?.into_iter().filter(|_| self.1.borrow_mut().u8(..4) > 0).collect())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let is_torn = self.1.borrow_mut().u8(..8) == 0;
        Ok(self.0.get(name)?.map(|bytes| if is_torn { bytes[..bytes.len() / 2].into() } else { bytes }))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        if self.0.get(name)?.as_ref() == Some(&bytes) { Ok(()) } else { self.0.put(name, bytes) }
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.0.delete(name)
    }
}

/// The marked values that the owner can see on a device, in a record or in a conflict.
fn visible(device: &Device) -> BTreeSet<String> {
    let shown = format!("{} {}", device.list("action"), device.look("flags"));
    shown.split('"').filter(|text| text.starts_with("mark ")).map(Into::into).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 20, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn all_converge_and_nothing_is_lost_or_doubled(count in 3..=5_usize, turns in prop::collection::vec((any::<Index>(), turn()), 60..120)) {
        let (store, first, second, []) = pair([]);
        let shared = second.add("kind=action|title=shared");
        for text in ["Ana owes me 30", "dentist fri 3pm; lunch 12"] {
            second.capture(text);
        }
        settle(&store, &[&first, &second]);
        let mut devices: Vec<_> = (0..count).map(|_| first.copy()).collect();
        let (mut captures, mut marks) = (Vec::new(), BTreeSet::new());

        for (number, (at, turn)) in turns.into_iter().enumerate() {
            let device = at.get_mut(&mut devices);
            let (seen, mut is_owners) = (visible(device), true);
            let asked = match turn {
                Turn::Work(step) => command(&mut device.life, step),
                Turn::Edit => Some(("edit", json!({ "id": shared, "fields": [{ "field": "place", "value": format!("mark {number}") }] }))),
                Turn::Choose(flag, fix) => {
                    let flags = lines(&device.look("flags"), "id");
                    (!flags.is_empty()).then(|| ("fix_flag", json!({ "id": flags[flag.index(flags.len())], "fix": fix.index(2) + 1 })))
                }
                Turn::LosePack(pack) => {
                    let packs = store.packs();
                    (!packs.is_empty()).then(|| store.delete(&packs[pack.index(packs.len())]));
                    None
                }
                Turn::Sync { weather, fails_at, takes_effect } => {
                    let patchy = weather.map(|seed| Patchy(&store, fastrand::Rng::with_seed(seed).into()));
                    let inner = patchy.as_ref().map_or(&store as &dyn Storage, |patchy| patchy);
                    let failure = device.try_sync(&Failing { inner, calls_left: fails_at.into(), takes_effect }).err();
                    prop_assert!(!matches!(failure, Some(qilife_sync::SyncError::Vault(_))), "{failure:?}");
                    is_owners = false;
                    None
                }
            };
            if let Some((name, request)) = asked {
                let outcome = device.attempt(name, request.clone());
                prop_assert!(!outcome.as_ref().is_err_and(|code| FAULTS.contains(&code.as_str())), "{name} {request}: {outcome:?}");
                captures.extend(outcome.ok().filter(|_| name == "capture").map(|capture| capture["id"].clone()));
            }
            // Only the owner, with a value in view, may be the end of it.
            if is_owners {
                let now = visible(device);
                marks.retain(|mark| now.contains(mark) || !seen.contains(mark));
                marks.extend(now.into_iter().filter(|mark| *mark == format!("mark {number}")));
            }
        }

        devices[0].sync(&store);
        let late = Device::joining(&store, Life::new());
        let all: Vec<_> = devices.iter().chain([&late]).collect();
        settle(&store, &all);
        for id in captures {
            late.run("show_capture", json!({ "id": id }));
        }
        prop_assert_eq!(&marks - &visible(&late), BTreeSet::new());
        let doubled = late.sql(
            "SELECT qibit_id FROM (SELECT id, qibit_id, ai_output_id FROM transactions UNION SELECT id, qibit_id, ai_output_id FROM obligations
                 UNION SELECT id, qibit_id, ai_output_id FROM repayments UNION SELECT id, qibit_id, ai_output_id FROM actions WHERE series_id IS NULL)
             WHERE qibit_id IS NOT NULL AND id NOT IN (SELECT id FROM disputes) GROUP BY qibit_id HAVING count(DISTINCT ai_output_id) > 1",
        );
        prop_assert_eq!(doubled, [""; 0]);
    }
}
