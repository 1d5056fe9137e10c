//! What is served beside the API.

use std::{fs, io::Read, os::unix::fs::symlink};

use api::FrontEnd;
use flate2::read::GzDecoder;
use nix::sys::signal::Signal;
use reqwest::{Response, header};
use service::ImageHosts;
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::*;

const INDEX: &str = "<!doctype html><title>Our league</title>";
const SECRET: &str = "not for the web";
const SCRIPT: &str = "/assets/app-1a2b.js";

fn script() -> String {
    "console.log('play ball');\n".repeat(500)
}

/// Makes a front end in `dist`, with secret files in and beside it.
fn built() -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::create_dir_all(dir.path().join("dist/assets")).unwrap();
    for (name, contents) in [
        ("dist/index.html", INDEX),
        ("dist/favicon.svg", "<svg/>"),
        ("dist/app.webmanifest", "{}"),
        ("dist/assets/app-1a2b.js", &script()),
        ("dist/assets/app-3c4d.css", "a {}"),
        ("dist/assets/a font.woff2", "wOF2"),
        ("dist/.env", SECRET),
        ("secret.txt", SECRET),
    ] {
        fs::write(dir.path().join(name), contents).unwrap();
    }
    symlink("../secret.txt", dir.path().join("dist/link.txt")).unwrap();
    dir
}

async fn serving(dir: &TempDir) -> Server {
    let front_end = FrontEnd::in_folder(&dir.path().join("dist")).unwrap();
    Server::start_with(|setup| {
        setup.api.front_end = front_end;
        setup.service.image_hosts = ImageHosts(vec!["images.example.com".parse().unwrap()]);
    })
    .await
}

async fn get(client: &Client, path: &str) -> Response {
    client.route(path).send().await.unwrap()
}

async fn text(client: &Client, path: &str) -> String {
    get(client, path).await.text().await.unwrap()
}

fn field<'a>(response: &'a Response, name: &str) -> &'a str {
    response
        .headers()
        .get(name)
        .map_or("", |value| value.to_str().unwrap())
}

fn host(client: &Client) -> &str {
    client.url.split('/').nth(2).unwrap()
}

