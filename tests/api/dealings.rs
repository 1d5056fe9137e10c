//! Coins and cards move only as people were told, and they hear of it.
