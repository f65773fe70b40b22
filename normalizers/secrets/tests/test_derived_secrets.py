"""What depends on a secret is hidden, and what does not is shown."""

import json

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
from harness import json_lines, kubecanon, needs

pytestmark = pytest.mark.slow
CIPHERTEXT = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]"


def release_of(tmp_path, data, values=None, **keys):
    """The release is new in the work tree. `keys` are targetPaths."""
    needs("helm")
    references = [
        {"kind": "Secret", "name": "s", "valuesKey": f"k{i}", "targetPath": path}
        for i, path in enumerate(keys)
    ]
    held = {f"k{i}": value for i, value in enumerate(keys.values())}
    if values:
        references.insert(0, {"kind": "Secret", "name": "s"})
        held["values.yaml"] = as_text(values)
    files = {"cluster/s.yaml": secret("s", "shop", **held)}
    repo = GitOps(tmp_path, chart_files("web", data) | files)
    repo.write("cluster/r.yaml", helm_release("r", "./web", valuesFrom=references))
    return repo


def reported_data(repo):
    objects = json.loads(repo.diff("cluster", "-ojson", status=1))["objects"]
    return next(o["body"]["data"] for o in objects if o["identity"].startswith("ConfigMap"))


def test_short_values_switches_and_conditions_are_hidden_and_no_more(tmp_path):
    data = {
        "short": "to-{{ .Values.code }}-db",
        "switch": "{{ .Values.debug | quote }}",
        "branch": "{{ if eq .Values.user `postgres` }}admin{{ else }}guest{{ end }}",
        "length": "{{ len .Values.user | quote }}",
        "{{ .Values.user | upper }}": "x",
        "image": "postgres:17",
        "plain": '"true"',
    }
    repo = release_of(tmp_path, data, {"code": "ab", "debug": True, "user": "postgres"})
    assert reported_data(repo) == {
        "short": "to-(hidden)-db",
        "switch": "(hidden)",
        "branch": "(hidden)",
        "length": "(hidden)",
        "(hidden)": "(hidden)",
        "image": "postgres:17",
        "plain": "true",
    }


@pytest.mark.parametrize(
    ("check", "plain"),
    [
        ('{{ if and .Values.mode (ne .Values.mode "fast") }}{{ fail "no" }}{{ end }}', "shown"),
        ('{{ if ne .Values.mode "fast" }}{{ fail "no" }}{{ end }}', "(hidden)"),
    ],
)
def test_a_chart_that_refuses_stand_ins_leaks_nothing(tmp_path, check, plain):
    data = {"a": "{{ .Values.mode | default `x` | b64enc }}" + check, "plain": "shown"}
    repo = release_of(tmp_path, data, {"mode": "fast"})
    assert reported_data(repo) == {"a": "(hidden)", "plain": plain}


def test_a_secret_setting_has_the_type_that_set_gives_it(tmp_path):
    keys = {"a.pin": "8473625190", "big": "1234567890123456789", "on": "true", "zero": "007"}
    keys |= {"list": "{1,b}", "items[1].port": "25", "text": "'12'"}
    data = {
        "all": "{{ .Values | toJson | quote }}",
        "printed": '"{{ .Values.a.pin }} {{ kindOf (index .Values.items 1).port }}"',
    }
    found = release_of(tmp_path, data, **keys).data("cluster")["r-web"]
    assert found["printed"] == "8473625190 int64"
    assert json.loads(found["all"]) == {
        "a": {"pin": 8473625190},
        "big": 1234567890123456789,
        "on": True,
        "zero": "007",
        "list": [1, "b"],
        "items": [None, {"port": 25}],
        "text": "12",
    }


def test_what_a_replacement_takes_from_a_secret_is_hidden(tmp_path):
    needs("kustomize")

    def files(word):
        source = {"kind": "Secret", "name": "s", "fieldPath": "stringData.a"}
        target = {"select": {"kind": "ConfigMap"}, "fieldPaths": ["data.[db.key]"]}
        return {
            "app/kustomization.yaml": {
                "resources": ["a.yaml"],
                "replacements": [{"source": source, "targets": [target]}],
            },
            "app/a.yaml": [
                resource("v1", "Secret", "s", stringData={"a": "made-up-" + word}),
                config_map("c", **{"db.key": "x", "zone": word}),
            ],
        }

    repo = GitOps(tmp_path, files("north"))
    repo.edit(files("south"))
    report = repo.diff("app", status=1)
    assert "db.key" in report
    assert "south" in report
    assert "made-up" not in report


