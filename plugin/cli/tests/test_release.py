"""What a release adds to the packages, and the files that describe one."""

import hashlib
import json
import re
import shutil
import subprocess
import tarfile

import pytest
import yaml
from harness import BINARY, ROOT, kubecanon, needs

pytestmark = pytest.mark.once

PACKAGE = ROOT / "plugin/cli/package"
HOMEPAGE = "https://git.example/a&b/kubecanon"
PLATFORMS = ["darwin-arm64", "darwin-x86_64", "linux-arm64", "linux-x86_64"]

# As much of Homebrew as the formula uses. It runs the formula's test, and prints what was declared.
HOMEBREW = """
require "json"; require "open3"; require "pathname"
class Formula
  FACTS = Hash.new { |facts, name| facts[name] = [] }
  %i[desc homepage url sha256 license depends_on].each do |name|
    define_singleton_method(name) { |value| FACTS[name] << value }
  end
  def self.test(&block) = define_method(:test, &block)
  def bin = Pathname(ARGV[1])
  def std_cmake_args = []
  def system(*words) = FACTS[:system] << words.join(" ")
  def pipe_output(program, input, _) = Open3.capture2(program.to_s, stdin_data: input).first
  def assert_match(part, text) = text.include?(part) || abort("#{part} is not in #{text}")
end
load ARGV[0]
Kubecanon.new.tap(&:install).test
puts Formula::FACTS.to_json
"""


@pytest.fixture(scope="module")
def version():
    return kubecanon("--version").stdout.split()[1]


@pytest.fixture(scope="module")
def release(tmp_path_factory, version):
    """Each platform's program is a file that holds the platform's name."""
    folder, trees = tmp_path_factory.mktemp("release"), tmp_path_factory.mktemp("trees")
    for platform in PLATFORMS:
        name = f"kubecanon-{version}-{platform}"
        (trees / name / "share/doc/kubecanon/third-party").mkdir(parents=True)
        (trees / name / "share/doc/kubecanon/LICENSE").write_text("terms")
        (trees / name / "bin").mkdir()
        (trees / name / "bin/kubecanon").write_text(platform)
        shutil.make_archive(folder / name, "gztar", trees, name)
    (folder / f"kubecanon_{version}_amd64.deb").write_text("package")
    subprocess.run([PACKAGE / "release.sh", f"v{version}", HOMEPAGE, folder], check=True)
    return folder


def served(release, version, url, digest):
    file = release / url.removeprefix(f"{HOMEPAGE}/releases/download/v{version}/")
    assert hashlib.sha256(file.read_bytes()).hexdigest() == digest
    return tarfile.open(file)


def test_every_file_has_its_checksum(release):
    checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=release, text=True)
    files = [f"{file.name}: OK" for file in release.iterdir() if file.name != "SHA256SUMS"]
    assert sorted(checked.splitlines()) == sorted(files)


def test_krew_gives_each_platform_its_own_program(release, version):
    found = []
    for platform in yaml.safe_load((release / "canon.yaml").read_text())["spec"]["platforms"]:
        with served(release, version, platform["uri"], platform["sha256"]) as archive:
            found.append(archive.extractfile(platform["bin"]).read().decode())
        labels = platform["selector"]["matchLabels"]
        assert found[-1] == f"{labels['os']}-{labels['arch']}".replace("amd64", "x86_64")
    assert sorted(found) == PLATFORMS


def test_the_formula_names_the_source_and_passes_its_own_test(release, version):
    needs("ruby")
    argv = ["ruby", "-w", "-e", HOMEBREW, release / "kubecanon.rb", BINARY.parent]
    facts = json.loads(subprocess.check_output(argv))
    assert facts["homepage"] == [HOMEPAGE]
    assert facts["system"][-1] == "cmake --install build"
    with served(release, version, *facts["url"], *facts["sha256"]) as source:
        assert f"kubecanon-{version}/CMakeLists.txt" in source.getnames()


def test_a_tag_of_another_version_is_refused(tmp_path):
    argv = [PACKAGE / "release.sh", "v0.0.1", HOMEPAGE, tmp_path]
    result = subprocess.run(argv, capture_output=True, text=True, check=False)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "the tag is v0.0.1" in result.stderr


def test_the_examples_name_this_version(version):
    files = [ROOT / "README.md", ROOT / "plugin/ci/gitlab-ci.yaml", *ROOT.glob("docs/*.md")]
    text = "".join(file.read_text() for file in files)
    assert set(re.findall(r"OWNER/kubecanon\S*?[@:/]v?(\d+\.\d+\.\d+)", text)) == {version}


def test_the_image_has_the_tools_that_are_tested():
    image = (ROOT / "plugin/argocd/deploy/Containerfile").read_text()
    pinned = set(re.findall(r" ([a-z-]+=\d[\d.]+)", image))
    assert pinned
    assert pinned <= set(re.findall(r"\]=(\S+)", (ROOT / "dev").read_text()))


def test_actionlint_accepts_the_workflow_and_its_scripts_are_there():
    needs("actionlint", "shellcheck")
    workflow = ROOT / ".github/workflows/release.yml"
    subprocess.run(["actionlint", workflow], check=True)
    scripts = set(re.findall(r"plugin/\S+\.sh", workflow.read_text()))
    assert scripts
    assert [name for name in scripts if not shutil.which(ROOT / name)] == []
