"""What `argocd diff` advises about charts, and how it reports on many applications."""

import json

import pytest
from chart_server import package, serving
from gitops import GitOps, chart_files
from harness import json_lines, needs
from planning import URL, application
from sides import wheel, wheel_crd

pytestmark = pytest.mark.slow
SECRET = """apiVersion: v1
kind: Secret
metadata: {name: {{ .Chart.Name }}}
stringData:
  url: db://{{ .Values.urlUser }}:{{ .Values.auth.phrase | default (randAlpha 9) }}@north
data:
  {{- if .Values.adminPassword }}
  admin-password: {{ .Values.adminPassword | b64enc }}
  {{- else }}
  admin-password: {{ randAlpha 9 | b64enc }}
  {{- end }}
  salt: {{ if .Values.saltOff }}AA=={{ else }}{{ randAlpha 9 | b64enc }}{{ end }}
"""
PINS = {".data.admin-password": "adminPassword", ".data.url": "auth.phrase", ".data.salt": None}
LANE = {"type": "object", "properties": {"weight": {"type": "integer", "default": 1}}}
CRD = wheel_crd(lanes={"type": "array", "items": LANE})


def checkout(folder, files):
    repo = GitOps(folder, files | {"crd.yaml": CRD})
    repo.git("remote", "add", "origin", URL)
    return repo


def vault(folder="vault"):
    files = chart_files(folder, {})
    del files[f"{folder}/templates/settings.yaml"]
    return files | {
        f"{folder}/templates/secret.yaml": SECRET,
        f"{folder}/values.yaml": {"urlUser": "", "auth": {"phrase": None}},
    }


def deployed(repo):
    """One render, as a sync leaves it."""
    text = repo.kubecanon("--render", "--for", "apply", "-o", "json", "apps").stdout
    objects = [json.loads(line) for line in text.splitlines()]
    return [each for each in objects if each["kind"] != "Application"]


def diff(repo, live, *flags, status=1):
    for each in live:
        each["metadata"]["uid"] = "1"
    path = repo.path.parent / "live.json"
    path.write_text(json_lines(*live))
    words = ["argocd", "diff", "--render", "--crds=crd.yaml", "--mode=server-side-apply"]
    words += [*flags, "apps", path]
    return repo.kubecanon(*words, status=status).stdout


def fields(repo, live):
    objects = json.loads(diff(repo, live, "-o", "json"))["objects"]
    return {field["path"]: field for each in objects for field in each["fields"]}


def pins(repo):
    return {path: field.get("pinnedBy") for path, field in fields(repo, deployed(repo)).items()}


@pytest.fixture(autouse=True)
def helm():
    needs("helm")


def test_a_key_is_named_only_if_it_gives_the_whole_value_and_setting_it_cures(tmp_path):
    repo = checkout(tmp_path, vault() | {"apps/a.yaml": application("a", "vault")})
    assert pins(repo) == PINS
    values = {"adminPassword": "a", "auth": {"phrase": "b"}}
    repo.edit({"apps/a.yaml": application("a", "vault", helm={"valuesObject": values})})
    assert pins(repo) == {".data.salt": None}


def test_a_packaged_subchart_has_its_keys_under_its_alias(tmp_path):
    dependency = {"name": "vault", "version": "1.0.0", "alias": "safe"}
    files = chart_files("web", {"a": "b"}, dependencies=[dependency])
    files["web/charts/vault-1.0.0.tgz"] = package(vault())
    repo = checkout(tmp_path, files | {"apps/a.yaml": application("a", "web")})
    assert pins(repo) == {path: key and f"safe.{key}" for path, key in PINS.items()}


def test_a_checksum_takes_the_keys_of_what_it_is_made_of_and_the_cause_is_shown_once(tmp_path):
    files = vault()
    files["vault/templates/secret.yaml"] = SECRET.rpartition("  salt")[0]
    files["vault/templates/sum.yaml"] = (
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: sum}\ndata:\n"
        '  checksum: s{{ include "vault/templates/secret.yaml" . | sha256sum }}\n'
    )
    repo = checkout(tmp_path, files | {"apps/a.yaml": application("a", "vault")})
    text = diff(repo, deployed(repo))
    assert "    .data.checksum   pin: adminPassword, auth.phrase\n" in text
    assert "    .data.url   pin: auth.phrase\n" in text
    assert text.count("RespectIgnoreDifferences=true") == 1
    assert "cure: sync" not in text


def test_a_format_that_shows_no_cure_tries_no_key(tmp_path):
    repo = checkout(tmp_path, vault() | {"apps/a.yaml": application("a", "vault")})
    live = deployed(repo)
    repo.wrap("helm", 'case "$*" in *--set-string*) touch "$0.tried";; esac; exec "$real" "$@"')
    diff(repo, live, "-o", "prometheus")
    assert not list(tmp_path.rglob("helm.tried"))
    diff(repo, live)
    assert list(tmp_path.rglob("helm.tried"))


@pytest.mark.parametrize(
    ("home", "order"),
    [
        ("folder", ["manifest", "mode", "ignore"]),
        ("source", ["mode", "ignore", "manifest"]),
        ("dependency", ["mode", "ignore", "manifest"]),
    ],
)
def test_a_manifest_that_is_not_the_users_is_the_last_cure(tmp_path, home, order):
    chart = chart_files("gate", {"a": "b"})
    chart["gate/templates/wheel.yaml"] = wheel(lanes=[{}])
    with serving() as server:
        server.publish(chart)
        remote = {"name": "gate", "version": "1.0.0", "repository": server.url}
        declared = {
            "folder": application("a", "gate"),
            "source": application("a", "", server.url, chart="gate", targetRevision="1.0.0"),
            "dependency": application("a", "web"),
        }[home]
        files = chart | chart_files("web", {"a": "b"}, dependencies=[remote])
        repo = checkout(tmp_path, files | {"apps/a.yaml": declared})
        live = [each for each in deployed(repo) if each["kind"] == "ConfigMap"]
        (field,) = fields(repo, [*live, wheel(lanes=[{"weight": 1}])]).values()
    assert [cure["kind"] for cure in field["cures"]] == order
    assert ("as `--for argocd` does" in json.dumps(field)) == (home == "folder")


def test_many_applications_open_with_a_table_and_share_one_entry(tmp_path):
    files = {f"apps/{name}.yaml": application(name, name) for name in "abc"}
    files |= {f"{name}/all.yaml": wheel(name, lanes=[{}]) for name in "abc"}
    live = [
        wheel(name, lanes=[{"weight": weight}]) for name, weight in {"a": 1, "b": 1, "c": 5}.items()
    ]
    repo = checkout(tmp_path, files)
    table, cure, shared, real, *_ = diff(repo, live).split("\n\n")
    assert table.splitlines() == [
        "APPLICATION   STATUS      OBJECTS   CAUSE",
        "a             OutOfSync         1   a default in a list that is replaced whole",
        "b             OutOfSync         1   a default in a list that is replaced whole",
        "c             OutOfSync         1   git differs from what is deployed",
    ]
    assert cure.startswith("Server-side diff would cure 2 of 3 stuck applications")
    assert "cost: a dry run" in cure
    assert shared.splitlines()[0].endswith("/mill/a in a")
    assert shared.splitlines()[-1].startswith("  the same cause in b: ")
    assert "real: " in real
    assert "the same cause" not in diff(repo, live, "-v")
