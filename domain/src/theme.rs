//! How a league looks in a front end.

use std::fmt;

use serde::Deserialize;

use crate::image::ImageUrl;

/// A league's colours and logo.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub primary_color: Color,
    pub accent_color: Color,
    pub logo: Option<ImageUrl>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            primary_color: Color([0x1f, 0x29, 0x37]),
            accent_color: Color([0xfb, 0xbf, 0x24]),
            logo: None,
        }
    }
}

/// Red, green and blue, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Color([u8; 3]);

/// Text that cannot be a [`Color`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is `#` and six hex digits, such as #14305a")]
pub struct NotAColor;

impl TryFrom<String> for Color {
    type Error = NotAColor;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').ok_or(NotAColor)?;
        hex::FromHex::from_hex(digits)
            .map(Self)
            .map_err(|_| NotAColor)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}
