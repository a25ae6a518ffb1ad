//! Random gestures on random files, compared with the same gestures on a plain list of nodes.

#[allow(dead_code, reason = "the planner's own tests use the rest")]
#[path = "../../../brains/tests/properties/domain.rs"]
mod random;

use std::collections::BTreeMap;
use std::ops::Range;

use random::Maker;
use skulk_editor::{Gesture, NodePart, field, node_options, palette, reshape};
use skulk_examples::EXAMPLES;
use skulk_lang::network::Network;
use skulk_lang::outline::comments;
use skulk_run::Replacement;

use crate::apply;

/// A node as it is drawn.
#[derive(Clone, Debug, PartialEq)]
struct Row {
    depth: usize,
    kind: String,
    label: String,
    caption: String,
}

struct File {
    text: String,
    network: Network,
    rows: Vec<Row>,
}

impl File {
    fn read(text: String) -> Option<Self> {
        let worlds = Vec::from_iter(skulk_worlds::WORLDS.iter().map(|it| it.vocabulary));
        let unit = skulk_lang::compile(&text, &worlds);
        let network = (!unit.has_errors()).then(|| Network::of(&text, &unit.domain))?;
        let mut rows: Vec<Row> = Vec::new();
        for node in network.nodes.clone() {
            let depth = node.parent.map_or(0, |parent| rows[parent as usize].depth + 1);
            rows.push(Row { depth, kind: node.kind, label: node.label, caption: node.caption });
        }
        Some(Self { text, network, rows })
    }

    fn place(&self, id: usize) -> u32 {
        self.text[..self.network.nodes[id].span.start as usize].encode_utf16().count() as u32
    }

    fn id(&self, place: u32) -> usize {
        let start = skulk_diagnostic::Lines::new(&self.text).byte(place);
        self.network.at(start).expect("a node starts there") as usize
    }

    fn subtree(&self, id: usize) -> Range<usize> {
        let inside = self.rows[id + 1..].iter().take_while(|row| row.depth > self.rows[id].depth);
        id..id + 1 + inside.count()
    }

    fn comments(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for span in comments(&self.text) {
            *counts.entry(self.text[span.range()].trim_end()).or_default() += 1;
        }
        counts
    }

    /// A node's lines, with the comment lines straight above them.
    fn own_text(&self, id: usize) -> String {
        let span = self.network.nodes[id].span.range();
        let mut above = self.text[..span.start].rsplit('\n');
        let first = above.next().filter(|line| line.trim().is_empty());
        let above = above.take_while(|line| first.is_some() && line.trim().starts_with("//"));
        let rest = self.text[span.end..].split('\n').next();
        String::from_iter(above.chain([&self.text[span]]).chain(rest))
    }
}

/// The same program in another layout, with numbered comments wherever they can stand.
fn scrambled(source: &str, maker: &mut Maker) -> String {
    let (head, level) = source.split_at(source.find("\"\"\"").unwrap_or(source.len()));
    let (mut text, joining) = (String::new(), [1000, 3, 1][maker.below(3)]);
    for (number, line) in head.split_inclusive('\n').enumerate() {
        let Some(code) = line.strip_suffix('\n').filter(|it| !it.contains("//")) else {
            text += line;
            continue;
        };
        let indent = &code[..code.len() - code.trim_start().len()];
        let is_fresh = text.ends_with('\n');
        text += &match maker.below(12) {
            0 if is_fresh => format!("{indent}// above {number} 🦊\n{line}"),
            1 => format!("{code} // after {number} é\n"),
            2 if is_fresh => format!("\n{indent}// apart {number}\n\n{line}"),
            3 => line.replacen(" when ", &format!(" // inside {number}\n{indent}    when "), 1),
            _ if maker.one_in(joining) => format!("{code} "),
            _ => line.into(),
        };
    }
    let text = if maker.one_in(4) { text.replace("  ", "\t") } else { text } + level;
    if maker.one_in(4) { text.replace('\n', "\r\n") } else { text }
}

