//! A release has the phone's page built in, so it is built again when that page is. A debug build reads it from disk.

fn main() {
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "../../ui/dist-phone" } else { "build.rs" });
}
