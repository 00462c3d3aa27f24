//! The thread that keeps a selection in effect in PCSX2.

use crate::wording::Failure;
use eframe::egui::Context;
use ps2cheat_game::Game;
use ps2cheat_handover::Picked;
use ps2cheat_list::Checklist;
use ps2cheat_live::{FRAME, Live, LiveError, LiveState};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// Dropping it puts back what was patched, and disconnects.
pub struct LiveLink {
    requests: Sender<LinkRequest>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

enum LinkRequest {
    Select(Vec<Checklist>),
    Stop,
}

pub enum News {
    State(LiveState),
    Failure(Failure),
}

impl LiveLink {
    pub fn new(live: Live, context: Context) -> Self {
        let (requests, requested) = mpsc::channel();
        let (teller, news) = mpsc::channel();
        let thread = thread::spawn(move || {
            let tell = |news| {
                // Nobody listens once the link has been dropped.
                let _ = teller.send(news);
                context.request_repaint();
            };
            if let Err(error) = serve(live, &requested, &tell) {
                tell(News::Failure(Failure::of(error)));
                tell(News::State(LiveState::Ended));
            }
        });
        Self { requests, news, thread: Some(thread) }
    }

    /// Puts what `game` has ticked into effect.
    pub fn select(&self, game: &Game) {
        let ticked = game.lists.iter().filter(|list| !list.choices.is_empty());
        // If the thread has ended, its news says so.
        let _ = self
            .requests
            .send(LinkRequest::Select(ticked.map(|list| Checklist::clone(list)).collect()));
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for LiveLink {
    fn drop(&mut self) {
        let _ = self.requests.send(LinkRequest::Stop);
        // The program may be about to end.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(
    mut live: Live,
    requests: &Receiver<LinkRequest>,
    tell: &dyn Fn(News),
) -> Result<(), LiveError> {
    let mut told = LiveState::Idle;
    let mut due = Instant::now();
    while told != LiveState::Ended {
        match requests.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(LinkRequest::Select(lists)) => {
                let picked =
                    lists.iter().map(|list| Picked { list: &list.list, choices: &list.choices });
                if let Err(error) = live.select(&Vec::from_iter(picked)) {
                    tell(News::Failure(Failure(format!(
                        "{error}. The earlier ticks stay in effect"
                    ))));
                }
            }
            Ok(LinkRequest::Stop) | Err(RecvTimeoutError::Disconnected) => {
                return live.stop().map(drop);
            }
            Err(RecvTimeoutError::Timeout) => {
                due = (due + FRAME).max(Instant::now());
                let state = live.step()?;
                if std::mem::replace(&mut told, state) != state {
                    tell(News::State(state));
                }
            }
        }
    }
    Ok(())
}
