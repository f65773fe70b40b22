"""What is kept between runs, what never is, and what the cache survives."""

import os
import random
import signal
import stat
import subprocess
import time
from resource import RLIMIT_FSIZE, setrlimit

import pytest
from gitops import (
    GitOps,
    as_text,
    chart_files,
    config_map,
    flux_kustomization,
    helm_release,
    resource,
    secret,
)
from harness import BINARY, environment, needs

pytestmark = pytest.mark.slow
PLANTED = "plum-tree-7431"


@pytest.fixture(autouse=True)
def _tools():
    needs("helm", "kustomize")


class Cached(GitOps):
    def __init__(self, parent, files):
        super().__init__(parent, files)
        self.cache = parent / "cache" / "kubecanon"
        self.logs = [self.log_runs(tool) for tool in ("helm", "kustomize")]

    def renders(self, *args):
        """The data of the ConfigMaps, and how often a tool rendered for them."""
        for log in self.logs:
            log.write_text("")
        data = self.data(*args)
        lines = [line for log in self.logs for line in log.read_text().splitlines()]
        return data, sum(line.startswith(("build", "template")) for line in lines)

    def results(self):
        return sorted(self.cache.glob("results/*"))

    def start(self, **options):
        argv = [BINARY, "--render", "cluster"]
        env = environment(**self.env)
        return subprocess.Popen(argv, cwd=self.path, env=env, stdout=subprocess.PIPE, **options)


def applications(count, filler=""):
    files = {}
    for n in range(count):
        files[f"cluster/{n}.yaml"] = flux_kustomization(f"a{n}", f"./apps/{n}")
        files[f"apps/{n}/a.yaml"] = config_map(f"a{n}", word="one", filler=filler)
    return files


def test_only_what_was_edited_is_rendered_again(tmp_path):
    chart = chart_files("web", {"word": "{{ .Values.word }}"}) | {"web/values.yaml": "word: one"}
    repo = Cached(tmp_path, applications(2) | chart | {"cluster/r.yaml": helm_release("r", "web")})
    first, count = repo.renders("cluster")
    assert count == 3
    assert repo.renders("cluster") == (first, 0)
    repo.edit({"apps/1/a.yaml": config_map("a1", word="two"), "web/values.yaml": "word: two"})
    assert repo.renders("cluster") == (first | {"a1": {"word": "two"}, "r-web": {"word": "two"}}, 2)
    assert stat.S_IMODE(repo.cache.stat().st_mode) == 0o700


def test_no_cache_neither_reads_nor_writes(tmp_path):
    repo = Cached(tmp_path, applications(1))
    assert repo.renders("cluster", "--no-cache")[1] == 1
    assert not repo.cache.exists()
    repo.renders("cluster")
    assert repo.renders("cluster", "--no-cache")[1] == 1


def test_another_version_behind_the_same_program_renders_again(tmp_path):
    repo = Cached(tmp_path, applications(1))
    repo.wrap("kustomize", '[ "$1" = version ] && exec echo "$V"; "$real" "$@" | sed "s/one/$V/"')
    for version in ("v1", "v2"):
        repo.env["V"] = version
        assert repo.data("cluster")["a0"]["word"] == version


