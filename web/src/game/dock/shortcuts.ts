import { useEventListener, useStorage } from "@vueuse/core";

/** Speech input can set single keys off by accident, so they can be turned off. */
export const areShortcutsOn = useStorage("dugout.shortcuts", true);

/** `actions` is by `KeyboardEvent.key`, in lower case. */
export function useShortcuts(actions: () => Record<string, (() => unknown) | undefined>): void {
  useEventListener("keydown", (event) => {
    const target = event.target as Element;
    const isTaken = target.closest(
      event.key === " " ? "input, select, button, a, [tabindex='0']" : "input:not([type=checkbox]), select",
    );
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!areShortcutsOn.value || event.repeat || isModified || isTaken || document.querySelector("dialog[open]"))
      return;
    const action = actions()[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
