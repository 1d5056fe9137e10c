//! One HTTP connection. It is hyper's bare one, since the load shares the server's cores.

use std::{net::SocketAddr, sync::LazyLock};

use anyhow::{Context, ensure};
use http_body_util::BodyExt;
use hyper::{Request, body::Bytes, client::conn::http1, header};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;

/// The contract's definitions and the benchmark's own.
static DEFINITIONS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let texts = [
        include_str!("../contract.graphql"),
        include_str!("operations.graphql"),
    ];
    let lines = texts
        .into_iter()
        .flat_map(str::lines)
        .filter_map(|line| line.split('#').next());
    let text = lines.collect::<Vec<_>>().join("\n");
    text.split_inclusive("\n}")
        .map(|definition| definition.trim().into())
        .collect()
});

/// An operation with the fragments that it uses, as a client's code generator would send it.
pub fn document(name: &str) -> String {
    let name_of = |definition: &str| definition.split([' ', '(']).nth(1).map(String::from);
    let mut wanted = vec![name.to_owned()];
    let mut text = String::new();
    for place in 0.. {
        let Some(name) = wanted.get(place).cloned() else {
            break;
        };
        let definition = DEFINITIONS
            .iter()
            .find(|definition| name_of(definition).as_ref() == Some(&name));
        let definition = definition.unwrap_or_else(|| panic!("{name} is not defined"));
        for spread in definition
            .split_whitespace()
            .filter_map(|word| word.strip_prefix("..."))
        {
            if !spread.is_empty() && !wanted.iter().any(|name| name == spread) {
                wanted.push(spread.into());
            }
        }
        text += definition;
        text.push('\n');
    }
    text
}

pub struct Client(http1::SendRequest<String>);

impl Client {
    pub async fn connect(address: SocketAddr) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self(sender))
    }

    /// The value of the document's one field. Any error fails, a user error too.
    pub async fn send(
        &mut self,
        token: Option<&str>,
        document: &str,
        variables: Value,
    ) -> anyhow::Result<Value> {
        let body = self.post(token, document, variables).await?;
        let mut reply: Value = serde_json::from_slice(&body)?;
        ensure!(reply["errors"].is_null(), "{reply}");
        let field = reply["data"]
            .as_object_mut()
            .and_then(|data| data.values_mut().next())
            .context("no data")?
            .take();
        ensure!(
            field["userErrors"].as_array().is_none_or(Vec::is_empty),
            "{field}"
        );
        Ok(field)
    }

    /// The reply's body, unread.
    pub async fn post(
        &mut self,
        token: Option<&str>,
        document: &str,
        variables: Value,
    ) -> anyhow::Result<Bytes> {
        let mut request = Request::post("/graphql")
            .header(header::HOST, "localhost")
            .header(header::CONTENT_TYPE, "application/json");
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request =
            request.body(json!({ "query": document, "variables": variables }).to_string())?;
        self.0.ready().await?;
        Ok(self
            .0
            .send_request(request)
            .await?
            .into_body()
            .collect()
            .await?
            .to_bytes())
    }
}
