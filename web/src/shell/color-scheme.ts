// Remembers whether this browser shows the light theme, the dark one, or whichever the system uses.
import { useStorage } from "@vueuse/core";
import { watchEffect } from "vue";

export type ColorScheme = "system" | "light" | "dark";

export const colorScheme = useStorage<ColorScheme>("dugout.color-scheme", "system");

/** Keeps the choice on the root element, where `style.css` reads it. */
export function applyColorScheme(): void {
  watchEffect(() => (document.documentElement.dataset.colorScheme = colorScheme.value));
}
