//! Marks, breakpoints and comparisons over the history of a run.