fn random_gesture(file: &File, maker: &mut Maker) -> Option<Gesture> {
    let mut any = |is_wanted: &dyn Fn(usize) -> bool| {
        let ids = Vec::from_iter((0..file.rows.len()).filter(|id| is_wanted(*id)));
        ids.get(maker.below(ids.len().max(1) as u32)).copied()
    };
    let nodes = &file.network.nodes;
    let id = any(&|id| file.rows[id].depth > 0)?;
    let is_parent = |id: usize| file.text[nodes[id].span.range()].ends_with('}');
    let other = any(&|id| is_parent(id) && file.rows[id].kind != "action")?;
    let states = [(); 2].map(|()| any(&|id| file.rows[id].kind == "state"));
    let holder = if maker.one_in(2) { nodes[id].parent? as usize } else { other };
    if nodes[holder].span.range().len() == 1 {
        return None;
    }
    let children = &nodes[holder].children;
    let before = children.get(maker.below(children.len() as u32 + 1));
    let (node, parent) = (file.place(id), file.place(holder));
    let before = before.map(|id| file.place(*id as usize));
    let mut index = |length: usize| maker.below(length.max(1) as u32);
    Some(match index(11) {
        0..3 => Gesture::Move { node, parent, before },
        3 | 4 => {
            let entries = palette(&file.text, "", parent);
            let entry = entries.get(index(entries.len()))?;
            let args = entry.params.iter().map(|it| it.choices[index(it.choices.len())].id.clone());
            Gesture::Add { entry: entry.id.clone(), args: args.collect(), parent, before }
        }
        5 => {
            let wrappers = node_options(&file.text, node).wrappers;
            Gesture::Wrap { node, wrapper: wrappers.get(index(wrappers.len()))?.to_string() }
        }
        6 => Gesture::Unwrap { node: file.place(nodes[id].parent? as usize) },
        7 => Gesture::Delete { node },
        8 => Gesture::Write { node, part: NodePart::Name, text: format!("café_{}", index(1000)) },
        9 => {
            let old = field(&file.text, node, NodePart::Guard)?.text;
            let texts = [String::new(), "when 1 < 2".into(), format!("{old} and true")];
            Gesture::Write { node, part: NodePart::Guard, text: texts[index(3)].clone() }
        }
        _ => Gesture::Connect { from: file.place(states[0]?), to: file.place(states[1]?) },
    })
}

/// Stands for a label or a caption that the gesture may set.
const ANY: &str = "*";

