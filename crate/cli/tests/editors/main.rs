//! Skulk in people's own editors and builds.

mod folders;
mod lsp;
