//! Nothing comes from nothing: no way of playing mints XP or coins.
