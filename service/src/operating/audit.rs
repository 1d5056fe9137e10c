//! Recomputes every balance, every card's owner, and what was staked and paid, from the logs.

use entity::{card, team};
use sea_orm::{
    AccessMode, ConnectionTrait, EntityTrait, IsolationLevel, PaginatorTrait, TransactionTrait,
};

use crate::{App, Result, platform::sql};

const MOST_DIFFERENCES_A_CHECK: i64 = 1000;

/// Each check is a query that gives a line of text for every difference that it finds.
const CHECKS: [&str; 6] = [
    BALANCES,
    CARD_OWNERS,
    CHAINS_OF_OWNERS,
    LISTED_CARDS,
    STAKES,
    WEEKLY_HANDS,
];

const BALANCES: &str = "WITH changes AS (
         SELECT to_account_id AS id, amount FROM ledger_transfers
         UNION ALL SELECT from_account_id, -amount FROM ledger_transfers
     ), sums AS (SELECT id, sum(amount) AS total FROM changes GROUP BY id)
     SELECT format('team_%s has %s coins, and its transfers add up to %s',
                   replace(team_id::text, '-', ''), balance, coalesce(total, 0))
     FROM ledger_accounts LEFT JOIN sums USING (id) WHERE balance <> coalesce(total, 0)";

const CARD_OWNERS: &str = "SELECT format('card_%s is held by %L, and its log ends with %L', replace(cards.id::text, '-', ''), team_id, to_team_id)
     FROM cards LEFT JOIN (SELECT DISTINCT ON (card_id) * FROM card_transfers ORDER BY card_id, id DESC) AS last
         ON card_id = cards.id
     WHERE card_id IS NULL OR team_id IS DISTINCT FROM to_team_id";

const CHAINS_OF_OWNERS: &str = "SELECT format('card_%s has a gap in its chain of owners, at transfer %s', replace(card_id::text, '-', ''), id)
     FROM (SELECT *, lag(to_team_id) OVER chain AS holder, row_number() OVER chain AS link
           FROM card_transfers WINDOW chain AS (PARTITION BY card_id ORDER BY id)) AS links
     WHERE from_team_id IS DISTINCT FROM holder OR (link > 1 AND holder IS NULL)";

const LISTED_CARDS: &str = "SELECT format('listing_%s offers a card that its seller does not hold', replace(listings.id::text, '-', ''))
     FROM listings JOIN cards ON cards.id = card_id WHERE status = 'active' AND team_id IS DISTINCT FROM seller_id";

const STAKES: &str = "WITH staked AS (
         SELECT 'game_' || replace(game_id::text, '-', '') AS subject, sum(amount) AS put_in,
                coalesce(sum(amount) FILTER (WHERE status <> 'held'), 0) AS let_out, coalesce(sum(payout), 0) AS paid
         FROM stakes GROUP BY game_id HAVING sum(amount) > 0
     ), moved AS (
         SELECT subject, coalesce(sum(amount) FILTER (WHERE reason = 'stake'), 0) AS put_in,
                coalesce(sum(amount) FILTER (WHERE reason IN ('stake_refund', 'stake_settled')), 0) AS let_out,
                coalesce(sum(amount) FILTER (WHERE reason IN ('stake_refund', 'stake_payout')), 0) AS paid
         FROM ledger_transfers WHERE reason LIKE 'stake%' GROUP BY subject
     )
     SELECT format('%s has stakes that its transfers do not match', subject)
     FROM staked FULL JOIN moved USING (subject)
     WHERE (staked.put_in, staked.let_out, staked.paid) IS DISTINCT FROM (moved.put_in, moved.let_out, moved.paid)";

const WEEKLY_HANDS: &str = "SELECT format('%s paid %s coins, and its transfers add up to %s', subject, coalesce(coins, 0), coalesce(total, 0))
     FROM (SELECT 'week_' || replace(id::text, '-', '') AS subject, coins FROM feat_weeks) AS weeks
         FULL JOIN (SELECT subject, sum(amount) AS total FROM ledger_transfers WHERE reason = 'weekly_hand' GROUP BY subject) AS paid
         USING (subject)
     WHERE coalesce(coins, 0) <> coalesce(total, 0)";

/// How many teams and cards were checked, and each difference in words.
pub struct Report {
    pub teams: u64,
    pub cards: u64,
    pub differences: Vec<String>,
}

/// Runs every check. It reads one snapshot, so it is exact while people play.
pub async fn run(app: &App) -> Result<Report> {
    let isolation = Some(IsolationLevel::RepeatableRead);
    let txn = app
        .db
        .begin_with_config(isolation, Some(AccessMode::ReadOnly))
        .await?;
    // It reads whole tables, for an operator who can stop it.
    txn.execute_unprepared("SET LOCAL statement_timeout = 0")
        .await?;
    let mut differences = Vec::new();
    for check in CHECKS {
        let limited = format!("{check} LIMIT $1");
        let found: Vec<String> =
            sql::column(&txn, &limited, [MOST_DIFFERENCES_A_CHECK.into()]).await?;
        differences.extend(found);
    }
    Ok(Report {
        teams: team::Entity::find().count(&txn).await?,
        cards: card::Entity::find().count(&txn).await?,
        differences,
    })
}
