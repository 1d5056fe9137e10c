//! Asks for every field of the schema in every role, and looks in the replies for what that role must not know.
//!
//! A new field fails this until the walk reaches it. A new kind of secret belongs in `scene.rs`.

mod bot;
mod franchises;
mod integrations;
mod league;
mod scene;
mod schema;
mod site;

use std::collections::{BTreeSet, HashSet, VecDeque};

use scene::{Role, Scene};
use schema::{Schema, named};
use tokio::sync::mpsc;

use crate::{card_import::files, support::*};

/// The roles go from least to most power, since the mutations of each change the scene for the
/// next.
const ROLES: [Role; 5] = [
    Role::Stranger,
    Role::Spectator,
    Role::Opponent,
    Role::Owner,
    Role::Admin,
];

/// An object's fields are asked for in up to so many queries.
const MOST_PARTS: usize = 64;

/// All that one role has been told.
#[derive(Default)]
struct Told {
    text: String,
    /// The fields that were answered on a real object, each as `Type.field`.
    fields: BTreeSet<String>,
}

impl Told {
    fn hear(&mut self, asked: &str, reply: &Value) {
        let text = reply.to_string();
        let is_a_fault = ["BAD_REQUEST", "QUERY_TOO_COMPLEX", "INTERNAL"]
            .iter()
            .any(|code| text.contains(code));
        assert!(!is_a_fault, "{asked:.600}\n{text:.600}");
        self.text += &text;
        self.note(reply);
    }

    fn note(&mut self, value: &Value) {
        for (alias, inside) in value.as_object().into_iter().flatten() {
            self.fields.insert(alias.replacen('_', ".", 1));
            self.note(inside);
        }
        value
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|item| self.note(item));
    }
}

/// Finds the objects in a value, however deeply its lists are nested.
fn objects(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        Value::Object(_) => vec![value],
        _ => Vec::new(),
    }
}

/// What can be seen differs from one user, team, game or decision to the next, and not from one card to the next.
fn identity(object: &Value) -> String {
    let kind = object["__typename"].text();
    let id = ["User", "Team", "Game", "Decision"]
        .contains(&kind)
        .then(|| &object[format!("{kind}_id")]);
    format!("{kind}{id:?}")
}

/// A way from the root to some objects: each step's type, field and call.
type Path<'a> = Vec<(&'a str, &'a Value, String)>;

