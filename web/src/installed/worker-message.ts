// The one message that the service worker sends to a page.

/** It comes with a port, on which the page says that it has heard. */
export interface OpenPageMessage {
  type: "open-page";
  path: string;
}
