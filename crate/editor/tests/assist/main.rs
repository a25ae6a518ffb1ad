//! The editor's help. In these sources, `$` marks the cursor.

mod completion;
mod fixes;
mod gestures;
mod lookup;
mod random_gestures;
mod rename;
mod worlds;

use skulk_editor::{Completion, Extent, highlight};
use skulk_examples::EXAMPLES;
use skulk_run::{Replacement, check};

const PRELUDE: &str = "type Place = home | park\n// Where we are.\n// For now.\nfact at: Place = home\n\
    fact ammo = 3 // rounds left\nsense fact seen = false\nrelation near(Place, Place)\n\
    operator look: Place\naction rest {}\naction go(to: Place) {}\nagent npc = htn rest\n";
const SPY: &str = "world infiltration\naction rest {}\nagent spy = htn rest\n";

/// Between them they use every form of values, definitions and shared state.
const SEEDS: [&str; 2] = [
    include_str!("../../../../fuzz/seeds/language/values.skulk"),
    include_str!("../../../../fuzz/seeds/language/company.skulk"),
];

fn split(marked: &str) -> (String, u32) {
    let (before, after) = marked.split_once('$').unwrap();
    (format!("{before}{after}"), before.encode_utf16().count() as u32)
}

fn apply(source: &str, changes: &[Replacement]) -> String {
    let mut units: Vec<u16> = source.encode_utf16().collect();
    for change in changes.iter().rev() {
        units.splice(change.from as usize..change.to as usize, change.text.encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

fn help_at_cuts(source: &str, step: usize) {
    let cuts: Vec<usize> = source.char_indices().map(|(at, _)| at).step_by(step).collect();
    for pair in cuts.windows(3) {
        let (head, tail) = (&source[..pair[0]], &source[pair[2]..]);
        let at = head.encode_utf16().count() as u32;
        for text in [head.to_string(), format!("{head}{tail}"), format!("{head}🦊({tail}")] {
            let word = skulk_editor::complete(&text, at).word;
            assert!(word.from <= at && at <= word.to);
            let _ = (skulk_editor::hover(&text, at + 1), skulk_editor::definition(&text, u32::MAX));
            let _ = (skulk_editor::rename(&text, at, "x"), skulk_editor::format(&text));
            for fix in skulk_editor::quick_fixes(&text) {
                assert_ne!(apply(&text, &[fix.change]), text);
            }
        }
    }
}

#[test]
fn no_cut_of_an_example_makes_the_help_panic() {
    EXAMPLES.iter().for_each(|example| help_at_cuts(example.source, 19));
}

#[test]
fn no_cut_of_a_seed_makes_the_help_panic() {
    SEEDS.iter().for_each(|seed| help_at_cuts(seed, 7));
}
