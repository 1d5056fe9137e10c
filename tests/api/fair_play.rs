//! Nobody loses a game without knowing that it is on.
