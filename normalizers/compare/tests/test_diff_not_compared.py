"""What diff leaves uncompared or pairs across names, with no rendering: hooks, SOPS, generators."""

import base64
import json

import pytest
from sides import (
    changes,
    config_map,
    deployment,
    diff,
    live,
    manifest,
    report,
    states,
    wheel,
    wheel_crd,
)

FORMATS = ["text", "unified", "markdown", "json", "name"]
SOPS = {"mac": "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]", "version": "3.9.0"}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def cipher(data="BBBB", kind="str"):
    return f"ENC[AES256_GCM,data:{data},iv:BBBB,tag:BBBB,type:{kind}]"


def live_secret(**values):
    data = {key: encoded(value) for key, value in values.items()}
    return live(manifest("v1", "Secret", "db", type="Opaque", data=data))


def hook(annotations, image="migrate:1"):
    item = deployment("migrate", image=image)
    item["metadata"]["annotations"] = annotations
    return item


def not_compared(first, second, *flags, status=0):
    found = report(first, second, *flags, status=status).get("notCompared", [])
    return [(item["reason"], item.get("path", item["identity"])) for item in found]


@pytest.mark.parametrize(
    "fields",
    [
        {"stringData": {"password": cipher()}, "sops": SOPS},
        {"data": {"password": cipher()}, "sops": SOPS},
        {"data": {"password": encoded(cipher()), "sops_mac": encoded(SOPS["mac"])}},
    ],
    ids=["stringData", "data", "generated from an .env file"],
)
def test_an_encrypted_secret_is_compared_by_key(fields):
    desired = [manifest("v1", "Secret", "db", **fields)]
    ((reason, path),) = not_compared(desired, [live_secret(password="made-up")])
    assert (reason, path.rpartition(".")[2]) == ("encrypted", "password")
    assert list(changes(desired[0], live_secret(password="made-up", extra="x"))) == [".data.extra"]
    assert list(changes(desired[0], live_secret())) == [".data.password"]
    strict = changes(desired[0], live_secret(password="made-up"), "--strict")
    assert list(strict) == [".data.password"]
    assert strict[".data.password"]["encrypted"]


def test_what_sops_left_plain_is_compared():
    def side(token, level):
        env = [{"name": "TOKEN", "value": token}, {"name": "LEVEL", "value": level}]
        return deployment(env=env)

    desired = side(cipher(), "quiet") | {"sops": SOPS}
    desired["spec"]["replicas"] = cipher(kind="int")
    cluster = live(side("made-up", "loud"))
    cluster["spec"]["replicas"] = 3
    (path,) = changes(desired, cluster)
    assert path.endswith("env[name=LEVEL].value")
    for flags in (["-v"], ["-o", "unified"], ["--strict"], ["--strict", "-o", "json"]):
        text = diff([desired], [cluster], *flags).stdout
        assert "loud" in text
        assert "made-up" not in text


def test_ciphertext_in_the_cluster_is_compared():
    desired = wheel(token=cipher("NEW1")) | {"sops": SOPS}
    assert list(changes(desired, live(wheel(token=cipher("OLD1")) | {"sops": SOPS}))) == [
        ".spec.token"
    ]


@pytest.mark.parametrize("output", FORMATS)
def test_every_format_names_what_was_not_compared(output):
    secret = manifest("v1", "Secret", "db", stringData={"password": cipher()}, sops=SOPS)
    desired = [secret, hook({"helm.sh/hook": "pre-upgrade"})]
    result = diff(desired, [live_secret(password="made-up")], "-o", output, status=0)
    said = result.stderr if output == "name" else result.stdout
    assert all(word in said for word in ("hook", "mill/migrate", "encrypted", "password"))
    assert output != "name" or not result.stdout


@pytest.mark.parametrize("key", ["helm.sh/hook", "argocd.argoproj.io/hook"])
def test_a_hook_need_not_exist_but_is_compared_if_it_does(key):
    other, job = config_map(), hook({key: "PreSync"})
    assert not_compared([other, job], [live(other)]) == [("hook", "Deployment.apps/mill/migrate")]
    assert changes(job, live(hook({key: "PreSync"}, "migrate:2")))
    assert states([other], [other, job]) == {"Deployment.apps/mill/migrate": "added"}


