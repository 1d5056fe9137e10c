// Handles the game screen's keyboard shortcuts.
import { useEventListener, useStorage } from "@vueuse/core";

/** Speech input can set single keys off by accident, so they can be turned off. */
export const areShortcutsOn = useStorage("dugout.shortcuts", true);

// While one of these controls has the focus, the key is its own.
const USERS_OF_SPACE = "input, select, button, a, [tabindex='0']";
const USERS_OF_OTHER_KEYS = "input:not([type=checkbox]), select";

/** Runs an action when its key is pressed. `actions` is keyed by `KeyboardEvent.key`, in lower case. */
export function useShortcuts(actions: () => Record<string, (() => unknown) | undefined>): void {
  useEventListener("keydown", (event) => {
    const target = event.target as Element;
    const keyUsers = event.key === " " ? USERS_OF_SPACE : USERS_OF_OTHER_KEYS;
    const isTaken = target.closest(keyUsers) || document.querySelector("dialog[open]");
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!areShortcutsOn.value || event.repeat || isModified || isTaken) return;
    const action = actions()[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
