# shellcheck shell=bash
# Installs what the other scripts need and the machine lacks, saying what it does.

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "this needs root, and sudo is not installed. As root, run: $*"
  fi
}

# install_package WHAT 'APT PACKAGES' 'BREW ARGUMENTS'
# shellcheck disable=SC2086 # The lists are split on purpose.
install_package() {
  if has apt-get; then
    say "$1 is missing: running apt-get install $2"
    [ "$(id -u)" = 0 ] || has sudo || fail "sudo is not installed. As root, run: apt-get install $2"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2 >&2
  elif has brew; then
    say "$1 is missing: running brew install $3"
    brew install $3 >&2
  else
    fail "$1 is missing, and there is neither apt nor Homebrew to install it with"
  fi
}

need_rust() {
  [ ! -d "${HOME:-}/.cargo/bin" ] || PATH="$PATH:$HOME/.cargo/bin"
  has cargo || fail "Rust is missing. Install it from https://rustup.rs, then run this again"
  has cc || install_package "A C compiler" build-essential gcc
}

# This looks in the same places as src/cluster/programs.rs.
need_postgres() {
  local initdb
  for initdb in "${DUGOUT_POSTGRES_BIN:-/nowhere}/initdb" "$(command -v initdb || true)" \
    {/usr/lib/postgresql,/opt/homebrew/opt,/usr/local/opt,/home/linuxbrew/.linuxbrew/opt,/usr}/*/bin/initdb; do
    [ ! -x "$initdb" ] || return 0
  done
  install_package Postgres postgresql postgresql@17
}

need_redis() {
  has redis-server || install_package Redis redis-server redis
}

# A test makes a certificate for its mail server.
need_openssl() {
  has openssl || install_package OpenSSL openssl openssl
}

need_node() {
  has npm || install_package Node.js "nodejs npm" node
}

need_node_packages() {
  need_node
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the Node packages"
    npm ci --no-audit --no-fund >&2
  fi
}

need_python() {
  python3 -c 'import ensurepip' 2>/dev/null || install_package Python "python3 python3-venv" python
}

# The copy of the requirements is made last, so that an install that broke off is done again.
need_python_packages() {
  local venv=target/python requirements=tests/clients/requirements.txt
  if ! cmp -s "$requirements" "$venv/requirements.txt" || [ ! -x "$venv/bin/python" ]; then
    need_python
    say "Installing the Python packages in $venv"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --requirement "$requirements" >&2
    cp "$requirements" "$venv/requirements.txt"
  fi
}

# Chadwick reads the exported event files in tests. It is GPL, so it is only ever run, as a program of its own.
need_chadwick() {
  local venv=target/chadwick
  [ ! -x "$venv/bin/cwbox" ] || return 0
  need_python
  say "Installing Chadwick in $venv"
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet chadwickpy==0.4.0 >&2
}

# The headless shell comes first, since the browser tests take a third less time in it. Not every apt has it.
find_chromium() {
  command -v chromium-headless-shell || command -v chromium || command -v /Applications/Chromium.app/Contents/MacOS/Chromium
}

# Leaves the browser's path in CHROMIUM.
need_chromium() {
  if [ -z "${CHROMIUM:-}" ] && ! find_chromium >/dev/null; then
    install_package Chromium chromium-headless-shell "--cask chromium" || install_package Chromium chromium "--cask chromium"
  fi
  CHROMIUM=${CHROMIUM:-$(find_chromium)}
  export CHROMIUM
}

# find_or_install_browser WHAT PROGRAM 'APT PACKAGES'
# Prints the program's path. Where apt cannot supply it, this prints "none", which skips that browser's test.
find_or_install_browser() {
  if ! has "$2" && ! is_debian; then
    say "$2 is missing, and only Debian's apt has it: skipping the test in $1"
    echo none
    return
  fi
  has "$2" || install_package "$1" "$3" "" >&2
  command -v "$2"
}

# Ubuntu has apt too, but no firefox-esr.
is_debian() {
  has apt-get && grep -qsx ID=debian /etc/os-release
}

# Leaves the browser's path in FIREFOX, and its driver on the PATH. Debian 12 has no package of the driver.
need_firefox() {
  FIREFOX=${FIREFOX:-$(find_or_install_browser Firefox firefox-esr firefox-esr)}
  export FIREFOX
  [ "$FIREFOX" = none ] || need_cargo_tool geckodriver 0.37.1
}

# Leaves the driver's path in WEBKIT_DRIVER. WebKit needs a display, which Xvfb gives it.
need_webkit() {
  WEBKIT_DRIVER=${WEBKIT_DRIVER:-$(find_or_install_browser WebKit WebKitWebDriver webkit2gtk-driver)}
  export WEBKIT_DRIVER
  [ "$WEBKIT_DRIVER" = none ] || has Xvfb || install_package Xvfb xvfb xorg-server
}

# need_cargo_tool NAME VERSION
need_cargo_tool() {
  local home=$PWD/target/tools/$1-$2
  PATH="$home/bin:$PATH"
  [ ! -x "$home/bin/$1" ] || return 0
  say "Installing $1 in $home"
  # conda-forge has it built, which saves some minutes.
  if has micromamba && micromamba create --quiet --yes --prefix "$home" --channel conda-forge "$1=$2" </dev/null >&2; then
    return 0
  fi
  cargo install --locked --root "$home" "$1@$2"
}
