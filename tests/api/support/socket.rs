//! A bare `graphql-transport-ws` client, which can also say what a proper one never would.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{ClientRequestBuilder, Error, Message, protocol::CloseFrame},
};

use super::{Client, PATIENCE, Reply, Value, client::contract, json};

pub struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn open(client: &Client) -> Self {
        Self::try_open(client).await.unwrap()
    }

    pub async fn try_open(client: &Client) -> Result<Self, Error> {
        Self::try_open_as(client, "graphql-transport-ws", None).await
    }

    /// Opens a socket for `protocol`, with this `Authorization` on its upgrade.
    pub async fn try_open_as(
        client: &Client,
        protocol: &str,
        authorization: Option<&str>,
    ) -> Result<Self, Error> {
        let mut request =
            ClientRequestBuilder::new(client.url.replace("http:", "ws:").parse().unwrap())
                .with_sub_protocol(protocol);
        if let Some(authorization) = authorization {
            request = request.with_header("authorization", authorization);
        }
        Ok(Self(
            tokio_tungstenite::connect_async_with_config(request, None, true)
                .await?
                .0,
        ))
    }

    pub async fn init(&mut self, client: &Client) {
        self.send(json!({ "type": "connection_init", "payload": { "authorization": client.token.as_ref().map(|token| format!("Bearer {token}")) } })).await;
    }

    pub(super) async fn initialised(mut self, client: &Client) -> Self {
        self.init(client).await;
        assert_eq!(self.receive().await, json!({ "type": "connection_ack" }));
        self
    }

    pub async fn send(&mut self, message: Value) {
        self.0
            .send(Message::text(message.to_string()))
            .await
            .unwrap();
    }

    /// Gives the next message, or `{"closed": CODE}`.
    pub async fn receive(&mut self) -> Value {
        self.try_receive().await.expect("the socket broke")
    }

    /// Gives the next message, or `None` if the connection breaks.
    pub async fn try_receive(&mut self) -> Option<Value> {
        loop {
            let next = tokio::time::timeout(PATIENCE, self.0.next()).await;
            match next.expect("the socket stays silent")?.ok()? {
                Message::Text(text) => return Some(serde_json::from_str(&text).unwrap()),
                Message::Close(frame) => {
                    return Some(json!({ "closed": u16::from(frame.unwrap().code) }));
                }
                _ => {}
            }
        }
    }

    /// Subscribes, or gives `None` if the server is down or goes down meanwhile.
    pub async fn try_subscribe(client: &Client, query: &str) -> Option<Self> {
        let mut socket = Self::try_open(client).await.ok()?;
        let subscribe = json!({ "type": "subscribe", "id": "1", "payload": { "query": query } });
        for message in [json!({ "type": "connection_init" }), subscribe] {
            socket
                .0
                .send(Message::text(message.to_string()))
                .await
                .ok()?;
        }
        (socket.try_receive().await?["type"] == "connection_ack").then_some(socket)
    }

    pub async fn close(&mut self) {
        self.0
            .close(Some(CloseFrame {
                code: 1000.into(),
                reason: "".into(),
            }))
            .await
            .unwrap();
    }

    pub async fn start(mut self, payload: Value) -> Self {
        self.send(json!({ "type": "subscribe", "id": "1", "payload": payload }))
            .await;
        self
    }

    /// Starts an operation of the contract.
    pub async fn subscribe(self, operation: &str, variables: Value) -> Self {
        self.start(contract(operation, variables)).await
    }

    /// Gives the next result, or `None` once the operation is complete.
    pub async fn next(&mut self) -> Option<Value> {
        let mut message = self.receive().await;
        match message["type"].as_str() {
            Some("next") => Some(Reply(message["payload"].take()).ok()),
            Some("complete") => None,
            _ => panic!("unexpected: {message}"),
        }
    }

    pub async fn until_complete(mut self) -> Vec<Value> {
        let mut results = Vec::new();
        while let Some(result) = self.next().await {
            results.push(result);
        }
        results
    }

    /// Gives the code of the error that ends the operation.
    pub async fn error(mut self) -> Value {
        let message = self.receive().await;
        assert_eq!(message["type"], "error", "{message}");
        message["payload"][0]["extensions"]["code"].clone()
    }
}