def test_what_helm_takes_from_its_surroundings_is_in_the_key(tmp_path):
    data = {"where": "{{ .Release.Namespace }}", "on": "{{ .Capabilities.KubeVersion }}"}
    inflated = {"helmGlobals": {"chartHome": "."}, "helmCharts": [{"name": "web"}]}
    source = {"repoURL": "https://git.example/a.git", "path": "app"}
    spec = {"project": "default", "destination": {"name": "in-cluster"}, "source": source}
    application = config_map("a") | {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application"}
    repo = Cached(tmp_path, chart_files("app/web", data) | {"app/web/values.yaml": "{}"})
    repo.edit({"app/kustomization.yaml": inflated, "a.yaml": application | {"spec": spec}})
    repo.git("remote", "add", "origin", source["repoURL"])
    repo.env["KUBECONFIG"] = str(repo.path / "kubeconfig")
    seen = []
    for name, version in (("north", "1.31.0"), ("south", "1.31.0"), ("south", "1.32.0")):
        contexts = [{"name": "a", "context": {"namespace": name, "cluster": "a"}}]
        clusters = [{"name": "a", "cluster": {"server": "https://127.0.0.1:1"}}]
        repo.write(
            "kubeconfig", {"current-context": "a", "contexts": contexts, "clusters": clusters}
        )
        args = "a.yaml", f"--kube-version={version}"
        seen.append(str(repo.data(*args)))
        assert seen[-1] == str(repo.data(*args, "--no-cache"))
    assert len(set(seen)) == len(repo.results()) == 3


@pytest.mark.parametrize("action", ["randAlphaNum 20", 'now | date "2006"'])
def test_what_a_chart_makes_up_is_never_kept(tmp_path, action):
    repo = Cached(tmp_path, chart_files("web", {"word": f"{{{{ {action} | quote }}}}"}))
    first = repo.kubecanon("--render", "web")
    assert ("<random>" in first.stdout) == ("rand" in action)
    assert repo.kubecanon("--render", "web").stdout == first.stdout
    assert repo.results() == []


def test_a_chart_that_only_might_vary_is_kept(tmp_path):
    repo = Cached(tmp_path, chart_files("web", {"word": '{{ default (randAlpha 9) "one" }}'}))
    data, count = repo.renders("web")
    assert count == 2
    assert repo.renders("web") == (data, 0)


COPY = {
    "source": {"kind": "Secret", "fieldPath": "stringData.word"},
    "targets": [{"select": {"kind": "ConfigMap"}, "fieldPaths": ["data.word"]}],
}
LOCAL = {"name": "s", "annotations": {"config.kubernetes.io/local-config": "true"}}
FROM_SECRET = {"postBuild": {"substituteFrom": [{"kind": "Secret", "name": "s"}]}}
SOURCES = {
    "resource": {"apps/0/s.yaml": secret("s", word=PLANTED)},
    "generator": {
        "apps/0/kustomization.yaml": {
            "secretGenerator": [{"name": "s", "literals": [f"word={PLANTED}"]}]
        }
    },
    "copied": {
        "apps/0/s.yaml": secret("s") | {"metadata": LOCAL, "stringData": {"word": PLANTED}},
        "apps/0/kustomization.yaml": {"resources": ["a.yaml", "s.yaml"], "replacements": [COPY]},
    },
    "templated": {
        **chart_files("web", {}),
        "web/templates/settings.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: s}, "
        "stringData: {word: {{ .Values.word }} }}",
        "cluster/r.yaml": helm_release("r", "web", values={"word": PLANTED}),
    },
    "named": {
        **chart_files("web", {}),
        "cluster/s.yaml": secret("s", "flux-system", WORD=PLANTED),
        "cluster/0.yaml": flux_kustomization("a0", "./apps/0", **FROM_SECRET),
        "apps/0/r.yaml": helm_release(
            "r", "web", releaseName="${WORD}", postRenderers=[{"kustomize": {"patches": []}}]
        ),
    },
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_secret_is_never_kept(tmp_path, source):
    repo = Cached(tmp_path, applications(2) | SOURCES[source])
    forms = PLANTED, secret("s", word=PLANTED)["data"]["word"]
    shown = repo.kubecanon("--render", "cluster").stdout
    assert any(form in shown for form in forms)
    kept = "".join(path.read_text() for path in repo.results())
    assert "a1" in kept
    assert not any(form in kept for form in forms)


def test_a_build_is_kept_although_secrets_are_substituted_in_it(tmp_path):
    files = {"apps/0/a.yaml": config_map("a0", word="${WORD}")}
    repo = Cached(tmp_path, applications(1) | SOURCES["named"] | files | {"apps/0/r.yaml": ""})
    repo.renders("cluster")
    repo.write("cluster/s.yaml", secret("s", "flux-system", WORD="another"))
    assert repo.renders("cluster") == ({"a0": {"word": "another"}}, 0)


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-9], lambda old: old.replace(b"one", b"two")]
)
def test_a_damaged_entry_is_replaced(tmp_path, damage):
    repo = Cached(tmp_path, applications(1))
    first = repo.renders("cluster")
    (entry,) = repo.results()
    entry.write_bytes(damage(entry.read_bytes()))
    assert repo.renders("cluster") == first
    assert repo.renders("cluster")[1] == 0


