# shellcheck shell=bash
# The Debian and Ubuntu packages that each script needs, and how to install them. Meant to be sourced.
#
# "name:command" is skipped when the command is already there, however it was installed.
# "name?" is skipped when the distribution does not have it; the tests that need it then skip too.

# shellcheck disable=SC2034
build_packages=(
  g++:g++ cmake:cmake ninja-build:ninja pkg-config:pkg-config bubblewrap:bwrap
  libarchive-dev libboost-dev libboost-filesystem-dev libboost-program-options-dev libfmt-dev
  libicu-dev libpugixml-dev librapidcheck-dev libseccomp-dev libsodium-dev libyaml-cpp-dev
  nlohmann-json3-dev
)
# shellcheck disable=SC2034
test_packages=(
  libgmock-dev libgtest-dev dpkg-dev:dpkg-shlibdeps file:file libxml2-utils:xmllint
  python3 pypy3:pypy3 default-jdk-headless:javac nodejs:node rustc:rustc
  'kotlin?:kotlinc' golang-go:go mono-mcs:mcs libmono-system-numerics4.0-cil
  'chromium?:chromium' 'fonts-dejavu-core?' fish:fish groff-base:groff zsh:zsh
)
# shellcheck disable=SC2034
lint_packages=(
  'clang-format-16?' 'clang-tidy-16?' clang-format:clang-format clang-tidy:clang-tidy
  flake8:flake8 mypy:mypy npm:npm shellcheck:shellcheck git:git
)

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1#*:}" >/dev/null
  else
    [[ $(dpkg-query -W -f='${db:Status-Status}' "${1%\?}" 2>/dev/null) == installed ]]
  fi
}

is_offered() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep 'Candidate: [^(]' >/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the given packages that are missing. All that it says goes to standard error.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install the like of: ${*%%[?:]*}" >&2
    return
  fi
  local entry missing=() names=()
  for entry in "$@"; do
    is_installed "$entry" || missing+=("${entry%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Packages are missing. Ask root to run: apt-get install ${missing[*]%\?}" >&2
    return 1
  fi

  as_root apt-get update -qq >&2 || echo "The package lists could not be updated." >&2
  for entry in "${missing[@]}"; do
    if [[ $entry != *\? ]] || is_offered "${entry%\?}"; then names+=("${entry%\?}"); fi
  done
  ((${#names[@]} > 0)) || return 0
  echo "Installing: ${names[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${names[@]}" >/dev/null </dev/null
}
