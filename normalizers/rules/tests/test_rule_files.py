"""Where rules come from, and what is said about bad ones."""

import json

import pytest
from harness import json_lines, kubecanon
from rule_helpers import alike, edited, manifest, reduced, refusals, widget, write_sides

ENTRY = {"group": "tools.example", "kind": "Widget", "jsonPointers": ["/spec/noise"]}
APPLICATION = manifest("argoproj.io/v1alpha1", "Application", spec={"ignoreDifferences": [ENTRY]})
POINTER = "jsonPointers:\n- /spec/noise\n"
PREFIX = "resource.customizations"


def argocd_cm(data):
    return manifest("v1", "ConfigMap", "argocd-cm", data=data)


@pytest.fixture
def source(tmp_path):
    def write(content):
        path = tmp_path / "rules.yaml"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return "--rules", path

    return write


@pytest.mark.parametrize(
    "content",
    [
        {"rules": [ENTRY]},
        [ENTRY],
        APPLICATION,
        {"apiVersion": "v1", "kind": "List", "items": [widget(), APPLICATION]},
        edited(APPLICATION, {"kind": "ApplicationSet", "spec": {"template": APPLICATION}}),
        argocd_cm({f"{PREFIX}.ignoreDifferences.tools.example_Widget": POINTER}),
        argocd_cm({f"{PREFIX}.ignoreDifferences.all": POINTER, "url": "{not yaml"}),
        argocd_cm({PREFIX: json.dumps({"tools.example/Widget": {"ignoreDifferences": POINTER}})}),
        argocd_cm({PREFIX: json.dumps({"*/*": {"ignoreDifferences": POINTER, "health.lua": "x"}})}),
    ],
)
def test_sources(source, content):
    assert reduced(widget(noise=1, size=2), *source(content)) == widget(size=2)


@pytest.mark.parametrize(
    "data",
    [
        {f"{PREFIX}.ignoreDifferences.Widget": POINTER},
        {f"{PREFIX}.ignoreResourceUpdates.all": POINTER},
        {
            PREFIX: json.dumps({"tools.example/Widget": {"ignoreDifferences": POINTER}}),
            f"{PREFIX}.ignoreDifferences.tools.example_Widget": "jsonPointers: [/spec/other]",
        },
    ],
)
def test_settings_that_do_not_apply(source, data):
    assert reduced(widget(noise=1), *source(argocd_cm(data))) == widget(noise=1)


def test_known_type_fields_descend_through_lists(source):
    fields = "- {field: spec.pools.sizes, type: core/Quantity}\n"
    flags = source(argocd_cm({f"{PREFIX}.knownTypeFields.tools.example_Widget": fields}))
    first = widget(pools=[{"sizes": ["1024Mi"]}, {"sizes": 0.5}])
    assert alike(first, widget(pools=[{"sizes": ["1Gi"]}, {"sizes": "500m"}]), *flags)


def test_a_folder_of_manifests_from_the_environment(tmp_path):
    role = manifest("rbac.authorization.k8s.io/v1", "Role", rules=[{"verbs": ["get"]}])
    (tmp_path / "role.json").write_text(json.dumps(role))
    (tmp_path / "app.json").write_text(json.dumps(APPLICATION))
    stdin = json_lines(widget(noise=1, size=2))
    result = kubecanon("-o", "json", stdin=stdin, env={"KUBECANON_RULES": str(tmp_path)})
    assert json.loads(result.stdout) == widget(size=2)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("jsonPointer: [/a]", "3:16: unknown key `jsonPointer`; did you mean `jsonPointers`?"),
        ("ignore: .spec", "3:11: `ignore` must be a list, not a string"),
        ("ignore: [3]", "3:12: an item of this list must be a string"),
        ("ignore: ['.a[']", "3:12: the path `.a[` ends where `]` should be"),
        ("ignore: ['.a | b']", "has ` | b` where `.` or `[` should be"),
        ("jsonPointers: [spec/a]", "the JSON pointer `spec/a` must start with /"),
        ("group: '{a,b'", "3:10: the pattern `{a,b` lacks a closing }"),
        ("types: {.a: duraton}", "unknown type `duraton`; did you mean `duration`?"),
        ("types: {.a: colour}", "expected quantity, duration"),
        ("refuse: {.a: [remov]}", "did you mean `remove`?"),
        ("knownTypeFields: [{field: a}]", "expected a map with `field` and `type`"),
        ("write: {'.a[]': x}", "`write` needs a path of plain keys"),
        ("derivedDefaults: {.a: '${.b'}", "lacks a closing }"),
        ("move: {.a: .b}", "2:3: `move` needs `convertTo`"),
        ("jqPathExpressions: [.a, '.b |', .c]", "3: the jq expression `.b |` does not compile"),
        ("jqPathExpressions: [.a, 'nosuch']", "nosuch/0 is not defined"),
        ("jqPathExpressions: ['import \"a\" as a; .']", "does not compile"),
        ("ignore: []\n- name: x", "4:3: the rule needs a `kind`"),
        ("ignore: []\nrulez: []", "did you mean `rules`?"),
    ],
)
def test_bad_rules(source, body, message):
    result = kubecanon("hash", *source(f"rules:\n- kind: Pod\n  {body}\n"), status=2)
    assert "rules.yaml:" in result.stderr
    assert message in result.stderr


