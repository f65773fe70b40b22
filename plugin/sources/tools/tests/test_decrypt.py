"""`diff --decrypt`, with the real sops."""

import base64
import json

import pytest
from gitops import GitOps
from harness import json_lines, kubecanon
from sops_keys import Sops

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sops(tmp_path_factory):
    return Sops(tmp_path_factory.mktemp("sops"))


def secret(name="db", **fields):
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, **fields}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def diff(sops, tmp_path, desired, live, *flags, status):
    (tmp_path / "desired.yaml").write_text(desired)
    (tmp_path / "tmp").mkdir(exist_ok=True)
    env = {**sops.env, "TMPDIR": str(tmp_path / "tmp")}
    command = ("diff", "--decrypt", *flags, "desired.yaml", "-")
    result = kubecanon(*command, stdin=live, env=env, cwd=tmp_path, status=status)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["desired.yaml"]
    return result.stdout + result.stderr


def with_password(password):
    return secret(stringData={"user": "1", "password": password})


def as_list(item):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": [item]})


FORMS = {
    "yaml": lambda sops, item: sops.encrypt(json.dumps(item)),
    "json": lambda sops, item: sops.encrypt(json.dumps(item), "json"),
    "crlf": lambda sops, item: "\ufeff" + sops.encrypt(json.dumps(item)).replace("\n", "\r\n"),
    "list": lambda sops, item: sops.encrypt(as_list(item)),
}


@pytest.mark.parametrize("form", FORMS)
def test_values_are_compared_and_not_shown(form, sops, tmp_path):
    desired = FORMS[form](sops, with_password("first-password"))
    diff(sops, tmp_path, desired, json_lines(with_password("first-password")), "--strict", status=0)
    other = FORMS[form](sops, with_password("second-password"))
    report = diff(sops, tmp_path, desired, other, status=1)
    assert ".data.password" in report
    assert ".data.user" not in report
    assert not any(word in report for word in ("-password", encoded("first-password")))


@pytest.mark.parametrize("together", [True, False])
def test_a_file_of_several_documents(together, sops, tmp_path):
    items = [secret(name, stringData={"a": name}) for name in "xy"]
    texts = [json_lines(item) for item in items]
    desired = (
        sops.encrypt("---\n".join(texts)) if together else "---\n".join(map(sops.encrypt, texts))
    )
    assert "2 objects" in diff(sops, tmp_path, desired, json_lines(*items), "--strict", status=0)


def test_a_secret_that_was_generated_from_encrypted_files(sops, tmp_path):
    lines = sops.encrypt("A=first\n", "dotenv", fields=".*").splitlines()
    data = {key: encoded(value) for key, _, value in (line.partition("=") for line in lines)}
    data["token"] = encoded(sops.encrypt("second", "binary", fields=".*"))
    data["config.yaml"] = encoded(sops.encrypt("b: third\n", fields=".*"))
    plain = {"A": "first", "token": "second", "config.yaml": "b: third\n"}
    desired = json_lines(secret(data=data))
    diff(sops, tmp_path, desired, json_lines(secret(stringData=plain)), "--strict", status=0)
    edited = json_lines(secret(stringData=plain | {"A": "x"}))
    assert ".data.A" in diff(sops, tmp_path, desired, edited, status=1)


def test_a_decrypted_value_of_another_kind_is_hidden_too(sops, tmp_path):
    old, new = ({**secret(data={"a": word}), "kind": "ConfigMap"} for word in ("apple", "quince"))
    sides = [sops.encrypt(json.dumps(item)) for item in (old, new)]
    for output in ("text", "unified", "json"):
        report = diff(sops, tmp_path, *sides, "-o", output, status=1)
        assert "apple" not in report
        assert "quince" not in report
    assert "quince" in diff(sops, tmp_path, *sides, "--show-secrets", status=1)


def test_a_file_that_sops_refuses_is_an_error(sops, tmp_path, tmp_path_factory):
    item = with_password("first-password")
    desired, live = sops.encrypt(json.dumps(item)), json_lines(item)
    edited = diff(sops, tmp_path, desired.replace("kind: Secret", "kind: Other"), live, status=2)
    assert edited.startswith("desired.yaml: cannot decrypt: sops failed")
    assert "MAC" in edited
    stranger = Sops(tmp_path_factory.mktemp("other"))
    assert "cannot decrypt" in diff(stranger, tmp_path, desired, live, status=2)
    missing = kubecanon(
        "diff", "--decrypt", "-", "/dev/null", stdin=desired, env={"PATH": "/none"}, status=2
    )
    assert "sops: cannot run" in missing.stderr


@pytest.mark.parametrize("more", ["", "---\n" + json_lines(secret("plain"))])
@pytest.mark.parametrize("flags", [(), ("--render",)])
def test_a_broken_mac_is_refused_in_either_revision(sops, tmp_path, more, flags):
    whole = sops.encrypt(json.dumps(with_password("first-password"))) + more
    broken = whole.replace("name: db", "name: other")
    repo = GitOps(tmp_path, {"app/a.yaml": whole})
    repo.env |= sops.env
    command = ("diff", "--base=HEAD", "--decrypt", *flags, "app")
    repo.kubecanon(*command, status=0)
    repo.write("app/a.yaml", broken)
    assert "MAC" in repo.kubecanon(*command, status=2).stderr
    repo.commit({"app/a.yaml": broken})
    repo.write("app/a.yaml", whole)
    assert "MAC" in repo.kubecanon(*command, status=2).stderr
