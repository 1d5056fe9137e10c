//! Sends GraphQL, or other JSON, over one HTTP connection. It uses bare hyper, since the load shares the server's cores.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use http_body_util::BodyExt;
use hyper::{Request, body::Bytes, client::conn::http1, header, http::request};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;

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
        let mut request = json_request("/graphql");
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let request =
            request.body(json!({ "query": document, "variables": variables }).to_string())?;
        self.body_of(request).await
    }

    pub async fn post_json(&mut self, path: &str, body: Value) -> anyhow::Result<Value> {
        let reply = self
            .body_of(json_request(path).body(body.to_string())?)
            .await?;
        serde_json::from_slice(&reply).with_context(|| format!("{path} answered {reply:?}"))
    }

    /// Reads one series of the server's `/metrics`.
    pub async fn metric(&mut self, name: &str) -> anyhow::Result<f64> {
        let request = Request::get("/metrics").header(header::HOST, "localhost");
        let body = self.body_of(request.body(String::new())?).await?;
        let mut lines = str::from_utf8(&body)?.lines();
        let value = lines.find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
        value.with_context(|| format!("there is no {name}"))
    }

    async fn body_of(&mut self, request: Request<String>) -> anyhow::Result<Bytes> {
        self.0.ready().await?;
        let response = self.0.send_request(request).await?;
        Ok(response.into_body().collect().await?.to_bytes())
    }
}

fn json_request(path: &str) -> request::Builder {
    Request::post(path)
        .header(header::HOST, "localhost")
        .header(header::CONTENT_TYPE, "application/json")
}
