use crate::support::*;

#[test]
fn the_committed_schema_is_current() {
    assert!(
        include_str!("../../schema.graphql") == api::sdl(),
        "run `cargo run -- schema > schema.graphql`"
    );
}

#[tokio::test]
async fn everything_has_a_description() {
    let query = "{ __schema { types { name description fields { name description args { name description } } inputFields { name description } enumValues { name description } } } }";
    let schema = Server::start()
        .await
        .stranger()
        .query(query, json!({}))
        .await
        .ok();
    let mut unread: Vec<_> = schema["types"]
        .list()
        .iter()
        .filter(|item| !item["name"].text().starts_with("__"))
        .map(|item| (String::new(), item))
        .collect();
    let mut count = 0;
    let mut missing = Vec::new();
    while let Some((parent, item)) = unread.pop() {
        let path = format!("{parent}/{}", item["name"].text());
        unread.extend(
            ["fields", "args", "inputFields", "enumValues"]
                .iter()
                .filter_map(|key| item[key].as_array())
                .flatten()
                .map(|child| (path.clone(), child)),
        );
        missing.extend((item["description"].is_null() && path != "/ID").then_some(path));
        count += 1;
    }
    assert!(count > 500 && missing.is_empty(), "{missing:?}");
}
