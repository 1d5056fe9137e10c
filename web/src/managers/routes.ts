// The public page of each user.
import { screen } from "../screens";
import { IN_SITE } from "../site/routes";

export const MANAGER_ROUTES = [screen("/managers/:id", "Manager", () => import("./ManagerScreen.vue"), IN_SITE)];
