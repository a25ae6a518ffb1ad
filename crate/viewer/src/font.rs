//! A stroke font for digits, capitals, `?` and `!`.

use macroquad::prelude::{Vec2, vec2};

/// The width of a stroke, as a share of the glyph's height.
pub const WEIGHT: f32 = 0.18;
/// From the first grid line to the last, so that with its strokes a glyph is 1 high.
const EXTENT: Vec2 = vec2(0.58, 1.0 - WEIGHT);

/// Strokes are split by commas. A point is a column and a row of a grid from 0 to 8; one marked
/// `~` pulls the stroke into a curve.
fn outline(symbol: char) -> &'static str {
    match symbol {
        '0' => "40 ~80 84 ~88 48 ~08 04 ~00 40",
        '1' => "12 50 58",
        '2' => "02 ~00 40 ~80 82 ~83 55 08 88",
        '3' => "01 ~10 40 ~80 82 ~84 34 ~84 86 ~88 48 ~18 07",
        '4' => "68 60 06 86",
        '5' => "70 10 04 ~23 43 ~83 86 ~88 48 ~18 07",
        '6' => "60 ~00 05 ~08 48 ~88 86 ~83 43 ~13 05",
        '7' => "00 80 38",
        '8' => "44 ~14 12 ~10 40 ~70 72 ~74 44 ~04 06 ~08 48 ~88 86 ~84 44",
        '9' => "28 ~88 83 ~80 40 ~00 02 ~05 45 ~75 83",
        'A' => "08 40 88,26 66",
        'B' => "04 44 ~74 72 ~70 40 00 08 58 ~88 86 ~84 44",
        'C' => "81 ~70 50 ~00 04 ~08 58 ~78 87",
        'D' => "00 08 38 ~88 84 ~80 30 00",
        'E' => "80 10 18 88,14 74",
        'F' => "80 10 18,14 74",
        'G' => "81 ~70 50 ~00 04 ~08 48 ~88 86 84 54",
        'H' => "00 08,80 88,04 84",
        'I' => "40 48,10 70,18 78",
        'J' => "70 75 ~78 48 ~18 06",
        'K' => "00 08,80 05,33 88",
        'L' => "10 18 88",
        'M' => "08 00 45 80 88",
        'N' => "08 00 88 80",
        'O' => "40 ~80 83 85 ~88 48 ~08 05 03 ~00 40",
        'P' => "08 00 40 ~80 82 ~85 45 05",
        'Q' => "40 ~80 84 ~88 48 ~08 04 ~00 40,45 88",
        'R' => "08 00 40 ~80 82 ~84 44 04,44 88",
        'S' => "81 ~70 40 ~00 02 ~03 44 ~85 86 ~88 48 ~18 07",
        'T' => "00 80,40 48",
        'U' => "00 05 ~08 48 ~88 85 80",
        'V' => "00 48 80",
        'W' => "00 18 43 78 80",
        'X' => "00 88,80 08",
        'Y' => "00 44 80,44 48",
        'Z' => "00 80 08 88",
        '?' => "02 ~00 40 ~80 82 ~83 64 ~44 45,48 48",
        '!' => "40 45,48 48",
        _ => "",
    }
}

/// Gives the straight strokes of a glyph 1 high around the origin, with `pieces` to each curve.
pub fn trace(symbol: char, pieces: u32, mut stroke: impl FnMut(Vec2, Vec2)) {
    for path in outline(symbol).as_bytes().split(|&byte| byte == b',') {
        let (mut pen, mut pull) = (None, None);
        for word in path.split(|&byte| byte == b' ') {
            match *word {
                [b'~', column, row] => pull = Some(point(column, row)),
                [column, row] => {
                    let to = point(column, row);
                    match (pen.replace(to), pull.take()) {
                        (Some(from), Some(pull)) => curve([from, pull, to], pieces, &mut stroke),
                        (Some(from), None) => stroke(from, to),
                        (None, _) => {}
                    }
                }
                _ => {}
            }
        }
    }
}

fn point(column: u8, row: u8) -> Vec2 {
    (vec2(f32::from(column - b'0'), f32::from(row - b'0')) / 8.0 - 0.5) * EXTENT
}

fn curve([from, pull, to]: [Vec2; 3], pieces: u32, stroke: &mut impl FnMut(Vec2, Vec2)) {
    let at = |piece: u32| {
        let share = piece as f32 / pieces as f32;
        from.lerp(pull, share).lerp(pull.lerp(to, share), share)
    };
    (0..pieces).for_each(|piece| stroke(at(piece), at(piece + 1)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(symbol: char) -> Vec<Vec2> {
        let mut points = Vec::new();
        trace(symbol, 4, |from, to| points.extend([from, to]));
        points
    }

    #[test]
    fn every_glyph_is_full_height_and_unlike_the_others() {
        let mut seen = Vec::new();
        for symbol in ('0'..='9').chain('A'..='Z').chain(['?', '!']) {
            let points = points(symbol);
            let top = points.iter().map(|point| point.y).fold(0.0, f32::min);
            let bottom = points.iter().map(|point| point.y).fold(0.0, f32::max);
            assert!((bottom - top + WEIGHT - 1.0).abs() < 1e-5, "{symbol}");
            assert!(!seen.contains(&points), "{symbol}");
            seen.push(points);
        }
    }

    #[test]
    fn an_unknown_symbol_draws_nothing() {
        assert!(points('é').is_empty());
    }
}
