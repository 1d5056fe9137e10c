// Starts the front end.
import "./style.css";
import { createPinia } from "pinia";
import { createApp } from "vue";
import App from "./App.vue";
import { startInstalledApp } from "./installed/start";
import { router } from "./router";
import { applyColorScheme } from "./shell/color-scheme";
import { keepSheetsInHistory } from "./ui/sheets";

applyColorScheme();
keepSheetsInHistory(router);
createApp(App).use(createPinia()).use(router).mount("#app");
startInstalledApp(router);
