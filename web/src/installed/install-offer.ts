// Keeps the browser's offer to install the app, which comes once and early, until the user wants it.
import { shallowRef } from "vue";

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

export const installOffer = shallowRef<InstallOffer>();

export function keepInstallOffer(): void {
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover a game's buttons.
    event.preventDefault();
    installOffer.value = event as InstallOffer;
  });
  addEventListener("appinstalled", () => (installOffer.value = undefined));
}

/** An offer can be used only once. */
export function install(): void {
  installOffer.value?.prompt();
  installOffer.value = undefined;
}
