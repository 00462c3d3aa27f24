//! Fuzzes [`ps2cheat_fuzz::pnach`].

#![cfg_attr(fuzzing, no_main)]

ps2cheat_fuzz::target!(pnach);
