//! Fuzzes [`ps2cheat_fuzz::disc`].

#![cfg_attr(fuzzing, no_main)]

ps2cheat_fuzz::target!(disc);