def test_a_generated_config_map_pairs_with_its_old_self():
    old = config_map("settings-2b4c6d8fgh", level="quiet", same="1") | {"immutable": True}
    new = config_map("settings-kmt9752bcd", level="loud", same="1") | {"immutable": True}
    for sides in ((old, new), (new, live(old))):
        found = changes(*sides)
        assert list(found) == [".data.level", ".metadata.name"]
        assert "refusal" not in found[".data.level"]
        assert list(states([sides[0]], [sides[1]])) == ["ConfigMap/mill/settings-kmt9752bcd"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["settings-production"], ["settings-playground"]),
        (["settings-2b4c6d8fgh"], ["options-kmt9752bcd"]),
        (["settings-2b4c6d8fgh", "settings-2222222222"], ["settings-kmt9752bcd"]),
    ],
)
def test_other_names_do_not_pair(old, new):
    found = states([config_map(name) for name in old], [config_map(name) for name in new])
    assert sorted(found.values()) == ["added"] + ["removed"] * len(old)


def test_verbose_lists_the_differences_that_rules_hid():
    old, new = config_map(a="1", b="1", c="1"), config_map(a="2", b="1")
    flags = "--ignore", ".data[]"
    assert "ignored" not in diff([old], [new], *flags, status=0).stdout
    assert diff([old], [new], "-v", *flags, status=0).stdout == (
        "ignored: ConfigMap/mill/flour .data.a, by --ignore .data[]\n"
        "ignored: ConfigMap/mill/flour .data.c, by --ignore .data[]\n\n"
        "No drift: 1 object in sync. Ignored 2 differences.\n"
    )


def test_drift_without_a_schema_hints_at_crds():
    sides = [wheel(size=1)], [live(wheel(size=2))]
    assert any("--crds" in hint for hint in report(*sides)["hints"])
    crd = wheel_crd(size={"type": "integer"})
    assert not report([crd, *sides[0]], [live(crd), *sides[1]])["hints"]


def test_markdown_folds_bodies_and_calls_out_a_lost_namespace():
    secret = manifest("v1", "Secret", "db", stringData={"password": "made-up"})
    old, new = [manifest("v1", "Namespace", "mill", None)], [config_map(colour="teal"), secret]
    markdown = diff(old, new, "-o", "markdown").stdout
    opening = markdown.partition("<details>")[0]
    assert "| `Namespace/mill` is removed, and pruning it deletes all that is in it |" in opening
    assert "<summary>Added: <code>ConfigMap/mill/flour</code></summary>" in markdown
    assert "  colour: teal\n" in markdown
    assert "  password: (hidden)\n" in markdown
    for text in (markdown, diff(old, new, "-v").stdout, json.dumps(report(old, new))):
        assert "teal" in text
        assert "made-up" not in text
        assert encoded("made-up") not in text


def test_a_title_stays_text():
    sides = [config_map(k="1")], [config_map(k="2")]
    title = "prod_eu & more: #12 <b>*@all*\n"
    assert report(*sides, "--title", title)["title"] == title
    assert diff(*sides, "--title", title).stdout.startswith(f"{title[:-1]}\\n\n\n~ ")
    assert diff(*sides, "--title", title, "-o", "markdown").stdout.splitlines()[0] == (
        "### prod_eu & more: #12 &#60;b&#62;&#42;&#64;&#8203;all&#42;&#92;n"
    )


@pytest.mark.threads
def test_many_drifting_pairs_give_one_report_for_any_number_of_threads():
    def side(word):
        maps = [config_map(f"map-{i}", k=f"{word}{i % 7}", pad="x" * 1500) for i in range(1500)]
        return [wheel_crd(), *maps, *(wheel(f"wheel-{i}", size=word) for i in range(300))]

    sides = side("a"), [live(item) for item in side("b")[:-5]]
    one, four = (diff(*sides, "-v", "--jobs", jobs).stdout for jobs in (1, 4))
    assert one == four
    assert "Drift: 1795 changed, 5 only in desired, 1 in sync." in one
