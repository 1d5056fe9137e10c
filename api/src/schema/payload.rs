//! The payloads of mutations: one nullable result, and `userErrors`.

use async_graphql::{
    ContextSelectionSet, OutputType, Positioned, ServerResult, Value, parser::types::Field,
    registry::Registry,
};

use super::{
    erased::{AnyObject, Resolve, declare_object, plain_field},
    user_error::UserError,
};
use crate::fault::Result;

/// Declares a payload, whose `of` makes it from a use case's result.
///
/// The field is named as clients see it. It and the payload each take one line of description.
macro_rules! payload {
    (#[doc = $doc:literal] $name:ident { #[doc = $field_doc:literal] $field:ident: $type:ty $(,)? }) => {
        pub(crate) struct $name($crate::schema::payload::Outcome<$type>);

        const _: () = {
            use async_graphql::{OutputType, registry::Registry};
            use $crate::schema::payload::{Outcome, PayloadType};

            const TYPE: PayloadType = PayloadType {
                name: stringify!($name),
                description: $doc,
                field: stringify!($field),
                field_description: $field_doc,
            };

            impl $name {
                fn of(result: service::Result<$type>) -> $crate::fault::Result<Self> {
                    Ok(Self(Outcome::of(result)?))
                }
            }

            impl OutputType for $name {
                fn type_name() -> std::borrow::Cow<'static, str> {
                    TYPE.name.into()
                }

                fn create_type_info(registry: &mut Registry) -> String {
                    let field_type = Option::<$type>::create_type_info(registry);
                    TYPE.declare(registry, field_type)
                }

                async fn resolve(
                    &self,
                    context: &async_graphql::ContextSelectionSet<'_>,
                    field: &async_graphql::Positioned<async_graphql::parser::types::Field>,
                ) -> async_graphql::ServerResult<async_graphql::Value> {
                    TYPE.resolve(&self.0.result, &self.0.user_errors, context, field)
                        .await
                }
            }
        };
    };
}

/// What a payload holds: a result, or else the reasons for a refusal.
pub(super) struct Outcome<T> {
    pub result: Option<T>,
    pub user_errors: Vec<UserError>,
}

impl<T> Outcome<T> {
    /// Any failure but a refusal of the input is a top-level error.
    pub fn of(result: service::Result<T>) -> Result<Self> {
        match result {
            Ok(value) => Ok(Self {
                result: Some(value),
                user_errors: Vec::new(),
            }),
            Err(error) => Ok(Self {
                result: None,
                user_errors: user_errors(error)?,
            }),
        }
    }
}

fn user_errors(error: service::Error) -> Result<Vec<UserError>> {
    match error {
        service::Error::Refused(errors) => Ok(errors.into_iter().map(Into::into).collect()),
        error => Err(error.into()),
    }
}

/// What tells one payload's type from another's.
#[derive(Clone, Copy)]
pub(super) struct PayloadType {
    pub name: &'static str,
    pub description: &'static str,
    pub field: &'static str,
    pub field_description: &'static str,
}

impl PayloadType {
    pub fn declare(self, registry: &mut Registry, field_type: String) -> String {
        let errors_type = Vec::<UserError>::create_type_info(registry);
        let errors_description = "Why the mutation was refused. Empty if it was not.";
        let fields = vec![
            plain_field(self.field, field_type, self.field_description),
            plain_field("userErrors", errors_type, errors_description),
        ];
        declare_object(registry, self.name, self.description, fields)
    }

    pub async fn resolve(
        self,
        result: &dyn Resolve,
        user_errors: &dyn Resolve,
        context: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let object = AnyObject {
            name: self.name,
            fields: vec![(self.field, result), ("userErrors", user_errors)],
        };
        object.resolve(context, field).await
    }
}
