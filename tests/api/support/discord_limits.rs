//! The limits that Discord's documents put on messages and commands.

use std::collections::HashSet;

use twilight_model::{application::command::Command, channel::message::Component};

use super::{Json, Value, json};

const BUTTON: i64 = 2;
const LINK_STYLE: i64 = 5;

#[track_caller]
fn check_length(text: &Value, longest: usize) {
    let length = text.text().chars().count();
    assert!(
        (1..=longest).contains(&length),
        "{length} characters: {text}"
    );
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn check_message(message: &Value) {
    check_length(&message["content"], 2000);
    assert_eq!(message["allowed_mentions"]["parse"], json!([]));
    let rows = items(&message["components"]);
    assert!(rows.len() <= 5, "{message}");
    let mut ids = HashSet::new();
    for row in rows {
        let parsed: Component = serde_json::from_value(row.clone()).unwrap();
        twilight_validate::component::component_v1(&parsed).unwrap();
        let components = row["components"].list();
        let is_of_buttons = components
            .iter()
            .all(|component| component["type"] == BUTTON);
        let most = if is_of_buttons { 5 } else { 1 };
        assert!((1..=most).contains(&components.len()), "{row}");
        for component in components {
            check_component(component);
            if let Some(id) = component["custom_id"].as_str() {
                assert!(ids.insert(id), "{id} is there twice");
            }
        }
    }
}

fn check_component(component: &Value) {
    if component["style"] == LINK_STYLE {
        check_length(&component["url"], 512);
    } else {
        check_length(&component["custom_id"], 100);
    }
    if component["type"] == BUTTON {
        return check_length(&component["label"], 80);
    }
    check_choices(&component["options"], "label");
    assert!(!component["options"].list().is_empty());
}

/// Checks the choices of a menu, or the suggestions for an option.
pub fn check_choices(choices: &Value, label: &str) {
    assert!(choices.list().len() <= 25, "{choices}");
    for choice in choices.list() {
        check_length(&choice[label], 100);
        check_length(&choice["value"], 100);
    }
}

pub fn check_commands(commands: &[Value]) {
    assert!(commands.len() <= 100);
    for command in commands {
        let parsed: Command = serde_json::from_value(command.clone()).unwrap();
        twilight_validate::command::command(&parsed).unwrap();
        twilight_validate::command::options(&parsed.options).unwrap();
        check_options(command);
    }
}

fn check_options(parent: &Value) {
    check_length(&parent["name"], 32);
    check_length(&parent["description"], 100);
    let options = items(&parent["options"]);
    assert!(options.len() <= 25 && items(&parent["choices"]).len() <= 25);
    assert!(
        options.is_sorted_by_key(|option| option["required"] != true),
        "required options come first: {parent}"
    );
    options.iter().for_each(check_options);
}
