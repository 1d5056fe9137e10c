//! Email, as plain text through the operator's SMTP server.

use std::time::Duration;

use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Mailbox, header::ContentType},
};
use tokio::time;

use crate::{Error, Result, outbound::Delivery};

const SEND_WITHIN: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Mailer {
    pub transport: AsyncSmtpTransport<Tokio1Executor>,
    pub from: Mailbox,
}

pub(crate) struct Letter<'a> {
    pub to: &'a str,
    pub subject: &'a str,
    pub body: String,
    /// The same for each attempt, so that a mailbox can drop a repeat.
    pub key: String,
}

impl Mailer {
    pub(crate) async fn send(&self, letter: Letter<'_>) -> Result<Delivery> {
        let Ok(to) = letter.to.parse() else { return Ok(Delivery::Refused) };
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(letter.subject)
            .message_id(Some(format!("<{}@{}>", letter.key, self.from.email.domain())))
            .header(ContentType::TEXT_PLAIN)
            .body(letter.body)
            .map_err(Error::internal)?;
        let sent = time::timeout(SEND_WITHIN, self.transport.send(message)).await;
        match sent.map_err(|_| Error::Unavailable("the mail server does not answer".into()))? {
            Ok(_) => Ok(Delivery::Sent),
            // Only the code is kept: the server's own words may quote the address.
            Err(error) => match error.status().map(u16::from) {
                Some(code @ 550..=553) => {
                    tracing::warn!(code, "the mail server refused a letter");
                    Ok(Delivery::Refused)
                }
                Some(code) => Err(Error::Unavailable(format!("the mail server answered {code}"))),
                None => Err(Error::Unavailable(format!("the mail server: {error}"))),
            },
        }
    }
}
