// What a route says about its screen.
import type { RouteRecordRaw } from "vue-router";

declare module "vue-router" {
  interface RouteMeta {
    title?: string;
    /** The screen is under this part of the navigation. */
    section?: Section;
    needs?: "user" | "team";
    /** A full screen draws its own header and navigation. */
    isFullScreen?: boolean;
  }
}

export type Section = "play" | "league" | "cards" | "market" | "inbox";
type Screen = () => Promise<unknown>;

export function screen(
  path: string,
  title: string,
  component: Screen,
  meta: RouteRecordRaw["meta"] = {},
): RouteRecordRaw {
  return { path, component, props: true, meta: { title, ...meta } } as RouteRecordRaw;
}

export const forTeam = (section: Section) => ({ section, needs: "team" }) as const;
