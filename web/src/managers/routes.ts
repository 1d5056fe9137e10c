// The public page of each user.
import { screen } from "../screens";

export const MANAGER_ROUTES = [
  screen("/managers/:id", "Manager", () => import("./ManagerScreen.vue"), { section: "league" }),
];
