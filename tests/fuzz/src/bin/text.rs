//! Fuzzes [`ps2cheat_fuzz::text`].

#![cfg_attr(fuzzing, no_main)]

ps2cheat_fuzz::target!(text);
