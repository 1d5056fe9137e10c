//! A bare reader of server-sent events.

use super::{Client, PATIENCE, Value, json};

pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Client {
    pub async fn events(&self, body: Value) -> Events {
        let request = self
            .request(reqwest::Method::POST, "")
            .header("accept", "text/event-stream");
        Events {
            response: request.json(&body).send().await.unwrap(),
            unread: Vec::new(),
        }
    }
}

impl Events {
    pub fn status(&self) -> u16 {
        self.response.status().as_u16()
    }

    /// Gives the payload of a `next` event, or `"complete"`. It gives null if the stream ends
    /// without completing.
    pub async fn receive(&mut self) -> Value {
        loop {
            while let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                let frame = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                match frame.strip_prefix("event: next\ndata: ") {
                    Some(payload) => return serde_json::from_str(payload).unwrap(),
                    None if frame == "event: complete\ndata:\n\n" => return json!("complete"),
                    None => assert_eq!(frame, ":\n\n"),
                }
            }
            let chunk = tokio::time::timeout(PATIENCE, self.response.chunk()).await;
            let Some(chunk) = chunk.expect("the stream stays silent").unwrap() else {
                return Value::Null;
            };
            self.unread.extend(chunk);
        }
    }
}
