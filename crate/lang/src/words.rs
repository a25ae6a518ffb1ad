//! Which words mean something, and when two names are the same.

/// Words that can never be names. All other words of the language count only where they are
/// expected, so `fact score = 0` and `fact level = 1` are fine.
pub const RESERVED: &[&str] = &[
    "and", "do", "false", "for", "none", "not", "or", "pause", "predict", "selector", "sequence",
    "set", "true", "when", "while",
];

/// Words that would be misread among the steps of a block, so no task may have them as its name.
pub const NOT_TASK_NAMES: &[&str] = &["action", "by", "if", "relation", "score"];

pub const ITEM_WORDS: &[&str] = &[
    "action",
    "agent",
    "define",
    "fact",
    "level",
    "operator",
    "relation",
    "rules",
    "selector",
    "sense",
    "sequence",
    "shared",
    "type",
    "world",
    "random",
    "reactive",
    "utility",
    "machine",
    "goals",
    "lookahead",
    "learner",
    "test",
    "hidden",
    "editable",
    "legend",
    "look",
    "solid",
    "every",
    "whenever",
    "outcome",
    "metric",
    "statement",
];

/// The items that describe a world, besides its level.
pub const SCENARIO_WORDS: &[&str] =
    &["legend", "look", "solid", "every", "whenever", "outcome", "metric"];

/// The clauses of an operator's body.
pub const BODY_WORDS: &[&str] = &["takes", "do", "fails", "gives", "set"];

/// The items that are a whole brain.
pub const BRAIN_ITEMS: &[&str] = &["machine", "goals", "lookahead", "learner"];

/// The compounds besides `selector` and `sequence`.
pub const NODE_WORDS: &[&str] = &[
    "parallel",
    "inverter",
    "succeeder",
    "repeater",
    "repeat_until_fail",
    "cooldown",
    "timeout",
    "claim",
    "uninterruptible",
    "retry",
    "race",
];

pub const MACHINE_WORDS: &[&str] = &["state", "goto"];

pub const LOOKAHEAD_WORDS: &[&str] = &["score", "depth", "using", "every"];

pub const LEARNER_WORDS: &[&str] = &["observe", "reward", "policy"];

/// The lines of a test.
pub const LINE_WORDS: &[&str] =
    &["given", "plan", "run", "expect", "credit", "hint", "level", "rules"];

pub const CLAUSE_WORDS: &[&str] =
    &["when", "while", "do", "set", "predict", "failed", "finally", "cost"];

/// In the order that they are written.
pub const GUARD_WORDS: &[&str] = &["for", "when", "while", "by", "score"];

/// The form in which names are compared and printed.
pub fn normalize(name: &str) -> String {
    if name.is_ascii() { name.into() } else { composed(name) }
}

#[cfg(not(all(feature = "host-unicode", target_arch = "wasm32")))]
fn composed(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}

#[cfg(all(feature = "host-unicode", target_arch = "wasm32"))]
fn composed(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFC").into()
}

/// Our word for one that other languages and planners use.
pub fn translation(word: &str) -> Option<&'static str> {
    Some(match word {
        "if" | "pre" | "precondition" | "condition" | "requires" => "when",
        "effect" | "effects" => "set",
        "assert" | "check" | "then" => "expect",
        "var" | "let" => "fact",
        "const" | "macro" => "define",
        "global" | "static" => "shared",
        "lock" | "mutex" | "reserve" => "claim",
        "self" | "this" => "me",
        "enum" => "type",
        "method" => "sequence",
        "task" | "compound" | "fallback" => "selector",
        "primitive" | "fn" | "def" => "action",
        "function" => "define",
        "bt" | "behaviour_tree" | "behavior_tree" => "tree",
        "machine" | "state_machine" => "fsm",
        "fsm" => "machine",
        "goals" => "goap",
        "goap" => "goals",
        "learner" | "rl" | "neural" => "ppo",
        "ppo" => "learner",
        "observation" | "observations" => "observe",
        "transition" => "goto",
        "True" | "TRUE" | "yes" => "true",
        "False" | "FALSE" | "no" => "false",
        "null" | "nil" | "None" => "none",
        "AND" => "and",
        "OR" => "or",
        "NOT" => "not",
        "int" | "float" | "double" | "integer" | "f32" | "f64" | "i32" => "number",
        "boolean" => "bool",
        "string" | "str" | "String" => "text",
        _ => return None,
    })
}

/// Help for a word that is out of place, or that another language has for one of our forms.
pub fn habit(word: &str) -> Option<&'static str> {
    Some(match word {
        "mod" => "write `%` for a remainder, as in `n % 2`",
        "weight" => "a child's weight is written `score`, as in `wander score 3`",
        "claim" | "uninterruptible" | "retry" => {
            "this goes around steps, as in `claim(bench) { saw }` or `retry(3) { saw }`"
        }
        "try" | "finally" => "put `finally { set … }` inside the block, after its last step",
        "reactive" => "write `reactive sequence { … }`",
        _ => return None,
    })
}
