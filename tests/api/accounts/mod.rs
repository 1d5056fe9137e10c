//! Accounts, with the requests that their tests share.

mod registration;
mod sessions;

use chrono::TimeDelta;
use futures_util::future::join_all;

use crate::support::*;

async fn register(server: &Server, email: &str, username: &str, password: &str) -> Reply {
    server
        .stranger()
        .call(
            "Register",
            json!({ "email": email, "username": username, "password": password }),
        )
        .await
}

async fn sign_in(server: &Server, login: &str, password: &str) -> Reply {
    server
        .stranger()
        .mutate(
            "accountSignIn",
            json!({ "login": login, "password": password }),
            "session { accessToken refreshToken }",
        )
        .await
}

async fn refresh(server: &Server, token: &Value) -> Reply {
    server
        .stranger()
        .mutate(
            "sessionRefresh",
            json!({ "refreshToken": token }),
            "session { accessToken refreshToken }",
        )
        .await
}

async fn who(client: &Client) -> Reply {
    client.query("{ viewer { username } }", json!({})).await
}
