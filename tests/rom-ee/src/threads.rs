//! Threads, and the choice of which one runs.
//!
//! The ready thread of the lowest priority number runs, and among equals the one that has been ready
//! longest. Nothing is time-sliced: the choice is made only by [some calls](crate::switching), and after
//! an interrupt that has asked for it.

use crate::delivery::{IDLE_LOOP, request_preemption};
use crate::frame::{Frame, V0};

const THREAD_COUNT: usize = 256;
pub const PRIORITY_COUNT: u32 = 128;
/// The thread that runs when no other can, and the one that the first program starts in.
const IDLE: usize = 0;
const MAIN: usize = 1;
/// The idle thread's stack pointer is zero, so its registers go to the top of the address space.
const IDLE_FRAME: Frame = Frame(Frame::SIZE.wrapping_neg());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThreadState {
    Unused,
    Dormant,
    Ready,
    Sleeping,
    WaitingFor { semaphore: u32 },
}

#[derive(Clone, Copy)]
pub struct Thread {
    pub state: ThreadState,
    pub is_suspended: bool,
    /// When it joined the queue that it is in.
    pub ticket: u32,
    pub priority: u32,
    pub first_priority: u32,
    pub wakeups: u32,
    pub entry: u32,
    /// Where it last gave the kernel the choice of a thread, or else its entry.
    pub resume_at: u32,
    pub stack: u32,
    pub stack_size: u32,
    pub gp: u32,
    /// Where its function returns to.
    pub exit_function: u32,
    pub heap_end: u32,
    /// Its registers while it does not run.
    pub frame: Frame,
}

impl Thread {
    pub const UNUSED: Self = Self {
        state: ThreadState::Unused,
        is_suspended: false,
        ticket: 0,
        priority: 0,
        first_priority: 0,
        wakeups: 0,
        entry: 0,
        stack: 0,
        stack_size: 0,
        gp: 0,
        resume_at: 0,
        exit_function: 0,
        heap_end: 0,
        frame: Frame(0),
    };

    pub fn first_frame(&self) -> Frame {
        Frame::first(self.stack + self.stack_size, self.gp, self.exit_function)
    }

    pub fn is_started(&self) -> bool {
        !matches!(self.state, ThreadState::Unused | ThreadState::Dormant)
    }

    pub fn can_run(&self) -> bool {
        self.state == ThreadState::Ready && !self.is_suspended
    }
}

pub struct Threads {
    pub all: heapless::Vec<Thread, THREAD_COUNT>,
    pub running: usize,
    tickets: u32,
    /// The priority of the thread that was chosen last, or of a better one that has become ready since.
    pub best_priority: u32,
}

impl Threads {
    pub const fn new() -> Self {
        Self { all: heapless::Vec::new(), running: 0, tickets: 0, best_priority: 0 }
    }

    pub fn boot(&mut self) {
        let ready = Thread { state: ThreadState::Ready, ..Thread::UNUSED };
        let idle =
            Thread { priority: PRIORITY_COUNT, resume_at: IDLE_LOOP, frame: IDLE_FRAME, ..ready };
        self.all.extend([idle, ready]);
        self.running = MAIN;
    }

    /// Leaves only the running thread and the idle one.
    pub fn end_others(&mut self) {
        self.all.truncate(self.running + 1);
        self.all[IDLE + 1..self.running].fill(Thread::UNUSED);
    }

    /// Gives the running thread to a new program, at priority 0.
    pub fn restart_current(&mut self, entry: u32, gp: u32) {
        let thread = self.current();
        *thread = Thread { entry, resume_at: entry, gp, wakeups: 0, ..*thread };
        (thread.priority, thread.first_priority) = (0, 0);
        self.best_priority = 0;
    }

    pub fn current(&mut self) -> &mut Thread {
        &mut self.all[self.running]
    }

    /// Notes the registers and the place of the running thread, and returns those of the one to run.
    pub fn switch(&mut self, frame: Frame, resume_at: u32) -> (Frame, u32) {
        let current = self.current();
        if current.is_started() {
            (current.frame, current.resume_at) = (frame, resume_at);
        }
        self.running =
            self.first_in_line(Thread::can_run, |thread| thread.priority).unwrap_or(IDLE);
        let Thread { frame, resume_at, priority, .. } = *self.current();
        self.best_priority = priority;
        (frame, resume_at)
    }

    /// Of the threads that pass `test` and have the lowest `rank`, the one that has waited longest.
    pub fn first_in_line(
        &self,
        test: impl Fn(&Thread) -> bool,
        rank: impl Fn(&Thread) -> u32,
    ) -> Option<usize> {
        let passing = self.all.iter().enumerate().filter(|(_, thread)| test(thread));
        passing.min_by_key(|(_, thread)| (rank(thread), thread.ticket)).map(|(id, _)| id)
    }

    /// Puts a thread at the back of the queue for `state`.
    pub fn enqueue(&mut self, id: usize, state: ThreadState) {
        self.tickets += 1;
        self.all[id].state = state;
        self.all[id].ticket = self.tickets;
        if self.all[id].can_run() {
            self.best_priority = self.best_priority.min(self.all[id].priority);
        }
    }

    /// Makes a thread ready. It pre-empts only if its priority is strictly the best.
    pub fn make_ready(&mut self, id: usize) {
        let before = self.best_priority;
        self.enqueue(id, ThreadState::Ready);
        if self.best_priority < before {
            request_preemption();
        }
    }

    /// Makes the running thread wait.
    pub fn block(&mut self, state: ThreadState) {
        self.current().is_suspended = false;
        self.enqueue(self.running, state);
    }

    /// Ends a thread's wait. If it `has_failed`, the call that it waits in returns -1.
    pub fn unblock(&mut self, id: usize, has_failed: bool) {
        if has_failed {
            self.all[id].frame.set(V0, u32::MAX);
        }
        self.make_ready(id);
    }
}
