// GraphQL Code Generator makes a typed client from the live schema. It must compile, catch a mistake, and run.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { generate } from "@graphql-codegen/cli";

const url = process.argv[2];
// Inside the checkout, so that the client finds its packages.
mkdirSync("node_modules/.cache", { recursive: true });
const dir = mkdtempSync("node_modules/.cache/client-");
const run = (program, ...words) => execFileSync(`node_modules/.bin/${program}`, words, { stdio: "inherit" });

try {
  const config = { scalars: { DateTime: "string" }, strictScalars: true };
  await generate({ schema: url, documents: "contract.graphql", silent: true, generates: { [`${dir}/`]: { preset: "client", config } } });
  writeFileSync(`${dir}/package.json`, '{ "type": "module" }');
  writeFileSync(
    `${dir}/main.ts`,
    `import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
     import { print } from "graphql";
     import { HomeDocument, RegisterDocument } from "./graphql";

     async function send<Data, Variables>(document: TypedDocumentNode<Data, Variables>, variables: Variables, token = "") {
       const headers = { "content-type": "application/json", authorization: "Bearer " + token };
       const body = JSON.stringify({ query: print(document), variables });
       return (await (await fetch("${url}", { method: "POST", headers, body })).json()).data as Data;
     }

     const account = { email: "fox@example.com", username: "fox", password: "correct horse battery" };
     const { session } = (await send(RegisterDocument, account)).accountRegister;
     const { viewer } = await send(HomeDocument, {}, session?.accessToken);
     // @ts-expect-error The operation does not select it.
     void viewer?.email;
     const coins: number | null | undefined = viewer?.teams[0].coins;
     console.log(viewer?.username + " has " + coins + " coins");`,
  );
  run("tsc", "--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--module", "esnext", "--moduleResolution", "bundler", `${dir}/main.ts`);
  run("tsx", `${dir}/main.ts`);
} finally {
  rmSync(dir, { recursive: true });
}
