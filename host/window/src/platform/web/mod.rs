//! The page's side of the browser. `page/page.js` has what is called here, and [`worker`] does the jobs.

mod files;
mod saves;
mod worker;

pub use files::Files;
pub use saves::*;
pub use worker::{write_exports, write_result};

use super::WantedFiles;
use crate::App;
use crate::jobs::Job;
use crate::settings::Settings;
use crate::task::Watch;
use crate::wording::{Failure, Outcome};
use eframe::egui::Context;
use ps2cheat_files::Observer;
use std::any::type_name;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use wasm_bindgen::prelude::*;
use worker::Event;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    /// `listener` is given each of the worker's [`Event`]s, or else the text of a failure.
    fn ask(name: &str, job: Vec<u8>, listener: JsValue);
    fn interrupt();
    fn pick(several: bool, folder: bool, listener: JsValue);
    fn on_drop(listener: JsValue);
    fn announce(text: &str);
    #[wasm_bindgen(catch)]
    fn recall() -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn remember(settings: &str) -> Result<(), JsValue>;
    /// Keeps the stored settings under another name.
    fn set_aside();
}

/// Runs the app in `canvas`.
#[wasm_bindgen]
pub async fn start(canvas: eframe::web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let create = Box::new(|creation: &eframe::CreationContext| {
        let app = App::new(&creation.egui_ctx, Platform::new(&creation.egui_ctx));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await
}

/// The browser, as the page uses it.
pub struct Platform {
    dropped: Rc<RefCell<Vec<PathBuf>>>,
}

/// What stands for the lock on the settings.
pub struct NoLock;

impl Platform {
    fn new(context: &Context) -> Self {
        let dropped = Rc::<RefCell<Vec<_>>>::default();
        let waiting = dropped.clone();
        let context = context.clone();
        let listener = Closure::<dyn FnMut(Vec<String>)>::new(move |paths: Vec<String>| {
            waiting.borrow_mut().extend(paths.into_iter().map(PathBuf::from));
            context.request_repaint();
        });
        on_drop(listener.into_js_value());
        Self { dropped }
    }

    /// The settings, without the lists, discs and saves: a page is given those anew each time.
    pub(crate) fn recall(&self) -> Outcome<Option<Settings>> {
        let Ok(Some(text)) = recall() else { return Ok(None) };
        let mut settings = Settings::parse(&text).map_err(|error| {
            set_aside();
            Failure(format!("the settings cannot be read ({error}), and have been set aside"))
        })?;
        settings.sources.lists.clear();
        settings.sources.games.clear();
        settings.editor.clear();
        settings.edited.path.clear();
        Ok(Some(settings))
    }

    /// A browser's storage has no lock that can be waited for. It is read and written within one frame.
    pub(crate) fn lock_settings(&self) -> Outcome<NoLock> {
        Ok(NoLock)
    }

    pub(crate) fn remember(&self, settings: &str) -> Outcome<()> {
        remember(settings).map_err(|_| "the browser stores nothing for this page".into())
    }

    pub(crate) fn start<J: Job>(&self, job: J, watch: Arc<Watch>) -> Receiver<Outcome<J::Output>> {
        let (sender, receiver) = mpsc::channel();
        let listen = move |event: Option<Vec<u8>>, failure: Option<String>| {
            let outcome = match postcard::from_bytes(&event.unwrap_or_default()) {
                Ok(Event::Told(tone, message)) => return watch.tell(tone, &message),
                Ok(Event::Progress { task, done, total }) => {
                    // Cancelling ends the worker.
                    let _ = watch.progress(&task, done, total);
                    return;
                }
                Ok(Event::Ended(outcome)) => {
                    postcard::from_bytes(&outcome).map_err(Failure::of).flatten()
                }
                Err(error) => Err(failure.map_or(Failure::of(error), Failure)),
            };
            // Nobody listens to work that has been given up.
            let _ = sender.send(outcome);
            watch.wake();
        };
        let listener = Closure::<dyn FnMut(Option<Vec<u8>>, Option<String>)>::new(listen);
        ask(type_name::<J>(), worker::encoded(&job), listener.into_js_value());
        receiver
    }

    /// The worker cannot listen while it works, so it is ended and another is started.
    pub(crate) fn interrupt(&self) {
        interrupt();
    }

    pub(crate) fn pick(
        &self,
        wanted: WantedFiles,
        watch: Arc<Watch>,
    ) -> Receiver<Outcome<Vec<PathBuf>>> {
        let (sender, receiver) = mpsc::channel();
        let listener = Closure::once_into_js(move |paths: Vec<String>| {
            let _ = sender.send(Ok(paths.into_iter().map(PathBuf::from).collect()));
            watch.wake();
        });
        pick(wanted == WantedFiles::Files, wanted == WantedFiles::Folder, listener);
        receiver
    }

    pub(crate) fn dropped(&self, _: &Context) -> Vec<PathBuf> {
        self.dropped.take()
    }

    /// Says `text` to a screen reader, which cannot read what is drawn.
    pub(crate) fn announce(&self, text: &str) {
        announce(text);
    }
}
