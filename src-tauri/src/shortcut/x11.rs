//! Taking a key under X11, where Tauri's plugin would wake twenty times a second to look for it.

use std::error::Error;
use std::sync::Arc;

use tauri_plugin_global_shortcut::{Code, Modifiers, Shortcut};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, Grab, GrabMode, Keycode, ModMask, Window};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MODIFIERS: [(Modifiers, ModMask); 4] = [
    (Modifiers::SHIFT, ModMask::SHIFT),
    (Modifiers::CONTROL, ModMask::CONTROL),
    (Modifiers::ALT, ModMask::M1),
    (Modifiers::SUPER, ModMask::M4),
];

pub struct Keyboard {
    server: Arc<RustConnection>,
    root: Window,
}

impl Keyboard {
    pub fn listen(on_press: impl Fn() + Send + 'static) -> Result<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let root = server.setup().roots.get(screen).ok_or("there is no screen")?.root;
        let server = Arc::new(server);
        let events = Arc::clone(&server);
        std::thread::spawn(move || {
            let mut released_at = None;
            while let Ok(event) = events.wait_for_event() {
                match event {
                    Event::KeyRelease(key) => released_at = Some(key.time),
                    // A held key repeats as a release and a press at one instant.
                    Event::KeyPress(key) if released_at != Some(key.time) => on_press(),
                    _ => {}
                }
            }
        });
        Ok(Self { server, root })
    }

    /// Gives up the key that it had.
    pub fn take(&self, shortcut: Option<Shortcut>) -> Result<()> {
        self.server.ungrab_key(Grab::ANY, self.root, ModMask::ANY)?.check()?;
        let Some(shortcut) = shortcut else { return Ok(()) };
        let key = self.keycode(shortcut.key)?;
        let held = MODIFIERS.into_iter().filter(|&(modifier, _)| shortcut.mods.contains(modifier));
        let held = held.fold(ModMask::default(), |all, (_, mask)| all | mask);
        // Caps Lock and Num Lock count as modifiers.
        for locks in [ModMask::default(), ModMask::LOCK, ModMask::M2, ModMask::LOCK | ModMask::M2] {
            self.server
                .grab_key(false, self.root, held | locks, key, GrabMode::ASYNC, GrabMode::ASYNC)?
                .check()?;
        }
        Ok(())
    }

    /// The key that bears this sign in the owner's layout.
    fn keycode(&self, code: Code) -> Result<Keycode> {
        let keys = self.server.setup().min_keycode..=self.server.setup().max_keycode;
        let layout = self.server.get_keyboard_mapping(*keys.start(), keys.len().try_into()?)?.reply()?;
        let wanted = format!("XK_{}", keysym_name(code));
        let is_wanted =
            |&sign: &u32| Keysym::new(sign).name().is_some_and(|name| name.eq_ignore_ascii_case(&wanted));
        let mut signs = keys.zip(layout.keysyms.chunks(layout.keysyms_per_keycode.max(1).into()));
        Ok(signs.find(|(_, signs)| signs.iter().any(is_wanted)).ok_or("there is no such key")?.0)
    }
}

fn keysym_name(code: Code) -> String {
    match code {
        Code::Enter => "Return".into(),
        Code::Backquote => "grave".into(),
        Code::Quote => "apostrophe".into(),
        Code::PageUp => "Prior".into(),
        Code::PageDown => "Next".into(),
        Code::PrintScreen => "Print".into(),
        _ => ["Key", "Digit", "Arrow"]
            .iter()
            .fold(code.to_string().replace("Numpad", "KP_"), |name, prefix| name.replace(prefix, "")),
    }
}
