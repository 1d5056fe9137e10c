// Bundles the explorer into bundle/, which is committed so that building Dugout needs no Node.
// With --check it writes nothing, and fails if the bundle is out of date.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const { outputFiles, metafile } = buildSync({
  entryPoints: { explorer: "main.tsx" },
  outdir: "bundle",
  bundle: true,
  minify: true,
  jsx: "automatic",
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  metafile: true,
  write: false,
});

/** The licence of every package that went into the bundle. */
function licences(): string {
  const folders = Object.keys(metafile.inputs).flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, string>;
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `== ${name} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  });
  return notices.join("\n");
}

const files = outputFiles.map((file) => ({ name: basename(file.path), contents: Buffer.from(file.contents) }));
for (const { name, contents } of [...files, { name: "licences.txt", contents: Buffer.from(licences()) }]) {
  const path = `bundle/${name}.gz`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, gzipSync(contents, { level: 9 }));
  } else if (!gunzipSync(readFileSync(path)).equals(contents)) {
    throw new Error(`${path} is out of date: run \`npm run build -w api/explorer\``);
  }
}
