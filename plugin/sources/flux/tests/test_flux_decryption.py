"""With --decrypt, a Flux Kustomization decrypts before it substitutes, as its controller does."""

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
)
from harness import needs
from sops_keys import Sops

pytestmark = pytest.mark.slow
SETTINGS = {"decryption": {"provider": "sops"}, "postBuild": {"substitute": {"HOST": "north"}}}


@pytest.fixture
def sops(tmp_path_factory):
    needs("kustomize", "helm")
    return Sops(tmp_path_factory.mktemp("sops"))


def checkout(tmp_path, sops, files):
    repo = GitOps(
        tmp_path, {"cluster/a.yaml": flux_kustomization("app", "./app", **SETTINGS), **files}
    )
    repo.env |= sops.env
    return repo


def secret(name, namespace=None, **data):
    return as_text(resource("v1", "Secret", name, namespace, stringData=data))


@pytest.mark.parametrize("kind", ["Secret", "ConfigMap"])
def test_a_variable_in_an_encrypted_value_is_substituted(tmp_path, sops, kind):
    def encrypted(url):
        plain = secret("db", url=url) if kind == "Secret" else as_text(config_map("db", url=url))
        return {"app/db.yaml": sops.encrypt(plain)}

    repo = checkout(tmp_path, sops, encrypted("made-up@${HOST}"))
    repo.edit(encrypted("made-up@north"))
    repo.diff("--decrypt", "cluster", status=0)
    repo.edit(encrypted("made-up@south"))
    report = repo.diff("--decrypt", "cluster", status=1)
    assert ".data.url" in report
    assert "made-up" not in report


def test_a_decrypted_secret_gives_its_variables(tmp_path, sops):
    references = {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}
    files = {
        "cluster/b.yaml": flux_kustomization("web", "./web", postBuild=references),
        "web/a.yaml": config_map("web", token="${TOKEN}"),
        "app/vars.yaml": sops.encrypt(secret("vars", "flux-system", TOKEN="made-up-1")),
    }
    repo = checkout(tmp_path, sops, files)
    repo.write("app/vars.yaml", sops.encrypt(secret("vars", "flux-system", TOKEN="made-up-2")))
    report = repo.diff("--decrypt", "cluster", status=1)
    assert "~ ConfigMap/web" in report
    assert "made-up" not in report


def test_encrypted_values_of_a_release_are_decrypted_or_named(tmp_path, sops):
    def release(word):
        return sops.encrypt(as_text(helm_release("r", "./web", values={"data": word})))

    files = chart_files("web", {"word": "{{ .Values.data | quote }}"})
    repo = checkout(tmp_path, sops, files | {"app/r.yaml": release("made-up-1")})
    assert "the encrypted part of spec.values" in repo.kubecanon("--render", "cluster").stderr
    repo.write("app/r.yaml", release("made-up-1"))
    repo.diff("--decrypt", "cluster", status=0)
    repo.write("app/r.yaml", release("made-up-2"))
    report = repo.diff("--decrypt", "cluster", status=1)
    assert "~ ConfigMap/shop/r-web" in report
    assert "made-up" not in report


@pytest.mark.parametrize("path", ["cluster", "app"])
def test_a_generators_env_file_is_decrypted(tmp_path, sops, path):
    def env(word):
        return {"app/a.env": sops.encrypt(f"A={word}\n", "dotenv", fields=".*")}

    generator = {"name": "a", "envs": ["a.env"], "options": {"disableNameSuffixHash": True}}
    repo = checkout(
        tmp_path, sops, {"app/kustomization.yaml": {"secretGenerator": [generator]}} | env("one")
    )
    repo.edit(env("one"))
    repo.diff("--decrypt", path, status=0)
    repo.edit(env("two"))
    report = json.loads(repo.diff("--decrypt", "-ojson", path, status=1))
    assert [change["path"] for change in report["objects"][0]["changes"]] == [".data.A"]


@pytest.mark.parametrize("is_encrypted", [False, True])
def test_a_secret_value_that_cannot_be_substituted_is_not_quoted(tmp_path, sops, is_encrypted):
    plain = secret("db", password="a${;made-up")
    repo = checkout(tmp_path, sops, {"app/db.yaml": sops.encrypt(plain) if is_encrypted else plain})
    said = repo.kubecanon(
        "diff", "--render", "--base=HEAD", "--decrypt", "cluster", status=2
    ).stderr
    assert "app/db.yaml: Flux cannot substitute" in said
    assert "made-up" not in said


def test_an_object_that_disables_decryption_stays_encrypted(tmp_path, sops):
    def encrypted(name, mode):
        item = config_map(name, word="made-up")
        item["metadata"]["annotations"] = {"kustomize.toolkit.fluxcd.io/decrypt": mode}
        return sops.encrypt(as_text(item))

    files = {f"app/{mode}.yaml": encrypted(mode, mode) for mode in ("enabled", "disabled")}
    repo = checkout(tmp_path, sops, files)
    repo.edit({f"app/{mode}.yaml": encrypted(mode, mode) for mode in ("enabled", "disabled")})
    # The same plain text has a new ciphertext, which only the object that keeps it shows.
    assert repo.diff("--decrypt", "-o", "name", "cluster", status=1) == "ConfigMap/disabled\n"
