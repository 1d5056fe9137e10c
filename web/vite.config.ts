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
  },
  server: {
    proxy: { "/graphql": { target: server, ws: true }, "/export": { target: server }, "/email": { target: server } },
  },
});
