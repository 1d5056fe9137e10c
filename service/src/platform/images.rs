//! Which pictures are shown. Whoever hosts one learns the address of everyone who sees it.

use domain::image::ImageUrl;

use crate::AllowedHost;

/// The hosts whose pictures the operator lets clients load.
#[derive(Clone, Debug, Default)]
pub struct ImageHosts(pub Vec<AllowedHost>);

impl ImageHosts {
    /// The URL to give a client, if there is an image and it is on one of these hosts.
    pub fn show<'a>(&self, image: Option<&'a ImageUrl>) -> Option<&'a str> {
        let url = image?.url();
        self.0.contains(&url.into()).then_some(url.as_str())
    }
}
