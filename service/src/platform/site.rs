//! Where people reach this server and its front ends.

use url::Url;

/// The addresses of this server and of its front end.
#[derive(Clone, Debug)]
pub struct Site {
    pub public_url: Url,
    /// Where the links in messages lead.
    pub front_end_url: Url,
    /// Where a Discord sign-in may return to, besides the front end's `/sign-in`.
    pub return_urls: Vec<Url>,
}

impl Default for Site {
    fn default() -> Self {
        Self::at(Url::parse("http://127.0.0.1:4000").expect("it is a URL"))
    }
}

impl Site {
    /// A site whose front end is at the server's own address.
    pub fn at(url: Url) -> Self {
        Self {
            front_end_url: url.clone(),
            public_url: url,
            return_urls: Vec::new(),
        }
    }

    /// The URL of one of this server's routes.
    pub fn route(&self, path: &str) -> Url {
        under(&self.public_url, path)
    }

    /// The URL of a page of the front end.
    pub fn page(&self, path: &str) -> Url {
        under(&self.front_end_url, path)
    }

    /// The URL that a sign-in returns to, if `wanted` is allowed. It may add a query of its own.
    pub(crate) fn return_url(&self, wanted: Option<&str>) -> Option<Url> {
        let usual = self.page("sign-in");
        let Some(wanted) = wanted else {
            return Some(usual);
        };
        let wanted = Url::parse(wanted).ok()?;
        let without_query = ..url::Position::AfterPath;
        let mut allowed = self.return_urls.iter().chain([&usual]);
        allowed
            .any(|allowed| allowed[without_query] == wanted[without_query])
            .then_some(wanted)
    }
}

/// Appends `path` to `base`. Unlike `Url::join`, this keeps the whole of a base that has no final
/// slash.
pub(crate) fn under(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}
