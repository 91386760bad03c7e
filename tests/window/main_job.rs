use serde_json::json;

use crate::desktop::Desktop;
use crate::support::THREE_THINGS;
use crate::window::Window;

#[test]
fn capture_edit_accept_restart_follow_provenance_and_undo() {
    let desktop = Desktop::new();
    let (home, window) = (&desktop.home, Window::open(&desktop));
    window.sees("main", "Type what happened");
    window.write(THREE_THINGS);
    window.sees(".capture-text mark", "42.10 | fri 3pm | Ana | 12.50");
    window.press("Return");
    window.sees(".source .words", THREE_THINGS);
    window.sees(".card.suggested h3", "Groceries · $42.10 | Dentist | Ana owes you $12.50");
    window.inspect("window-inbox");
    assert_eq!(home.listed("transactions", "id"), json!([]));

    window.press("Escape Return");
    window.sees("input:focus", "42.10");
    window.enter("45,20");
    window.sees(".card.confirmed h3", "Groceries · $45.20");
    window.press("a");
    window.sees("main", "Nothing is waiting");
    window.sees("[role=status]", "Accepted “groceries");
    window.press("c");
    window.write("half a thou");
    // Closing through WebDriver is quicker than any hand, and would race the last key to the disk.
    window.wait_until(
        "return __TAURI_INTERNALS__.invoke('run', { name: 'overview', request: {} })
            .then(({ unsent }) => unsent === 'half a thou')",
    );
    drop(window);

    let window = Window::open(&desktop);
    window.write("ght");
    window.sees("textarea", "half a thought");
    window.press("Escape g m bracketright");
    window.sees("main", "2 records Spending -$45.20 Debts -$12.50");
    window.press("Return");
    window.sees(".why mark", "groceries 42.10");
    window.sees(".history", "Amount: $42.10 → $45.20");
    window.press("w");
    window.sees(".source .words", THREE_THINGS);
    window.counts(".card.confirmed", 3);

    window.press("z");
    window.counts(".card.suggested", 2);
    assert_eq!(
        (home.listed("actions", "id"), home.listed("transactions", "amount")),
        (json!([]), json!(["45.20"]))
    );
    window.press("z g i");
    window.sees(".card.suggested h3", "Groceries · $42.10 | Dentist | Ana owes you $12.50");
    assert_eq!(home.listed("transactions", "id"), json!([]));
    assert_eq!(home.json(&["check"])["problems"], json!([]));
}

#[test]
fn markup_stays_text_and_the_page_can_reach_nothing_else() {
    let desktop = Desktop::new();
    let markup = "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>";
    desktop.home.capture(markup);
    let window = Window::open(&desktop);
    window.sees(".source .words", markup);
    window.counts("main img, main script", 0);

    let inline_script = "const script = document.createElement('script');
        script.textContent = 'document.title = \"run\"';
        document.body.append(script);
        return document.title";
    assert_eq!(window.eval(inline_script), "QiLife");
    let other_command =
        "return __TAURI_INTERNALS__.invoke('plugin:app|version').then(() => 'allowed', String)";
    assert!(window.eval(other_command).as_str().unwrap().contains("not allowed"));
}
