//! The upgrade to a WebSocket, and its frames.
//!
//! axum's own socket hides the connection under it, and keeps a write buffer that is as large as its largest message.

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, header},
    response::Response,
};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tungstenite::{
    Message,
    handshake::server::create_response_with_body,
    protocol::{
        Role, WebSocketConfig,
        frame::{
            FrameHeader,
            coding::{Data, OpCode},
        },
    },
};

use super::protocol::{Close, Dialect};
use crate::transport::LARGEST_REQUEST;

/// Clients say little, and the default is 128 KB a socket.
const READ_BUFFER_BYTES: usize = 512;

/// A request to open a socket.
pub(in crate::transport) struct Upgrade {
    /// The reply that agrees to it.
    pub(super) reply: Response,
    /// This is `None` if the client offers no protocol that is spoken here.
    pub(super) dialect: Option<Dialect>,
    pub(super) connection: OnUpgrade,
}

impl Upgrade {
    /// Gives `None` for any other sort of request.
    pub fn of(request: &mut Request) -> Option<Self> {
        let mut reply = create_response_with_body(request, Body::empty).ok()?;
        let connection = request.extensions_mut().remove()?;
        let lines = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL);
        let offered: Vec<_> = lines
            .iter()
            .filter_map(|line| line.to_str().ok())
            .flat_map(|line| line.split(',').map(str::trim))
            .collect();
        let dialect = Dialect::BY_PREFERENCE
            .into_iter()
            .find(|dialect| offered.contains(&dialect.name()));
        if let Some(dialect) = dialect {
            let name = HeaderValue::from_static(dialect.name());
            let headers = reply.headers_mut();
            headers.insert(header::SEC_WEBSOCKET_PROTOCOL, name);
        }
        Some(Self {
            reply,
            dialect,
            connection,
        })
    }
}

/// An open socket. The listener fails a write that the peer does not take in time.
pub(super) struct Wire {
    stream: WebSocketStream<TokioIo<Upgraded>>,
    /// Nothing may follow a frame that was broken off, or the reply to the peer's close.
    may_send: bool,
}

impl Wire {
    /// Waits for the reply to be sent. It gives `None` if the peer has left first.
    pub async fn open(connection: OnUpgrade) -> Option<Self> {
        let connection = TokioIo::new(connection.await.ok()?);
        let settings = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(LARGEST_REQUEST))
            .max_frame_size(Some(LARGEST_REQUEST));
        let stream = WebSocketStream::from_raw_socket(connection, Role::Server, Some(settings));
        Some(Self {
            stream: stream.await,
            may_send: true,
        })
    }

    pub async fn receive(&mut self) -> Result<Message, Close> {
        match self.stream.next().await.ok_or(Close::Gone)? {
            Ok(message) => {
                self.may_send &= !message.is_close();
                Ok(message)
            }
            Err(tungstenite::Error::Capacity(_)) => Err(Close::TooLarge),
            Err(_) => Err(Close::Malformed),
        }
    }

    /// Sends a ping or a close.
    pub async fn send_control(&mut self, message: Message) -> Result<(), Close> {
        if !self.may_send {
            return Err(Close::Unavailable);
        }
        let sent = self.stream.send(message).await;
        sent.map_err(|_| Close::Unavailable)
    }

    /// Sends text straight to the connection, so that the socket holds no room for it afterwards.
    pub async fn send_text(&mut self, text: String) -> Result<(), Close> {
        if !self.may_send {
            return Err(Close::Unavailable);
        }
        let frame = text_frame(text).map_err(|_| Close::Unavailable)?;
        // The library may have a pong that is half sent.
        self.stream.flush().await.map_err(|_| Close::Unavailable)?;
        self.may_send = false;
        let sent = self.stream.get_mut().write_all(&frame).await;
        sent.map_err(|_| Close::Unavailable)?;
        self.may_send = true;
        Ok(())
    }
}

fn text_frame(text: String) -> tungstenite::Result<Vec<u8>> {
    let header = FrameHeader {
        opcode: OpCode::Data(Data::Text),
        ..FrameHeader::default()
    };
    let length = text.len() as u64;
    let mut frame = Vec::with_capacity(header.len(length) + text.len());
    header.format(length, &mut frame)?;
    frame.append(&mut text.into_bytes());
    Ok(frame)
}
