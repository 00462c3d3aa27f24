//! The PS2's main memory as ps2cheat divides it, in address order. The linker scripts are given
//! their addresses from here, and `docs/internals/engine.md` says why each part lies where it does.

pub use ps2cheat_engine::{LOW_MEMORY, RAM_SIZE, WRITABLE};

/// The only user-visible memory that survives every way of starting a program. It starts with the
/// [`Page`](crate::resident::Page).
pub const PAGE: u32 = 0x0008_0000;
/// The stubs, which start with one jump for each [`Entry`](crate::resident::EntryPoint).
pub const STUBS: u32 = PAGE + 0x200;
/// The end of the page, and the top of the stack that a launch uses.
pub const PAGE_END: u32 = PAGE + 0x1000;

/// Where a program's library puts the routine by which its own alarm code calls back.
pub const ALARM_DISPATCHER: u32 = 0x0008_2000;
/// Where loaders' cores start, which leaves that routine alone.
pub const LOADERS: u32 = 0x0008_4000;
/// Loaders' cores have their start-up code below this. A few games have theirs just above.
pub const LOWEST_GAME: u32 = 0x000A_0000;

/// Where the menu is loaded. Its blob follows it, and then its heap. PCSX2's game database has patches
/// that it applies to whatever program runs, and all of them lie below this.
pub const MENU: u32 = 0x0060_0000;
/// The end of the menu's heap.
pub const MENU_HEAP_END: u32 = RAM_SIZE - MENU_STACK_SIZE - 0x1_0000;
/// Bytes of the menu's stack, which the kernel puts near the top of RAM.
pub const MENU_STACK_SIZE: u32 = 0x2_0000;

/// The plans, at the start of a hole in kernel memory. Each is a [`GameHeader`](crate::resident::GameHeader) and
/// what follows that.
pub const PLAN: u32 = 0x8003_0000;
/// Where they start under ROM 1.00 and 1.01, whose boot patch keeps the kernel's loader below this.
pub const PLAN_UNDER_EARLY_ROM: u32 = 0x8004_0000;
/// The least memory that the overlay needs between the plans and the catalogues, which end at it.
pub const OVERLAY_WORKSPACE: u32 = 62 << 10;
/// The code of the overlay, which is the in-game menu's program. All of it lies in the room for plans, and
/// only if it is asked for.
pub const OVERLAY: u32 = OVERLAY_VARIABLES - 0x1_A000;
/// Its variables and its stack. They start with the rows that it shows, for tests to read.
pub const OVERLAY_VARIABLES: u32 = CORE - 0x4000;
/// The end of the room for plans.
pub const PLAN_END: u32 = CORE_VARIABLES;
/// The engine's variables. They get pages apart from its code, since emulators slow down on writes
/// beside code.
pub const CORE_VARIABLES: u32 = CORE - 0x1100;
/// The bottom of its stack.
pub const CORE_STACK: u32 = CORE - 0x600;
/// Where it saves the game's 32 registers, by number. Its stack grows down from here.
pub const SAVED_REGISTERS: u32 = SETUP - 32 * 8;
/// The [`Setup`](crate::resident::Setup).
pub const SETUP: u32 = CORE - 0x100;
/// Its code.
pub const CORE: u32 = 0x8006_C000;
/// A copy of the stubs, for when another program has written over them.
pub const STUBS_COPY: u32 = HOOKS - 0x2C0;
/// The hooks of system calls. Others fill the hole from its start, so these lie at its end.
pub const HOOKS: u32 = 0x8007_3E00;
/// The [`Anchor`](crate::resident::Anchor).
pub const ANCHOR: u32 = HOLE_END - 0x20;
/// The end of the hole.
pub const HOLE_END: u32 = 0x8007_4000;

const _: () = assert!((PLAN_END - PLAN) as usize == 4 * ps2cheat_engine::op::CAPACITY);
