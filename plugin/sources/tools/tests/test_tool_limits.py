"""What a chart or a repository cannot make a run do: read elsewhere, go on for ever, or pass off a
part of a tool's output as the whole."""

import io
import json
import resource
import subprocess
import tarfile

import pytest
from gitops import GitOps, as_text, chart_files, config_map, helm_release
from harness import BINARY, environment, needs

pytestmark = pytest.mark.slow
LEVEL = {"level": "{{ .Values.level }}"}


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize")


def packed(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else as_text(content).encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def chart(name, schema):
    return chart_files(name, LEVEL) | {
        f"{name}/values.yaml": "level: quiet",
        f"{name}/values.schema.json": schema,
    }


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside.json").write_text('{"const": "OUTSIDE"}')
    return tmp_path / "outside.json"


@pytest.mark.parametrize(
    "schema",
    [
        '{"$ref": "file://PATH"}',
        '{"$ref": "PATH"}',
        '{"\\u0024ref": "PATH"}',
        '{"$schema": "file://PATH"}',
        '{"title": "a \\" b", "properties": {"level": {"$dynamicRef" : "PATH"}}}',
    ],
)
def test_a_schema_reads_no_file(tmp_path, outside, schema):
    repo = GitOps(tmp_path, chart("web", schema.replace("PATH", str(outside))))
    result = repo.kubecanon("--render", "web")
    assert "level: quiet" in result.stdout
    assert "not checked against the schema in values.schema.json" in result.stderr


def test_nor_does_that_of_a_packaged_or_inflated_chart(tmp_path, outside):
    schema = json.dumps({"$ref": str(outside)})
    inflates = "helmGlobals: {chartHome: .}\nhelmCharts: [{name: web, releaseName: b}]"
    files = chart_files("top", LEVEL) | {"top/values.yaml": "level: loud"}
    files |= {f"inflates/{name}": text for name, text in chart("web", schema).items()}
    files |= {"inflates/kustomization.yaml": inflates, "flux/a.yaml": helm_release("a", "web.tgz")}
    repo = GitOps(tmp_path, files)
    (repo.path / "top/charts").mkdir()
    for name in ("web.tgz", "top/charts/web-1.0.0.tgz"):
        (repo.path / name).write_bytes(packed(chart("web", schema)))
    for path in ("top", "flux", "inflates"):
        assert "level: quiet" in repo.kubecanon("--render", path).stdout
    nested = chart_files("mid", LEVEL) | {"mid/charts/web.tgz": packed(chart("web", schema))}
    (repo.path / "top/charts/mid-1.0.0.tgz").write_bytes(packed(nested))
    assert "a package inside it has a values.schema.json" in repo.error("top")


def test_a_schema_that_stays_inside_still_refuses_values(tmp_path):
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "definitions": {"level": {"const": "loud"}},
        "properties": {"level": {"$ref": "#/definitions/level"}, "$ref": {"type": "string"}},
    }
    files = chart("web", json.dumps(schema))
    repo = GitOps(tmp_path, files | {"flux/a.yaml": helm_release("a", "web.tgz")})
    (repo.path / "web.tgz").write_bytes(packed(files))
    assert "loud" in repo.error("web")
    assert "loud" in repo.error("flux")


def test_output_that_a_size_limit_cut_short_is_an_error(tmp_path):
    repo = GitOps(tmp_path, chart_files("web", {"page": '{{ repeat 300000 "x" }}'}))
    result = subprocess.run(
        [BINARY, "hash", "--render", "web"],
        cwd=repo.path,
        env=environment(**repo.env),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        check=False,
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "helm: its output was cut short at 100000 bytes" in result.stderr


@pytest.mark.parametrize("command", [["hash"], ["hash", "--render"], ["lint"]])
def test_links_that_multiply_are_refused(tmp_path, command):
    repo = GitOps(tmp_path, {"d30/web.yaml": config_map("web")})
    for level in range(30):
        (repo.path / f"d{level}").mkdir()
        for name in "ab":
            (repo.path / f"d{level}" / name).symlink_to(f"../d{level + 1}")
    assert "in more than 2000 ways" in repo.kubecanon(*command, "d0", status=2).stderr
    assert "ConfigMap/web" in repo.kubecanon("hash", "d27").stdout


def test_a_matrix_is_built_in_batches_and_refused_at_the_limit(tmp_path):
    def matrix(firsts):
        sizes = {"a": firsts, "b": 200}
        lists = [
            {"list": {"elements": [{key: f"{key}{i}", f"{key}x": "x" * 600} for i in range(size)]}}
            for key, size in sizes.items()
        ]
        generator = {"matrix": {"generators": lists}, "selector": {"matchLabels": {"b": "b7"}}}
        source = {"repoURL": "https://git.example/shop.git", "path": "empty"}
        spec = {"source": source, "destination": {"name": "in-cluster"}}
        template = {"metadata": {"name": "{{a}}-{{b}}"}, "spec": spec}
        return {
            "apiVersion": "argoproj.io/v1alpha1",
            "kind": "ApplicationSet",
            "metadata": {"name": "all", "namespace": "argocd"},
            "spec": {"generators": [generator], "template": template},
        }

    repo = GitOps(tmp_path, {"few.json": json.dumps(matrix(5)), "empty/README": ""})
    made = repo.objects("--repo=https://git.example/shop.git=.", "few.json")
    names = [item["metadata"]["name"] for item in made if item["kind"] == "Application"]
    assert sorted(names) == [f"a{i}-b7" for i in range(5)]
    repo.write("many.json", json.dumps(matrix(1000)))
    assert "more than 10000 sets" in repo.error("many.json")


def test_a_link_that_git_cannot_read_is_not_passed_over(tmp_path):
    repo = GitOps(tmp_path, {"apps/a.yaml": config_map("a"), "shared/b.yaml": config_map("b")})
    (repo.path / "apps/more").symlink_to("../shared")
    repo.commit({})
    assert "ConfigMap/b" in repo.kubecanon("hash", "--rev=HEAD", "apps").stdout
    blob = repo.git("rev-parse", "HEAD:apps/more").strip()
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "git lacks the object" in repo.kubecanon("hash", "--rev=HEAD", "apps", status=2).stderr
