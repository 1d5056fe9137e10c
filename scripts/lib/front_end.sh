# shellcheck shell=bash
# Builds web/dist. It needs install.sh, and the root of the checkout as the current folder.

# Succeeds if web/dist is newer than everything that it is built from.
front_end_is_fresh() {
  [ -f web/dist/index.html ] || return 1
  [ -z "$(find web schema.graphql package-lock.json \
    \( -name node_modules -o -name generated -o -name test-results -o -path web/dist \) -prune \
    -o -type f -newer web/dist/index.html -print -quit)" ]
}

# Each step is checked by hand, since `set -e` is off for a caller that goes on after a failure.
build_front_end() {
  need_node || return
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' ||
    fail "the front end needs Node 20.19 or later, and this is $(node --version). See https://nodejs.org"
  need_node_packages || return
  say "Building the front end"
  npm run build -w web >&2 || return
  [ -f web/dist/index.html ] || fail "the front end's build made no web/dist/index.html"
}
