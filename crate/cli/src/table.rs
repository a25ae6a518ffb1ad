use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Writes lines of cells, in columns.
pub fn print(lines: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }
    for line in lines {
        let pad =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 3 - cell.width());
        writeln!(out, "{}", line.iter().zip(&widths).map(pad).collect::<String>().trim_end())?;
    }
    Ok(())
}

/// A number with at most two decimals.
pub fn rounded(value: f64) -> String {
    match (value * 100.0).round() / 100.0 {
        near if near.is_finite() => (near + 0.0).to_string(),
        _ if value.is_nan() => "not a number".into(),
        _ if value.is_finite() => format!("{value:e}"),
        _ => if value > 0.0 { "infinity" } else { "-infinity" }.into(),
    }
}
