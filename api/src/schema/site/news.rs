//! A league's news, and its commissioners' posts.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use entity::news;
use service::holdings::news::{self as posts, Post};

use crate::{
    fault::Result,
    schema::{
        accounts::User,
        cards::Card,
        context::{RequestContext, parse_id},
        loaders::load,
        teams::Team,
    },
};

pub(in crate::schema) struct NewsItem(pub news::Model);

/// Something that happened in a league, or a commissioner's post. A correction takes back what it makes untrue.
#[Object]
impl NewsItem {
    /// Its id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// What it is about.
    async fn kind(&self) -> NewsKind {
        self.0.kind.into()
    }

    /// One line of plain text.
    async fn headline(&self) -> &str {
        &self.0.headline
    }

    /// Plain text. A post's may be empty, or have line breaks.
    async fn text(&self) -> &str {
        &self.0.text
    }

    /// The game that it tells of. Null if there is none.
    async fn game_id(&self) -> Option<ID> {
        self.0.game_id.map(Into::into)
    }

    /// The season or tournament whose results it follows from. Null for a post, and for news of one game or trade.
    async fn competition_id(&self) -> Option<ID> {
        self.0.competition_id.map(Into::into)
    }

    /// The team that it is about. Null for a post.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.team_id?).await.map(Team::new))
    }

    /// That team's opponent, or its partner in a trade. Null if there is none.
    async fn other_team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.other_team_id?).await.map(Team::new))
    }

    /// The player that it is about. Null if there is none.
    async fn card(&self, context: &Context<'_>) -> Option<Result<Card>> {
        Some(load(context, self.0.card_id?).await.map(Card))
    }

    /// Who wrote it. Null unless it is a post.
    async fn author(&self, context: &Context<'_>) -> Option<Result<User>> {
        Some(load(context, self.0.author_id?).await.map(User))
    }

    /// Whether a commissioner wants it kept at the top.
    async fn is_pinned(&self) -> bool {
        self.0.is_pinned
    }

    /// When it became news.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// What an item of news is about. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "news::Kind")]
pub(super) enum NewsKind {
    /// A commissioner wrote it.
    Post,
    /// The home side won in its last turn at bat.
    WalkOff,
    /// A no-hitter or a perfect game.
    NoHitter,
    /// A cycle, 3 home runs or 15 strikeouts in a game.
    BigGame,
    /// A team's 5th win in a row in a season, its 10th, and so on.
    Streak,
    /// A team is sure of the playoffs.
    Clinch,
    /// A season or tournament has its champion.
    Title,
    /// A finished season broke one of the league's records.
    Record,
    /// Two teams made a trade.
    Trade,
}

#[derive(Default)]
pub(in crate::schema) struct NewsMutation;

#[Object]
impl NewsMutation {
    /// For a commissioner: adds a post to a league's news.
    async fn news_post(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NewsPostInput,
    ) -> Result<NewsPostPayload> {
        let league = parse_id(&input.league_id);
        let key = input.idempotency_key.as_deref();
        let post = Post {
            headline: input.headline,
            text: input.text,
            is_pinned: input.is_pinned,
        };
        let posted = posts::post(context.app(), context.signed_in()?, league, post, key).await;
        NewsPostPayload::of(posted.map(NewsItem))
    }

    /// For a commissioner: replaces a post's headline, text and pin.
    async fn news_edit(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NewsEditInput,
    ) -> Result<NewsEditPayload> {
        let id = parse_id(&input.news_id);
        let post = Post {
            headline: input.headline,
            text: input.text,
            is_pinned: input.is_pinned,
        };
        let edited = posts::edit(context.app(), context.signed_in()?, id, post).await;
        NewsEditPayload::of(edited.map(NewsItem))
    }

    /// For a commissioner: deletes a post, or the news of a game or a trade.
    async fn news_delete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NewsDeleteInput,
    ) -> Result<NewsDeletePayload> {
        let deleted = posts::delete(
            context.app(),
            context.signed_in()?,
            parse_id(&input.news_id),
        )
        .await;
        NewsDeletePayload::of(deleted.map(|()| true))
    }
}

/// A new post.
#[derive(InputObject)]
struct NewsPostInput {
    /// The league.
    league_id: ID,
    /// One line of up to 120 characters.
    headline: String,
    /// Plain text of up to 5,000 characters, which may have line breaks.
    #[graphql(default)]
    text: String,
    /// Whether a front end should keep it at the top.
    #[graphql(default)]
    is_pinned: bool,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// A post as it is to be.
#[derive(InputObject)]
struct NewsEditInput {
    /// The post.
    news_id: ID,
    /// One line of up to 120 characters.
    headline: String,
    /// Plain text of up to 5,000 characters, which may have line breaks.
    #[graphql(default)]
    text: String,
    /// Whether a front end should keep it at the top.
    #[graphql(default)]
    is_pinned: bool,
}

/// The item to delete.
#[derive(InputObject)]
struct NewsDeleteInput {
    /// The item.
    news_id: ID,
}

payload! {
    /// The result of `newsPost`.
    NewsPostPayload {
        /// The post.
        item: NewsItem,
    }
}

payload! {
    /// The result of `newsEdit`.
    NewsEditPayload {
        /// The post.
        item: NewsItem,
    }
}

payload! {
    /// The result of `newsDelete`.
    NewsDeletePayload {
        /// True, unless it was refused.
        isDeleted: bool,
    }
}
