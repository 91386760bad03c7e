//! `qilife interpret`, with the grounds of each reading's risk beside it. `measure/fit` runs this.

use qilife_domain::Locale;
use qilife_interpret::protocol;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let reply = protocol::reply(&line?, qilife_measure::now(), &Locale::default())?;
        println!("{}", serde_json::json!({"reply": reply, "grounds": reply.grounds}));
    }
    Ok(())
}
