//! Where a picture is. Only browsers fetch it.

use serde::{Deserialize, Serialize};
use url::Url;

const LONGEST: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ImageUrl(Box<Url>);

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
        Url::parse(&text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= LONGEST)
            .filter(|url| url.username().is_empty() && url.password().is_none())
            .map(|url| Self(url.into()))
            .ok_or(NotAnImageUrl)
    }
}

impl From<ImageUrl> for String {
    fn from(image: ImageUrl) -> Self {
        (*image.0).into()
    }
}