/// What the picture should show after a gesture, and the nodes that are deleted.
fn expected(file: &File, gesture: &Gesture, focus: &Row) -> (Vec<Row>, Vec<usize>) {
    let (mut rows, mut gone) = (file.rows.clone(), Vec::new());
    let slot = |parent: &u32, before: &Option<u32>| {
        let parent = file.id(*parent);
        (before.map_or(file.subtree(parent).end, |it| file.id(it)), file.rows[parent].depth + 1)
    };
    let new = |depth, kind: &str| Row {
        depth,
        kind: kind.into(),
        label: ANY.into(),
        caption: ANY.into(),
    };
    match gesture {
        Gesture::Move { node, parent, before } => {
            let (own, (at, depth)) = (file.subtree(file.id(*node)), slot(parent, before));
            assert_eq!(focus.label, rows[own.start].label);
            let top = rows[own.start].depth;
            let moved = rows.drain(own.clone());
            let moved = Vec::from_iter(moved.map(|it| Row { depth: it.depth - top + depth, ..it }));
            let at = if at > own.start { at - own.len() } else { at };
            rows.splice(at..at, moved);
        }
        Gesture::Add { entry, parent, before, .. } => {
            let (at, depth) = slot(parent, before);
            let offered = palette(&file.text, "", *parent).into_iter().find(|it| it.id == *entry);
            rows.insert(at, new(depth, &offered.unwrap().kind));
        }
        Gesture::Wrap { node, wrapper } => {
            let own = file.subtree(file.id(*node));
            rows[own.clone()].iter_mut().for_each(|row| row.depth += 1);
            let kind = wrapper.split('(').next().unwrap();
            rows.insert(own.start, new(file.rows[own.start].depth, kind));
        }
        Gesture::Unwrap { node } => {
            let own = file.subtree(file.id(*node));
            rows[own.clone()].iter_mut().for_each(|row| row.depth -= 1);
            // Its only child takes its guard.
            if !rows.remove(own.start).caption.is_empty() {
                rows[own.start].caption = ANY.into();
            }
        }
        Gesture::Delete { node } => {
            let own = file.subtree(file.id(*node));
            let leads_there = |id: &usize| {
                let target = file.network.nodes[*id].target.filter(|_| rows[*id].kind == "goto");
                own.contains(id) || target.is_some_and(|it| own.contains(&(it as usize)))
            };
            gone = (0..rows.len()).filter(leads_there).collect();
            gone.iter().rev().for_each(|id| drop(rows.remove(*id)));
        }
        Gesture::Write { node, part: NodePart::Name, text } => {
            assert!(focus.label.contains(text), "{focus:?}");
            let id = file.id(*node);
            let named = file.network.nodes[id].target.map_or(id, |it| it as usize);
            for (id, node) in file.network.nodes.iter().enumerate() {
                if id == named || node.target == Some(named as u32) {
                    (rows[id].label, rows[id].caption) = (ANY.into(), ANY.into());
                }
            }
        }
        Gesture::Write { node, text, .. } => {
            assert!(
                format!("{} {}", focus.label, focus.caption).contains(text.trim()),
                "{focus:?}"
            );
            let row = &mut rows[file.id(*node)];
            *if row.kind == "condition" { &mut row.label } else { &mut row.caption } = ANY.into();
        }
        Gesture::Connect { .. } => unreachable!(),
    }
    (rows, gone)
}

/// Leaves out what comes with a gesture: an operator's action, a `utility` node's scores, and the
/// `using` that every search is drawn with.
fn compared(rows: &[Row]) -> Vec<Row> {
    let unscored = |row: &Row| {
        let caption = row.caption.split("score ").next().unwrap().trim().into();
        Row { caption, ..row.clone() }
    };
    rows.iter().filter(|row| row.kind != "action" && row.kind != "using").map(unscored).collect()
}

fn check(file: &File, gesture: &Gesture, after: &File, focus: usize) {
    let (rows, gone) = match gesture {
        Gesture::Connect { from, to } => {
            let goto = &after.network.nodes[focus];
            let ends = [goto.parent, goto.target].map(|id| &after.rows[id.unwrap() as usize]);
            assert_eq!(ends, [from, to].map(|place| &file.rows[file.id(*place)]));
            let mut rows = file.rows.clone();
            rows.insert(focus, Row { kind: "goto".into(), ..after.rows[focus].clone() });
            (rows, Vec::new())
        }
        _ => expected(file, gesture, &after.rows[focus]),
    };
    let (mut wanted, drawn) = (compared(&rows), compared(&after.rows));
    for (wanted, drawn) in wanted.iter_mut().zip(&drawn) {
        for (text, actual) in
            [(&mut wanted.label, &drawn.label), (&mut wanted.caption, &drawn.caption)]
        {
            if text == ANY {
                text.clone_from(actual);
            }
        }
    }
    assert_eq!(drawn.iter().zip(&wanted).find(|(a, b)| a != b), None);
    assert_eq!(drawn.len(), wanted.len());
    let deleted = String::from_iter(gone.iter().map(|id| file.own_text(*id)));
    let left = after.comments();
    for (comment, count) in file.comments() {
        let now = left.get(comment).copied().unwrap_or_default();
        assert!(now == count || (now < count && deleted.contains(comment)), "{comment}");
    }
}

