// Gives each GraphQL operation a module of its own, so that its text is sent with the screens that use it.
// The generated file is one module, which would otherwise put every operation in the first download.
import type { Plugin } from "vite";

const GENERATED_FILE = "/api/generated/graphql.ts";
const OPERATION = /export const (\w+Document) = new TypedDocumentString\(`([^`]*)`\)[^;]*;/g;
const PREFIX = "operation:";

export function splitOperations(): Plugin {
  const texts = new Map<string, string>();

  function reExport(_declaration: string, name: string, text: string): string {
    texts.set(PREFIX + name, text.trim().replace(/\n\s*/g, " "));
    return `export { default as ${name} } from "${PREFIX}${name}";`;
  }

  return {
    name: "split-operations",
    apply: "build",
    enforce: "pre",
    transform(code, id) {
      if (!id.endsWith(GENERATED_FILE)) return undefined;
      return { code: code.replace(OPERATION, reExport), moduleSideEffects: false };
    },
    resolveId: (id) => (texts.has(id) ? { id, moduleSideEffects: false } : undefined),
    // The client only ever asks an operation for its text, so a plain string can stand in for it.
    load: (id) => (texts.has(id) ? `export default ${JSON.stringify(texts.get(id))};` : undefined),
  };
}
