# The Homebrew formula. release.sh fills in each word between at signs.
class Kubecanon < Formula
  desc "Show what really differs between git and a Kubernetes cluster"
  homepage "@HOMEPAGE@"
  url "@URL@"
  sha256 "@SHA256@"
  license "Apache-2.0"

  depends_on "cmake" => :build
  depends_on "helm"
  depends_on "jansson"
  depends_on "jq"
  depends_on "kustomize"
  depends_on "libmicrohttpd"
  depends_on "libyaml"
  depends_on "nettle"
  depends_on "xxhash"

  def install
    system "cmake", "-S", ".", "-B", "build", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  test do
    quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {memory: 1024Mi}}}"
    assert_match "memory: 1Gi", pipe_output(bin/"kubecanon", "# a quota\n#{quota}", 0)
  end
end
