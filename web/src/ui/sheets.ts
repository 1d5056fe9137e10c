// Gives each open sheet an entry in the browser's history, so that Back closes it and leaves the page alone.
import { nextTick, onBeforeUnmount, onMounted } from "vue";
import { NavigationFailureType, type Router, isNavigationFailure } from "vue-router";

interface Sheet {
  close(): void;
}

/** The topmost sheet is last. */
let openSheets: Sheet[] = [];
let router: Router;
/** The page on screen is at this position in the history. Its sheets' entries come straight after it. */
let shownPosition: number | undefined;
/** This is true from when the router begins to leave that entry until it has arrived or given up. */
let isLeaving = false;
/** This is set while the browser steps back over the entries of sheets that have closed. */
let rewinding: Promise<void> | undefined;

const sheetEntries = (): number => history.state?.sheets ?? 0;
const pagePosition = (): number => history.state?.position - sheetEntries();

/** Makes Back close a sheet, which is open for as long as it is mounted. */
export function closeOnBack(close: () => void): void {
  const sheet = { close };
  onMounted(() => {
    openSheets.push(sheet);
    nextTick(matchHistory);
  });
  onBeforeUnmount(() => {
    openSheets = openSheets.filter((other) => other !== sheet);
    nextTick(matchHistory);
  });
}

/**
 * Starts to keep an entry for each sheet. Call it before the first navigation, so that it hears of each step through
 * the history before the router does.
 */
export function keepSheetsInHistory(appRouter: Router): void {
  router = appRouter;

  router.options.history.listen((_to, _from, { delta }) => {
    const isAmongSheets = !!rewinding || (!isLeaving && delta !== 0 && pagePosition() === shownPosition);
    router.listening = !isAmongSheets;
    if (!isAmongSheets) {
      isLeaving = true;
    } else if (!rewinding) {
      for (const sheet of openSheets.slice(sheetEntries()).reverse()) sheet.close();
      nextTick(matchHistory);
    }
  });

  // The next page must follow or replace the entry of this page, and not that of a sheet. A reload can also start on
  // one.
  router.beforeResolve(async () => {
    isLeaving = true;
    while (rewinding || sheetEntries()) {
      await (rewinding ?? rewind(sheetEntries()));
    }
  });

  router.afterEach((_to, _from, failure) => {
    // The navigation that took its place will end here too.
    if (isNavigationFailure(failure, NavigationFailureType.cancelled)) return;
    if (!failure) shownPosition = pagePosition();
    isLeaving = false;
    nextTick(matchHistory);
  });
}

/** Adds or takes away entries until there is one for each open sheet. */
function matchHistory(): void {
  if (isLeaving || rewinding || pagePosition() !== shownPosition) return;
  const { history: entries } = router.options;
  for (let sheets = sheetEntries() + 1; sheets <= openSheets.length; sheets++) {
    entries.push(entries.location, { sheets });
  }
  if (sheetEntries() > openSheets.length) rewind(sheetEntries() - openSheets.length).then(matchHistory);
}

function rewind(steps: number): Promise<void> {
  rewinding = new Promise((resolve) => {
    const arrive = () => {
      rewinding = undefined;
      resolve();
    };
    addEventListener("popstate", arrive, { once: true });
  });
  history.go(-steps);
  return rewinding;
}