def test_a_cache_that_cannot_be_made_costs_only_time(tmp_path):
    repo = Cached(tmp_path, applications(1))
    (tmp_path / "cache").write_text("")
    assert repo.renders("cluster") == repo.renders("cluster") == (repo.data("cluster"), 1)


def test_a_write_that_is_cut_short_leaves_nothing(tmp_path):
    repo = Cached(tmp_path, applications(1, "x" * 5000))
    expected = repo.start().communicate()[0]
    (entry,) = repo.results()
    size = entry.stat().st_size - 1
    entry.unlink()
    repo.wrap("kustomize", 'exec "$real" "$@"')
    run = repo.start(preexec_fn=lambda: setrlimit(RLIMIT_FSIZE, (size, size)))
    assert (run.communicate()[0], run.returncode) == (expected, 0)
    assert repo.results() == []


def test_runs_may_overlap_and_be_killed(tmp_path):
    repo = Cached(tmp_path, applications(6))
    expected = repo.kubecanon("--render", "cluster", "--no-cache").stdout.encode()
    victim, *others = (repo.start() for _ in range(3))
    while not repo.results() and victim.poll() is None:
        time.sleep(0.005)
    victim.send_signal(signal.SIGKILL)
    victim.communicate()
    assert [run.communicate()[0] for run in others] == [expected, expected]
    assert repo.start().communicate()[0] == expected


def test_the_entries_that_were_used_longest_ago_make_room(tmp_path):
    repo = Cached(tmp_path, applications(2, "x" * 200_000))
    repo.env["KUBECANON_CACHE_MB"] = "1"
    repo.renders("cluster")
    used = repo.results()
    strays = [repo.cache / name for name in ("charts/a", "repositories/a/pack", "results/a.draft")]
    for path in strays:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(os.urandom(400_000))
    for age, path in enumerate([*strays, strays[1].parent, *used]):
        os.utime(path, (9 - age, 9 - age))
    repo.edit(applications(3, "x" * 200_000))
    repo.renders("cluster")
    assert not any(path.exists() for path in strays)
    assert repo.renders("cluster")[1] == 0
    repo.env["KUBECANON_CACHE_MB"] = "1G"
    assert "KUBECANON_CACHE_MB is '1G', not a number" in repo.error("cluster")


def test_a_cache_that_others_could_write_is_closed_to_them(tmp_path):
    repo = Cached(tmp_path, applications(1))
    repo.cache.mkdir(parents=True)
    repo.cache.chmod(0o777)
    repo.renders("cluster")
    assert stat.S_IMODE(repo.cache.stat().st_mode) == 0o700
    if os.geteuid() == 0:
        os.chown(repo.cache, 1, 1)
        assert repo.renders("cluster")[1] == 1


