//! Threads, and the choice of which one runs.
//!
//! The ready thread of the lowest priority number runs, and among equals the one that has been ready
//! longest. Nothing is time-sliced. A call that cannot be carried out returns `None`, which is -1.

use crate::context::{A0, Context, GP, RA, SP, V0};
use crate::hardware::{read, write};
use crate::vectors::{IDLE_LOOP, USER, request_reschedule};

const THREAD_COUNT: usize = 256;
const PRIORITY_COUNT: u32 = 128;
/// The thread that runs when no other can, and the one that a program starts in.
const IDLE: usize = 0;
const MAIN: usize = 1;
/// Bytes at the top of a stack that its thread does not get.
pub const RESERVED_STACK: u32 = 0x2A0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Unused,
    Dormant,
    Ready,
    Sleeping,
    WaitingFor { semaphore: u32 },
}

#[derive(Clone, Copy)]
pub struct Thread {
    pub state: State,
    is_suspended: bool,
    /// When it joined the queue that it is in.
    pub ticket: u32,
    priority: u32,
    first_priority: u32,
    wakeups: u32,
    entry: u32,
    pub stack: u32,
    pub stack_size: u32,
    pub gp: u32,
    /// Where its registers are while it does not run.
    context: u32,
}

impl Thread {
    const UNUSED: Self = Self {
        state: State::Unused,
        is_suspended: false,
        ticket: 0,
        priority: 0,
        first_priority: 0,
        wakeups: 0,
        entry: 0,
        stack: 0,
        stack_size: 0,
        gp: 0,
        context: 0,
    };

    fn is_started(&self) -> bool {
        !matches!(self.state, State::Unused | State::Dormant)
    }

    fn can_run(&self) -> bool {
        self.state == State::Ready && !self.is_suspended
    }
}

pub struct Threads {
    pub all: heapless::Vec<Thread, THREAD_COUNT>,
    pub running: usize,
    tickets: u32,
    /// Where a thread's function returns to.
    pub exit_function: u32,
    pub heap_end: u32,
}

impl Threads {
    pub const fn new() -> Self {
        Self { all: heapless::Vec::new(), running: MAIN, tickets: 0, exit_function: 0, heap_end: 0 }
    }

    /// Leaves only the thread that a program starts in.
    pub fn reset(&mut self) {
        self.all.clear();
        self.all.extend([Thread::UNUSED, Thread { state: State::Ready, ..Thread::UNUSED }]);
        self.running = MAIN;
    }

    pub fn current(&mut self) -> &mut Thread {
        &mut self.all[self.running]
    }

