"""`rules --from-crds`, whose rules must hash an object just as its CRD does."""

import itertools
import json

import pytest
import yaml
from harness import canonical, hashes, json_lines, kubecanon
from rule_helpers import alike, edited, manifest, refusals, widget

QUANTITY = {
    "x-kubernetes-int-or-string": True,
    "pattern": r"^(\+|-)?[0-9.]+(([KMGTPE]i)|[numkMGTPE]|([eE][0-9]+))?$",
}
FREE = {"x-kubernetes-preserve-unknown-fields": True}
TEXT = {"type": "string"}


def struct(more=None, **fields):
    return {"type": "object", "properties": fields, **(more or {})}


def list_of(items, **more):
    return {"type": "array", "items": items, **more}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def crd(
    spec, scope="Namespaced", versions=("v1",), subresource=True, of=("tools.example", "Widget")
):
    served = [
        {
            "name": name,
            "served": True,
            "storage": name == versions[0],
            "schema": {"openAPIV3Schema": struct(spec=spec, status=struct(phase=TEXT))},
            **({"subresources": {"status": {}}} if subresource else {}),
        }
        for name in versions
    ]
    names = {"kind": of[1], "plural": of[1].lower() + "s"}
    body = {"group": of[0], "scope": scope, "names": names, "versions": served}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "c", None, spec=body)


PORT = struct(port={"type": "integer"}, protocol={**TEXT, "default": "TCP"}, limit=QUANTITY)
FIELDS = {
    "plain": TEXT,
    "size": {**QUANTITY, "default": "1Gi"},
    "every": {**TEXT, "pattern": "^([0-9]+(ms|s|m|h))+$", "default": "60s"},
    "wait": {**TEXT, "format": "duration"},
    "maybe": {**TEXT, "nullable": True, "default": "a"},
    "zones": list_of(TEXT, **{"x-kubernetes-list-type": "set"}),
    "globs": list_of(TEXT, default=["a"]),
    "ports": list_of(PORT, **{"x-kubernetes-list-map-keys": ["port", "protocol"]}),
    "byName": map_of(PORT),
    "nested": struct({"default": {}}, protocol={**TEXT, "default": "TCP"}),
    "limits": map_of(QUANTITY),
    "filled": map_of({**TEXT, "default": "a"}),
    "config": FREE,
    "configs": map_of(FREE),
    "rows": list_of(struct(port=TEXT), **FREE),
    "mixed": struct(FREE, port=TEXT),
    "object": {"type": "object", "x-kubernetes-embedded-resource": True, **FREE},
    "odd.name/*[x]": {**TEXT, "default": "a"},
    "inf": {**TEXT, "default": "a"},
}
LEAVES = [None, "a", "1Gi", "1024Mi", "1m", "60s", "TCP", 1, [], {}, ["b", "a"], ["a"], [None]]
INSIDE = [{key: leaf} for key in ("port", "protocol", "limit", "other") for leaf in LEAVES]
SAMPLES = [
    *LEAVES,
    *INSIDE,
    *([item] for item in INSIDE),
    *({"a": item} for item in INSIDE),
    {"metadata": {"labels": {}, "name": None}, "kind": None},
]


@pytest.fixture
def derive(tmp_path):
    """Writes each release's CRD, and gives the flags for the rules and for the first CRD."""

    def run(*releases):
        paths = [tmp_path / f"{i}.json" for i in range(len(releases))]
        for path, definition in zip(paths, releases, strict=True):
            path.write_text(json.dumps(definition))
        (tmp_path / "rules.yaml").write_text(kubecanon("rules", "--from-crds", *paths).stdout)
        return ("--rules", tmp_path / "rules.yaml"), ("--crds", paths[0])

    return run


@pytest.mark.parametrize(("scope", "subresource"), [("Namespaced", True), ("Cluster", False)])
def test_the_rules_agree_with_the_crd(derive, scope, subresource):
    by_rules, by_crd = derive(crd(struct(**FIELDS), scope, subresource=subresource))
    items = [widget(**{name: value}) for name, value in itertools.product(FIELDS, SAMPLES)]
    items.append(widget() | {"status": {"phase": "up"}})
    assert canonical(items, *by_rules) == canonical(items, *by_crd) != canonical(items)
    assert hashes(items, *by_rules, "--hash-version=1") == hashes(
        items, *by_crd, "--hash-version=1"
    )


def test_types_from_a_crd_are_version_2(derive):
    _, flags = derive(crd(struct(**FIELDS)))
    for pair in (
        (widget(limits={"cpu": "1000m"}), widget(limits={"cpu": 1})),
        (widget(every="1m"), widget()),
        (widget(wait="90s"), widget(wait="1m30s")),
    ):
        assert alike(*pair, *flags)
        assert not alike(*pair, *flags, "--hash-version", "1")
    assert not alike(widget(plain="1000m"), widget(plain="1"), *flags)