/// Sends a request that no client library has tidied, and gives the whole reply.
async fn raw(client: &Client, method: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(host(client)).await.unwrap();
    let mut reply = String::new();
    let request =
        format!("{method} {path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    reply
}

#[tokio::test]
async fn files_have_their_types_and_only_hashed_ones_are_kept() {
    let dir = built();
    let server = serving(&dir).await;
    let for_good = "public, max-age=31536000, immutable";
    for (path, kind, keep) in [
        ("/", "text/html; charset=utf-8", "no-cache"),
        ("/index.html", "text/html; charset=utf-8", "no-cache"),
        ("/favicon.svg", "image/svg+xml", "no-cache"),
        ("/app.webmanifest", "application/manifest+json", "no-cache"),
        (SCRIPT, "text/javascript; charset=utf-8", for_good),
        (
            "/assets/app-3c4d.css?v=2",
            "text/css; charset=utf-8",
            for_good,
        ),
        ("/assets/a%20font.woff2", "font/woff2", for_good),
    ] {
        let reply = get(&server.stranger(), path).await;
        let names = [
            "content-type",
            "cache-control",
            "x-content-type-options",
            "referrer-policy",
        ];
        assert_eq!(reply.status(), 200, "{path}");
        assert_eq!(
            names.map(|name| field(&reply, name)),
            [kind, keep, "nosniff", "no-referrer"]
        );
    }
}

#[tokio::test]
async fn a_page_gets_the_index_and_a_missing_file_or_route_does_not() {
    let dir = built();
    let server = serving(&dir).await;
    let client = server.stranger();
    for page in ["/", "/sign-in?code=a.b", "/games/game_01", "/games/"] {
        assert_eq!(text(&client, page).await, INDEX, "{page}");
    }
    let visit = async |path| {
        client
            .route(path)
            .header(header::ACCEPT, "text/html")
            .send()
            .await
            .unwrap()
    };
    assert_eq!(visit("/users/j.doe").await.text().await.unwrap(), INDEX);
    assert_eq!(get(&client, "/pictures/gone.png").await.status(), 404);
    for missing in [
        "/assets/gone.js",
        "/assets/gone",
        "/assets/",
        "/robots.txt",
        "/graphql/a/b",
        "/auth/discord/x",
        "/export/x",
    ] {
        let reply = visit(missing).await;
        assert_eq!(
            (reply.status().as_u16(), field(&reply, "cache-control")),
            (404, "no-store"),
            "{missing}"
        );
    }

    let head = raw(&client, "HEAD", "/sign-in").await;
    assert!(
        head.contains(&format!("content-length: {}\r\n", INDEX.len()))
            && head.ends_with("\r\n\r\n"),
        "{head}"
    );
    assert!(
        raw(&client, "POST", "/sign-in")
            .await
            .starts_with("HTTP/1.1 405")
    );
    assert_eq!(text(&client, "/healthz").await, "ok\n");
    assert!(
        visit("/graphql")
            .await
            .text()
            .await
            .unwrap()
            .contains("explorer.js")
    );
}

#[tokio::test]
async fn nothing_hidden_or_outside_the_folder_is_served() {
    let dir = built();
    let server = serving(&dir).await;
    let absolute = format!("/{}/secret.txt", dir.path().display());
    for path in [
        "/../secret.txt",
        "/assets/../../secret.txt",
        "/%2e%2e/secret.txt",
        "/..%2fsecret.txt",
        "/..%5csecret.txt",
        "/index.html%00",
        "/%ff",
        "/.env",
        "/%2eenv",
        "/link.txt",
        &absolute,
    ] {
        let reply = raw(&server.stranger(), "GET", path).await;
        assert!(
            reply.starts_with("HTTP/1.1 404") && !reply.contains(SECRET),
            "{path}: {reply}"
        );
    }
}

#[tokio::test]
async fn a_file_is_gzipped_for_those_who_ask_and_sent_again_once_it_changes() {
    let dir = built();
    let server = serving(&dir).await;
    let client = server.stranger();
    let with = async |path, name, value: &str| {
        client.route(path).header(name, value).send().await.unwrap()
    };
    let reply = with(SCRIPT, header::ACCEPT_ENCODING, "br, gzip;q=0.8").await;
    assert_eq!(
        [field(&reply, "content-encoding"), field(&reply, "vary")],
        ["gzip", "accept-encoding"]
    );
    let gzipped = reply.bytes().await.unwrap();
    let mut unzipped = String::new();
    GzDecoder::new(&gzipped[..])
        .read_to_string(&mut unzipped)
        .unwrap();
    assert!(
        unzipped == script() && gzipped.len() < 200,
        "{}",
        gzipped.len()
    );
    for refusal in ["identity", "gzip;q=0"] {
        assert_eq!(
            with(SCRIPT, header::ACCEPT_ENCODING, refusal)
                .await
                .text()
                .await
                .unwrap(),
            script()
        );
    }

    let tag = field(&get(&client, "/").await, "etag").to_owned();
    assert_eq!(with("/", header::IF_NONE_MATCH, &tag).await.status(), 304);
    fs::write(dir.path().join("dist/index.html"), "Rebuilt").unwrap();
    assert_eq!(
        with("/", header::IF_NONE_MATCH, &tag)
            .await
            .text()
            .await
            .unwrap(),
        "Rebuilt"
    );
}

#[tokio::test]
async fn the_policy_allows_only_this_server_and_the_image_hosts() {
    let dir = built();
    let server = serving(&dir).await;
    let client = server.stranger();
    let policy = async |host: &str| {
        let reply = client
            .route("/games/1")
            .header(header::HOST, host)
            .send()
            .await
            .unwrap();
        field(&reply, "content-security-policy").to_owned()
    };
    let own = host(&client);
    let expected = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; manifest-src 'self'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
         img-src 'self' https://images.example.com; connect-src 'self' ws://{own} wss://{own}"
    );
    assert_eq!(policy(own).await, expected);
    assert_eq!(policy("a; script-src *").await, expected);
    assert!(
        policy("localhost:4000")
            .await
            .contains("'self' ws://localhost:4000 wss://localhost:4000 ")
    );
}

#[tokio::test]
async fn without_a_front_end_a_page_says_how_to_add_one() {
    let server = Server::start().await;
    let dir = TempDir::new().unwrap();
    for front_end in [
        FrontEnd::Missing,
        FrontEnd::Embedded(|_| None),
        FrontEnd::Folder(dir.path().join("dist")),
    ] {
        let client = server
            .sibling_with(|setup| setup.api.front_end = front_end)
            .await
            .stranger();
        let page = text(&client, "/").await;
        for part in ["href=\"/graphql\"", "--web-dir", "href=\"/stand-in.css\""] {
            assert!(page.contains(part), "{page}");
        }
        assert_eq!(
            field(&get(&client, "/stand-in.css").await, "content-type"),
            "text/css; charset=utf-8"
        );
    }
    let embedded =
        FrontEnd::Embedded(|name| (name == "index.html").then_some(INDEX.as_bytes().into()));
    let client = server
        .sibling_with(|setup| setup.api.front_end = embedded)
        .await
        .stranger();
    assert_eq!(text(&client, "/sign-in").await, INDEX);
}

#[tokio::test]
async fn the_program_serves_web_dir_and_refuses_one_without_an_index() {
    let dir = built();
    let database = TestDatabase::new();
    let command = |folder: &str| {
        let mut command = dugout(dir.path());
        command
            .env("DATABASE_URL", database.url())
            .args(["--log", "error", "--web-dir"])
            .arg(dir.path().join(folder));
        command
    };
    for folder in ["dist/assets", "nowhere"] {
        let refusal = outcome(command(folder).args(["serve", "--listen", "127.0.0.1:0"]))
            .await
            .unwrap_err();
        assert!(
            refusal.contains("--web-dir")
                && refusal.contains(&format!("{folder} has no index.html")),
            "{refusal}"
        );
    }
    let node = Dugout::start(&mut command("dist")).await;
    assert_eq!(text(&node.client, "/").await, INDEX);
    assert!(node.stop(Signal::SIGTERM).await);
}
