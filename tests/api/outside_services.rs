//! Discord, mail servers and other programs are used as their documents say.

mod discord;
mod imports;
mod mail;
mod postgres_tools;
mod settings;
