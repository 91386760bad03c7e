//! Reminders as desktop notifications. The window shows them too, so one that cannot be sent loses nothing.

use notify_rust::{Notification, NotificationResponse};
use qilife_app::commands::{DismissReminders, ReminderView};
use qilife_app::counted;
use qilife_host::{Host, ShowRequest};
use tauri::{AppHandle, Manager};

/// More than this many at once are one notification.
const MOST_APART: usize = 3;
const SNOOZE: &str = "in 10 minutes";

pub fn start(app: &AppHandle) {
    // Without an id, the first notification has macOS ask the owner to locate an app called "use_default".
    #[cfg(target_os = "macos")]
    if let Err(error) = notify_rust::set_application(&app.config().identifier) {
        tracing::warn!(%error, "notifications will not carry QiLife's name, since it is not installed");
    }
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
    // Windows learns the id from the installer's shortcut, and drops a toast whose id it does not know.
    #[cfg(windows)]
    if tauri::utils::platform::bundle_type().is_some() {
        notification.app_id(&app.config().identifier);
    }
    let on_response = |response: &NotificationResponse| answer(app, response, &reminders);
    if let Err(error) = notification.show().and_then(|shown| shown.wait_for_response(on_response)) {
        tracing::warn!(%error, "a reminder could not be shown on the desktop");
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

fn answer(app: &AppHandle, response: &NotificationResponse, reminders: &[ReminderView]) {
    let action = match response {
        NotificationResponse::Default => "default",
        NotificationResponse::Action(action) => action,
        _ => return,
    };
    let until = match action {
        "snooze" => Some(SNOOZE.into()),
        "dismiss" => None,
        "default" => return crate::windows::summon(app, ShowRequest::Window),
        _ => return,
    };
    let ids = reminders.iter().map(|reminder| reminder.id).collect();
    if let Err(failure) = app.state::<Host>().run_and_show(DismissReminders { ids, until }) {
        tracing::warn!(code = %failure.code, "a reminder could not be snoozed or dismissed");
    }
}
