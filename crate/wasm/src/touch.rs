//! Pokes and painting.