def test_the_rules_say_only_what_matters_and_say_it_once(derive):
    spec = struct(plain=TEXT, a=struct(b=list_of(PORT)), c=PORT)
    (_, path), _ = derive(crd(spec, versions=("v1", "v2")))
    assert path.read_text() == (
        "rules:\n"
        "- group: tools.example\n"
        "  kind: Widget\n"
        "  versions: [v1, v2]\n"
        "  scope: Namespaced\n"
        "  schema:\n"
        "    .spec:\n"
        "      .a.b[]: &s1\n"
        "        .limit: quantity\n"
        "        .protocol: {default: TCP}\n"
        "      .c: *s1\n"
    )


def test_releases_keep_what_holds_in_each(derive):
    def default(value):
        return {**TEXT, "default": value}

    old = struct(same=default("a"), moved=default("a"), lost=default("a"), opened=PORT, null=TEXT)
    new = struct(
        same=default("a"),
        moved=default("b"),
        lost=TEXT,
        opened=FREE,
        null={**TEXT, "nullable": True},
        added=default("a"),
    )
    expected = {
        ".same": {"default": "a"},
        ".added": {"default": "a"},
        ".opened": "free",
        ".null": {"nullable": True},
    }
    for releases in (old, new), (new, old):
        (_, path), _ = derive(*map(crd, releases))
        assert yaml.safe_load(path.read_text())["rules"][0]["schema"] == {".spec": expected}


def test_two_crds_in_one_path_are_two_releases():
    releases = [crd(struct(a={**TEXT, "default": value})) for value in "xy"]
    assert "default" in kubecanon("rules", "--from-crds", "-", stdin=json_lines(releases[0])).stdout
    both = kubecanon("rules", "--from-crds", "-", stdin=json_lines(*releases))
    assert "kind: Widget" in both.stdout
    assert "default" not in both.stdout


def test_immutable_fields_are_warned_of(derive, tmp_path):
    fixed = {**TEXT, "x-kubernetes-validations": [{"rule": "self == oldSelf"}]}
    for flags in derive(crd(struct(zone=fixed, plain=TEXT))):
        assert refusals(tmp_path, widget(zone="a"), widget(zone="b"), *flags)
        assert not refusals(tmp_path, widget(zone="a", plain="a"), widget(plain="b"), *flags)


def test_a_crd_wins_over_a_pack_and_so_does_a_rule(derive):
    kind = "external-secrets.io", "ExternalSecret"
    plain = manifest(f"{kind[0]}/v1", kind[1], spec={"target": {"name": "a"}})
    retained = edited(plain, {"spec.target.deletionPolicy": "Retain"})
    deleted = edited(plain, {"spec.target.deletionPolicy": "Delete"})
    hourly = edited(plain, {"spec.refreshInterval": "1h"})
    assert [alike(plain, item) for item in (retained, deleted, hourly)] == [True, False, True]
    target = struct(name=TEXT, deletionPolicy={**TEXT, "default": "Delete"})
    for flags in derive(crd(struct(target=target, refreshInterval=TEXT), of=kind)):
        found = [alike(plain, item, *flags) for item in (retained, deleted, hourly)]
        assert found == [False, True, False]


def test_a_pack_shapes_neither_the_apply_form_nor_the_fingerprint():
    issuer = manifest("cert-manager.io/v1", "ClusterIssuer", spec={"selfSigned": {}})
    assert "namespace" not in canonical([issuer])[0]["metadata"]
    assert canonical([issuer], "--for", "apply") == [issuer]
    for flags in (), ("--skip", "all"):
        fingerprints = {
            item["metadata"]["annotations"]["kubecanon/hash"].split(":")[2]
            for version in "12"
            for item in canonical([issuer, widget()], "--stamp", "--hash-version", version, *flags)
        }
        assert len(fingerprints) == 1


def test_a_file_may_name_its_hash_version(tmp_path):
    (tmp_path / "rules.yaml").write_text(
        "hashVersion: 2\nrules: [{group: '*', kind: Widget, defaults: {.spec.a: 1}}]"
    )
    flags = "--rules", tmp_path / "rules.yaml"
    assert alike(widget(a=1), widget(), *flags)
    assert not alike(widget(a=1), widget(), *flags, "--hash-version", "1")


def test_a_path_with_no_crd_is_an_error():
    result = kubecanon("rules", "--from-crds", "-", stdin=json_lines(widget()), status=2)
    assert "holds no CustomResourceDefinition" in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("schema: {.spec: quantiy}", "did you mean `quantity`"),
        ("schema: {spec: {}}", "unknown key `spec`"),
        ("schema: {'.a[0]': free}", "a path in a schema has only names"),
        ("schema: {.a: [1]}", "a schema must be a map"),
        ("scope: cluster", "did you mean `Cluster`"),
        ("scope: Cluster, name: one", "hold for a whole kind"),
    ],
)
def test_mistakes(tmp_path, keys, message):
    (tmp_path / "rules.yaml").write_text(f"\n- {{kind: Widget, {keys}}}")
    result = kubecanon("hash", "--rules", tmp_path / "rules.yaml", status=2)
    assert "rules.yaml:2:" in result.stderr
    assert message in result.stderr
