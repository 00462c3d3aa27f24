//! What programs ask of threads. A call that cannot be carried out returns `None`, which is -1.

use crate::delivery::request_preemption;
use crate::frame::A0;
use crate::hardware::{read, write};
use crate::rom::{self, KernelReading};
use crate::threads::{PRIORITY_COUNT, Thread, ThreadState, Threads};

impl Threads {
    fn get(&mut self, id: u32) -> Option<&mut Thread> {
        self.all
            .get_mut(id as usize)
            .filter(|thread| id != 0 && thread.state != ThreadState::Unused)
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
        let free = (0..self.all.len()).find(|&id| self.all[id].state == ThreadState::Unused);
        let id = free.unwrap_or(self.all.len());
        if free.is_none() {
            self.all.push(Thread::UNUSED).ok()?;
        }
        let Thread { exit_function, heap_end, .. } = *self.current();
        self.all[id] = Thread {
            state: ThreadState::Dormant,
            priority,
            first_priority: priority,
            entry,
            stack,
            stack_size,
            gp,
            resume_at: entry,
            exit_function,
            heap_end,
            ..Thread::UNUSED
        };
        Some(id as u32)
    }

    pub fn delete(&mut self, id: u32) -> Option<u32> {
        *self.get(id).filter(|thread| thread.state == ThreadState::Dormant)? = Thread::UNUSED;
        Some(id)
    }

    pub fn start(&mut self, id: u32, argument: u32) -> Option<u32> {
        let thread = self.get(id).filter(|thread| thread.state == ThreadState::Dormant)?;
        thread.frame = thread.first_frame();
        thread.frame.set(A0, argument);
        self.enqueue(id as usize, ThreadState::Ready);
        Some(id)
    }

    /// Ends the running thread, which is left in `state`, and returns its id.
    pub fn exit(&mut self, state: ThreadState) -> u32 {
        self.stop(self.running, state);
        self.running as u32
    }

    pub fn terminate(&mut self, id: u32) -> Option<u32> {
        self.other(id)?;
        self.stop(id as usize, ThreadState::Dormant);
        Some(id)
    }

    fn stop(&mut self, id: usize, state: ThreadState) {
        let thread = &mut self.all[id];
        thread.priority = thread.first_priority;
        thread.resume_at = thread.entry;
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
        if thread.can_run() {
            let preempts = match rom::reading() {
                KernelReading::First => priority > self.best_priority,
                KernelReading::Second => {
                    priority < self.best_priority || id as usize == self.running
                }
            };
            if preempts {
                request_preemption();
            }
            self.enqueue(id as usize, ThreadState::Ready);
        }
        Some(before)
    }

    /// In a handler it changes only the order, and the interrupted thread runs on.
    pub fn rotate(&mut self, priority: u32) -> Option<u32> {
        let is_in_queue = |thread: &Thread| thread.can_run() && thread.priority == priority;
        if let Some(first) = self.first_in_line(is_in_queue, |_| 0) {
            self.enqueue(first, ThreadState::Ready);
        }
        (priority < PRIORITY_COUNT).then_some(priority)
    }

    pub fn release_wait(&mut self, id: u32) -> Option<u32> {
        if self.other(id)?.state != ThreadState::Ready {
            self.unblock(id as usize, true);
        }
        Some(id)
    }

    pub fn sleep(&mut self) -> u32 {
        match self.current().wakeups.checked_sub(1) {
            Some(left) => self.current().wakeups = left,
            None => self.block(ThreadState::Sleeping),
        }
        self.running as u32
    }

    /// It fails on the running thread even in a handler, which is why libraries keep a thread for that.
    pub fn wake(&mut self, id: u32) -> Option<u32> {
        let thread = self.other(id)?;
        if thread.state == ThreadState::Sleeping {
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
        if thread.state == ThreadState::Ready {
            self.make_ready(id as usize);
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
        let thread = *self.all.get(id as usize).or((id < 256).then_some(&Thread::UNUSED))?;
        let suspension = if thread.is_suspended { SUSPEND } else { 0 };
        let [status, wait_kind, wait_id] = match thread.state {
            ThreadState::Ready if thread.is_suspended => [SUSPEND, 0, 0],
            ThreadState::Ready => [if is_running { RUN } else { READY }, 0, 0],
            ThreadState::Sleeping => [WAIT | suspension, 1, 0],
            ThreadState::WaitingFor { semaphore } => [WAIT | suspension, 2, semaphore],
            ThreadState::Dormant => [DORMANT, 0, 0],
            ThreadState::Unused => [0; 3],
        };
        if report != 0 {
            let Thread {
                resume_at, stack, stack_size, gp, first_priority, priority, wakeups, ..
            } = thread;
            let identity =
                [status, resume_at, stack, stack_size, gp, first_priority, priority, 0, 0];
            let words = identity.into_iter().chain([wait_kind, wait_id, wakeups]);
            for (address, word) in (report..).step_by(4).zip(words) {
                write(address, word);
            }
        }
        Some(status)
    }
}
