//! Help for an editor: completion, hover, definitions, renaming and formatting.
