# shellcheck shell=bash
# Sourced by the scripts. `prepare` enters a ROS environment and builds the package in it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=${HOVER_NAV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hover_nav}
export PYTHONDONTWRITEBYTECODE=1

say() { printf '[hover_nav] %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
digest() { sha256sum | cut -c1-12; }

# Cargo and CMake trust file times, so two checkouts must not share a build.
work=$cache/checkout-$(printf %s "$root" | digest)

# The checks set this to Debug, which is optimized too, and keeps Rust's assertions and overflow checks.
build_type=${HOVER_NAV_BUILD_TYPE:-Release}

# step NAME KEY TITLE COMMAND...: runs COMMAND unless it has finished before with this KEY.
step() {
  local stamp=$cache/done/$1 key=$2 title=$3
  shift 3
  [[ -f $stamp && $(<"$stamp") == "$key" ]] && return
  say "$title"
  mkdir -p "$cache/done"
  rm -f "$stamp"
  "$@" >&2
  printf %s "$key" >"$stamp"
}

# conda_create DIR PACKAGE...
conda_create() {
  local conda prefix=$1
  shift
  conda=$(type -P micromamba mamba conda | head -n 1) || true
  conda=${conda:-${MAMBA_EXE:-${CONDA_EXE:-}}}
  [[ -n $conda ]] || fail "Install micromamba, mamba or conda, or source ROS 2 Jazzy first."
  rm -rf "$prefix"
  "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

oldest_rust() { sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml"; }

check_rust() {
  local needed found advice
  needed=$(oldest_rust)
  advice="hover_nav needs Rust $needed or newer. Get it from https://rustup.rs, or run 'rustup update'."
  found=$(cargo --version 2>/dev/null | cut -d' ' -f2) || fail "cargo was not found. $advice"
  printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet || fail "Rust $found is too old. $advice"
}

# ROS's set-up files read unset variables.
source_setup() {
  set +u
  # shellcheck disable=SC1090
  source "$1"
  set -u
}

# colcon_build DIR SOURCE...: builds and installs under DIR.
colcon_build() {
  local into=$1
  shift
  colcon --log-base /dev/null build --paths "$@" --build-base "$into/build" --install-base "$into/install" \
    --merge-install --event-handlers console_direct+ \
    --cmake-args -Wno-dev -Wno-deprecated --log-level=WARNING -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE="$build_type" 2>&1 |
    sed --unbuffered -E "/^(-- |running egg|writing |reading |Listing '|Compiling '|WARNING:colcon.*local_setup)/d"
}

# locked COMMAND...: one script at a time writes to the cache.
locked() {
  mkdir -p "$cache"
  exec 9>"$cache/lock"
  flock --nonblock 9 || { say "Waiting for another hover_nav script to finish its build"; flock 9; }
  "$@"
  exec 9>&-
}

# The sourced ROS if there is one, and otherwise the private environment.
enter_ros() {
  check_rust
  if [[ -n ${ROS_DISTRO:-} ]] && command -v ros2 >/dev/null; then
    say "Using the sourced ROS 2 $ROS_DISTRO"
    export HOVER_NAV_BUILD=$work/$ROS_DISTRO-$build_type
  else
    # shellcheck source=scripts/private/setup.sh
    source "$root/scripts/private/setup.sh"
    locked enter_private_environment
    export HOVER_NAV_BUILD=$work/private-$build_type
  fi
}

prepare() {
  [[ ${HOVER_NAV_PREPARED:-} == "$root" ]] && return
  enter_ros
  say "Building hover_nav in $HOVER_NAV_BUILD (the first build takes a few minutes)"
  locked colcon_build "$HOVER_NAV_BUILD" "$root" >&2
  source_setup "$HOVER_NAV_BUILD/install/local_setup.bash"
  export HOVER_NAV_PREPARED=$root
}

# Keeps ROS and Gazebo on this machine, in a domain and a partition of their own.
isolate() {
  export ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST GZ_IP=127.0.0.1 GZ_PARTITION=hover_nav_$$
  unset ROS_STATIC_PEERS ROS_DISCOVERY_SERVER ROS_LOCALHOST_ONLY GZ_RELAY
  unset FASTRTPS_DEFAULT_PROFILES_FILE FASTDDS_DEFAULT_PROFILES_FILE CYCLONEDDS_URI
  local domain=$((30 + RANDOM % 70))
  [[ $domain == "${ROS_DOMAIN_ID:-0}" ]] && domain=$((domain + 1))
  export ROS_DOMAIN_ID=$domain
}

# without_network COMMAND...: in a network namespace of its own, where the user may make one.
without_network() {
  if command -v ip >/dev/null && unshare --net true 2>/dev/null; then
    unshare --net sh -ec 'ip link set lo up multicast on; ip route add 224.0.0.0/4 dev lo; exec "$@"' sh "$@"
  else
    "$@"
  fi
}
