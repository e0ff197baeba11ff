# shellcheck shell=bash
# What the scripts in build-aux and .ci share: installing packages and building.

source_dir=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # for the scripts that source this one
build_dir=$source_dir/_build

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# is_present PACKAGE [PROBE]
is_present() {
  if [[ -n $2 ]]; then
    eval "$2" >/dev/null 2>&1
  elif has_apt; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
  fi
}

# missing_packages PURPOSE...
missing_packages() {
  local purpose package probe

  while read -r purpose package probe; do
    if [[ -n $package && " $* " == *" $purpose "* ]] && ! is_present "$package" "$probe"; then
      echo "$package"
    fi
  done <"$source_dir/build-aux/packages.txt"
}

# install_packages PURPOSE...
install_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)

  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  has_apt || die "Install your system's equivalents of these Debian packages, then try again:" \
    "  ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "Run this as root, then try again:" \
      "  apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi

  echo "Installing with apt: ${missing[*]}"
  # One unreachable repository fails the update, though the others may have all that we need.
  "${apt[@]}" update || echo "Some package lists could not be updated; trying anyway." >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" \
    || die "Could not install: ${missing[*]}"
}

# configure DIRECTORY [MESON_OPTION...]
configure() {
  [[ -f $1/build.ninja ]] || meson setup "${@:2}" "$1" "$source_dir"
}

# build DIRECTORY [MESON_OPTION...]
build() {
  configure "$@" && ninja -C "$1"
}
