// Starts the front end.
import "./style.css";
import { createPinia } from "pinia";
import { createApp } from "vue";
import App from "./App.vue";
import { router } from "./router";
import { keepSheetsInHistory } from "./ui/sheets";

keepSheetsInHistory(router);
createApp(App).use(createPinia()).use(router).mount("#app");
