// Runs Relay's compiler on relay-operations.ts and schema.graphql, in a temporary folder.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const CONFIG = {
  src: "src",
  schema: "schema.graphql",
  language: "typescript",
  customScalarTypes: { DateTime: "string" },
};

/** Gives each compiled operation and fragment by its name. */
export async function compileOperations() {
  const project = mkdtempSync(join(tmpdir(), "relay-"));
  try {
    mkdirSync(join(project, "src"));
    copyFileSync("tests/clients/relay-operations.ts", join(project, "src/operations.ts"));
    copyFileSync("schema.graphql", join(project, "schema.graphql"));
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    writeFileSync(join(project, "relay.config.json"), JSON.stringify(CONFIG));
    execFileSync(resolve("node_modules/.bin/relay-compiler"), { cwd: project, encoding: "utf8" });

    const generated = join(project, "src/__generated__");
    const compiled = {};
    for (const file of readdirSync(generated)) {
      compiled[file.replace(".graphql.ts", "")] = (await import(join(generated, file))).default;
    }
    return compiled;
  } finally {
    rmSync(project, { recursive: true });
  }
}
