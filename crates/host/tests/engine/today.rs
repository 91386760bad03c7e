use serde_json::json;

use crate::support::*;

#[test]
fn each_record_is_under_the_first_section_that_fits() {
    let life = Life::on_a_tuesday();
    for pairs in [
        "action|title=late|date=2 March 2026",
        "action|title=now|date=today|waiting=yes",
        "action|title=begun|start=today|date=30 April",
        "action|title=not begun|start=tomorrow|date=30 April",
        "action|title=warned|date=30 March|remind=3 weeks",
        "action|title=lease|waiting=yes",
        "action|title=soon|date=17 March",
        "action|title=too far|date=18 March",
        "action|title=one day|someday=yes|date=today",
        "action|title=no day",
        "action|title=finished|done=yes",
        "obligation|title=loan|direction=i_owe|people=Sam|amount=5|date=friday|incurred=1 March",
        "transaction|title=lunch|direction=out|amount=9",
        "transaction|title=old lunch|direction=out|amount=9|date=yesterday",
    ] {
        life.add(&format!("kind={pairs}"));
    }
    let job = life.run("new_job", json!({ "description": "fix the gate", "price": "80" }))["id"].clone();
    let checklist = json!({ "respond": true, "accessible": true, "price_final": true });
    life.run("move_job", json!({ "id": job, "step": { "to": "go_live", "checklist": checklist } }));
    let capture = life.run("capture", json!({ "text": "call the GP at 2" }))["id"].clone();
    life.run("capture", json!({ "text": "dentist friday" }));

    let today = life.look("today");
    assert_eq!(
        lines(&today, "section title"),
        [
            "live_jobs fix the gate",
            "overdue late",
            "due now",
            "suggested call the GP",
            "scheduled begun",
            "scheduled warned",
            "debts loan",
            "waiting lease",
            "week_ahead soon",
            "happened finished",
            "happened lunch",
        ]
    );
    assert_eq!((&today[3]["suggested_in"], &life.look("overview")["due"]), (&capture, &json!(2)));
}
