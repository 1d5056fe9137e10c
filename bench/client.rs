//! Sends GraphQL over one HTTP connection. It uses bare hyper, since the load shares the server's cores.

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

/// Gives an operation with the fragments that it uses, as a client's code generator would send it.
pub fn document(name: &str) -> String {
    let mut definitions = vec![definition(name)];
    let mut searched = 0;
    while let Some(&next) = definitions.get(searched) {
        for fragment in spreads(next).map(definition) {
            if !definitions.contains(&fragment) {
                definitions.push(fragment);
            }
        }
        searched += 1;
    }
    definitions.join("\n") + "\n"
}

fn definition(name: &str) -> &'static str {
    DEFINITIONS
        .iter()
        .find(|definition| definition.split([' ', '(']).nth(1) == Some(name))
        .unwrap_or_else(|| panic!("{name} is not defined"))
}

/// Lists the names of the fragments that a definition uses.
fn spreads(definition: &str) -> impl Iterator<Item = &str> {
    definition
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("..."))
        .filter(|name| !name.is_empty())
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

    /// Gives the value of the document's one field. Any error fails, a user error too.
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

    /// Gives the reply's body without parsing it.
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
        let response = self.0.send_request(request).await?;
        Ok(response.into_body().collect().await?.to_bytes())
    }
}
