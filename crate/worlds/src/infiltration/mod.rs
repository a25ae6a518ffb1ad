//! A spy, a building that it has never seen, and the guards in it.
#![allow(dead_code)]

mod level;
mod rules;
mod sight;
mod state;
mod vocabulary;
