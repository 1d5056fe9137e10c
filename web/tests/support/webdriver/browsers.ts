// Starts Firefox and WebKit as the system has them. Playwright drives only its own builds, so these go by WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Builder } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

const LOOPBACK = "127.0.0.1";
const DRIVER_START_MS = 120_000;

const FIREFOX_PREFERENCES = {
  // The server is reached by its address, so without names Firefox can call nothing else.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

/** Gives the session, and leaves in `cleanUp` whatever ends the processes. */
async function startSession({ program, args, env, capabilities }, cleanUp) {
  const port = await findFreePort(LOOPBACK);
  const service = new DriverService(program, {
    hostname: LOOPBACK,
    port,
    args: [`--host=${LOOPBACK}`, `--port=${port}`, ...args],
    env,
    stdio: process.env.WEBDRIVER_LOG ? "inherit" : "ignore",
  });
  cleanUp.push(() => service.kill());
  const url = await service.start(DRIVER_START_MS);
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(url)
    .withCapabilities(capabilities)
    .build();
  cleanUp.push(() => driver.quit());
  return driver;
}

/** Starts a screen that nobody sees, on the first free number, and gives its name. */
async function startDisplay(cleanUp) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  cleanUp.push(() => display.kill());
  await once(display, "spawn");
  for await (const number of createInterface(display.stdout)) return `:${number}`;
  throw new Error("Xvfb did not start");
}

/** Keeps a browser away from the user's own profile, desktop and proxy. */
const environmentIn = (home) => ({ PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" });

export function startFirefox(home, cleanUp) {
  const options = { binary: process.env.FIREFOX, args: ["-headless"], prefs: FIREFOX_PREFERENCES };
  return startSession(
    {
      program: "geckodriver",
      args: ["--websocket-port=0", `--profile-root=${home}`],
      env: environmentIn(home),
      capabilities: { browserName: "firefox", "moz:firefoxOptions": options },
    },
    cleanUp,
  );
}

/** WebKitGTK has no headless mode. Its driver knows where its MiniBrowser is. */
export async function startWebKit(home, cleanUp) {
  const display = await startDisplay(cleanUp);
  return startSession(
    {
      program: process.env.WEBKIT_DRIVER,
      args: [],
      // Without a graphics card, compositing is emulated, which is slow.
      env: { ...environmentIn(home), DISPLAY: display, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
      capabilities: { browserName: "MiniBrowser" },
    },
    cleanUp,
  );
}
