//! Relay cursor connections, paged forwards.

use async_graphql::SimpleObject;
use futures_util::future::BoxFuture;
use service::{App, paging::Page};

/// Where a page lies in its list.
#[derive(SimpleObject)]
pub(super) struct PageInfo {
    /// Whether items follow. Ask for them with `after: endCursor`.
    has_next_page: bool,
    /// Whether the page was asked for with `after`.
    has_previous_page: bool,
    /// The cursor of the first item. Null on an empty page.
    start_cursor: Option<String>,
    /// The cursor of the last item. Null on an empty page.
    end_cursor: Option<String>,
}

impl PageInfo {
    pub fn of<T>(page: &Page<T>) -> Self {
        let cursor = |item: Option<&(String, T)>| item.map(|(cursor, _)| cursor.clone());
        Self {
            has_next_page: page.has_next,
            has_previous_page: page.has_previous,
            start_cursor: cursor(page.items.first()),
            end_cursor: cursor(page.items.last()),
        }
    }
}

/// Counts a whole list, if a client asks.
pub(super) type Count = Box<dyn Fn(App) -> BoxFuture<'static, service::Result<u64>> + Send + Sync>;

/// Declares the connection and edge types of `$node`.
macro_rules! connection {
    ($connection:ident, $edge:ident, $node:ty) => {
        pub(crate) struct $connection {
            page: service::paging::Page<$node>,
            count: $crate::schema::connection::Count,
            /// So that aliases of `totalCount` cost one statement.
            counted: tokio::sync::OnceCell<service::Result<u64>>,
        }

        /// An item, with its place in the list.
        #[derive(async_graphql::SimpleObject)]
        struct $edge<'a> {
            /// Pass it as `after` to go on from this item.
            cursor: &'a str,
            /// The item.
            node: &'a $node,
        }

        impl $connection {
            pub(in $crate::schema) fn new<T, F>(
                page: service::paging::Page<T>,
                node: impl Fn(T) -> $node,
                count: impl Fn(service::App) -> F + Send + Sync + 'static,
            ) -> Self
            where
                F: Future<Output = service::Result<u64>> + Send + 'static,
            {
                Self {
                    page: page.map(node),
                    count: Box::new(move |app| Box::pin(count(app))),
                    counted: Default::default(),
                }
            }
        }

        /// One page of a list: 20 items unless `first` says otherwise, and at most 100.
        #[async_graphql::Object]
        impl $connection {
            /// The items.
            async fn nodes(&self) -> Vec<&$node> {
                self.page.items.iter().map(|(_, node)| node).collect()
            }

            /// The items, with their cursors.
            async fn edges(&self) -> Vec<$edge<'_>> {
                self.page
                    .items
                    .iter()
                    .map(|(cursor, node)| $edge { cursor, node })
                    .collect()
            }

            /// Where the page lies.
            async fn page_info(&self) -> $crate::schema::connection::PageInfo {
                $crate::schema::connection::PageInfo::of(&self.page)
            }

            /// How many items the whole list has.
            async fn total_count(
                &self,
                context: &async_graphql::Context<'_>,
            ) -> $crate::fault::Result<u64> {
                let app = $crate::schema::context::RequestContext::app(context);
                Ok(self
                    .counted
                    .get_or_init(|| (self.count)(app.clone()))
                    .await
                    .clone()?)
            }
        }
    };
}

/// Reads a page of `$list`, one of `service`'s lists, as a `$connection`.
macro_rules! page_of {
    ($connection:ident, $node:expr, $context:expr, $list:expr, $first:expr, $after:expr) => {{
        let list = std::sync::Arc::new($list);
        let page = list
            .page(
                $context.app(),
                &service::paging::PageRequest::new($first, $after)?,
            )
            .await?;
        Ok($connection::new(page, $node, move |app| {
            let list = list.clone();
            async move { list.count(&app).await }
        }))
    }};
}
