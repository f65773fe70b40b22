#!/usr/bin/env bash
# Turns the static tarballs of `./dev package` into archives for krew, which refuses one that holds
# a link, and writes their manifest. URL is where the files of OUTPUT will be served.
set -euo pipefail
shopt -u patsub_replacement 2>/dev/null || true # an & in the URL is just that

die() {
    echo "$*" >&2
    exit 2
}

(($# >= 3)) || die "usage: krew-package.sh URL OUTPUT TARBALL..."
url=${1%/}
output=$2
template=$(dirname "$0")/canon.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$output"

platforms=
for tarball in "${@:3}"; do
    [[ $tarball =~ kubecanon-([0-9.]+)-(linux|darwin)-(x86_64|arm64)\.tar\.gz$ ]] ||
        die "$tarball: not named kubecanon-VERSION-OS-ARCH.tar.gz"
    [[ ${version:=${BASH_REMATCH[1]}} == "${BASH_REMATCH[1]}" ]] || die "$tarball: not $version"
    os=${BASH_REMATCH[2]}
    arch=${BASH_REMATCH[3]/x86_64/amd64}
    archive=kubectl-canon-$version-$os-$arch.tar.gz
    unpacked=$scratch/$os-$arch

    mkdir "$unpacked"
    tar -xf "$tarball" -C "$unpacked" --strip-components=1
    tar -czf "$output/$archive" --owner=0 --group=0 --transform='s/^kubecanon$/kubectl-canon/' \
        -C "$unpacked/bin" kubecanon -C "$unpacked/share/doc/kubecanon" LICENSE third-party

    platform=$(sed '1,/platforms:/d' "$template")
    platform=${platform/@OS@/$os}
    platform=${platform/@ARCH@/$arch}
    platform=${platform/@SHA256@/$(sha256sum <"$output/$archive" | cut -d ' ' -f 1)}
    platforms+=${platform/@URI@/$url/$archive}$'\n'
done

{
    sed "1d; s/@VERSION@/$version/; /platforms:/q" "$template"
    printf %s "$platforms"
} >"$output/canon.yaml"
echo "$output/canon.yaml"
