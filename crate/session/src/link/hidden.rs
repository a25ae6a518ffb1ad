//! Keeping an exercise's hidden items out of a link.

use super::{Link, Moment};
use crate::Deed;
use crate::exercise::handout;

impl Link {
    /// Whether any version of its source holds what a [handout] leaves out.
    pub fn has_hidden(&self) -> bool {
        self.versions().any(|source| handout(source) != source)
    }

    /// The link for students. A moment with other versions of the source is refused, as one of
    /// them may be from before an item was marked `hidden`, or have a hidden test's level.
    pub fn handout(&self) -> Result<Self, String> {
        if self.versions().any(|source| source != self.source) {
            return Err("the edits in this run may show what is hidden. Restart it first".into());
        }
        let moment = self.moment.clone().map(|moment| Moment { start: None, ..moment });
        Ok(Self { source: handout(&self.source), moment, ..self.clone() })
    }

    fn versions(&self) -> impl Iterator<Item = &str> {
        let start = self.moment.as_ref().and_then(|moment| moment.start.as_deref());
        [self.source.as_str()].into_iter().chain(start).chain(self.edits())
    }

    fn edits(&self) -> impl Iterator<Item = &str> {
        let inputs = self.moment.iter().flat_map(|moment| &moment.inputs);
        inputs.filter_map(|input| match &input.deed {
            Deed::Edit(source) => Some(source.as_str()),
            _ => None,
        })
    }
}
