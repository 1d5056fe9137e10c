//! Subscribes to a game's full `gameState`, or to anything else, on a WebSocket of its own.

use std::{net::SocketAddr, sync::LazyLock};

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, Utf8Bytes, protocol::WebSocketConfig},
};

use crate::documents::document;

const READ_BUFFER: usize = 6144;

static SPECTATE: LazyLock<String> = LazyLock::new(|| document("Spectate"));

pub struct Socket(WebSocketStream<TcpStream>);

/// One state that a socket was sent.
#[derive(Clone, Copy)]
pub struct Frame {
    pub sequence: u64,
    pub bytes: usize,
}

impl Socket {
    /// Subscribes, and returns once the socket has been sent the game as it stands.
    pub async fn watch(
        address: SocketAddr,
        token: Option<&str>,
        game: &Value,
    ) -> anyhow::Result<Self> {
        let payload = json!({ "query": *SPECTATE, "variables": { "gameId": game } });
        let mut socket = Self::subscribe(address, token, payload).await?;
        socket.next().await?;
        Ok(socket)
    }

    pub async fn subscribe(
        address: SocketAddr,
        token: Option<&str>,
        payload: Value,
    ) -> anyhow::Result<Self> {
        let request = ClientRequestBuilder::new(format!("ws://{address}/graphql").parse()?)
            .with_sub_protocol("graphql-transport-ws");
        let mut socket = Self::open(address, request).await?;
        let authorization = token.map(|token| format!("Bearer {token}"));
        let init =
            json!({ "type": "connection_init", "payload": { "authorization": authorization } });
        socket.send_text(init.to_string()).await?;
        socket.next_text().await?;
        let subscribe = json!({ "type": "subscribe", "id": "1", "payload": payload });
        socket.send_text(subscribe.to_string()).await?;
        Ok(socket)
    }

    pub async fn open(address: SocketAddr, request: ClientRequestBuilder) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        let settings = WebSocketConfig::default();
        stream.set_nodelay(true)?;
        let (socket, _) = client_async_with_config(
            request,
            stream,
            Some(settings.read_buffer_size(READ_BUFFER)),
        )
        .await?;
        Ok(Self(socket))
    }

    pub async fn send_text(&mut self, text: String) -> anyhow::Result<()> {
        Ok(self.0.send(Message::text(text)).await?)
    }

    /// Waits for a state. It reads only the sequence, since parsing every frame would take more of the cores than sending it does.
    pub async fn next(&mut self) -> anyhow::Result<Frame> {
        let text = self.next_text().await?;
        Ok(Frame {
            sequence: sequence_in(&text)?.0,
            bytes: text.len(),
        })
    }

    pub async fn next_text(&mut self) -> anyhow::Result<Utf8Bytes> {
        loop {
            match self.0.next().await.context("the socket was closed")?? {
                Message::Text(text) => return Ok(text),
                Message::Close(reason) => bail!("the socket was closed: {reason:?}"),
                _ => {}
            }
        }
    }
}

/// Gives the sequence of the game in a frame, and the text that follows it.
pub fn sequence_in(frame: &str) -> anyhow::Result<(u64, &str)> {
    let (sequence, rest) = frame
        .split_once(r#""sequence":"#)
        .and_then(|(_, rest)| rest.split_once(','))
        .with_context(|| format!("this is no state: {frame}"))?;
    Ok((sequence.parse()?, rest))
}
