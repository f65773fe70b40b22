#!/usr/bin/env bash
# macos.sh OUTPUT: on a Mac with Homebrew, builds a tarball that needs no Homebrew into OUTPUT.
set -euo pipefail
umask 022
root=$(cd "$(dirname "$0")/../../.." && pwd)
build=$root/build-static
libraries=(jansson jq libyaml nettle oniguruma xxhash)

brew install "${libraries[@]}"
for library in "${libraries[@]}"; do
    mkdir -p "$build/notices"
    find "$(brew --prefix "$library")/" -maxdepth 1 -type f \
        \( -iname 'copying*' -o -iname 'license*' \) -exec cat {} + >"$build/notices/$library.txt"
    if [[ ! -s $build/notices/$library.txt ]]; then
        echo "Homebrew's $library has no licence file to pass on" >&2
        exit 1
    fi
done

cmake -S "$root" -B "$build" -DKUBECANON_STATIC=ON -DCMAKE_PREFIX_PATH="$(brew --prefix)" \
    -DKUBECANON_NOTICES="$build/notices"
cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"

loaded=$(otool -L "$build/kubecanon")
if sed 1d <<<"$loaded" | grep -v '^[[:space:]]*/usr/lib/'; then
    echo "kubecanon loads these libraries, which not every Mac has" >&2
    exit 1
fi
# A hash must not depend on the system.
(cd "$root/testdata/released/1" && "$build/kubecanon" hash --check hashes.txt manifests.yaml)

cpack -G TGZ --config "$build/CPackConfig.cmake" -B "$build/packed"
mkdir -p "$1"
cp "$build"/packed/kubecanon-*.tar.gz "$1/"
