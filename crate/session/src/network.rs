//! The selected agent's network, as the page draws it.

use skulk_diagnostic::Lines;
use skulk_lang::network::{Network, Written};
use skulk_run::Mind;

const LEAVES: &[&str] = &["action", "call", "condition", "pause", "goto", "goal", "learner"];

skulk_run::data! {
    #[serde(rename_all = "camelCase")]
    pub struct NetworkView {
        /// The text that its places are in.
        pub source: String,
        /// Whether that is a world's own brain, and so not in the editor.
        pub is_stock: bool,
        pub brain_kind: &'static str,
        /// The name on its `agent` line.
        pub agent: String,
        /// Every task of the source, with no call expanded.
        pub nodes: Vec<WrittenNode>,
        /// The task that the agent starts from.
        pub root: u32,
    }

    /// See [`Written`].
    #[serde(rename_all = "camelCase")]
    pub struct WrittenNode {
        pub kind: String,
        pub label: String,
        pub caption: String,
        /// In UTF-16 units.
        pub from: u32,
        pub to: u32,
        /// Whether nodes can be put inside it.
        pub is_container: bool,
        pub children: Vec<u32>,
        pub parent: Option<u32>,
        pub target: Option<u32>,
    }
}

pub(crate) fn of(mind: &Mind) -> Option<NetworkView> {
    let (network, lines) = (Network::of(&mind.source, &mind.domain), Lines::new(&mind.source));
    let convert = |Written { kind, label, caption, span, children, parent, target }| {
        let (from, to) = lines.utf16(span);
        let is_container = !LEAVES.contains(&kind.as_str());
        WrittenNode { kind, label, caption, from, to, is_container, children, parent, target }
    };
    Some(NetworkView {
        source: mind.source.to_string(),
        is_stock: mind.stock.is_some(),
        brain_kind: mind.brain_kind.word(),
        agent: mind.body.as_ref().unwrap_or(&mind.role).clone(),
        root: network.task(mind.root.task, &mind.domain)?,
        nodes: network.nodes.into_iter().map(convert).collect(),
    })
}