    /// Saves the context that the kernel was entered from, and takes up that of the thread to run.
    pub fn switch(&mut self) {
        let next = self.first_in_line(Thread::can_run, |thread| thread.priority).unwrap_or(IDLE);
        if next == self.running {
            return;
        }
        if self.current().is_started() {
            self.current().context = Context::push_current();
        }
        self.running = next;
        match next {
            IDLE => Context::starting_at(IDLE_LOOP, USER).resume(),
            _ => Context::at(self.all[next].context).resume(),
        }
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
    fn enqueue(&mut self, id: usize, state: State) {
        self.tickets += 1;
        self.all[id].state = state;
        self.all[id].ticket = self.tickets;
        request_reschedule();
    }

    /// Makes the running thread wait.
    pub fn block(&mut self, state: State) {
        self.current().is_suspended = false;
        self.enqueue(self.running, state);
    }

    /// Ends a thread's wait. If it `has_failed`, the call that it waits in returns -1.
    pub fn unblock(&mut self, id: usize, has_failed: bool) {
        if has_failed {
            Context::at(self.all[id].context).set(V0, u32::MAX);
        }
        self.enqueue(id, State::Ready);
    }

    fn get(&mut self, id: u32) -> Option<&mut Thread> {
        self.all.get_mut(id as usize).filter(|thread| thread.state != State::Unused)
    }

    /// Some calls take 0 for the running thread.
    fn or_running(&self, id: u32) -> u32 {
        if id == 0 { self.running as u32 } else { id }
    }

    /// A started thread other than the running one.
    fn other(&mut self, id: u32) -> Option<&mut Thread> {
        if id as usize == self.running {
            return None;
        }
        self.get(id).filter(|thread| thread.is_started())
    }

    pub fn create(&mut self, description: u32) -> Option<u32> {
        let [entry, stack, stack_size, gp, priority] =
            [4, 8, 12, 16, 20].map(|field| read(description + field));
        let free = (MAIN..self.all.len()).find(|&id| self.all[id].state == State::Unused);
        let id = free.unwrap_or(self.all.len());
        if free.is_none() {
            self.all.push(Thread::UNUSED).ok()?;
        }
        self.all[id] = Thread {
            state: State::Dormant,
            priority,
            first_priority: priority,
            entry,
            stack,
            stack_size,
            gp,
            ..Thread::UNUSED
        };
        Some(id as u32)
    }

    pub fn delete(&mut self, id: u32) -> Option<u32> {
        *self.get(id).filter(|thread| thread.state == State::Dormant)? = Thread::UNUSED;
        Some(id)
    }

    pub fn start(&mut self, id: u32, argument: u32) -> Option<u32> {
        let exit_function = self.exit_function;
        let thread = self.get(id).filter(|thread| thread.state == State::Dormant)?;
        let mut context = Context::starting_at(thread.entry, USER);
        context.set(A0, argument);
        context.set(GP, thread.gp);
        context.set(SP, thread.stack + thread.stack_size - 0x20);
        context.set(RA, exit_function);
        thread.context = context.push();
        self.enqueue(id as usize, State::Ready);
        Some(id)
    }

    /// Ends the running thread, which is left in `state`.
    pub fn exit(&mut self, state: State) {
        self.stop(self.running, state);
    }

    pub fn terminate(&mut self, id: u32) -> Option<u32> {
        self.other(id)?;
        self.stop(id as usize, State::Dormant);
        Some(id)
    }

    fn stop(&mut self, id: usize, state: State) {
        let thread = &mut self.all[id];
        thread.priority = thread.first_priority;
        thread.is_suspended = false;
        thread.wakeups = 0;
        self.enqueue(id, state);
    }

    /// Returns the priority that it had.
    pub fn change_priority(&mut self, id: u32, priority: u32) -> Option<u32> {
        let id = self.or_running(id);
        let thread =
            self.get(id).filter(|thread| thread.is_started() && priority < PRIORITY_COUNT)?;
        let before = core::mem::replace(&mut thread.priority, priority);
        if thread.state == State::Ready {
            self.enqueue(id as usize, State::Ready);
        }
        Some(before)
    }

    pub fn rotate(&mut self, priority: u32) -> Option<u32> {
        let is_in_queue = |thread: &Thread| thread.can_run() && thread.priority == priority;
        if let Some(first) = self.first_in_line(is_in_queue, |_| 0) {
            self.enqueue(first, State::Ready);
        }
        (priority < PRIORITY_COUNT).then_some(priority)
    }

    pub fn release_wait(&mut self, id: u32) -> Option<u32> {
        if self.other(id)?.state != State::Ready {
            self.unblock(id as usize, true);
        }
        Some(id)
    }

    pub fn sleep(&mut self) -> u32 {
        match self.current().wakeups.checked_sub(1) {
            Some(left) => self.current().wakeups = left,
            None => self.block(State::Sleeping),
        }
        self.running as u32
    }

    /// It fails on the running thread even in a handler, which is why libraries keep a thread for that.
    pub fn wake(&mut self, id: u32) -> Option<u32> {
        let thread = self.other(id)?;
        if thread.state == State::Sleeping {
            self.unblock(id as usize, false);
        } else {
            thread.wakeups += 1;
        }
        Some(id)
    }

    pub fn cancel_wakeups(&mut self, id: u32) -> Option<u32> {
        Some(core::mem::take(&mut self.get(self.or_running(id))?.wakeups))
    }

    /// No other thread is chosen, so one that suspends itself runs on.
    pub fn suspend(&mut self, id: u32) -> Option<u32> {
        self.get(id).filter(|thread| thread.is_started() && !thread.is_suspended)?.is_suspended =
            true;
        Some(id)
    }

    pub fn resume(&mut self, id: u32) -> Option<u32> {
        let thread = self.other(id).filter(|thread| thread.is_suspended)?;
        thread.is_suspended = false;
        if thread.state == State::Ready {
            self.enqueue(id as usize, State::Ready);
        }
        Some(id)
    }

    /// Returns a thread's status, and describes it at `report` unless that is null.
    pub fn describe(&mut self, id: u32, report: u32) -> Option<u32> {
        const RUN: u32 = 1;
        const READY: u32 = 2;
        const WAIT: u32 = 4;
        const SUSPEND: u32 = 8;
        const DORMANT: u32 = 16;
        let id = self.or_running(id);
        let is_running = id as usize == self.running;
        let thread = *self.get(id)?;
        let suspension = if thread.is_suspended { SUSPEND } else { 0 };
        let [status, wait_kind, wait_id] = match thread.state {
            State::Ready if thread.is_suspended => [SUSPEND, 0, 0],
            State::Ready => [if is_running { RUN } else { READY }, 0, 0],
            State::Sleeping => [WAIT | suspension, 1, 0],
            State::WaitingFor { semaphore } => [WAIT | suspension, 2, semaphore],
            State::Dormant | State::Unused => [DORMANT, 0, 0],
        };
        if report != 0 {
            let Thread { entry, stack, stack_size, gp, first_priority, priority, wakeups, .. } =
                thread;
            let identity = [status, entry, stack, stack_size, gp, first_priority, priority, 0, 0];
            let words = identity.into_iter().chain([wait_kind, wait_id, wakeups]);
            for (address, word) in (report..).step_by(4).zip(words) {
                write(address, word);
            }
        }
        Some(status)
    }
}