def deployment(replicas, image, *env):
    container = {"name": "web", "image": image, "env": [{"name": n, "value": v} for n, v in env]}
    spec = {"replicas": replicas, "template": {"spec": {"containers": [container]}}}
    return resource("apps/v1", "Deployment", "web", "shop", spec=spec)


@pytest.mark.parametrize(
    "command",
    [("diff", "-o", form) for form in ("text", "unified", "json")] + [("argocd", "diff")],
)
def test_only_plain_drift_of_an_encrypted_object_is_shown(tmp_path, command):
    desired = deployment(2, "web:1", ("A", CIPHERTEXT), ("DB_PASSWORD", "none")) | {
        "sops": {"mac": CIPHERTEXT}
    }
    live = deployment(
        77, "web:1.5", ("C", "made-up-3"), ("A", "made-up-1"), ("DB_PASSWORD", "made-up-2")
    )
    live["metadata"]["uid"] = "1"
    (tmp_path / "git.json").write_text(json_lines(desired))
    report = kubecanon(
        *command, tmp_path / "git.json", "-", stdin=json_lines(live), status=1
    ).stdout
    assert "77" in report
    assert "web:1.5" in report
    assert "made-up" not in report


@pytest.mark.parametrize("is_in_git", [True, False])
def test_a_live_value_is_hidden_if_an_unread_secret_may_have_set_it(tmp_path, is_in_git):
    repo = release_of(tmp_path, {"level": "{{ .Values.level | default `quiet` }}"}, {"a": "b"})
    if not is_in_git:
        repo.write("cluster/s.yaml", "")
    live = config_map("r-web", "shop", level="loud")
    live["metadata"]["uid"] = "1"
    command = ("diff", "--render", "--app=r", "cluster", "-")
    report = repo.kubecanon(*command, stdin=json_lines(live), status=1).stdout
    assert ".data.level" in report
    assert ("loud" in report) == is_in_git


def test_what_jsonnet_makes_of_a_secret_is_hidden(tmp_path):
    needs("jsonnet", "kustomize")
    variables = {"jsonnet": {"extVars": [{"name": "a", "value": "${A}"}]}}
    source = {"repoURL": "https://git.example/a.git", "path": "code", "directory": variables}
    spec = {"destination": {"name": "in-cluster"}, "source": source}
    settings = {"substituteFrom": [{"kind": "Secret", "name": "s"}]}
    cluster = [
        flux_kustomization("app", "./app", postBuild=settings),
        secret("s", "flux-system", A="made-up"),
    ]
    application = resource("argoproj.io/v1alpha1", "Application", "r", spec=spec)
    repo = GitOps(
        tmp_path, {"cluster/a.yaml": cluster, "app/a.yaml": application, "code/a.jsonnet": "[]"}
    )
    repo.git("remote", "add", "origin", source["repoURL"])
    data = " + {data: {a: 'to ' + std.md5(std.extVar('a')), b: 'plain'}}"
    repo.write("code/a.jsonnet", json.dumps(config_map("c")) + data)
    log = repo.log_runs("jsonnet")
    assert reported_data(repo) == {"a": "to (hidden)", "b": "plain"}
    assert "made-up" not in log.read_text()


@pytest.mark.parametrize(
    ("metadata", "status"), [("name: db\n    made-up", 0), ("name: db\n  labels: {made-up: 1}", 2)]
)
def test_hash_shows_no_value_that_a_slip_has_moved(metadata, status):
    text = f"apiVersion: v1\nkind: Secret\nmetadata:\n  {metadata}\n"
    result = kubecanon("hash", stdin=text, status=status)
    assert "Secret" in result.stdout + result.stderr
    assert "made-up" not in result.stdout + result.stderr
