//! No reader takes what turns need.
