// What a route says about its screen.
import type { RouteRecordRaw } from "vue-router";
import type { LeagueKind } from "#graphql";

declare module "vue-router" {
  interface RouteMeta {
    title?: string;
    /** The screen is under this part of the navigation. */
    section?: Section;
    needs?: "user" | "team";
    /** Only this kind of league has the screen. In the other kind, its path leads to `otherwise`. */
    onlyIn?: { kind: LeagueKind; otherwise: string };
    /** A wide screen has tables or columns that need more than the usual width. */
    isWide?: boolean;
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

export const forFranchise = (section: Section, otherwise: string) =>
  ({ section, onlyIn: { kind: "FRANCHISE", otherwise } }) as const;

export const forCollecting = (meta: RouteRecordRaw["meta"], otherwise: string) =>
  ({ ...meta, onlyIn: { kind: "COLLECTING", otherwise } }) as const;
