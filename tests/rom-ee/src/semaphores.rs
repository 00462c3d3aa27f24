//! Semaphores. Threads wait for one in the order that they came, whatever their priorities.

use crate::hardware::{read, write};
use crate::threads::{Thread, ThreadState, Threads};

const SEMAPHORE_COUNT: usize = 256;

#[derive(Clone, Copy)]
struct Semaphore {
    count: u32,
    /// It is reported, but the real kernel does not hold the count to it.
    most: u32,
    /// Two words that are only kept and reported.
    labels: [u32; 2],
}

pub struct Semaphores {
    /// By id, as far as any has been used.
    all: heapless::Vec<Option<Semaphore>, SEMAPHORE_COUNT>,
    /// The ids of deleted ones, of which the latest is used first.
    deleted: heapless::Vec<u8, SEMAPHORE_COUNT>,
}

fn waits_for(semaphore: u32) -> impl Fn(&Thread) -> bool {
    move |thread| thread.state == ThreadState::WaitingFor { semaphore }
}

impl Semaphores {
    pub const fn new() -> Self {
        Self { all: heapless::Vec::new(), deleted: heapless::Vec::new() }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.deleted.clear();
    }

    fn get(&mut self, id: u32) -> Option<&mut Semaphore> {
        self.all.get_mut(id as usize)?.as_mut()
    }

    pub fn create(&mut self, description: u32) -> Option<u32> {
        let [most, count, attributes, option] = [4, 8, 16, 20].map(|at| read(description + at));
        if count.cast_signed() < 0 {
            return None;
        }
        let id = self.deleted.pop().map_or(self.all.len(), usize::from);
        if id == self.all.len() {
            self.all.push(None).ok()?;
        }
        self.all[id] = Some(Semaphore { count, most, labels: [attributes, option] });
        Some(id as u32)
    }

    pub fn delete(&mut self, id: u32, threads: &mut Threads) -> Option<u32> {
        self.all.get_mut(id as usize)?.take()?;
        self.deleted.push(id as u8).ok()?;
        while let Some(waiter) = threads.first_in_line(waits_for(id), |_| 0) {
            threads.unblock(waiter, true);
        }
        Some(id)
    }

    pub fn signal(&mut self, id: u32, threads: &mut Threads) -> Option<u32> {
        let semaphore = self.get(id)?;
        match threads.first_in_line(waits_for(id), |_| 0) {
            Some(waiter) => threads.unblock(waiter, false),
            None => semaphore.count += 1,
        }
        Some(id)
    }

    pub fn wait(&mut self, id: u32, threads: &mut Threads) -> Option<u32> {
        self.get(id)?;
        if self.poll(id).is_none() {
            threads.block(ThreadState::WaitingFor { semaphore: id });
        }
        Some(id)
    }

    pub fn poll(&mut self, id: u32) -> Option<u32> {
        let semaphore = self.get(id)?;
        semaphore.count = semaphore.count.checked_sub(1)?;
        Some(id)
    }

    pub fn describe(&mut self, id: u32, report: u32, threads: &Threads) -> Option<u32> {
        let semaphore = self.get(id)?;
        let waiters = threads.all.iter().filter(|thread| waits_for(id)(thread)).count();
        write(report, semaphore.count);
        write(report + 4, semaphore.most);
        write(report + 12, waiters as u32);
        write(report + 16, semaphore.labels[0]);
        write(report + 20, semaphore.labels[1]);
        Some(id)
    }
}
