//! The errors that a payload lists when its input is refused.

use async_graphql::{Enum, ID, SimpleObject};

use super::cards::Position;

/// One thing wrong with an input.
#[derive(Clone, SimpleObject)]
pub(crate) struct UserError {
    /// What is wrong, for a program.
    code: UserErrorCode,
    /// The path to it within the input, such as `["lineup", "3"]`. Null if no one field is at fault.
    field: Option<Vec<String>>,
    /// What is wrong, for a person.
    message: String,
    /// The card at fault.
    card_id: Option<ID>,
    /// The player at fault in a lineup change.
    roster_slot: Option<u8>,
    /// Where that card or player may play.
    valid_positions: Option<Vec<Position>>,
    /// The price of a listing whose price has changed.
    current_price: Option<i32>,
    /// The line at fault in a league's file, from 1.
    line: Option<u32>,
}

impl From<service::UserError> for UserError {
    fn from(error: service::UserError) -> Self {
        let field = if error.field.is_empty() {
            None
        } else {
            Some(error.field)
        };
        Self {
            code: error.code.into(),
            field,
            message: error.message,
            current_price: error.current_price,
            line: error.line,
            card_id: error.card.map(ID::from),
            roster_slot: error.roster_slot.map(|slot| slot.0),
            valid_positions: error
                .valid_positions
                .map(|positions| positions.into_iter().map(Into::into).collect()),
        }
    }
}

macro_rules! declare_user_error_code {
    ($($(#[doc = $doc:literal])* $code:ident,)*) => {
        /// Why an input was refused. Later releases add values.
        #[derive(Clone, Copy, PartialEq, Eq, Enum)]
        #[graphql(remote = "service::Code")]
        enum UserErrorCode {
            $($(#[doc = $doc])* $code,)*
        }
    };
}

service::with_error_codes!(declare_user_error_code);
