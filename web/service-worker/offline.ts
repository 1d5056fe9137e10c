// Stands in for a page that cannot be fetched, since an installed app has no button of the browser's to try again.

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>No connection · Dugout</title>
<style>
  main { max-width: 24rem; margin: 20vh auto 0; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; text-align: center }
  button { min-height: 2.75rem; padding: 0 1.5rem; border: 0; border-radius: 0.5rem; background: #2f62b3; color: #fff; font: inherit }
</style>
<body ononline="location.reload()">
<main>
  <h1>No connection</h1>
  <p>The server cannot be reached. Check your connection, and try again.</p>
  <button onclick="location.reload()">Try again</button>
</main>`;

export async function fetchPage(event: FetchEvent): Promise<Response> {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
    return new Response(OFFLINE_PAGE, { headers });
  }
}
