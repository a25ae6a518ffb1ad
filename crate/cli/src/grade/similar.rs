//! `skulk grade --similar`.

use std::io::Write;

use serde_json::json;
use skulk_grading::exercise::{Exercise, Pair};

use super::gather::Entry;
use super::{Args, answers};
use crate::json::json_line;
use crate::test::plain;
use crate::{Answer, Outcome, diagnostics, table};

/// Of a line, so that two fit side by side.
const MOST_BYTES: usize = 76;

pub fn print(exercise: &Exercise, entries: &[Entry], args: &Args, out: &mut impl Write) -> Outcome {
    let answers = answers(exercise, entries, args.threads)?;
    let found = exercise.similarity(&Vec::from_iter(answers.iter().map(|it| it.as_deref().ok())));
    let hand_ins = |pair: &Pair| pair.indices.map(|index| &entries[index as usize].hand_in);
    if found.left_out > 0 {
        diagnostics::warn(&format!("{} pairs that are less alike are left out", found.left_out));
    }
    let titles = |crowd: &Vec<u32>| {
        Vec::from_iter(crowd.iter().map(|at| entries[*at as usize].hand_in.title()))
    };
    let crowds = Vec::from_iter(found.crowds.iter().map(titles));
    if args.json {
        let pair = |pair: &Pair| {
            let (names, ids) = (hand_ins(pair).map(|it| &it.name), hand_ins(pair).map(|it| &it.id));
            json!({"submissions": names, "ids": ids, "score": pair.score, "parts": pair.parts, "texts": pair.texts})
        };
        json_line(
            out,
            &json!({"pairs": Vec::from_iter(found.pairs.iter().map(pair)), "crowds": crowds}),
        )?;
        return Ok(Answer::Yes);
    }
    let mut summary = vec![["alike", "parts", "submission", "and"].map(String::from).to_vec()];
    for pair in &found.pairs {
        let names = hand_ins(pair).map(|it| plain(&it.title()));
        let texts =
            pair.texts.each_ref().map(|text| Vec::from_iter(text.lines().flat_map(wrapped)));
        let line = |at| {
            texts
                .each_ref()
                .map(|it: &Vec<String>| it.get(at).cloned().unwrap_or_default())
                .to_vec()
        };
        let lines = (0..texts[0].len().max(texts[1].len())).map(line);
        table::print(&Vec::from_iter([names.to_vec(), Vec::new()].into_iter().chain(lines)), out)?;
        writeln!(out)?;
        summary.push(
            [format!("{:.0}%", pair.score * 100.0), pair.parts.to_string()]
                .into_iter()
                .chain(names)
                .collect(),
        );
    }
    for crowd in &crowds {
        writeln!(out, "{} have the same structure: {}\n", crowd.len(), plain(&crowd.join(", ")))?;
    }
    if found.pairs.is_empty() && crowds.is_empty() {
        writeln!(out, "No two of the {} submissions are unusually alike.", entries.len())?;
    } else {
        table::print(if found.pairs.is_empty() { &[] } else { &summary }, out)?;
        writeln!(out, "\nBeing alike is a reason to look, and is no proof of copying.")?;
    }
    Ok(Answer::Yes)
}

/// Breaks it between words.
fn wrapped(line: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in plain(line).split_inclusive(' ') {
        match lines.last_mut().filter(|it| it.len() + word.len() <= MOST_BYTES) {
            Some(last) => *last += word,
            None => lines.push(format!("    {word}")),
        }
    }
    lines
}
