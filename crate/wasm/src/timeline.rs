//! Marks, breakpoints and comparisons.
