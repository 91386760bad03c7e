use std::fs;

use crate::desktop::Desktop;
use crate::window::Window;

#[test]
#[ignore = "needs pcmanfm, which `.ci/full drag` installs"]
fn a_file_dragged_from_a_file_manager_is_previewed() {
    let mut desktop = Desktop::new();
    let folder = desktop.home.dir.path().join("exports");
    fs::create_dir(&folder)
        .and_then(|()| fs::write(folder.join("list.md"), "- [ ] Oil the press"))
        .expect("a file");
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
    window.sees(".sheet", "Markdown checklist");
}
