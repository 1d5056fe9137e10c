//! An account, a league, a team, and typical refusals.

use super::{assert_reply, start_server};
use crate::support::*;

#[tokio::test]
async fn registering_and_the_viewer() {
    let server = start_server().await;
    let input = json!({ "email": "Ada@Example.com", "username": "ada", "password": PASSWORD, "teamName": "Herons" });
    let fields = "session {
        accessTokenExpiresAt refreshTokenExpiresAt
        viewer {
            id username email isEmailConfirmed pendingEmail hasPassword sharesTelemetry isAdmin level xp nextLevelXp
            discord { username } apiTokens { name } invitations { id } appointments { id }
            achievements { key earnedAt }
            notificationChannels notificationPreferences { kind channels }
            tutorial { isSkipped steps { key trigger isDone } }
            teams { id name coins league { slug } managers { id } }
        }
    }";
    let stranger = server.stranger();
    let reply = stranger.mutate("accountRegister", input, fields).await;
    assert_reply("register", &reply.0);
}

#[tokio::test]
async fn the_shipped_leagues() {
    let server = start_server().await;
    let query = "query ($slug: String!) { league(slug: $slug) {
        id slug name version timeZone today admission requiresDiscord viewerIsCommissioner hasUpstream hidesRankedAdvice
        theme { primaryColor accentColor logoUrl }
        cardSet { slug name season templates { totalCount } }
        gameRules { innings designatedHitter extraInningsRunner selectionDice }
        deckRules { pointsCap maxCards minPitchers }
        craftingRules { copiesForOne copiesForTwo }
        liveClock { decisionSeconds bankSeconds }
        asyncClock { decisionSeconds bankSeconds }
        absenceRules { onExpiry liveExpiries asyncExpiries returnSeconds }
        marketRules { isOpen feePercent listingDays gamesRequired offerDays tradesNeedApproval }
        gauntletRules { picks wins losses entryFee winCoins usualWinCoins usualLossCoins paidGamesADay }
        potRules { call largestStake }
        packOffers { kind price cards odds { rarity chance } }
        quickSellPrices { rarity coins }
        handPay { hand coins }
    } }";
    for slug in ["classic", "dynasty"] {
        let stranger = server.stranger();
        let reply = stranger.query(query, json!({ "slug": slug })).await;
        assert_reply(&format!("league_{slug}"), &reply.0);
    }
}

#[tokio::test]
async fn a_team_with_its_cards_and_decks() {
    let server = start_server().await;
    let ada = server.register("ada").await;
    let team = "id name distinctName rating coins hasPlayed isClosed standingOrders(mode: ASYNC)
        managers { username level } founder { username }
        record { wins losses }
        setCompletion { rarity owned total }
        ledger { nodes { amount reason createdAt } }
        cards(first: 20) { totalCount nodes { id rarity origin isTradeable template { name points } } }
        decks {
            id name version isValid points updatedAt errors { code } warnings { code message }
            startingPitcher { id } lineup { position card { id } }
        }";
    assert_reply("team", &ada.read_team(team).await);

    let as_stranger = "name rating coins standingOrders(mode: ASYNC) decks { id } ledger { totalCount } cards { totalCount }";
    let stranger = server.stranger();
    let reply = stranger.read(&ada.team, "Team", as_stranger).await;
    assert_reply("team_as_a_stranger_sees_it", &reply);

    let cards = "hitter: cards(first: 1, filter: { kind: HITTER }) { ...Cards } pitcher: cards(first: 1, filter: { kind: PITCHER }) { ...Cards }";
    let card = "{ nodes {
        acquiredAt owners { nodes { reason fromTeam { name } toTeam { name } } }
        template {
            key playerKey lahmanId name club kind points baseRarity hand imageUrl isReadOffImage
            hitter { onBase speed positions { position fielding } }
            pitcher { control ip role }
            chart { result from to }
        }
    } }";
    let reply = ada.read_team(&cards.replace("{ ...Cards }", card)).await;
    assert_reply("cards", &reply);
}

#[tokio::test]
async fn typical_refusals() {
    let server = start_server().await;
    let stranger = server.stranger();
    let game = Match::live(&stranger).await;
    let home = &game.home;
    let turn = game.turn().await;
    let deck = home.read(&home.deck, "Deck", "cards { id }").await;
    let cards = deck["cards"].each("/id");

    let mut refusals = json!({});
    let bad_account = json!({ "email": "nobody", "username": "x", "password": "short" });
    let taken = json!({ "email": "home@example.com", "username": "HOME", "password": PASSWORD });
    let wrong_password = json!({ "login": "home", "password": "not the password" });
    for (case, mutation, input) in [
        ("a bad account", "accountRegister", bad_account),
        ("a taken name", "accountRegister", taken),
        ("a wrong password", "accountSignIn", wrong_password),
        ("no session", "gameConcede", json!({ "gameId": game.id })),
    ] {
        refusals[case] = stranger.mutate(mutation, input, "").await.0;
    }

    let small_deck = json!({ "teamId": home.team, "name": "Small", "cardIds": cards[..2] });
    let starter_card = json!({ "cardId": cards[0], "price": 10 });
    let others_team = json!({ "teamId": game.away.team, "kind": "STANDARD" });
    let grant = json!({ "teamId": home.team, "amount": 5, "reason": "For me" });
    for (case, mutation, input) in [
        ("an illegal deck", "deckCreate", small_deck),
        ("selling a starter card", "listingCreate", starter_card),
        ("another's team", "packBuy", others_team),
        ("an admin's power", "coinsGrant", grant),
        ("no such game", "gameConcede", json!({ "gameId": "none" })),
        ("nothing to undo", "gameUndo", json!({ "gameId": game.id })),
    ] {
        refusals[case] = home.mutate(mutation, input, "").await.0;
    }

    let pitch = default_option(&turn);
    refusals["out of turn"] = game.decide_as(&game.away, &turn, &pitch).await.0;
    refusals["no such option"] = game.decide_as(home, &turn, &json!("none")).await.0;
    for (case, query) in [
        ("bad syntax", "{ viewer {"),
        ("no such field", "{ viewer { salary } }"),
        (
            "a page of less than nothing",
            "{ games(first: -1) { totalCount } }",
        ),
    ] {
        refusals[case] = home.query(query, json!({})).await.0;
    }
    assert_reply("refusals", &refusals);
}
