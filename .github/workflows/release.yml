# Pushing the tag vVERSION publishes a release. The scripts in plugin/cli/package do the work.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # A .deb installs only where the libraries are at least as new as those that it was built with.
    container: debian:bookworm
    steps:
    - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
    - uses: actions/checkout@v7
      with: {persist-credentials: false}
    - uses: mamba-org/setup-micromamba@v2
      with: {init-shell: none, generate-run-shell: false}
    - run: ./dev package packages
    - name: Install the .deb, and check that it hashes as released
      run: |
        apt-get install -y --no-install-recommends ./packages/*.deb
        cd testdata/released/1 && kubecanon hash --check hashes.txt manifests.yaml
    - uses: actions/upload-artifact@v7
      with: {name: "packages-${{ matrix.runner }}", path: packages, if-no-files-found: error}

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
    - uses: actions/checkout@v7
      with: {persist-credentials: false}
    - run: plugin/cli/package/macos.sh packages
    - uses: actions/upload-artifact@v7
      with: {name: "packages-${{ matrix.runner }}", path: packages, if-no-files-found: error}

  image:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
    - uses: actions/checkout@v7
      with: {persist-credentials: false}
    - run: >-
        plugin/cli/package/image.sh build images
        --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
    - uses: actions/upload-artifact@v7
      with: {name: "image-${{ matrix.runner }}", path: images, if-no-files-found: error}

  publish:
    needs: [linux, macos, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
    - uses: actions/checkout@v7
      with: {persist-credentials: false}
    - uses: actions/download-artifact@v8
      with: {pattern: packages-*, path: packages, merge-multiple: true}
    - uses: actions/download-artifact@v8
      with: {pattern: image-*, path: images, merge-multiple: true}
    - run: plugin/cli/package/release.sh "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" packages
    - name: Push the image, and publish the files
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}
        buildah login --username "$GITHUB_ACTOR" --password-stdin "${image%%/*}" <<<"$GH_TOKEN"
        plugin/cli/package/image.sh push "docker://$image" images/*.tar
        gh release create "$GITHUB_REF_NAME" packages/* --verify-tag --notes \
          "The image is \`$image\`. Read [the changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md) before you upgrade."
