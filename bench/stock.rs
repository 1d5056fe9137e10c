//! Runs the baselines' server: async-graphql and SeaORM as they come.
//!
//! One port has Dugout's API, with no workers. The other has Dugout's subscriptions behind the library's own
//! socket handler, the floor's turn as an ordinary transaction, and a count of the statements that the API has made.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use async_graphql::{
    Data, EmptySubscription, Executor, Object, Request, Response, Schema,
    http::{WebSocket, WebSocketProtocols, WsMessage},
};
use axum::{
    Json, Router,
    extract::{
        WebSocketUpgrade,
        ws::{self, Message},
    },
    routing::get,
    serve::ListenerExt,
};
use futures_util::{SinkExt, StreamExt, future, stream::BoxStream};
use sea_orm::{
    ConnectionTrait, Database, DatabaseConnection, DbBackend, DbErr, Statement, TransactionTrait,
};
use service::{App, Options, platform::rate_limits::RateLimits};
use tokio::net::TcpListener;

use crate::floor;

pub async fn serve(url: &str) -> anyhow::Result<()> {
    let mut db = service::connect(url.parse()?, 16).await?;
    let statements = Arc::<AtomicU64>::default();
    let counter = statements.clone();
    db.set_metric_callback(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
    });
    let options = Options {
        rate_limits: RateLimits::Off,
        ..Options::default()
    };
    let app = App::new(db, options).await?;

    let subscriptions = Subscriptions(api::stock_subscriptions(app.clone()));
    let schema = Schema::new(
        Query(statements),
        Mutation(Database::connect(url).await?),
        EmptySubscription,
    );
    let upgrade = async move |upgrade: WebSocketUpgrade| {
        upgrade
            .protocols(["graphql-transport-ws"])
            .on_upgrade(|socket| subscriptions.serve(socket))
    };
    let post = async move |Json(request): Json<Request>| Json(schema.execute(request).await);
    let router = Router::new().route("/graphql", get(upgrade).post(post));

    let own = TcpListener::bind("127.0.0.1:0").await?;
    let stock = TcpListener::bind("127.0.0.1:0").await?;
    println!(
        "http://{}/graphql\nws://{}/graphql",
        own.local_addr()?,
        stock.local_addr()?
    );
    tokio::spawn(api::serve(
        own,
        app,
        api::Settings::default(),
        Default::default(),
    ));
    let stock = stock.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(stock, router).await?)
}

#[derive(Clone)]
struct Subscriptions(api::StockSubscriptions);

impl Subscriptions {
    async fn serve(self, socket: ws::WebSocket) {
        let (mut sink, input) = socket.split();
        let input = input.scan((), |(), message| {
            future::ready(message.ok().map(Message::into_data))
        });
        let mut output = Box::pin(WebSocket::new(self, input, WebSocketProtocols::GraphQLWS));
        while let Some(WsMessage::Text(text)) = output.next().await {
            if sink.send(Message::text(text)).await.is_err() {
                break;
            }
        }
    }
}

impl Executor for Subscriptions {
    async fn execute(&self, request: Request) -> Response {
        self.0(request).next().await.unwrap_or_default()
    }

    fn execute_stream(
        &self,
        request: Request,
        _: Option<Arc<Data>>,
    ) -> BoxStream<'static, Response> {
        self.0(request)
    }
}

struct Query(Arc<AtomicU64>);

#[Object]
impl Query {
    async fn statements(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

struct Mutation(DatabaseConnection);

#[Object]
impl Mutation {
    /// Stores a turn, with no rules and no login.
    async fn turn(&self, game: i32) -> Result<i32, DbErr> {
        let txn = self.0.begin().await?;
        let sql = |text, values: Vec<_>| {
            Statement::from_sql_and_values(DbBackend::Postgres, text, values)
        };
        let select = "SELECT version, state FROM floor_games WHERE id = $1 FOR UPDATE";
        let row = txn.query_one_raw(sql(select, vec![game.into()])).await?;
        let row = row.ok_or(DbErr::RecordNotUpdated)?;
        let version = row.try_get::<i32>("", "version")? + 1;

        let update = "UPDATE floor_games SET version = $2, state = $3::jsonb WHERE id = $1";
        let values = vec![game.into(), version.into(), floor::state().into()];
        txn.execute_raw(sql(update, values)).await?;

        let insert = "INSERT INTO floor_events VALUES ($1, $2, $3::jsonb)";
        let values = vec![game.into(), version.into(), floor::EVENT.into()];
        txn.execute_raw(sql(insert, values)).await?;

        txn.commit().await?;
        Ok(version)
    }
}