def test_what_a_command_prints_is_never_kept(tmp_path):
    """It may read anything, here a file outside the checkout."""
    outside = tmp_path / "outside.yaml"
    target = {"name": "site", "path": "site", "command": ["cat", str(outside), "own.yaml"]}
    files = {"site/own.yaml": "data: {mode: fast}\n", ".kubecanon.yaml": {"targets": [target]}}
    repo = Cached(tmp_path, files)
    repo.write("site/own.yaml", "data: {mode: slow}\n")
    for name in ("first", "second"):
        outside.write_text(f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\n")
        shown = repo.kubecanon("plan", "--allow-commands", "-o", "name", status=1).stdout
        assert shown == f"ConfigMap/{name}\n"
    assert repo.results() == []


def annotating(key):
    return config_map("plain") | {"metadata": {"name": "plain", "annotations": {key: "MARK"}}}


# Each way in which a tool comes by a file. Every MARK shows in the output.
READ = {
    "cluster/app.yaml": flux_kustomization("app", "./app", targetNamespace="MARK"),
    "app/kustomization.yaml": {
        "resources": ["plain.yaml", "../base"],
        "components": ["../component"],
        "patches": [{"path": "patch.yaml"}],
        "transformers": ["labels.yaml"],
        "replacements": [{"path": "copy.yaml"}],
        "commonAnnotations": {"common": "MARK"},
        "configMapGenerator": [{"name": "made", "files": ["a=../far/a.txt"], "envs": [".env"]}],
    },
    "app/plain.yaml": config_map("plain", word="MARK"),
    "app/patch.yaml": annotating("patched"),
    "app/labels.yaml": resource("builtin", "LabelTransformer", "a", labels={"a": "MARK"})
    | {"fieldSpecs": [{"path": "metadata/labels", "create": True}]},
    "app/copy.yaml": {
        "source": {"name": "plain", "fieldPath": "metadata.name"},
        "targets": [
            {"select": {"name": "base"}, "fieldPaths": ["data.MARK"], "options": {"create": True}}
        ],
    },
    "app/.env": "B=MARK\n",
    "far/a.txt": "MARK",
    "base/kustomization.yaml": {"resources": ["a.yaml"], "commonAnnotations": {"base": "MARK"}},
    "base/a.yaml": config_map("base", word="MARK"),
    "component/kustomization.yaml": {"kind": "Component", "patches": [{"path": "a.yaml"}]},
    "component/a.yaml": annotating("component"),
    "cluster/web.yaml": helm_release("r", "web", values={"given": "MARK"}),
    **chart_files(
        "web",
        {
            "a": "{{ .Values.given }} {{ .Values.own }} {{ .Chart.AppVersion }}",
            "b": '{{ .Files.Get "files/.a" }} {{ include "helper" . }}',
            "c": "x{{ range $name, $_ := .Files }} {{ $name }}{{ end }} MARK",
        },
        appVersion="MARK",
        dependencies=[{"name": "far", "version": "1.0.0", "repository": "file://../far/far"}],
    ),
    "web/values.yaml": "own: MARK\n",
    "web/files/.a": "MARK",
    "web/templates/_helpers.tpl": '{{ define "helper" }}MARK{{ end }}',
    **chart_files("far/far", {"a": "{{ .Values.own }} MARK"}),
    "far/far/values.yaml": "own: MARK\n",
}


@pytest.mark.once
def test_an_edit_of_any_file_that_a_tool_reads_renders_again(tmp_path):
    """The words are of one length and the times stay, so only the bytes tell."""
    texts = {name: as_text(content) for name, content in READ.items()}
    repo = Cached(tmp_path, {name: text.replace("MARK", "w00") for name, text in texts.items()})
    repo.kubecanon("--render", "cluster")
    names = [name for name, text in texts.items() if "MARK" in text]
    random.Random(os.environ.get("KUBECANON_SEEDS", "1")).shuffle(names)
    for number, name in enumerate(names, 1):
        before = (repo.path / name).stat()
        repo.write(name, texts[name].replace("MARK", f"w{number:02}"))
        os.utime(repo.path / name, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert f"w{number:02}" in repo.kubecanon("--render", "cluster").stdout, name
    for name, text in (("web/files/new", ""), ("web/.helmignore", "files/new\n")):
        repo.write(name, text)
        kept = repo.kubecanon("--render", "cluster").stdout
        assert ("files/new" in kept) == (not text)
    assert kept == repo.kubecanon("--render", "cluster", "--no-cache").stdout
