ALTER TABLE game_rewards
    -- The part of `coins` that a gauntlet paid for the win.
    ADD gauntlet_coins     integer NOT NULL DEFAULT 0,
    -- Why the side got less than is usual.
    ADD shortfall          jsonb,
    -- A row with XP is of a paid game too.
    ADD is_paid_without_xp boolean NOT NULL DEFAULT false;

-- The games that gave each user XP, for the daily limits that hold across teams and leagues.
CREATE TABLE xp_games (
    user_id     uuid NOT NULL REFERENCES users,
    ended_at    timestamptz NOT NULL,
    game_id     uuid NOT NULL,
    -- Null for the computer.
    opponent_id uuid,
    PRIMARY KEY (user_id, ended_at, game_id)
);

-- Games outside a season or tournament in which a manager selected a result. They are not in `stat_totals`.
CREATE TABLE off_leaderboard_games (
    game_id uuid PRIMARY KEY REFERENCES game_results ON DELETE CASCADE
);

-- Only a league with a set of its own can have had a card that is an image, unless the operator has loaded one.
WITH suspects AS MATERIALIZED (
    SELECT games.id FROM games JOIN game_results ON game_id = games.id
    WHERE terms ->> 'fixture' IS NULL AND league_id IN (
        SELECT id FROM leagues WHERE id IN (SELECT league_id FROM card_sets) OR EXISTS (
            SELECT FROM card_templates JOIN card_sets ON card_sets.id = set_id
            WHERE card_sets.league_id IS NULL AND card ->> 'reading' = 'image'
        )
    )
)
INSERT INTO off_leaderboard_games (game_id)
SELECT id FROM suspects WHERE EXISTS (
    SELECT FROM game_events
    WHERE game_id = suspects.id AND kind = 'decided'
        AND event #>> '{decided,kind}' = 'select_result' AND event #>> '{decided,by}' = 'manager'
    UNION ALL
    SELECT FROM game_archives
    WHERE game_id = suspects.id AND events @> '[{"event": {"decided": {"kind": "select_result", "by": "manager"}}}]'
);
SELECT add_to_stat_totals(ARRAY(SELECT game_id FROM off_leaderboard_games), -1);

-- Paying a game is what counts it in its gauntlet, so one that is paid and not yet counted needs that job again.
INSERT INTO apalis.jobs (id, job_type, job, run_at, max_attempts)
SELECT apalis.generate_ulid(), 'reward_game', convert_to(json_build_object('game', game_id)::text, 'UTF8'), now(), 13
FROM gauntlets WHERE EXISTS (SELECT FROM game_rewards WHERE game_id = gauntlets.game_id);

-- Pots that have been paid already went by the box score, and must go on showing that count.
ALTER TABLE pots ADD was_paid_by_box_score boolean NOT NULL DEFAULT false;
UPDATE pots SET was_paid_by_box_score = true FROM games
WHERE games.id = pots.game_id AND games.ended_at IS NOT NULL
    AND NOT EXISTS (SELECT FROM stakes WHERE stakes.game_id = games.id AND stakes.status = 'held');
