//! Where a picture is. Only browsers fetch it.

use serde::{Deserialize, Serialize};
use url::Url;

/// The most bytes in an image's URL.
const LONGEST: usize = 2000;

/// The http or https address of a picture, with no login in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ImageUrl(Box<Url>);

/// Text that cannot be an [`ImageUrl`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("an image is an http or https URL of at most {LONGEST} bytes, with no user or password")]
pub struct NotAnImageUrl;

impl ImageUrl {
    pub fn url(&self) -> &Url {
        &self.0
    }
}

impl TryFrom<String> for ImageUrl {
    type Error = NotAnImageUrl;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let url = Url::parse(&text).map_err(|_| NotAnImageUrl)?;
        if !is_web_url_without_login(&url) || url.as_str().len() > LONGEST {
            return Err(NotAnImageUrl);
        }
        Ok(Self(url.into()))
    }
}

impl From<ImageUrl> for String {
    fn from(image: ImageUrl) -> Self {
        (*image.0).into()
    }
}

/// Whether `url` is http or https, and holds no user or password.
pub(crate) fn is_web_url_without_login(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().is_none()
}
