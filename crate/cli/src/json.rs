//! JSON on standard output.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

/// A whole number has no decimal point. JSON has no infinity or NaN, so those are `null`.
pub fn json_number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < i64::MAX as f64 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
