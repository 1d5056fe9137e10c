import "./style.css";
import { createPinia } from "pinia";
import { createApp } from "vue";
import urql from "@urql/vue";
import { client } from "./api/client";
import App from "./App.vue";
import { router } from "./router";
import { keepSheetsInHistory } from "./ui/sheets";

keepSheetsInHistory(router);
createApp(App).use(createPinia()).use(urql, client).use(router).mount("#app");
