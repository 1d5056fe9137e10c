//! What a user has typed with a slash command.

use twilight_model::application::interaction::{
    InteractionChannel,
    application_command::{CommandData, CommandDataOption, CommandOptionValue},
};

pub(crate) struct Arguments<'a> {
    data: &'a CommandData,
    /// The second word of a command such as `/draft pick`.
    pub subcommand: Option<&'a str>,
    options: &'a [CommandDataOption],
}

impl<'a> Arguments<'a> {
    pub fn of(data: &'a CommandData) -> Self {
        match data.options.first() {
            Some(CommandDataOption {
                name,
                value: CommandOptionValue::SubCommand(options),
            }) => Self {
                data,
                subcommand: Some(name),
                options,
            },
            _ => Self {
                data,
                subcommand: None,
                options: &data.options,
            },
        }
    }

    fn value(&self, name: &str) -> Option<&'a CommandOptionValue> {
        let option = self.options.iter().find(|option| option.name == name);
        option.map(|option| &option.value)
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        match self.value(name)? {
            CommandOptionValue::String(text) => Some(text.trim()),
            _ => None,
        }
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        match self.value(name)? {
            CommandOptionValue::Integer(number) => Some(*number),
            _ => None,
        }
    }

    pub fn channel(&self, name: &str) -> Option<&'a InteractionChannel> {
        match self.value(name)? {
            CommandOptionValue::Channel(id) => self.data.resolved.as_ref()?.channels.get(id),
            _ => None,
        }
    }

    /// The name of the option that is being typed, and what it holds so far.
    pub fn focused(&self) -> Option<(&'a str, &'a str)> {
        self.options.iter().find_map(|option| match &option.value {
            CommandOptionValue::Focused(text, _) => Some((option.name.as_str(), text.trim())),
            _ => None,
        })
    }
}
