// Reads a league's settings together with what has been typed over them.
import type { LeagueSettingInput, SettingFragment, SettingGroupFragment } from "#graphql";

/** What has been typed, by the setting's key. */
export type SettingEdits = Record<string, string>;

export function findSetting(groups: SettingGroupFragment[], key: string): SettingFragment | undefined {
  return groups.flatMap(({ settings }) => settings).find((setting) => setting.key === key);
}

/** Gives the value that a setting would have if the edits were saved. */
export function editedValue(groups: SettingGroupFragment[], edits: SettingEdits, key: string): string {
  return edits[key] ?? findSetting(groups, key)?.value ?? "";
}

/** Gives the edits that change something. Those of settings that this kind of league lacks are left out. */
export function changedSettings(groups: SettingGroupFragment[], edits: SettingEdits): LeagueSettingInput[] {
  return groups
    .flatMap(({ settings }) => settings)
    .flatMap(({ key, value }) => {
      const typed = edits[key];
      return typed === undefined || typed === value ? [] : [{ key, value: typed }];
    });
}
