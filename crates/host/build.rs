//! A release has the phone's page built in, so it is built again when that page is. A debug build reads it from disk.

const PAGE: &str = "../../ui/dist-phone";

fn main() -> std::io::Result<()> {
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { PAGE } else { "build.rs" });
    // It stays empty until `scripts/build-phone` has run.
    std::fs::create_dir_all(PAGE)
}
