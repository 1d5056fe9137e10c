use std::{collections::HashMap, ops::Deref};

use super::{Json, Socket, Value, json};

/// Tests send the operations that front ends are written against, wherever there is one.
pub const CONTRACT: &str = include_str!("../../../contract.graphql");
pub const PASSWORD: &str = "correct horse battery";
pub const SESSION: &str =
    "session { accessToken refreshToken viewer { teams { id decks { id } } } }";

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: Option<String>,
    http: reqwest::Client,
}

/// A whole GraphQL response with one top-level field.
#[derive(Debug)]
pub struct Reply(pub Value);

impl Reply {
    fn field(&self) -> Value {
        self.0["data"]
            .as_object()
            .and_then(|data| data.values().next())
            .cloned()
            .unwrap_or_default()
    }

    /// Gives the field's value, and fails the test on any error.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(
            self.0["errors"].is_null()
                && self.field()["userErrors"]
                    .as_array()
                    .is_none_or(Vec::is_empty),
            "{}",
            self.0
        );
        self.field()
    }

    #[track_caller]
    pub fn user_errors(self) -> Value {
        assert!(self.0["errors"].is_null(), "{}", self.0);
        self.field()["userErrors"].clone()
    }

    /// Describes the errors: a user error as `CODE at path`, and a top-level error as `!CODE`.
    #[track_caller]
    pub fn refusal(self) -> String {
        let describe = |error: &Value| match error["field"].as_array() {
            Some(path) => format!(
                "{} at {}",
                error["code"].text(),
                path.iter().map(Json::text).collect::<Vec<_>>().join(".")
            ),
            None => error["code"].text().to_owned(),
        };
        let reasons: Vec<_> = match self.0["errors"].as_array() {
            Some(errors) => {
                assert!(self.field().is_null(), "{}", self.0);
                errors
                    .iter()
                    .map(|error| format!("!{}", error["extensions"]["code"].text()))
                    .collect()
            }
            None => self.field()["userErrors"]
                .list()
                .iter()
                .map(describe)
                .collect(),
        };
        reasons.join(", ")
    }
}

impl Client {
    pub fn new(url: &str) -> Self {
        service::set_up_tls();
        Self {
            url: url.into(),
            token: None,
            http: reqwest::Client::builder()
                // Reading the system's certificates takes longer than most requests.
                .tls_certs_only([])
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .build()
                .unwrap(),
        }
    }

    pub fn with_token(&self, token: &Value) -> Self {
        Self {
            token: Some(token.text().into()),
            ..self.clone()
        }
    }

    pub fn request(&self, method: reqwest::Method, suffix: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(method, format!("{}{suffix}", self.url));
        self.token
            .iter()
            .fold(request, reqwest::RequestBuilder::bearer_auth)
    }

    /// Begins a GET request for one of the server's other routes.
    pub fn route(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(self.url.replace("/graphql", path))
    }

    pub fn at(&self, url: &str) -> Self {
        Self {
            url: url.into(),
            ..self.clone()
        }
    }

    pub async fn post(&self, body: Value) -> reqwest::Result<Reply> {
        Ok(Reply(
            self.request(reqwest::Method::POST, "")
                .json(&body)
                .send()
                .await?
                .json()
                .await?,
        ))
    }

    pub async fn query(&self, query: &str, variables: Value) -> Reply {
        self.post(json!({ "query": query, "variables": variables }))
            .await
            .unwrap()
    }

    /// Runs an operation of the contract.
    pub async fn call(&self, operation: &str, variables: Value) -> Reply {
        self.post(contract(operation, variables)).await.unwrap()
    }

    /// Runs the mutation `name`, selecting `fields` and its errors.
    pub async fn mutate(&self, name: &str, input: Value, fields: &str) -> Reply {
        self.post(mutation(name, input, fields)).await.unwrap()
    }

    /// Reads each series of `/metrics`, by its name without `dugout_`.
    pub async fn metrics(&self) -> HashMap<String, f64> {
        let page = self
            .route("/metrics")
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap();
        let series = page
            .lines()
            .filter_map(|line| line.strip_prefix("dugout_")?.rsplit_once(' '));
        series
            .map(|(name, value)| (name.into(), value.parse().unwrap()))
            .collect()
    }

    pub async fn socket(&self) -> Socket {
        Socket::open(self).await.initialised(self).await
    }

    pub async fn register(&self, username: &str, league: &str) -> Manager {
        let input = json!({ "email": format!("{username}@example.com"), "username": username, "password": PASSWORD, "league": league });
        self.signed_in(&self.mutate("accountRegister", input, SESSION).await.ok()["session"])
    }

    /// Makes a manager from a reply that has the fields of [`SESSION`].
    pub fn signed_in(&self, session: &Value) -> Manager {
        let team = &session["viewer"]["teams"][0];
        Manager {
            client: self.with_token(&session["accessToken"]),
            refresh_token: session["refreshToken"].clone(),
            team: team["id"].clone(),
            deck: team["decks"][0]["id"].clone(),
        }
    }
}

pub fn mutation(name: &str, input: Value, fields: &str) -> Value {
    let input_type = format!("{}{}Input", name[..1].to_uppercase(), &name[1..]);
    let errors =
        "userErrors { code field message cardId rosterSlot validPositions currentPrice line }";
    let query = format!(
        "mutation ($input: {input_type}!) {{ {name}(input: $input) {{ {fields} {errors} }} }}"
    );
    json!({ "query": query, "variables": { "input": input } })
}

pub fn contract(operation: &str, variables: Value) -> Value {
    json!({ "query": CONTRACT, "operationName": operation, "variables": variables })
}

/// A signed-in user, with the ids of their team and its starter deck.
#[derive(Clone)]
pub struct Manager {
    pub client: Client,
    pub refresh_token: Value,
    pub team: Value,
    pub deck: Value,
}

impl Manager {
    /// Gets new tokens, after the clock has been moved past the access token's life.
    pub async fn renew(&mut self) {
        let input = json!({ "refreshToken": self.refresh_token });
        let session = self
            .mutate(
                "sessionRefresh",
                input,
                "session { accessToken refreshToken }",
            )
            .await
            .ok()["session"]
            .take();
        self.client = self.with_token(&session["accessToken"]);
        self.refresh_token = session["refreshToken"].clone();
    }
}

impl Deref for Manager {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
