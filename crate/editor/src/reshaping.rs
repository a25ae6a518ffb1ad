//! Gestures on the picture of a network. A node is named by where it starts.

use skulk_diagnostic::Lines;
use skulk_lang::assist::reshape as lang;
use skulk_run::Replacement;

use crate::{replacements, with_levels, worlds};

skulk_run::data! {
    #[derive(serde::Deserialize)]
    #[serde(tag = "kind", rename_all = "lowercase")]
    pub enum Gesture {
        /// `before` is a child of `parent`. With none, the node goes last.
        Move {
            node: u32,
            parent: u32,
            #[cfg_attr(feature = "typescript", tsify(optional))]
            before: Option<u32>,
        },
        /// The id of a [`PaletteEntry`], and that of one choice for each of its parameters.
        Add {
            entry: String,
            args: Vec<String>,
            parent: u32,
            #[cfg_attr(feature = "typescript", tsify(optional))]
            before: Option<u32>,
        },
        /// `wrapper` is one of [`Options::wrappers`].
        Wrap { node: u32, wrapper: String },
        Unwrap { node: u32 },
        Delete { node: u32 },
        Write { node: u32, part: NodePart, text: String },
        /// From a state, or from the machine for every state, to a state.
        Connect { from: u32, to: u32 },
    }

    #[derive(Copy, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum NodePart {
        Name,
        Guard,
        Arguments,
    }

    pub struct Reshaped {
        /// In order. There are none if the gesture changes nothing.
        pub changes: Vec<Replacement>,
        /// The node to select, in the new text.
        #[cfg_attr(feature = "typescript", tsify(optional))]
        pub focus: Option<u32>,
    }

    pub struct PaletteEntry {
        pub id: String,
        pub label: String,
        pub group: &'static str,
        /// That of the node that it makes.
        pub kind: String,
        pub doc: String,
        pub params: Vec<PaletteParam>,
    }

    pub struct PaletteParam {
        pub name: String,
        /// The best first, and never none.
        pub choices: Vec<ArgumentChoice>,
    }

    pub struct ArgumentChoice {
        pub id: String,
        pub label: String,
    }

    /// What makes sense for one node.
    #[serde(rename_all = "camelCase")]
    pub struct Options {
        pub wrappers: Vec<&'static str>,
        pub can_unwrap: bool,
        pub parts: Vec<NodePart>,
    }

    /// A part as one line. With `head` before it and `tail` after, it is a source to complete in.
    pub struct Field {
        pub text: String,
        pub head: String,
        pub tail: String,
    }
}

/// The smallest edit for a gesture, or why it is refused. `locked` names the top-level tasks that
/// must not change.
pub fn reshape(source: &str, gesture: &Gesture, locked: &[String]) -> Result<Reshaped, String> {
    let lines = Lines::new(source);
    let at = |place: &u32| lines.byte(*place);
    let gesture = match gesture {
        Gesture::Move { node, parent, before } => lang::Gesture::Move {
            node: at(node),
            parent: at(parent),
            before: before.as_ref().map(at),
        },
        Gesture::Add { entry, args, parent, before } => {
            lang::Gesture::Add { entry, args, parent: at(parent), before: before.as_ref().map(at) }
        }
        Gesture::Wrap { node, wrapper } => lang::Gesture::Wrap { node: at(node), wrapper },
        Gesture::Unwrap { node } => lang::Gesture::Unwrap { node: at(node) },
        Gesture::Delete { node } => lang::Gesture::Delete { node: at(node) },
        Gesture::Write { node, part, text } => {
            lang::Gesture::Write { node: at(node), part: part.of_lang(), text }
        }
        Gesture::Connect { from, to } => lang::Gesture::Connect { from: at(from), to: at(to) },
    };
    let lang::Reshaped { changes, text, focus } =
        lang::reshape(source, with_levels(&worlds()), gesture, locked)?;
    Ok(Reshaped {
        changes: replacements(source, changes),
        focus: focus.map(skulk_run::utf16_in_order(&text)),
    })
}

/// What an agent's brain may have under a node. There is nothing if the source has errors.
pub fn palette(source: &str, agent: &str, parent: u32) -> Vec<PaletteEntry> {
    let choice = |lang::Choice { id, label, .. }| ArgumentChoice { id, label };
    let param = |(name, choices): (String, Vec<_>)| PaletteParam {
        name,
        choices: choices.into_iter().map(choice).collect(),
    };
    let entry = |lang::PaletteEntry { id, label, group, kind, doc, params, .. }| PaletteEntry {
        id,
        label,
        group,
        kind,
        doc,
        params: params.into_iter().map(param).collect(),
    };
    lang::palette(source, with_levels(&worlds()), agent, Lines::new(source).byte(parent))
        .into_iter()
        .map(entry)
        .collect()
}

pub fn node_options(source: &str, node: u32) -> Options {
    let lang::Options { wrappers, can_unwrap, parts } =
        lang::options(source, with_levels(&worlds()), Lines::new(source).byte(node));
    let all = [NodePart::Name, NodePart::Guard, NodePart::Arguments].into_iter();
    Options {
        wrappers,
        can_unwrap,
        parts: all.filter(|it| parts.contains(&it.of_lang())).collect(),
    }
}

pub fn field(source: &str, node: u32, part: NodePart) -> Option<Field> {
    let found =
        lang::field(source, with_levels(&worlds()), Lines::new(source).byte(node), part.of_lang());
    found.map(|lang::Field { text, head, tail }| Field { text, head, tail })
}

impl NodePart {
    fn of_lang(self) -> lang::Part {
        match self {
            Self::Name => lang::Part::Name,
            Self::Guard => lang::Part::Guard,
            Self::Arguments => lang::Part::Arguments,
        }
    }
}
