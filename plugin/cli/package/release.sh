#!/usr/bin/env bash
# release.sh TAG HOMEPAGE FOLDER: completes a release in FOLDER, which holds what build.sh and
# macos.sh made. It adds the source, the files for krew and Homebrew, and the checksums.
# HOMEPAGE is the repository's address on GitHub, under which they will all be served.
set -euo pipefail
shopt -u patsub_replacement 2>/dev/null || true # an & in the address is just that
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../../..

die() {
    echo "$*" >&2
    exit 2
}

(($# == 3)) || die "usage: release.sh TAG HOMEPAGE FOLDER"
version=$(sed -n 's/^project(kubecanon VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
[[ $1 == "v$version" ]] || die "the tag is $1, but CMakeLists.txt has the version $version"
url=$2/releases/download/$1
source=kubecanon-$version.tar.gz
cd "$3"

"$root/plugin/kubectl/krew-package.sh" "$url" . "kubecanon-$version"-*.tar.gz >/dev/null
git -C "$root" archive --format=tar.gz --prefix="kubecanon-$version/" HEAD >"$source"

formula=$(sed 1d "$here/kubecanon.rb")
formula=${formula/@HOMEPAGE@/$2}
formula=${formula/@URL@/$url/$source}
echo "${formula/@SHA256@/$(sha256sum <"$source" | cut -d ' ' -f 1)}" >kubecanon.rb

rm -f SHA256SUMS
sums=$(sha256sum -- *)
echo "$sums" >SHA256SUMS
