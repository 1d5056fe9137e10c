//! A message in Discord's markup, with its buttons and its picture, kept within Discord's limits.

use chrono::{DateTime, Utc};
use twilight_model::{
    channel::message::{
        AllowedMentions, Component, Embed, MessageFlags,
        component::{ActionRow, ButtonStyle, SelectMenuType},
    },
    http::interaction::InteractionResponseData,
};
use twilight_util::builder::{
    embed::{EmbedBuilder, ImageSource},
    message::{ButtonBuilder, SelectMenuBuilder, SelectMenuOptionBuilder},
};
use url::Url;

use crate::platform::text::shortened;

pub(crate) const LONGEST_MESSAGE: usize = 2000;
const MOST_ROWS: usize = 5;
const BUTTONS_A_ROW: usize = 5;
const CHOICES_A_MENU: usize = 25;
const LONGEST_LABEL: usize = 80;

/// What a message shows.
#[derive(Clone, Default)]
pub(crate) struct RichText {
    /// The text, in Discord's markup. Whatever a user wrote must have been through [`escape`].
    pub content: String,
    /// They are shown in this order. Those for which there is no room go into menus, and then are left out.
    pub buttons: Vec<Button>,
    /// A button that opens a page of the site.
    pub link: Option<(&'static str, Url)>,
    pub picture: Option<Url>,
}

#[derive(Clone)]
pub(crate) struct Button {
    /// What a press sends back, in at most 100 characters. No two buttons of a message may have the same.
    pub id: String,
    /// It is plain text.
    pub label: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy)]
pub(crate) enum Emphasis {
    Main,
    Plain,
}

impl RichText {
    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            ..Self::default()
        }
    }

    pub fn with_link(self, label: &'static str, url: Url) -> Self {
        Self {
            link: Some((label, url)),
            ..self
        }
    }

    /// Puts a line of markup above the rest.
    pub fn under(self, line: &str) -> Self {
        Self {
            content: format!("{line}\n{}", self.content),
            ..self
        }
    }

    /// The body of a new message, which pings nobody.
    pub(super) fn to_data(&self) -> InteractionResponseData {
        let rows = self.rows();
        let picture = self.embed();
        InteractionResponseData {
            content: Some(shortened(&self.content, LONGEST_MESSAGE)),
            allowed_mentions: Some(AllowedMentions::default()),
            // A pasted webhook may not name components at all.
            components: (!rows.is_empty()).then_some(rows),
            flags: picture.is_none().then_some(MessageFlags::SUPPRESS_EMBEDS),
            embeds: picture.map(|picture| vec![picture]),
            ..InteractionResponseData::default()
        }
    }

    /// The body of an edit, which must name the buttons in order to take the old ones away.
    pub(super) fn to_replacement(&self) -> InteractionResponseData {
        InteractionResponseData {
            components: Some(self.rows()),
            ..self.to_data()
        }
    }

    fn embed(&self) -> Option<Embed> {
        let source = ImageSource::url(self.picture.as_ref()?.as_str()).ok()?;
        Some(EmbedBuilder::new().image(source).build())
    }

    fn rows(&self) -> Vec<Component> {
        let links = usize::from(self.link.is_some());
        let room_for_buttons = |menus: usize| (MOST_ROWS - menus) * BUTTONS_A_ROW - links;
        let fits =
            |&menus: &usize| room_for_buttons(menus) + menus * CHOICES_A_MENU >= self.buttons.len();
        let menus = (0..MOST_ROWS).find(fits).unwrap_or(MOST_ROWS - 1);
        let (pressed, listed) = self
            .buttons
            .split_at(room_for_buttons(menus).min(self.buttons.len()));

        let link = self.link.iter().map(|(label, url)| {
            let button = ButtonBuilder::new(ButtonStyle::Link).label(*label);
            button.url(url.as_str()).build().into()
        });
        let buttons: Vec<_> = pressed
            .iter()
            .map(Button::to_component)
            .chain(link)
            .collect();
        let menus = listed.chunks(CHOICES_A_MENU).take(menus).enumerate();
        let menus = menus.map(|(number, choices)| vec![menu(number, choices)]);
        let rows = buttons
            .chunks(BUTTONS_A_ROW)
            .map(<[_]>::to_vec)
            .chain(menus);
        rows.map(|components| {
            ActionRow {
                id: None,
                components,
            }
            .into()
        })
        .collect()
    }
}

impl Button {
    fn to_component(&self) -> Component {
        let style = match self.emphasis {
            Emphasis::Main => ButtonStyle::Primary,
            Emphasis::Plain => ButtonStyle::Secondary,
        };
        let button = ButtonBuilder::new(style).label(shortened(&self.label, LONGEST_LABEL));
        button.custom_id(&self.id).build().into()
    }
}

/// A choice sends back its button's id as its value.
fn menu(number: usize, choices: &[Button]) -> Component {
    let mut menu = SelectMenuBuilder::new(format!("menu:{number}"), SelectMenuType::Text)
        .placeholder("More options");
    for choice in choices {
        let label = shortened(&choice.label, LONGEST_LABEL);
        menu = menu.option(SelectMenuOptionBuilder::new(label, &choice.id));
    }
    menu.build().into()
}

/// Makes Discord show the text as it is, with no markup, mention, emoji or link.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_ascii_punctuation() && !".,'!?".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Joins as many lines as fit in `room` characters, and says how many more there are.
pub(crate) fn fit_lines(lines: &[String], room: usize) -> String {
    const ROOM_FOR_THE_REST: usize = 20;
    let mut used = 0;
    let fitting = lines.iter().take_while(|line| {
        used += line.chars().count() + 1;
        used + ROOM_FOR_THE_REST <= room
    });
    let mut shown: Vec<_> = fitting.cloned().collect();
    if shown.len() < lines.len() {
        shown.push(format!("and {} more", lines.len() - shown.len()));
    }
    shown.join("\n")
}

/// Shows lines of plain text in letters of one width, so that columns line up.
pub(crate) fn code_block(lines: &[String], room: usize) -> String {
    // Nothing can be escaped in a block, and a backtick could end it.
    format!("```\n{}\n```", fit_lines(lines, room).replace('`', "'"))
}

/// A time that each reader sees as "in 3 hours" or the like.
pub(crate) fn relative_time(time: DateTime<Utc>) -> String {
    format!("<t:{}:R>", time.timestamp())
}
