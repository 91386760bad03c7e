use qilife_domain::{Known, KnownAction};

use crate::reads_against;

fn known() -> Known {
    let list = |title: &str, steps: &[&str]| KnownAction {
        title: title.into(),
        steps: steps.iter().map(|&step| step.into()).collect(),
        ..KnownAction::default()
    };
    let actions = vec![
        list("shopping", &["milk", "oat milk", "eggs", "tape"]),
        list("packing list", &["passport", "tape"]),
        list("go shopping with Ana", &[]),
    ];
    Known { actions, ..Known::default() }
}

#[test]
fn steps_are_added_to_the_list_that_is_named() {
    let rows = [
        (
            "[listed add {step butter} and {step jam} to the {for shopping} list]",
            "update “shopping” ·butter·jam",
        ),
        ("[listed put {step socks} on my {for packing} list]", "update “packing list” ·socks"),
        ("[listed add {step hinges} to the {for hardware} list]", "action “hardware” ·hinges"),
        ("[listed add {step socks} to the list]", "update “shopping” ·socks ?target"),
    ];
    reads_against(known, &rows);
}

#[test]
fn steps_are_ticked_on_whichever_list_has_them() {
    let rows = [
        ("[done got the {step milk}]", "update “shopping” ✓milk"),
        ("[done \\[x\\] {step eggs}]\\n[done \\[x\\] {step oat milk}]", "update “shopping” ✓eggs✓oat milk"),
        (
            "[done got {step eggs} and my {step passport}]",
            "update “shopping” ✓eggs | update “packing list” ✓passport",
        ),
        ("[done packed the passport]", "update “packing list” ✓passport"),
        ("[done got the {step tape}]", "update “shopping” ✓tape ?target"),
        ("[done got the {step saffron}]", "note"),
        ("[done got {step duct tape}]", "update “shopping” ✓tape ?target"),
        ("[done got {step coconut milk}]", "update “shopping” ✓milk ?target"),
        ("[done got the {step oat}]", "update “shopping” ✓oat milk ?target"),
        ("[done got {step eggs} and {step saffron}]", "update “shopping” ✓eggs ?target"),
        ("[listed delete {step eggs} from the {for shopping} list]", "update “shopping” ✓eggs ?target"),
    ];
    reads_against(known, &rows);
}

#[test]
fn a_new_checklist_keeps_its_ticks() {
    let rows = [("[todo \\[ \\] {step nails}\\n\\[x\\] {step glue}]", "action “nails, glue” ·nails✓glue")];
    reads_against(Known::default, &rows);
}

#[test]
fn boxes_make_a_list_whatever_its_words_are() {
    crate::reads_as(&[("shopping\n- [x] eggs\n- [ ] milk", "action “shopping: eggs, milk” ✓eggs·milk")]);
}
