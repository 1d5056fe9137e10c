//! Email, as plain text through the operator's SMTP server.

mod refusal;

use std::time::Duration;

use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{
        Mailbox,
        header::{ContentType, HeaderName, HeaderValue},
    },
};
use refusal::Refusal;
use tokio::time;
use url::Url;

use crate::{Error, Result, platform::outbound::Delivery};

const SEND_WITHIN: Duration = Duration::from_secs(30);

/// The operator's SMTP server, and the address that letters come from.
#[derive(Clone)]
pub struct Mailer {
    pub transport: AsyncSmtpTransport<Tokio1Executor>,
    pub from: Mailbox,
}

pub(crate) struct Letter<'a> {
    pub to: &'a str,
    pub subject: &'a str,
    pub body: String,
    /// This is the same for each attempt, so that a mailbox can drop a repeat.
    pub key: String,
    /// A POST to this stops such letters. A letter that the user has just asked for has none.
    pub unsubscribe_url: Option<Url>,
}

impl Mailer {
    pub(crate) async fn send(&self, letter: Letter<'_>) -> Result<Delivery> {
        let Ok(to) = letter.to.parse() else {
            return Ok(Delivery::Refused);
        };
        let message = self.compose(to, letter)?;
        let sent = time::timeout(SEND_WITHIN, self.submit(message)).await;
        sent.map_err(|_| Error::Unavailable("the mail server does not answer".into()))?
    }

    fn compose(&self, to: Address, letter: Letter<'_>) -> Result<Message> {
        let id = format!("<{}@{}>", letter.key, self.from.email.domain());
        let mut message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(letter.subject)
            .message_id(Some(id))
            // It keeps out-of-office replies away (RFC 3834).
            .raw_header(header("Auto-Submitted", "auto-generated"))
            .header(ContentType::TEXT_PLAIN);
        if let Some(url) = letter.unsubscribe_url {
            message = message.raw_header(header("List-Unsubscribe", &format!("<{url}>")));
            // RFC 8058 allows one click only over HTTPS.
            if url.scheme() == "https" {
                let one_click = header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
                message = message.raw_header(one_click);
            }
        }
        message.body(letter.body).map_err(Error::internal)
    }

    /// Only a bad recipient is final. Any other failure fails the job, which the operator sees and
    /// can retry.
    async fn submit(&self, message: Message) -> Result<Delivery> {
        let Err(error) = self.transport.send(message).await else {
            return Ok(Delivery::Sent);
        };
        let Some(refusal) = Refusal::of(&error) else {
            return Err(Error::Unavailable(format!("the mail server: {error}")));
        };
        if !error.is_permanent() {
            return Err(Error::Unavailable(format!(
                "the mail server answered {refusal}"
            )));
        }
        if refusal.is_about_the_recipient(self).await {
            tracing::warn!(%refusal, "the mail server refused a letter's recipient");
            return Ok(Delivery::Refused);
        }
        let cause = format!(
            "the mail server answered {refusal}; check that mail_from and smtp_url may send through it"
        );
        tracing::error!("{cause}");
        Err(Error::Unavailable(cause))
    }
}

fn header(name: &'static str, value: &str) -> HeaderValue {
    HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into())
}
