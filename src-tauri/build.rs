//! Builds the page before the shell that embeds it, so that one cargo command does everything.

use std::error::Error;
use std::process::{Command, Stdio};
use std::{fs, io};

const PAGE_SOURCES: [&str; 5] =
    ["ui/src", "ui/index.html", "ui/vite.config.ts", "ui/package.json", "ui/package-lock.json"];

fn main() -> Result<(), Box<dyn Error>> {
    if !tauri_build::is_dev() {
        build_page()?;
    }
    // Relocating the time zone tables took a third of each command's time. The window keeps its random address.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        println!("cargo::rustc-link-arg-bin=qilife=-no-pie");
    }
    let attributes = tauri_build::Attributes::new()
        .capabilities_path_pattern("src-tauri/capabilities/*.json")
        .app_manifest(tauri_build::AppManifest::new().commands(&["run", "watch", "watch_drags", "desktop"]));
    println!("cargo::rerun-if-changed=src-tauri/capabilities");
    Ok(tauri_build::try_build(attributes)?)
}

fn build_page() -> Result<(), Box<dyn Error>> {
    for source in PAGE_SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "build"])
}

fn npm(args: &[&str]) -> Result<(), Box<dyn Error>> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads this script's standard output as instructions.
    let status =
        Command::new(program).args(args).current_dir("ui").stdout(Stdio::from(io::stderr())).status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`npm {}` failed: {status}", args.join(" ")).into()),
        Err(error) => Err(format!("npm could not be run ({error}). Install Node.js 20.19 or later.").into()),
    }
}
