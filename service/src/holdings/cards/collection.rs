//! What a collection adds up to.

use domain::card::Rarity;
use entity::{
    card_template::StoredRarity,
    id::{CardId, TeamId},
};
use sea_orm::{ConnectionTrait, QueryResult, Value};
use uuid::Uuid;

use crate::{
    App, Result,
    holdings::{
        leagues::{self, League},
        teams,
    },
    platform::{
        paging::{Page, PageRequest, bad_cursor},
        sql::{self, statement},
    },
};

/// Of the league's templates of one base rarity.
pub struct Completion {
    pub rarity: Rarity,
    pub owned: i64,
    pub total: i64,
}

pub async fn completion(app: &App, team: TeamId, league: &League) -> Result<Vec<Completion>> {
    const BY_RARITY: &str = "
        SELECT rarity, count(*) AS total,
               count(*) FILTER (WHERE id IN (SELECT template_id FROM cards WHERE team_id = $1)) AS owned
        FROM card_templates WHERE set_id = (SELECT id FROM card_sets WHERE slug = $2)
        GROUP BY rarity ORDER BY rarity";
    let rows = app
        .db
        .query_all_raw(statement(
            BY_RARITY,
            [team.into(), league.rules.card_set.as_str().into()],
        ))
        .await?;
    let read = |row: QueryResult| {
        Ok(Completion {
            rarity: row.try_get::<StoredRarity>("", "rarity")?.into(),
            owned: row.try_get("", "owned")?,
            total: row.try_get("", "total")?,
        })
    };
    rows.into_iter().map(read).collect()
}

/// Copies of one template and rarity that are free to craft.
pub struct Duplicates {
    pub count: i64,
    /// Enough of them for any recipe, tradeable ones first.
    pub cards: Vec<CardId>,
}

pub struct CraftableList(pub TeamId);

impl CraftableList {
    const GROUPS: &str = "
        SELECT template_id || '/' || rarity AS cursor, count(*),
               (array_agg(id ORDER BY is_tradeable DESC, id))[:$3] AS cards
        FROM cards
        WHERE team_id = $1 AND rarity < $4
          AND NOT EXISTS (SELECT FROM listings WHERE card_id = cards.id AND status = 'active')
          AND NOT EXISTS (SELECT FROM decks WHERE team_id = $1 AND contents -> 'cards' ? cards.id::text)
        GROUP BY template_id, rarity HAVING count(*) >= $2";

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Duplicates>> {
        let after = Some(request.after.as_deref().unwrap_or(""))
            .filter(|cursor| !cursor.contains('\0'))
            .ok_or_else(bad_cursor)?;
        let sql = format!(
            "SELECT * FROM ({}) AS groups WHERE cursor > $5 ORDER BY cursor LIMIT $6",
            Self::GROUPS
        );
        let values = self
            .values(app)
            .await?
            .into_iter()
            .chain([after.into(), (request.limit() as i64).into()]);
        let read = |row: QueryResult| {
            let cards = row
                .try_get::<Vec<Uuid>>("", "cards")?
                .into_iter()
                .map(CardId)
                .collect();
            Ok((
                row.try_get("", "cursor")?,
                Duplicates {
                    count: row.try_get("", "count")?,
                    cards,
                },
            ))
        };
        Ok(request.page(
            app.db
                .query_all_raw(statement(&sql, values))
                .await?
                .into_iter()
                .map(read)
                .collect::<Result<Vec<_>>>()?,
        ))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        sql::count(&app.db, Self::GROUPS, self.values(app).await?).await
    }

    /// The team, the copies that each recipe takes, and the rarity that has none above it.
    async fn values(&self, app: &App) -> Result<[Value; 4]> {
        let team = teams::get(&app.db, self.0).await?;
        let rules = leagues::get(&app.db, team.league_id).await?.rules.crafting;
        Ok([
            self.0.into(),
            i64::from(rules.copies_for_one).into(),
            i32::from(rules.copies_for_two).into(),
            StoredRarity::Legendary.into(),
        ])
    }
}
