# shellcheck shell=bash
# What .ci/run and .ci/release share.

# Takes PROGRAM:PACKAGE pairs, and installs Debian's package for each program that is missing.
need() {
    local pair missing=() as_root=()
    for pair; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

fail() {
    echo "error: $*" >&2
    exit 1
}

step() {
    echo "== $* (at $SECONDS s)"
}
