//! The game: its start, its frames, and what the harness asks of it.

mod alarms;
mod devices;
mod picture;
mod report;
mod waiting;

use crate::hardware::{read, scan_line, without_interrupts, write};
use crate::library::start::{self, first_habits};
use crate::library::{disc, graphics, iop, kernel, pad, sif};
use crate::mailbox::{
    CarAndMoney, Habits, Mailbox, PLAYING, RetailCounts, Waiting, YesOrNo, request,
};
use core::ffi::CStr;
use report::{count, field, look};

const SECOND_PROGRAM: &CStr = c"cdrom0:\\SECOND.ELF;1";

#[used]
#[unsafe(link_section = ".ctors")]
static CONSTRUCTOR: extern "C" fn() = construct;

extern "C" fn construct() {
    let seen = look();
    write(field!(playing), [0_u32; size_of::<Mailbox>() / 4]);
    write(field!(start_up.at_constructors), seen);
    // The allocator asks this before it takes memory.
    kernel::end_of_heap();
}

pub extern "C" fn main() -> ! {
    let habits = first_habits();
    let start_video = || {
        write(field!(start_up.at_video), look());
        graphics::reset(habits.video);
    };
    if habits.video_first == YesOrNo::Yes {
        start_video();
    }
    sif::start();
    write(field!(start_up.at_first_rpc), look());
    disc::start();
    write(field!(start_up.reboot_lines), devices::restart(&habits));
    if habits.video_first == YesOrNo::No {
        start_video();
    }
    write(field!(habits), habits);
    let mut game = GameState { habits, buffer: 0, seen: look(), line: scan_line() };
    game.settle();
    loop {
        game.play_frame();
        write(field!(playing), PLAYING + start::load_address());
        game.serve_harness();
    }
}

struct GameState {
    habits: Habits,
    /// The buffer that was drawn last.
    buffer: u32,
    /// What the last frame began with.
    seen: CarAndMoney,
    /// The scan line on which it began.
    line: u16,
}

impl GameState {
    fn play_frame(&mut self) {
        let habits = self.habits;
        for _ in 0..habits.fields_per_frame {
            waiting::wait(habits.waiting);
        }
        graphics::show(self.buffer);
        self.buffer ^= 1;
        self.take_stock();
        alarms::attend(habits.keeps_long_alarm == YesOrNo::Yes);
        let makes_calls = habits.makes_calls == YesOrNo::Yes;
        picture::draw(habits.video, self.buffer, self.seen, makes_calls);
        if makes_calls {
            devices::make_frames_call();
        }
        graphics::wait_for_paths();
    }

    /// Reports what the frame begins with, and puts the game's own car back.
    fn take_stock(&mut self) {
        let seen = look();
        write(self.habits.car, self.habits.own_car);
        let earned = seen.money.wrapping_sub(self.seen.money);
        if seen.car != self.seen.car {
            write(field!(car_since), read::<u32>(field!(frames)) + 1);
        }
        self.seen = seen;
        write(field!(latest), seen);
        count(field!(tally.patched), seen.car != self.habits.own_car);
        count(field!(tally.paid_once), (1..=self.habits.fields_per_frame).contains(&earned));
        count(field!(tally.unpaid), earned == 0);
        let before = core::mem::replace(&mut self.line, scan_line());
        let field_lines = graphics::lines_in_a_field(self.habits.video);
        let fields = (u32::from(self.line.wrapping_sub(before)) + field_lines / 2) / field_lines;
        count(field!(tally.late_frames), fields > self.habits.fields_per_frame);
        count(field!(tally.frames), true);
        count(field!(frames), true);
        let buttons = pad::buttons(self.habits.pads);
        write(field!(buttons), u32::from(buttons.unwrap_or(0)));
        write(field!(has_pad), u32::from(buttons.is_some()));
    }

    fn serve_harness(&mut self) {
        match read(field!(request)) {
            0 => return,
            request::ADOPT => self.adopt(read(field!(habits))),
            request::RESET_TALLY => {
                without_interrupts(|| write(field!(tally), RetailCounts::default()))
            }
            request::LOAD_EXEC => self.load_exec(SECOND_PROGRAM),
            request::MENU => self.load_exec(c"host:CHEATS.ELF"),
            request::EXEC => {
                let [entry, gp] = iop::load_program(SECOND_PROGRAM.to_str().unwrap_or_default());
                self.leave();
                kernel::exec(entry, gp, 0, 0);
            }
            unknown => panic!("unknown request {unknown}"),
        }
        write(field!(request), 0_u32);
    }

    fn adopt(&mut self, habits: Habits) {
        let before = core::mem::replace(&mut self.habits, habits);
        if (habits.pads, habits.ports) != (before.pads, before.ports) {
            write(field!(has_pad), 0_u32);
            devices::restart(&habits);
        }
        if habits.video != before.video {
            graphics::reset(habits.video);
        }
        self.settle();
    }

    /// Sets up what the habits need, apart from the IOP and the video mode.
    fn settle(&self) {
        graphics::set_up_dma(self.habits.uses_ring_buffer == YesOrNo::Yes);
        waiting::prepare(self.habits.waiting);
        alarms::set_streaming(self.habits.streams == YesOrNo::Yes);
        kernel::change_thread_priority(kernel::get_thread_id(), self.habits.priority);
    }

    fn load_exec(&mut self, path: &CStr) {
        self.leave();
        kernel::load_exec(path.as_ptr() as u32, 0, 0);
    }

    fn leave(&mut self) {
        self.adopt(Habits { waiting: Waiting::Polling, streams: YesOrNo::No, ..self.habits });
        write(field!(playing), 0_u32);
        sif::stop();
        start::shut_down();
        kernel::flush_cache(0);
        kernel::flush_cache(2);
    }
}