def test_an_error_inside_argocd_cm_points_at_its_key(source):
    head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n"
    flags = source(f"{head}  {PREFIX}.ignoreDifferences.all: |\n    jsonPointer: [/a]\n")
    assert "rules.yaml:5:" in kubecanon("hash", *flags, status=2).stderr


def test_a_file_without_rules_is_an_error(source):
    assert "holds no `rules`" in kubecanon("hash", *source(widget()), status=2).stderr


def test_verbose_names_stale_rules(source, tmp_path):
    flags = source(
        "- {group: '*', kind: Widget, ignore: [.spec.noise]}\n"
        "- {group: '*', kind: Widget, immutable: [.spec.size]}\n"
        "- {group: '*', kind: Widget, ignore: [.spec.nothing]}\n"
        "- {group: '*', kind: Gadget, ignore: [.spec.noise]}\n"
    )
    sides = write_sides(tmp_path, widget(size=1), widget(size=1, noise=2))
    result = kubecanon("diff", "-v", *flags, *sides)
    stale = [line for line in result.stderr.splitlines() if "rules.yaml" in line]
    assert len(stale) == 2
    assert "rules.yaml:3: the rule matches nothing" in stale[0]
    assert "rules.yaml:4: the rule selects no object" in stale[1]


@pytest.mark.parametrize("key", ["managedFieldsManagers", "controllers"])
@pytest.mark.parametrize(("manager", "is_stale"), [("tuner", False), ("other", True)])
def test_a_rule_is_in_use_while_its_manager_is_on_record(tmp_path, key, manager, is_stale):
    (tmp_path / "rules.yaml").write_text(f"- {{group: '*', kind: Widget, {key}: [tuner]}}")
    entry = {"manager": manager, "fieldsV1": {"f:spec": {"f:a": {}}}}
    live = edited(widget(a=1), {"metadata.managedFields": [entry]})
    sides = write_sides(tmp_path, widget(a=1), live)
    result = kubecanon("diff", "-v", "--rules", tmp_path / "rules.yaml", *sides)
    assert ("matches nothing" in result.stderr) == is_stale


@pytest.mark.parametrize(
    ("entry", "live", "desired", "reasons"),
    [
        ({"immutable": [".spec.a"]}, {"a": {"b": 1}}, {"a": {"b": 2}}, ["the field is immutable"]),
        ({"immutable": [".spec.a.b"]}, {}, {"a": {"b": 2}}, ["the field is immutable"]),
        ({"immutable": [".spec.a.b"]}, {}, {"a": {"c": 2}}, []),
        ({"immutable": [".spec.r[].b"]}, {"r": [{"b": 1, "c": 1}]}, {"r": [{"b": 1}]}, []),
        ({"refuse": {".spec.a": ["remove"]}}, {"a": {"b": 1, "c": 1}}, {"a": {"b": 2}}, []),
        ({"refuse": {".spec.a": ["remove"]}}, {"a": 1}, {}, ["the field cannot be removed"]),
        ({"refuse": {".spec.a": ["add"]}}, {}, {"a": 1}, ["the field cannot be added"]),
        ({"refuse": {".spec.a": ["change"]}}, {}, {"a": 1}, []),
        ({"refuse": {".spec.a": ["downgrade"]}}, {"a": "v1.9.5"}, {"a": "v1.10.0"}, []),
        (
            {"refuse": {".spec.a": ["downgrade"]}},
            {"a": "v1.10.0"},
            {"a": "1.9.5"},
            ["the version cannot be lowered"],
        ),
    ],
)
def test_refusals(source, tmp_path, entry, live, desired, reasons):
    flags = source([{"group": "*", "kind": "Widget"} | entry])
    assert refusals(tmp_path, widget(**desired), widget(**live), *flags) == reasons


@pytest.mark.parametrize(
    ("name", "first", "second", "is_alike"),
    [
        (
            "VolumeSource",
            {"emptyDir": {"sizeLimit": "1024Mi"}},
            {"emptyDir": {"sizeLimit": "1Gi"}},
            True,
        ),
        ("ProbeHandler", {"exec": {"command": ["a"]}}, {"exec": {"command": ["b"]}}, False),
        ("PodStatus", {"phase": "a"}, {"phase": "b"}, False),
        ("HostIP", {"ip": "a"}, {"ip": "a"}, True),
    ],
)
def test_every_type_that_argo_cd_knows_is_accepted(source, name, first, second, is_alike):
    fields = f"- {{field: spec.part, type: core/v1/{name}}}\n"
    flags = source(argocd_cm({f"{PREFIX}.knownTypeFields.tools.example_Widget": fields}))
    assert alike(widget(part=first), widget(part=second), *flags) == is_alike


def test_braces_after_a_dollar_sign_are_still_a_choice_in_a_condition(source):
    flags = source("rules: [{group: '*', kind: '*', when: {.spec.a: '${x,y}'}, ignore: [.spec.b]}]")
    assert alike(widget(a="$y", b=1), widget(a="$y", b=2), *flags)
    assert not alike(widget(a="$z", b=1), widget(a="$z", b=2), *flags)
