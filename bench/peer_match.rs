//! Plays both sides of a match on boardgame.io, and watches one.

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tokio::time::{self, Duration};

use crate::{client::Client, server::Server, socket_io::SocketIo};

const GAME: &str = "baseball";
/// A move that boardgame.io refuses gets no answer at all.
const REFUSED_AFTER: Duration = Duration::from_secs(60);

pub struct PeerMatch {
    id: String,
    credentials: Vec<Value>,
    /// How many turns have been answered, which is also the number of the state.
    pub turns: usize,
    player_to_act: usize,
    pub is_over: bool,
}

async fn connect(server: &Server) -> anyhow::Result<SocketIo> {
    SocketIo::connect(server.socket_address, GAME).await
}

impl PeerMatch {
    /// Creates a match in the lobby, and seats both players.
    pub async fn start(lobby: &mut Client, cards_a_team: usize) -> anyhow::Result<Self> {
        let setup = json!({ "numPlayers": 2, "setupData": { "cardsATeam": cards_a_team } });
        let created = lobby
            .post_json(&format!("/games/{GAME}/create"), setup)
            .await?;
        let id = created["matchID"].as_str().context("no match")?;
        let mut credentials = Vec::new();
        for name in ["Away", "Home"] {
            let player = json!({ "playerName": name });
            let mut seat = lobby
                .post_json(&format!("/games/{GAME}/{id}/join"), player)
                .await?;
            credentials.push(seat["playerCredentials"].take());
        }
        Ok(Self {
            id: id.into(),
            credentials,
            turns: 0,
            // The home team pitches first.
            player_to_act: 1,
            is_over: false,
        })
    }

    /// Returns once the socket has been sent the match as it stands. It then follows no other.
    pub async fn follow_on(&self, socket: &mut SocketIo) -> anyhow::Result<()> {
        socket.emit(json!(["sync", self.id, null, null])).await?;
        socket.next_event().await?;
        Ok(())
    }

    pub async fn watch(&self, server: &Server) -> anyhow::Result<SocketIo> {
        let mut socket = connect(server).await?;
        self.follow_on(&mut socket).await?;
        Ok(socket)
    }

    /// Both players share one socket that follows the match, so that a turn has one answer, as in Dugout.
    pub async fn take_turn(&mut self, socket: &mut SocketIo) -> anyhow::Result<()> {
        let player = self.player_to_act.to_string();
        let credentials = &self.credentials[self.player_to_act];
        let action = json!({
            "type": "MAKE_MOVE",
            "payload": { "type": "roll", "args": [], "playerID": player, "credentials": credentials },
        });
        let update = json!(["update", action, self.turns, self.id, player]);
        socket.emit(update).await?;
        let answer = time::timeout(REFUSED_AFTER, socket.next_event()).await;
        let state = answer.context("boardgame.io did not answer a move")??;
        self.turns += 1;
        ensure!(
            number_after(r#""_stateID":"#, &state)? == self.turns,
            "this is not the next state: {state}"
        );
        self.player_to_act = number_after(r#""playerToAct":""#, &state)?;
        self.is_over = state.contains(r#""gameover":"#);
        Ok(())
    }
}

/// Reads one number of a state without parsing the rest, since the load shares the server's cores.
fn number_after(key: &str, state: &str) -> anyhow::Result<usize> {
    let digits = state
        .split_once(key)
        .and_then(|(_, rest)| rest.split(|letter: char| !letter.is_ascii_digit()).next())
        .with_context(|| format!("there is no {key} in {state}"))?;
    Ok(digits.parse()?)
}
