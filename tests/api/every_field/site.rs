//! What the scene's league shows on its site.

use chrono::TimeDelta;

use super::scene::Scene;
use crate::support::*;

impl Scene {
    pub async fn fill_the_site(&mut self) {
        let league = self.known["leagueId"][0].clone();
        let post = json!({ "leagueId": league, "headline": "Opening day" });
        let post = self
            .owner
            .mutate("newsPost", post, "item { id }")
            .await
            .ok();
        self.know(&["id", "newsId"], &post["item"]["id"]);

        let notice = json!({ "text": "Down at noon" });
        self.admin.mutate("noticeSet", notice, "").await.ok();
        let mute = json!({ "leagueId": league, "username": "spectator", "isMuted": true });
        self.owner.mutate("chatMuteSet", mute, "").await.ok();

        // The second is the public game that is in play.
        let cheer = json!({ "gameId": self.known["gameId"][1], "text": "Play ball" });
        self.opponent
            .mutate("spectatorMessageSend", cheer, "")
            .await
            .ok();

        self.server.hasten_jobs(TimeDelta::seconds(30)).await;
    }
}
