#!/usr/bin/env bash
# image.sh build OUTPUT [BUILDAH_OPTION...]: builds and tries the image for this machine's
#   architecture, and saves it in the folder OUTPUT.
# image.sh push DESTINATION ARCHIVE...: pushes such files as one image for all their architectures.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
name=localhost/kubecanon-$$

image_build() {
    local container
    buildah build --file "$root/plugin/argocd/deploy/Containerfile" --tag "$name" "${@:2}" "$root"
    container=$(buildah from --pull-never "$name")
    buildah run "$container" sh -ec '
        kubecanon --version; kubectl canon --version; kubecanon-monitor --version
        helm version; kustomize version; flux --version; jsonnet --version
        sops --version --disable-version-check
        test -x /usr/local/share/kubecanon/ci/gitlab.sh'
    buildah rm "$container"
    mkdir -p "$1"
    buildah push "$name" "oci-archive:$1/image-$(uname -m).tar"
}

image_push() {
    local archive
    buildah manifest create "$name"
    for archive in "${@:2}"; do
        buildah manifest add "$name" "oci-archive:$archive"
    done
    buildah manifest push --all --rm "$name" "$1"
}

"image_$1" "${@:2}"
