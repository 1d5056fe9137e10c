// Checks the live schema, schema.graphql and contract.graphql with the reference implementation.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as graphql from "graphql";

const response = await fetch(process.argv[2], {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ query: graphql.getIntrospectionQuery() }),
});
const live = graphql.buildClientSchema((await response.json()).data);
const committed = graphql.buildSchema(readFileSync("schema.graphql", "utf8"));

for (const schema of [live, committed]) {
  assert.deepEqual(graphql.validateSchema(schema), []);
  assert.deepEqual(graphql.validate(schema, graphql.parse(readFileSync("contract.graphql", "utf8"))), []);
}

// Whatever the first release offered must still be there. That file is never edited.
const released = graphql.buildSchema(readFileSync("tests/clients/released_schema.graphql", "utf8"));
assert.deepEqual(graphql.findBreakingChanges(released, committed), []);

// A client must be able to select every field of every event type at once, without aliases.
const events = live.getPossibleTypes(graphql.assertInterfaceType(live.getType("GameEvent")));
const selections = events.map((type) => {
  const fields = Object.values(type.getFields()).map((field) =>
    graphql.isLeafType(graphql.getNamedType(field.type)) ? field.name : `${field.name} { __typename }`,
  );
  return `... on ${type.name} { ${fields.join(" ")} }`;
});
assert.deepEqual(graphql.validate(live, graphql.parse(`subscription { gameEvents(gameId: 1) { ${selections.join(" ")} } }`)), []);
console.log("valid");
