//! Fuzzes [`ps2cheat_fuzz::container`].

#![cfg_attr(fuzzing, no_main)]

ps2cheat_fuzz::target!(container);
