//! What a collection adds up to.

use domain::card::Rarity;
use entity::{
    card_template::StoredRarity,
    id::{CardId, TeamId},
};
use sea_orm::{ConnectionTrait, FromQueryResult, QueryResult, Value};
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

/// How many of the league's templates of one base rarity a team owns.
pub struct Completion {
    pub rarity: Rarity,
    pub owned: i64,
    pub total: i64,
}

/// The team's progress towards the whole set, for each rarity.
pub async fn completion(app: &App, team: TeamId, league: &League) -> Result<Vec<Completion>> {
    const BY_RARITY: &str = "
        SELECT rarity, count(*) AS total,
               count(*) FILTER (WHERE id IN (SELECT template_id FROM cards WHERE team_id = $1)) AS owned
        FROM card_templates WHERE set_id = (SELECT id FROM card_sets WHERE slug = $2)
        GROUP BY rarity ORDER BY rarity";
    let values = [team.into(), league.rules.card_set.as_str().into()];
    let rows = app.db.query_all_raw(statement(BY_RARITY, values)).await?;
    let read = |row: QueryResult| {
        Ok(Completion {
            rarity: row.try_get::<StoredRarity>("", "rarity")?.into(),
            owned: row.try_get("", "owned")?,
            total: row.try_get("", "total")?,
        })
    };
    rows.into_iter().map(read).collect()
}

#[derive(FromQueryResult)]
struct DuplicatesRow {
    cursor: String,
    count: i64,
    cards: Vec<Uuid>,
}

/// Copies of one template and rarity that are free to craft.
pub struct Duplicates {
    pub count: i64,
    /// This holds enough of the copies for any recipe, with the tradeable ones first.
    pub cards: Vec<CardId>,
}

/// The groups of duplicates from which a team can craft.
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
        let after = request.after.as_deref().unwrap_or("");
        if after.contains('\0') {
            return Err(bad_cursor().into());
        }
        let sql = format!(
            "SELECT * FROM ({}) AS groups WHERE cursor > $5 ORDER BY cursor LIMIT $6",
            Self::GROUPS
        );
        let mut values = self.values(app).await?.to_vec();
        values.extend([after.into(), request.limit().cast_signed().into()]);
        let rows = DuplicatesRow::find_by_statement(statement(&sql, values))
            .all(&app.db)
            .await?;
        Ok(request.page(rows.into_iter().map(|row| {
            let duplicates = Duplicates {
                count: row.count,
                cards: row.cards.into_iter().map(CardId).collect(),
            };
            (row.cursor, duplicates)
        })))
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
