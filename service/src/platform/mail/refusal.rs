//! Whether a mail server refuses one recipient, or every letter of ours. It answers 550 to 553 for
//! both.

use std::{error::Error, fmt};

use lettre::{Address, AsyncTransport, address::Envelope, transport::smtp};

use super::Mailer;

/// These mean no such mailbox or domain, a bad or moved address, or a closed or full mailbox (RFC
/// 3463, RFC 7505).
const RECIPIENT_STATUSES: [&str; 7] = [
    "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.2.2",
];
/// These begin the statuses for a bad sender, and for a refusal by policy, as from a relay that
/// does not know us.
const SENDER_STATUSES: [&str; 3] = ["5.1.7", "5.1.8", "5.7."];

/// A reply that is not a success.
pub(super) struct Refusal {
    code: u16,
    text: String,
}

impl Refusal {
    /// Gives `None` if the server made no reply.
    pub fn of(error: &smtp::Error) -> Option<Self> {
        let code = error.status()?.into();
        let text = error.source().map(ToString::to_string).unwrap_or_default();
        Some(Self { code, text })
    }

    pub async fn is_about_the_recipient(&self, mailer: &Mailer) -> bool {
        if !(550..=553).contains(&self.code) {
            return false;
        }
        let status = self.enhanced_status().unwrap_or_default();
        if RECIPIENT_STATUSES.contains(&status) {
            return true;
        }
        // Postfix and others put off their refusal of a sender until the recipient or the text has
        // come.
        let blames_the_sender = SENDER_STATUSES
            .iter()
            .any(|start| status.starts_with(start))
            || self.text.to_lowercase().contains("sender");
        !blames_the_sender && !self.comes_for_any_recipient(mailer).await
    }

    /// lettre does not say which command was refused, so this begins a letter to an empty address.
    /// A server that takes our `MAIL FROM` gets as far as calling that a syntax error, and sends
    /// nothing.
    async fn comes_for_any_recipient(&self, mailer: &Mailer) -> bool {
        let nobody = Address::new_dangerous("", "");
        let envelope = Envelope::new(Some(mailer.from.email.clone()), vec![nobody])
            .expect("the envelope has a recipient");
        let Err(error) = mailer.transport.send_raw(&envelope, b"").await else {
            return false;
        };
        // Without a final answer nothing is known, and it is safer to try the letter again.
        !error.is_permanent() || error.status().map(u16::from) == Some(self.code)
    }

    /// The status with which most servers begin their text, such as `5.1.1`.
    fn enhanced_status(&self) -> Option<&str> {
        let first_word = self.text.split_whitespace().next()?;
        let numbers: Vec<_> = first_word.split('.').collect();
        let is_status =
            numbers.len() == 3 && numbers.iter().all(|number| number.parse::<u16>().is_ok());
        is_status.then_some(first_word)
    }
}

/// Only the codes are shown, since the server's own words may quote a user's address.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.enhanced_status() {
            Some(status) => write!(f, "{} {status}", self.code),
            None => write!(f, "{}", self.code),
        }
    }
}
