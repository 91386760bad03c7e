use serde_json::json;

use crate::desktop::Desktop;
use crate::window::Window;

/// `share` is one that the grid shows only once it has read the names.
fn start_bill(window: &Window, title: &str, total: &str, names: &str, share: &str) {
    window.press("b");
    window.counts(".sheet [data-field=title] input:focus", 1);
    window.enter(&format!("{title}\t{total}\t\t{names}"));
    window.sees(".bill-grid tbody", share);
}

fn save_bill(window: &Window, title: &str) {
    window.press("Return");
    window.sees("[role=status]", &format!("Added “{title}”"));
}

//                    You    Ana    Ben  Chloe    Dev
// flights $500      +400   -100   -100   -100   -100   you paid; equal
// apartment €600    -200   +500   -100   -100   -100   Ana paid; you count twice
// dinner €150        -10    -30    +70    -30          Ben paid 100 and you 50; 40%, and the rest equally without Dev
// in euros          -210   +470    -30   -130   -100
// at 1.10, in all   +169   +417   -133   -243   -210   dollars
#[test]
fn a_trip_of_five_in_two_currencies_goes_from_the_first_bill_to_everyone_square() {
    let desktop = Desktop::new();
    desktop.home.json(&["add", "thread", "title=Lisbon"]);
    let window = Window::open(&desktop);
    window.press("Escape g h");
    window.sees(".review-bar", "Add a bill");

    start_bill(&window, "flights", "500", "Ana, Ben, Chloe and Dev", "$100.00");
    save_bill(&window, "flights");
    start_bill(&window, "apartment", "600 EUR", "me 2x, everyone", "€200.00");

    window.click("[aria-label='Paid: You']");
    window.click("[aria-label='Paid: Ana']");

    window.inspect("window-bill");
    save_bill(&window, "apartment");
    start_bill(&window, "dinner", "150 EUR", "me 40%, everyone except Dev", "€60.00");
    window.click("[aria-label='Amount paid: Ben']");
    window.write("100");
    save_bill(&window, "dinner");

    window.sees(".tab-costs", "€750.00 and $500.00");
    window.sees(".tab-costs", "€260.00 and $100.00");
    window.press("i");
    window.counts(".sheet input:focus", 1);
    window.enter("1.10");
    window.counts(".plan li", 4);
    for amount in ["$133.00", "$36.00", "$207.00", "$210.00"] {
        window.sees(".plan", amount);
    }
    window.inspect("window-tab");
    for left in (0..4).rev() {
        window.press("r");
        window.counts(".plan li", left);
    }
    window.sees(".thread-tab", "Everyone is square.");
    assert_eq!((desktop.home.json(&["balances"]), desktop.home.json(&["flags"])), (json!([]), json!([])));
}
