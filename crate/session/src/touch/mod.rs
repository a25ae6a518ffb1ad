//! What a pointer can do to a world and to its level.
