#!/usr/bin/env bash
# The first step of action.yml. If the action is pinned to a release, this puts the
# release's binary in the folder $1 and sets the output "downloaded". Otherwise the
# action builds from source.
set -euo pipefail

case $RUNNER_OS in
  Linux) os=linux ;;
  macOS) os=darwin ;;
  *) echo "::error title=tftriage::It runs on Linux and macOS. Set runs-on: ubuntu-latest." && exit 1 ;;
esac
case $RUNNER_ARCH in
  X64) arch=amd64 ;;
  ARM64) arch=arm64 ;;
  *) echo "No release has a binary for this processor, so tftriage is built from source." && exit ;;
esac
if ! [[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
  echo "The action is not pinned to a release such as v1.2.3, so tftriage is built from source."
  exit
fi

mkdir -p "$1"
cd "$1"
archive=tftriage_${ACTION_REF#v}_${os}_$arch.tar.gz
for file in checksums.txt "$archive"; do
  if ! curl --fail --silent --show-error --location --retry 2 --max-time 120 --output "$file" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$file"; then
    echo "::warning title=tftriage::$file could not be downloaded, so tftriage is built from source."
    exit
  fi
done

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$1"; else shasum -a 256 "$1"; fi; }
if ! grep -Fxq "$(sha256 "$archive")" checksums.txt; then
  echo "::error title=tftriage::$archive does not match its checksum in the release, so it was not run."
  exit 1
fi
tar -xzf "$archive" tftriage
echo downloaded=true >>"$GITHUB_OUTPUT"
