//! The help still shows every command, flag and variable of commit 84b78f8.
//!
//! Each line of `released_commands.txt` has a command, a colon, and the names that its help showed. No name is ever
//! taken out. The settings apply to every command, so only the first line has them.

use tempfile::TempDir;

use crate::support::*;

const RELEASED_COMMANDS: &str = include_str!("released_commands.txt");

/// Compares whole words, so that `--log-format` does not pass for `--log`.
fn help_shows(help: &str, name: &str) -> bool {
    help.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-' && letter != '_')
        .any(|word| word == name)
}

#[tokio::test]
async fn every_released_command_flag_and_variable_is_still_in_the_help() {
    let dir = TempDir::new().unwrap();
    let mut missing = Vec::new();
    for line in RELEASED_COMMANDS.lines() {
        let (command, names) = line.split_once(':').unwrap();
        let subcommands = command.split_whitespace().skip(1);
        let help = outcome(dugout(dir.path()).args(subcommands).arg("--help"))
            .await
            .unwrap_or_else(|error| panic!("`{command}` is gone: {error}"));
        for name in names.split_whitespace() {
            if !help_shows(&help, name) {
                missing.push(format!("{command}: {name}"));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
