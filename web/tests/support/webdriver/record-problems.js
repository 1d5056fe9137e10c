// Runs in the page before the app, since WebKit's driver reports no errors. The list outlives a reload.
/* global addEventListener, console, sessionStorage */
function recordProblem(text) {
  const problems = JSON.parse(sessionStorage.getItem("test.problems"));
  sessionStorage.setItem("test.problems", JSON.stringify([...problems, text]));
}

if (!sessionStorage.getItem("test.problems")) sessionStorage.setItem("test.problems", "[]");

addEventListener("error", ({ message, filename }) => recordProblem(`${message} in ${filename}`));
addEventListener("unhandledrejection", ({ reason }) => recordProblem(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
  recordProblem(`${violatedDirective} refused ${blockedURI}`);
});

// Vue catches a component's errors, and only logs them.
const logError = console.error;
console.error = (...parts) => {
  recordProblem(parts.join(" "));
  logError(...parts);
};
