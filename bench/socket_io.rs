//! Speaks as much of socket.io as boardgame.io needs, on a WebSocket of its own.

use std::net::SocketAddr;

use anyhow::ensure;
use serde_json::Value;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Utf8Bytes};

use crate::socket::Socket;

const PING: &str = "2";
const PONG: &str = "3";
const CONNECT: &str = "40";
const EVENT: &str = "42";

/// The server closes one that is not read for 20 s, since its pings then go unanswered.
pub struct SocketIo {
    socket: Socket,
    namespace: &'static str,
}

impl SocketIo {
    pub async fn connect(address: SocketAddr, namespace: &'static str) -> anyhow::Result<Self> {
        let url = format!("ws://{address}/socket.io/?EIO=4&transport=websocket");
        let mut socket = Socket::open(address, ClientRequestBuilder::new(url.parse()?)).await?;
        let _handshake = socket.next_text().await?;
        socket.send_text(format!("{CONNECT}/{namespace},")).await?;
        let mut connected = Self { socket, namespace };
        connected.next_packet(CONNECT).await?;
        Ok(connected)
    }

    /// Sends an array of the event's name and its arguments.
    pub async fn emit(&mut self, event: Value) -> anyhow::Result<()> {
        let packet = format!("{EVENT}/{},{event}", self.namespace);
        self.socket.send_text(packet).await
    }

    /// Gives the next event without parsing it.
    pub async fn next_event(&mut self) -> anyhow::Result<Utf8Bytes> {
        self.next_packet(EVENT).await
    }

    async fn next_packet(&mut self, kind: &str) -> anyhow::Result<Utf8Bytes> {
        loop {
            let packet = self.socket.next_text().await?;
            if packet != PING {
                ensure!(packet.starts_with(kind), "an unexpected packet: {packet}");
                return Ok(packet);
            }
            self.socket.send_text(PONG.into()).await?;
        }
    }
}
