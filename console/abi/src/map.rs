//! The PS2's main memory as ps2cheat divides it, in address order. The linker scripts are given
//! their addresses from here, and `docs/architecture.md` says why each part lies where it does.

use core::ops::Range;

/// Bytes of main memory in a retail PS2.
pub const RAM_SIZE: u32 = 0x0200_0000;

/// The only user-visible memory that survives every way of starting a program. It starts with the
/// [`Page`](crate::resident::Page).
pub const PAGE: u32 = 0x0008_0000;
/// The stubs, which start with one jump for each [`Entry`](crate::resident::Entry).
pub const STUBS: u32 = PAGE + 0x200;
/// The bottom of the stack that a launch uses, at the end of the page.
pub const LAUNCH_STACK: u32 = PAGE_END - 0x100;
/// The end of the page.
pub const PAGE_END: u32 = PAGE + 0x1000;

/// The only addresses that a code may touch. Below lie the kernel and the engine itself.
pub const WRITABLE: Range<u32> = 0x0008_2000..RAM_SIZE;
/// Memory below games, where cheats park routines and loaders such as OPL live.
pub const LOW_MEMORY: Range<u32> = WRITABLE.start..0x0010_0000;

/// Where the menu is loaded. Its blob follows it, and then its heap.
pub const MENU: u32 = LOW_MEMORY.end;
/// The end of the menu's heap.
pub const MENU_HEAP_END: u32 = RAM_SIZE - MENU_STACK_SIZE - 0x1_0000;
/// Bytes of the menu's stack, which the kernel puts near the top of RAM.
pub const MENU_STACK_SIZE: u32 = 0x2_0000;

/// The engine's code, at the start of a hole in kernel memory.
pub const CORE: u32 = 0x8003_0000;
/// Its variables. They get a page of their own, since emulators slow down on writes beside code.
pub const CORE_VARIABLES: u32 = 0x8003_5000;
/// The bottom of its stack.
pub const CORE_STACK: u32 = CORE_VARIABLES + 0x800;
/// Where it saves the game's 32 registers, by number. Its stack grows down from here.
pub const SAVED_REGISTERS: u32 = SETUP - 32 * 8;
/// The [`Setup`](crate::resident::Setup).
pub const SETUP: u32 = PLAN - 0x200;
/// The plan, and after it the signatures.
pub const PLAN: u32 = 0x8003_6000;
/// The end of the room for plans.
pub const PLAN_END: u32 = HOLE_END;
/// The end of the hole.
pub const HOLE_END: u32 = 0x8007_4000;