/// Goes down every field that leads to an object, until no field leads anywhere new.
async fn query_everything(scene: &Scene, schema: &Schema, client: &Client, told: &mut Told) {
    let known = &scene.known;
    let steps = |kind, field| {
        schema
            .calls(field, known)
            .into_iter()
            .map(move |call| (kind, field, call))
    };
    let roots = schema
        .fields("Query")
        .iter()
        .flat_map(|field| steps("Query", field));
    let mut paths: VecDeque<Path> = roots.map(|step| vec![step]).collect();
    let field = |kind, name| {
        schema
            .fields(kind)
            .iter()
            .find(|field| field["name"] == name)
            .unwrap()
    };
    let mut firsts = scene.server.events().await;
    let mut kinds = HashSet::new();
    firsts.retain(|row| kinds.insert(row.kind.clone()));
    for first in firsts {
        paths.push_back(vec![
            (
                "Query",
                field("Query", "game"),
                format!("game(id: \"{}\")", first.game_id),
            ),
            (
                "Game",
                field("Game", "events"),
                format!("events(first: 1, after: \"{}\")", first.sequence - 1),
            ),
            (
                "GameEventConnection",
                field("GameEventConnection", "nodes"),
                "nodes".into(),
            ),
        ]);
    }

    // The first box score that the walk meets may have no line of fielding yet.
    let finished = format!("game(id: {})", scene.finished_game().await);
    paths.push_back(vec![
        ("Query", field("Query", "game"), finished),
        ("Game", field("Game", "boxScore"), "boxScore".into()),
        ("BoxScore", field("BoxScore", "home"), "home".into()),
    ]);

    // Only this league has anything in these, and some cost too much under the list of all leagues.
    for name in ["records", "franchise", "drafts", "invitedUsers"] {
        paths.push_front(vec![
            (
                "Query",
                field("Query", "league"),
                r#"league(slug: "valley-league")"#.into(),
            ),
            ("League", field("League", name), name.into()),
        ]);
    }

    // Only a player from a league's own service has scouting.
    let scouted = format!("node(id: {})", known["scoutedTemplateId"][0]);
    paths.push_back(vec![("Query", field("Query", "node"), scouted)]);

    // A league's `player` takes a card's id, and this card has played.
    let starter = format!("player(id: {})", known["cardIds"][0][0]);
    paths.push_front(vec![
        (
            "Query",
            field("Query", "league"),
            r#"league(slug: "dynasty")"#.into(),
        ),
        ("League", field("League", "player"), starter),
    ]);

    let team_field = field("Query", "team");
    let mut teams = HashSet::new();
    let mut followed = HashSet::new();
    let mut halves = Vec::new();
    while let Some((path, part)) = halves.pop().or_else(|| Some((paths.pop_front()?, [0, 1]))) {
        let end = schema.part_of_selection(named(&path[path.len() - 1].1["type"]), 1, known, part);
        let mut query = String::new();
        let mut reply = Value::Null;
        // Pages within pages may cost too much at their usual size.
        for page in ["", "(first: 2)"] {
            query = path
                .iter()
                .rev()
                .fold(end.clone(), |inside, (kind, field, call)| {
                    let is_page = field["args"].each("/name").contains(&json!("first"))
                        && !call.contains('(');
                    format!(
                        "{{ ... on {kind} {{ {kind}_{}: {call}{} {inside} }} }}",
                        named(field),
                        if is_page { page } else { "" }
                    )
                });
            reply = client.query(&query, json!({})).await.0;
            if reply["errors"][0]["extensions"]["code"] != "QUERY_TOO_COMPLEX" {
                break;
            }
        }
        // So may all of an object's fields, at the end of many lists.
        let [place, parts] = part;
        if parts < MOST_PARTS && reply["errors"][0]["extensions"]["code"] == "QUERY_TOO_COMPLEX" {
            halves.extend([place, place + parts].map(|half| (path.clone(), [half, 2 * parts])));
            continue;
        }
        told.hear(&query, &reply);

        let reached = path
            .iter()
            .fold(vec![&reply["data"]], |found, (kind, field, _)| {
                found
                    .into_iter()
                    .flat_map(|object| objects(&object[format!("{kind}_{}", named(field))]))
                    .collect()
            });
        for object in reached {
            let kind = schema.objects(object["__typename"].text())[0];
            for field in schema.fields(kind) {
                let inside = objects(&object[format!("{kind}_{}", named(field))]);
                // A team is the same however it is reached, so each is walked once, from the root.
                let (its_teams, inside): (Vec<_>, Vec<_>) = inside
                    .into_iter()
                    .partition(|child| child["__typename"] == "Team");
                for team in its_teams
                    .into_iter()
                    .filter(|team| teams.insert(identity(team)))
                {
                    paths.push_back(vec![(
                        "Query",
                        team_field,
                        format!("team(id: {})", team["Team_id"]),
                    )]);
                }
                let mut leads = inside
                    .into_iter()
                    .map(|child| (identity(object), named(field), identity(child)));
                if leads.any(|lead| followed.insert(lead)) {
                    paths
                        .extend(steps(kind, field).map(|step| [path.clone(), vec![step]].concat()));
                }
            }
        }
    }
}

/// Makes an operation for each call of each field of a root type, selecting `depth` levels.
fn operations(scene: &Scene, schema: &Schema, root: &str, depth: usize) -> Vec<String> {
    let operations = schema.fields(root).iter().flat_map(|field| {
        let inside = schema.selection(named(&field["type"]), depth, &scene.known);
        let calls = schema.calls(field, &scene.known).into_iter();
        calls.map(move |call| {
            format!(
                "{} {{ {root}_{}: {call} {inside} }}",
                root.to_lowercase(),
                named(field)
            )
        })
    });
    operations.collect()
}

