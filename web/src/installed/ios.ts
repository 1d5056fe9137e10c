// Tells an iPhone's or iPad's browser from the app on its Home Screen.

/** Only Apple's browsers have `standalone`, and a Mac has no touch screen. */
export const isInIosBrowser = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
