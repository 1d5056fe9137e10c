//! Discord, mail servers and other programs are used as their documents say.