/// Everyone subscribes to everything, until the owner has heard from each subscription.
async fn subscribe_to_everything(scene: &Scene, schema: &Schema, told: &mut [Told]) {
    tokio::spawn(service::platform::announcements::relay(
        scene.server.app.clone(),
    ));
    let (heard, mut messages) = mpsc::unbounded_channel();
    let mut listeners = tokio::task::JoinSet::new();
    for (index, role) in ROLES.into_iter().enumerate() {
        let mut socket = scene.client(role).socket().await;
        let heard = heard.clone();
        for (id, query) in operations(scene, schema, "Subscription", 1)
            .into_iter()
            .enumerate()
        {
            socket.send(json!({ "type": "subscribe", "id": id.to_string(), "payload": { "query": query } })).await;
        }
        listeners
            .spawn(async move { while heard.send((index, socket.receive().await)).is_ok() {} });
    }
    let wanted = |field: &Value| format!("Subscription.{}", named(field));
    eventually("every subscription sends", async || {
        scene.stir().await;
        while let Ok((index, message)) = messages.try_recv() {
            told[index].hear("a subscription", &message);
        }
        let owner = &told[ROLES.iter().position(|&role| role == Role::Owner)?];
        schema
            .fields("Subscription")
            .iter()
            .all(|field| owner.fields.contains(&wanted(field)))
            .then_some(())
    })
    .await;
}

/// A plan lies deeper in its payload than the walk of the mutations goes.
fn import_plan(scene: &Scene, schema: &Schema) -> String {
    let sheet = "Team,GM,Coins\nMoles,ownr,5\nTotal,,5\n";
    let content = &files("", sheet)[0]["contentBase64"];
    let league = &scene.known["leagueId"][0];
    let input = format!(
        r#"{{ leagueId: {league}, dryRun: true, files: {{ name: "teams.csv", contentBase64: {content} }} }}"#
    );
    let plan = schema.selection("ImportPlan", 4, &scene.known);
    format!("mutation {{ leagueImport(input: {input}) {{ report {{ plan {plan} }} }} }}")
}

async fn schema_and_scene() -> (Schema, Scene) {
    let schema = Schema::read(&Server::start().await.stranger()).await;
    let scene = Scene::set(schema.objects("GameEvent").len()).await;
    (schema, scene)
}

pub async fn server_with_one_of_everything() -> Server {
    schema_and_scene().await.1.server
}

#[tokio::test]
async fn no_field_tells_anyone_what_is_not_theirs_to_know() {
    let (schema, scene) = schema_and_scene().await;
    let mut told = ROLES.map(|_| Told::default());
    for (role, told) in ROLES.into_iter().zip(&mut told) {
        query_everything(&scene, &schema, &scene.client(role), told).await;
    }
    subscribe_to_everything(&scene, &schema, &mut told).await;
    bot::check(&scene, &schema).await;

    // The mutations end the games, and so reveal their seeds, once a player's turn comes.
    let check = |role, told: &Told, has_ended: bool| {
        for secret in scene
            .secrets
            .iter()
            .filter(|secret| !(has_ended && secret.what == "an unrevealed seed"))
        {
            let found = told
                .text
                .find(&secret.text)
                .map(|at| &told.text[told.text.floor_char_boundary(at.saturating_sub(200))..at]);
            assert_eq!(
                found.is_some(),
                secret.known_to.contains(&role),
                "{role:?} and {}, after {found:?}",
                secret.what
            );
        }
    };
    for (role, told) in ROLES.into_iter().zip(&mut told) {
        check(role, told, false);
        // An import's bad rows lie a level deeper than anything else that only a mutation gives.
        let imports = operations(&scene, &schema, "Mutation", 3)
            .into_iter()
            .filter(|mutation| mutation.contains("Import("));
        let mutations = operations(&scene, &schema, "Mutation", 2);
        let plan = import_plan(&scene, &schema);
        for mutation in [plan].into_iter().chain(mutations).chain(imports) {
            told.hear(
                &mutation,
                &scene.client(role).query(&mutation, json!({})).await.0,
            );
        }
        check(
            role,
            told,
            !matches!(role, Role::Stranger | Role::Spectator),
        );
    }

    let mut unreached = schema.every_field();
    unreached.retain(|field| told.iter().all(|told| !told.fields.contains(field)));
    assert_eq!(
        unreached,
        BTreeSet::new(),
        "add what these need to the scene"
    );
}
