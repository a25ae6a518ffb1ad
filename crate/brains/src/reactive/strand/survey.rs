use super::{Strand, Tip};
use crate::{OpenNode, Survey};

impl Strand {
    /// Whether a step is running that has not ended.
    pub fn is_busy(&self) -> bool {
        match &self.tip {
            Tip::Forked(forks) => forks.iter().any(Self::is_busy),
            tip => matches!(tip, Tip::Acting { .. }),
        }
    }

    /// Adds the nodes from `first` on, and the steps, in the order of [`Strand::show`].
    pub fn survey(&self, first: usize, survey: &mut Survey) {
        let nodes = self.nodes[first..].iter();
        survey.nodes.extend(nodes.map(|node| OpenNode { opened: node.opened, limit: node.limit }));
        match &self.tip {
            Tip::Acting { picked, activity } => survey.steps.push((*picked, activity.is_some())),
            Tip::Forked(forks) => forks.iter().for_each(|fork| fork.survey(fork.base, survey)),
            _ => survey.steps.extend(self.stack.steps.iter().map(|_| (0, true))),
        }
    }
}
