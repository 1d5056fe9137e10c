//! Resolves lists and simple objects through trait objects, so that they compile once.
//!
//! async-graphql's code for an object or a list is generic, and large: it is compiled again for
//! each type. Payloads, connections and lists are half of the schema's types and all work alike,
//! so they share one copy of it here.

use std::borrow::Cow;

use async_graphql::{
    ContainerType, Context, ContextSelectionSet, OutputType, Positioned, ServerResult, Value,
    parser::types::Field,
    registry::{MetaField, MetaType, Registry},
    resolver_utils::resolve_container,
};
use futures_util::future::BoxFuture;

/// The part of [`OutputType`] that makes a value for the reply, as a trait object can have it.
pub(super) trait Resolve: Send + Sync {
    fn resolve_erased<'a>(
        &'a self,
        context: &'a ContextSelectionSet<'a>,
        field: &'a Positioned<Field>,
    ) -> BoxFuture<'a, ServerResult<Value>>;
}

impl<T: OutputType> Resolve for T {
    fn resolve_erased<'a>(
        &'a self,
        context: &'a ContextSelectionSet<'a>,
        field: &'a Positioned<Field>,
    ) -> BoxFuture<'a, ServerResult<Value>> {
        Box::pin(self.resolve(context, field))
    }
}

/// A value of any type. It is only ever resolved, and never named in the schema.
pub(super) struct AnyValue<'a>(pub &'a dyn Resolve);

impl OutputType for AnyValue<'_> {
    fn type_name() -> Cow<'static, str> {
        "AnyValue".into()
    }

    fn create_type_info(_: &mut Registry) -> String {
        unreachable!("no field of the schema has this type")
    }

    async fn resolve(
        &self,
        context: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        self.0.resolve_erased(context, field).await
    }
}

/// An object of the type that [`declare_object`] has declared as `name`.
///
/// async-graphql would look for the type by its Rust name if the schema had an extension or a
/// directive of its own. It has neither.
pub(super) struct AnyObject<'a> {
    pub name: &'a str,
    pub fields: Vec<(&'static str, &'a dyn Resolve)>,
}

impl OutputType for AnyObject<'_> {
    fn type_name() -> Cow<'static, str> {
        "AnyObject".into()
    }

    /// `__typename` and the conditions of fragments go by this.
    fn introspection_type_name(&self) -> Cow<'static, str> {
        self.name.to_owned().into()
    }

    fn create_type_info(_: &mut Registry) -> String {
        unreachable!("no field of the schema has this type")
    }

    async fn resolve(
        &self,
        context: &ContextSelectionSet<'_>,
        _: &Positioned<Field>,
    ) -> ServerResult<Value> {
        resolve_container(context, self).await
    }
}

impl ContainerType for AnyObject<'_> {
    async fn resolve_field(&self, context: &Context<'_>) -> ServerResult<Option<Value>> {
        let field = context.item;
        let wanted = field.node.name.node.as_str();
        let Some((_, value)) = self.fields.iter().find(|(name, _)| *name == wanted) else {
            return Ok(None);
        };
        let inside = context.with_selection_set(&field.node.selection_set);
        value.resolve_erased(&inside, field).await.map(Some)
    }
}

/// Adds an object type to the schema, and gives the text by which a field refers to it.
pub(super) fn declare_object(
    registry: &mut Registry,
    name: &str,
    description: &str,
    fields: Vec<MetaField>,
) -> String {
    let fields = fields.into_iter().map(|field| (field.name.clone(), field));
    let object = MetaType::Object {
        name: name.into(),
        description: Some(description.trim().into()),
        fields: fields.collect(),
        cache_control: Default::default(),
        extends: false,
        shareable: false,
        resolvable: true,
        inaccessible: false,
        interface_object: false,
        tags: Vec::new(),
        keys: None,
        visible: None,
        is_subscription: false,
        rust_typename: None,
        directive_invocations: Vec::new(),
        requires_scopes: Vec::new(),
    };
    registry.types.insert(name.into(), object);
    format!("{name}!")
}

/// Describes a field that has no arguments. `graphql_type` is such as `[Team!]!`.
pub(super) fn plain_field(name: &str, graphql_type: String, description: &str) -> MetaField {
    MetaField {
        name: name.into(),
        description: Some(description.trim().into()),
        ty: graphql_type,
        args: Default::default(),
        deprecation: Default::default(),
        cache_control: Default::default(),
        external: false,
        provides: None,
        requires: None,
        shareable: false,
        inaccessible: false,
        tags: Vec::new(),
        override_from: None,
        visible: None,
        compute_complexity: None,
        directive_invocations: Vec::new(),
        requires_scopes: Vec::new(),
    }
}
