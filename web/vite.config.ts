import { fileURLToPath } from "node:url";
import tailwind from "@tailwindcss/vite";
import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vite";
import { splitOperations } from "./split-operations.ts";

const server = process.env.DUGOUT_URL ?? "http://127.0.0.1:4000";

export default defineConfig({
  plugins: [vue({ features: { optionsAPI: false } }), tailwind(), splitOperations()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  build: {
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      input: { index: "index.html", "service-worker": "service-worker/main.ts" },
      // A service worker serves only the paths under its own, and a browser looks for its next version by its name.
      output: { entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js") },
    },
  },
  server: {
    proxy: { "/graphql": { target: server, ws: true }, "/export": { target: server }, "/email": { target: server } },
  },
});
