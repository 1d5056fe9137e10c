//! Time in which turns cannot be stored is given back, and stops no game.
