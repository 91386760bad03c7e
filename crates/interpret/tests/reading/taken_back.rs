use crate::reads_as;

#[test]
fn never_mind_calls_off_what_it_stands_beside() {
    reads_as(&[
        ("nvm call mom", "note"),
        ("nevermind the dentist", "note"),
        ("nvm", "note"),
        ("nvm, call mom", "action “call mom” Mom"),
        ("call mom nvm", "action “call mom nvm” Mom ?kind"),
        ("nvm lunch was 14", "note ?kind"),
    ]);
}
