use std::fs;

use crate::desktop::Desktop;
use crate::window::Window;

#[test]
#[ignore = "needs pcmanfm, which `.ci/full drag` installs"]
fn a_file_dragged_from_a_file_manager_is_previewed() {
    drag("list.md", b"- [ ] Oil the press", |window| window.sees(".sheet", "Markdown checklist"));
}

#[test]
#[ignore = "needs pcmanfm, which `.ci/full drag` installs"]
fn a_file_dragged_that_is_a_picture_is_captured() {
    drag("receipt.png", include_bytes!("../../icons/128x128.png"), |window| {
        window.sees(".paper", "receipt.png");
        window.sees(".file-work", "Download the models");
    });
}

fn drag(name: &str, bytes: &[u8], check: impl FnOnce(&Window)) {
    let mut desktop = Desktop::new();
    let folder = desktop.home.dir.path().join("exports");
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join(name), bytes)).expect("a file");
    let mut manager = desktop.program("pcmanfm");
    manager.arg(&folder);
    desktop.start(manager);
    let window = Window::open(&desktop);
    let find = ["search", "--sync", "--onlyvisible", "--name", "^exports$"];
    desktop.xdotool(
        &[&find[..], &["windowmove", "0", "500", "windowsize", "500", "300", "windowactivate", "--sync"]]
            .concat(),
    );
    desktop.xdotool(&["sleep", "1", "mousemove", "208", "615", "mousedown", "1"]);
    for x in ["230", "280", "600", "900", "910"] {
        desktop.xdotool(&["mousemove", x, "560", "sleep", "0.2"]);
    }
    window.sees(".drop-here", "Drop it");
    desktop.xdotool(&["mouseup", "1"]);
    check(&window);
}
