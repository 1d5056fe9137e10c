//! Recomputes every balance, the owner of every card, player and pick, and what was staked and paid, from the logs.

use entity::{card, team};
use sea_orm::{
    AccessMode, ConnectionTrait, EntityTrait, IsolationLevel, PaginatorTrait, TransactionTrait,
};

use crate::{App, Result, platform::sql};

const MOST_DIFFERENCES_A_CHECK: i64 = 1000;

/// Each check is a query that gives a line of text for every difference that it finds.
const CHECKS: [&str; 10] = [
    BALANCES,
    CARD_OWNERS,
    CHAINS_OF_OWNERS,
    LISTED_CARDS,
    LISTING_COUNTS,
    STAKES,
    WEEKLY_HANDS,
    PLAYER_OWNERS,
    PLAYERS_CARDS,
    PICKS,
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

const LISTING_COUNTS: &str = "SELECT format('the market of league_%s miscounts its listings of template_%s by %s',
         replace(league_id::text, '-', ''), replace(template_id::text, '-', ''), sum(change))
     FROM (SELECT league_id, template_id, rarity, change FROM listing_counts
           UNION ALL SELECT league_id, template_id, rarity, -1 FROM listings WHERE status = 'active') AS changes
     GROUP BY league_id, template_id, rarity HAVING sum(change) <> 0";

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

const PLAYER_OWNERS: &str = "WITH last AS (
        SELECT DISTINCT ON (league_id, player) league_id, player,
            CASE WHEN kind NOT IN ('dropped', 'released', 'retired', 'pick_taken_back') THEN team_id END AS team_id
        FROM roster_moves WHERE player IS NOT NULL ORDER BY league_id, player, id DESC
    )
    SELECT format('%s of league_%s is owned by %L, and his transactions end with %L',
        player, replace(league_id::text, '-', ''), owner.team_id, last.team_id)
    FROM roster_players AS owner FULL JOIN last USING (league_id, player)
    WHERE owner.team_id IS DISTINCT FROM last.team_id";

const PLAYERS_CARDS: &str = "WITH held AS (
        SELECT DISTINCT team_id, card ->> 'player' AS player
        FROM franchises JOIN teams USING (league_id) JOIN cards ON team_id = teams.id
        JOIN card_templates ON card_templates.id = template_id
    )
    SELECT format('team_%s has %s without his cards, or his cards without him', replace(team_id::text, '-', ''), player)
    FROM held FULL JOIN roster_players AS owner USING (team_id, player)
    WHERE held.player IS NULL OR owner.player IS NULL";

const PICKS: &str = "WITH holders AS (
        SELECT DISTINCT ON (pick_id) pick_id, team_id FROM roster_moves
        WHERE pick_id IS NOT NULL AND kind IN ('traded', 'moved') ORDER BY pick_id, id DESC
    ), uses AS (
        SELECT DISTINCT ON (pick_id) pick_id, team_id, CASE kind WHEN 'drafted' THEN template_id END AS template_id
        FROM roster_moves WHERE kind IN ('drafted', 'pick_taken_back') ORDER BY pick_id, id DESC
    )
    SELECT format('pick_%s has an owner or a player that its transactions do not match', replace(pick.id::text, '-', ''))
    FROM draft_picks AS pick LEFT JOIN holders ON holders.pick_id = pick.id LEFT JOIN uses ON uses.pick_id = pick.id
    WHERE pick.template_id IS DISTINCT FROM uses.template_id
        OR pick.template_id IS NOT NULL AND pick.team_id <> uses.team_id
        OR pick.price IS NULL AND pick.team_id <> coalesce(holders.team_id, pick.original_team_id)";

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