/// What an editor's history keeps.
fn inverse(text: &str, changes: &[Replacement]) -> Vec<Replacement> {
    let (units, mut shift) = (Vec::from_iter(text.encode_utf16()), 0);
    let undo = |change: &Replacement| {
        let from = change.from.checked_add_signed(shift).unwrap();
        let length = change.text.encode_utf16().count() as u32;
        shift += length as i32 - (change.to - change.from) as i32;
        let text = String::from_utf16(&units[change.from as usize..change.to as usize]).unwrap();
        Replacement { from, to: from + length, text }
    };
    changes.iter().map(undo).collect()
}

#[test]
fn the_text_is_what_was_drawn_keeps_its_comments_and_can_be_undone() {
    let seeds = std::env::var("GESTURE_SEEDS").map_or(240, |it| it.parse().unwrap());
    let (mut made, mut refused) = (BTreeMap::<String, u32>::new(), 0);
    for seed in 0..seeds {
        let maker = &mut Maker::new(seed);
        let source = match seed % 3 {
            0 => {
                maker.domain(true).to_string().replace("= htn", ["= htn", "= tree"][maker.below(2)])
            }
            _ => EXAMPLES[maker.below(EXAMPLES.len() as u32)].source.into(),
        };
        let original = scrambled(&skulk_editor::format(&source).unwrap(), maker);
        let mut file = File::read(original.clone()).expect("a layout means nothing");
        let mut history = Vec::new();
        for _ in 0..12 {
            let Some(gesture) = random_gesture(&file, maker) else { continue };
            let Ok(done) = reshape(&file.text, &gesture, &[]) else {
                refused += 1;
                continue;
            };
            let text = apply(&file.text, &done.changes);
            let story = format!("seed {seed}: {gesture:?}\n{:?}\n{}", done.changes, file.text);
            let after = File::read(text).unwrap_or_else(|| panic!("errors after {story}"));
            let focus = after.id(done.focus.unwrap_or_else(|| panic!("no focus after {story}")));
            let outcome = std::panic::catch_unwind(|| check(&file, &gesture, &after, focus));
            assert!(outcome.is_ok(), "{story}");
            let is_crlf = |text: &str| text.matches('\n').count() == text.matches("\r\n").count();
            assert_eq!(is_crlf(&after.text), is_crlf(&file.text), "{story}");
            let name = format!("{gesture:?}");
            *made.entry(name[..name.find(' ').unwrap()].into()).or_default() += 1;
            history.push(inverse(&file.text, &done.changes));
            file = after;
        }
        assert_eq!(history.iter().rfold(file.text, |text, undo| apply(&text, undo)), original);
    }
    assert!(made.len() == 7 && made.values().all(|count| *count >= 5), "{made:?}");
    assert!(made.values().sum::<u32>() > refused, "{made:?}, and {refused} refused");
}

#[test]
fn a_move_and_its_opposite_give_back_the_same_bytes() {
    let mut count = 0;
    for example in EXAMPLES {
        let file = File::read(example.source.into()).unwrap();
        for (id, node) in file.network.nodes.iter().enumerate().filter(|it| it.1.kind != "using") {
            let [first, second, ..] = node.children[..] else { continue };
            if file.rows[second as usize].kind == "using" {
                continue;
            }
            let (parent, first) = (file.place(id), file.place(first as usize));
            let up =
                Gesture::Move { node: file.place(second as usize), parent, before: Some(first) };
            let Ok(moved) = reshape(&file.text, &up, &[]) else { continue };
            let after = File::read(apply(&file.text, &moved.changes)).unwrap();
            let before =
                after.network.nodes[id].children.get(2).map(|it| after.place(*it as usize));
            let down = Gesture::Move { node: moved.focus.unwrap(), parent, before };
            let back = reshape(&after.text, &down, &[]).unwrap();
            assert_eq!(apply(&after.text, &back.changes), file.text, "{}", node.label);
            count += 1;
        }
    }
    assert!(count > 80, "only {count} moves");
}
