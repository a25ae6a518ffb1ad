//! A picture as a file.

use serde::Deserialize;
use skulk_lang::network::Network;
use skulk_model::{Domain, Task};

use crate::figure::Figure;
use crate::{dot, mermaid, network, svg};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Svg,
    Dot,
    Mermaid,
}

/// The figures as a state diagram if they [are one](crate::is_diagram), and else as a tree.
pub fn picture_file(title: &str, figures: &[Figure], format: Format) -> String {
    match format {
        Format::Svg => svg::write(title, figures),
        Format::Dot => dot::write(title, figures),
        Format::Mermaid => mermaid::write(title, figures),
    }
}

/// The network of an agent that starts from `root`. `domain` is what the source compiled to.
pub fn network_file(
    agent: &str,
    source: &str,
    domain: &Domain,
    root: Task,
    format: Format,
) -> Option<String> {
    let network = Network::of(source, domain);
    let figures = network::figures_of(&network, network.task(root, domain)?);
    Some(picture_file(&format!("The network of {agent}"), &figures, format))
}
