//! Work that goes on beside the drawing, and what happens when it ends.

use crate::App;
use crate::wording::{Failure, Outcome};
use eframe::egui::Context;
use ps2cheat_files::{Cancelled, Observer, Tone, Transcript};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex};

/// What some work tells the drawing thread, and is told by it.
pub struct Watch {
    context: Context,
    transcript: Transcript,
    /// What is being done, and what share of that is finished.
    progress: Mutex<Option<(String, f32)>>,
    is_cancelled: AtomicBool,
}

impl Watch {
    pub fn new(context: &Context) -> Arc<Self> {
        Arc::new(Self {
            context: context.clone(),
            transcript: Transcript::default(),
            progress: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        })
    }

    /// Has a frame drawn, since there is something new.
    pub fn wake(&self) {
        self.context.request_repaint();
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn share_done(&self) -> Option<(String, f32)> {
        self.progress.lock().ok()?.clone()
    }
}

impl Observer for Watch {
    fn tell(&self, tone: Tone, message: &str) {
        self.transcript.tell(tone, message);
        self.wake();
    }

    fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Cancelled> {
        if let Ok(mut progress) = self.progress.lock() {
            *progress = Some((task.into(), done as f32 / total.max(1) as f32));
        }
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Work that has been started.
pub struct Task {
    /// What is being done.
    pub label: &'static str,
    pub watch: Arc<Watch>,
    pub can_be_cancelled: bool,
    /// When it was first drawn, by egui's clock.
    pub since: Option<f64>,
    /// Gives what is left to do, once the work has ended.
    poll: Box<dyn FnMut() -> Option<Sequel>>,
}

type Sequel = Box<dyn FnOnce(&mut App)>;

#[derive(Default)]
pub struct Tasks(pub Vec<Task>);

impl Tasks {
    /// Waits for an `outcome`. A failure is shown, and anything else is given to `then`.
    pub fn add<T: 'static>(
        &mut self,
        label: &'static str,
        watch: Arc<Watch>,
        outcome: Receiver<Outcome<T>>,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> &mut Task {
        let mut then = Some(then);
        let poll = move || -> Option<Sequel> {
            let outcome = match outcome.try_recv() {
                Ok(outcome) => outcome,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    Err(Failure::from("internal error; please report it"))
                }
            };
            let then = then.take()?;
            Some(Box::new(move |app| match outcome {
                Ok(result) => then(app, result),
                Err(failure) => app.shell.fail(failure),
            }))
        };
        self.0.push_mut(Task {
            label,
            watch,
            can_be_cancelled: true,
            since: None,
            poll: Box::new(poll),
        })
    }

    /// Stops the tasks with this `label`, and takes no notice of their results.
    pub fn give_up(&mut self, label: &str) {
        for task in self.0.extract_if(.., |task| task.label == label) {
            task.watch.cancel();
        }
    }

    pub fn has(&self, label: &str) -> bool {
        self.0.iter().any(|task| task.label == label)
    }

    pub fn are_running(&self) -> bool {
        !self.0.is_empty()
    }
}

/// Shows what the tasks have said, and carries on from those that have ended.
pub fn finish(app: &mut App) {
    let mut index = 0;
    while let Some(task) = app.shell.tasks.0.get_mut(index) {
        let sequel = (task.poll)();
        for (tone, message) in task.watch.transcript.take() {
            app.shell.tell(tone, &message);
        }
        match sequel {
            Some(sequel) => {
                app.shell.tasks.0.remove(index);
                sequel(app);
            }
            None => index += 1,
        }
    }
}
