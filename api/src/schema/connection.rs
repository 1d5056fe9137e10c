//! Relay cursor connections. A list that starts with its oldest items can also be read from its end.

use std::borrow::Cow;

use async_graphql::{
    ContextSelectionSet, OutputType, Positioned, ServerResult, SimpleObject, Value,
    parser::types::Field, registry::Registry,
};
use futures_util::future::BoxFuture;
use service::{App, platform::paging::Page};
use tokio::sync::OnceCell;

use super::{
    context::RequestContext,
    erased::{AnyObject, AnyValue, Resolve, declare_object, plain_field},
};
use crate::fault::Fault;

/// Reads a page of `$list`, one of `service`'s lists, as a [`Connection`]. `$node` wraps each item.
///
/// It gives a future. It is a macro because the lists have their methods in common, but no trait.
macro_rules! page_of {
    ($context:expr, $list:expr, $node:expr, $first:expr, $after:expr) => {
        page_of!($context, $list, $node, $first, $after, None, None)
    };
    ($context:expr, $list:expr, $node:expr, $first:expr, $after:expr, $last:expr, $before:expr) => {{
        let list = std::sync::Arc::new($list);
        async move {
            let request = service::platform::paging::PageRequest::from_either_end(
                $first, $after, $last, $before,
            )?;
            let page = list.page($context.app(), &request).await?;
            let total = $crate::schema::connection::TotalCount::on_demand(move |app| {
                let list = list.clone();
                Box::pin(async move { list.count(&app).await })
            });
            $crate::fault::Result::Ok($crate::schema::connection::Connection::new(
                page.map($node),
                total,
            ))
        }
    }};
}

/// One page of a list. Clients see `Connection<Team>` as `TeamConnection`, with its `TeamEdge`.
pub(crate) struct Connection<Item> {
    page: Page<Item>,
    total: TotalCount,
}

impl<Item> Connection<Item> {
    pub(super) fn new(page: Page<Item>, total: TotalCount) -> Self {
        Self { page, total }
    }
}

impl<Item: OutputType> OutputType for Connection<Item> {
    fn type_name() -> Cow<'static, str> {
        connection_name(&Item::type_name()).into()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        Item::create_type_info(registry);
        declare_connection(registry, &Item::type_name())
    }

    async fn resolve(
        &self,
        context: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let mut items = Vec::with_capacity(self.page.items.len());
        for (cursor, node) in &self.page.items {
            items.push(Edge { cursor, node });
        }
        let connection = AnyConnection {
            node_name: Item::type_name(),
            items,
            page_info: PageInfo::of(&self.page),
            total: &self.total,
        };
        connection.resolve(context, field).await
    }
}

fn connection_name(node: &str) -> String {
    format!("{node}Connection")
}

fn edge_name(node: &str) -> String {
    format!("{node}Edge")
}

/// Adds the connection and edge types of the type called `node` to the schema.
fn declare_connection(registry: &mut Registry, node: &str) -> String {
    let about_cursor = "Pass it as `after` to go on from this item.";
    let fields = vec![
        plain_field("cursor", String::create_type_info(registry), about_cursor),
        plain_field("node", format!("{node}!"), "The item."),
    ];
    let description = "An item, with its place in the list.";
    let edge = declare_object(registry, &edge_name(node), description, fields);

    let page_info = PageInfo::create_type_info(registry);
    let count = TotalCount::create_type_info(registry);
    let about_edges = "The items, with their cursors.";
    let fields = vec![
        plain_field("nodes", format!("[{node}!]!"), "The items."),
        plain_field("edges", format!("[{edge}]!"), about_edges),
        plain_field("pageInfo", page_info, "Where the page lies."),
        plain_field("totalCount", count, "How many items the whole list has."),
    ];
    let description =
        "One page of a list: 20 items unless `first` says otherwise, and at most 100.";
    declare_object(registry, &connection_name(node), description, fields)
}

/// A connection of any type of node, while it is resolved.
struct AnyConnection<'a> {
    node_name: Cow<'static, str>,
    items: Vec<Edge<'a>>,
    page_info: PageInfo,
    total: &'a TotalCount,
}

struct Edge<'a> {
    cursor: &'a String,
    node: &'a dyn Resolve,
}

impl AnyConnection<'_> {
    async fn resolve(
        &self,
        context: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let edge_name = edge_name(&self.node_name);
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        for item in &self.items {
            nodes.push(AnyValue(item.node));
            edges.push(AnyObject {
                name: &edge_name,
                fields: vec![("cursor", item.cursor), ("node", item.node)],
            });
        }
        let connection = AnyObject {
            name: &connection_name(&self.node_name),
            fields: vec![
                ("nodes", &nodes),
                ("edges", &edges),
                ("pageInfo", &self.page_info),
                ("totalCount", self.total),
            ],
        };
        connection.resolve(context, field).await
    }
}

type Counting = BoxFuture<'static, service::Result<u64>>;

/// The length of a whole list, which is counted only if a client asks for it.
pub(super) struct TotalCount {
    count: Box<dyn Fn(App) -> Counting + Send + Sync>,
    /// The answer is kept, so that aliases of `totalCount` cost one statement.
    counted: OnceCell<service::Result<u64>>,
}

impl TotalCount {
    pub fn on_demand(count: impl Fn(App) -> Counting + Send + Sync + 'static) -> Self {
        Self {
            count: Box::new(count),
            counted: OnceCell::new(),
        }
    }

    pub fn known(total: u64) -> Self {
        Self::on_demand(move |_| Box::pin(async move { Ok(total) }))
    }
}

impl OutputType for TotalCount {
    fn type_name() -> Cow<'static, str> {
        u64::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        u64::create_type_info(registry)
    }

    async fn resolve(
        &self,
        context: &ContextSelectionSet<'_>,
        field: &Positioned<Field>,
    ) -> ServerResult<Value> {
        let count = || (self.count)(context.app().clone());
        let counted = self.counted.get_or_init(count).await.clone();
        counted.map_err(Fault::from).resolve(context, field).await
    }
}

/// Where a page lies in its list.
#[derive(SimpleObject)]
struct PageInfo {
    /// Whether items follow, as they are taken to if the page was asked for with `before`. Ask for them with `after: endCursor`.
    has_next_page: bool,
    /// Whether the page was asked for with `after`, or was read from the end and items come before it.
    has_previous_page: bool,
    /// The cursor of the first item. Null on an empty page.
    start_cursor: Option<String>,
    /// The cursor of the last item. Null on an empty page.
    end_cursor: Option<String>,
}

impl PageInfo {
    fn of<T>(page: &Page<T>) -> Self {
        let cursor = |item: Option<&(String, T)>| item.map(|(cursor, _)| cursor.clone());
        Self {
            has_next_page: page.has_next,
            has_previous_page: page.has_previous,
            start_cursor: cursor(page.items.first()),
            end_cursor: cursor(page.items.last()),
        }
    }
}
