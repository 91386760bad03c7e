//! What corrections have taught, and forgetting it.

use std::process::ExitCode;

use qilife_app::Failure;
use qilife_app::commands::{Forget, LessonView, Lessons};
use qilife_domain::{ErrorCode, excerpt, same_name};

use crate::shell::Shell;
use crate::show;

/// Lists the lessons or, with `forget`, forgets and lists those about these words.
pub(crate) fn run(shell: &Shell, forget: Option<String>) -> Result<ExitCode, Failure> {
    let mut engine = shell.engine()?;
    let mut lessons = engine.run(Lessons {})?;
    let Some(words) = forget else { return shell.show(&lessons, |lessons| show::list(lessons, line)) };
    lessons.retain(|view| same_name(&view.lesson.words, words.trim()));
    if lessons.is_empty() {
        let message = format!("No lesson is about “{}”. `qilife lessons` lists them.", excerpt(&words));
        return Err(Failure::new(ErrorCode::NotFound, message));
    }
    for view in &lessons {
        engine.run(Forget { lesson: view.lesson.clone() })?;
    }
    shell.show(&lessons, |lessons| show::list(lessons, |view| format!("Forgot that {}.", view.says)))
}

fn line(view: &LessonView) -> String {
    format!("{}{}", view.says, if view.in_use { "" } else { "  (not in use)" })
}

/// What follows an accept that taught these.
pub(crate) fn learned(lessons: &[LessonView]) -> String {
    let told = |view: &LessonView| {
        let words = view.lesson.words.replace('\'', r"'\''");
        format!("\nLearned that {}. To decline: qilife lessons --forget '{words}'", view.says)
    };
    lessons.iter().map(told).collect()
}
