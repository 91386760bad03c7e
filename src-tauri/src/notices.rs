//! Reminders as desktop notifications. The window shows them too, so one that cannot be sent loses nothing.

use notify_rust::Notification;
use qilife_app::commands::{HushReminders, ReminderView};
use qilife_app::{Host, counted};
use tauri::{AppHandle, Manager};

/// More than this many at once are one notification.
const MOST_APART: usize = 3;
const SNOOZE: &str = "in 10 minutes";

pub fn start(app: &AppHandle) {
    let (app, host) = (app.clone(), app.state::<Host>().inner().clone());
    host.ring_reminders(move |rang| {
        let together = if rang.len() > MOST_APART { rang.len() } else { 1 };
        for reminders in rang.chunks(together) {
            let (app, reminders) = (app.clone(), reminders.to_vec());
            // Each waits for its own answer.
            std::thread::spawn(move || show(&app, reminders));
        }
    });
}

fn show(app: &AppHandle, reminders: Vec<ReminderView>) {
    let (summary, body) = match &reminders[..] {
        [one] => (one.title.clone(), one.reason.clone()),
        all => (
            counted(all.len(), "reminder"),
            all.iter().take(5).map(|one| one.title.as_str()).collect::<Vec<_>>().join("\n"),
        ),
    };
    let mut notification = Notification::new();
    notification.appname("QiLife").icon("qilife-desktop").summary(&summary).body(&as_text(&body));
    notification.action("default", "Open").action("snooze", "Snooze 10 minutes").action("dismiss", "Dismiss");
    match notification.show() {
        #[cfg(all(unix, not(target_os = "macos")))]
        Ok(shown) => shown.wait_for_action(|action| answer(app, action, &reminders)),
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        Ok(_) => {}
        Err(error) => tracing::warn!(%error, "a reminder could not be shown on the desktop"),
    }
}

/// Linux desktops read a notification's body as markup.
fn as_text(body: &str) -> String {
    if cfg!(target_os = "linux") {
        body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        body.into()
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn answer(app: &AppHandle, action: &str, reminders: &[ReminderView]) {
    let until = match action {
        "snooze" => Some(SNOOZE.into()),
        "dismiss" => None,
        "default" => return crate::windows::summon(app, qilife_app::Summons::Window),
        _ => return,
    };
    let ids = reminders.iter().map(|reminder| reminder.id).collect();
    if let Err(failure) = app.state::<Host>().run_and_show(HushReminders { ids, until }) {
        tracing::warn!(code = %failure.code, "a reminder could not be snoozed or dismissed");
    }
}
