//! The payloads of mutations.

/// Declares a mutation's payload: one nullable result, and `userErrors`.
macro_rules! payload {
    ($(#[doc = $doc:literal])* $name:ident { $(#[doc = $field_doc:literal])* $field:ident: $type:ty $(,)? }) => {
        $(#[doc = $doc])*
        #[derive(async_graphql::SimpleObject)]
        pub(crate) struct $name {
            $(#[doc = $field_doc])*
            $field: Option<$type>,
            /// Why the mutation was refused. Empty if it was not.
            user_errors: Vec<$crate::schema::user_error::UserError>,
        }

        impl $name {
            fn of(result: service::Result<$type>) -> $crate::fault::Result<Self> {
                match result {
                    Ok(value) => Ok(Self { $field: Some(value), user_errors: Vec::new() }),
                    Err(service::Error::Refused(errors)) => {
                        let user_errors = errors.into_iter().map(Into::into).collect();
                        Ok(Self { $field: None, user_errors })
                    }
                    Err(error) => Err(error.into()),
                }
            }
        }
    };
}
