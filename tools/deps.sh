#!/bin/sh
# deps.sh [GOAL...]: installs the Debian packages that are missing for those make goals.
# `deps` alone covers the program, the examples and the tests.
set -eu

packages='gcc libc6-dev make pkg-config libpng-dev zlib1g-dev libstb-dev libcjson-dev libassimp-dev
    libmeshoptimizer-dev libexpat1-dev gcc-arm-none-eabi sdcc libmgba-dev check g++ assimp-utils
    gltfpack hershey-fonts-data'
# The Makefile names Clang where the system's own compiler is too old.
[ "${CC:-}" != clang-22 ] || packages="$packages clang-22 libclang-rt-22-dev"
for goal in "$@"; do
    case $goal in
    lint | format) more='clang-format-22 clang-tidy-22 mandoc' ;;
    test-browser) more='chromium' ;;
    test-builds) more='clang-22 lld-22 locales zsh libc6-dev-arm64-cross' ;;
    fuzz) more='clang-22 libclang-rt-22-dev' ;;
    bench | bench-host) more='libosmesa6-dev' ;;
    *) more= ;;
    esac
    packages="$packages $more"
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt-get. Install its own versions of these Debian packages,"
    echo "then run make again without deps:"
    printf '  %s\n' $packages
    exit 1
fi

missing=
for package in $packages; do
    case $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true) in
    installed*) ;;
    *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
