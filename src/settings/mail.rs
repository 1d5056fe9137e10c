//! Sets up the mail server, and the name by which Dugout greets it.

use lettre::{
    AsyncSmtpTransport, Tokio1Executor, message::Mailbox, transport::smtp::extension::ClientId,
};
use service::Mailer;
use url::Url;

use super::{Sources, values};

const SMTP_URL_SHAPE: &str = "it must look like smtps://USER:PASSWORD@HOST, or smtp://HOST:PORT with ?tls=required for STARTTLS";

/// Gives `None` if email is not turned on.
pub(super) fn mailer(given: &Sources) -> anyhow::Result<Option<Mailer>> {
    given.smtp_url.needs(&given.mail_from)?;
    let Some(from) = given.mail_from.parse(str::parse::<Mailbox>)? else {
        return Ok(None);
    };
    let public_url = given.public_url.parse(values::web_url)?;
    let own_name = own_name(public_url.as_ref(), &from);
    let transport = given.smtp_url.parse(|url| transport(url, own_name))?;
    Ok(transport.map(|transport| Mailer { transport, from }))
}

/// Picks the name for `EHLO`. Relays such as Google's refuse `localhost`, and lettre's own `[127.0.0.1]`.
fn own_name<'a>(public_url: Option<&'a Url>, from: &'a Mailbox) -> &'a str {
    let public_name = public_url
        .and_then(Url::domain)
        .filter(|name| name.contains('.'));
    public_name.unwrap_or(from.email.domain())
}

fn transport(
    url: &str,
    own_name: &str,
) -> Result<AsyncSmtpTransport<Tokio1Executor>, &'static str> {
    let mut builder =
        AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|_| SMTP_URL_SHAPE)?;
    // lettre takes the URL's path for the name, which lets the operator choose another.
    let has_path = Url::parse(url).is_ok_and(|url| url.path().len() > 1);
    if !has_path {
        builder = builder.hello_name(ClientId::Domain(own_name.into()));
    }
    Ok(builder.build())
}
