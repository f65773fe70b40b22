"""What a user's rules do to an object."""

import json

import pytest
from harness import canonical, hashes, json_lines, kubecanon
from rule_helpers import alike, edited, manifest, reduced, widget

WIDGETS = {"group": "tools.example", "kind": "Widget"}
EVERYTHING = {"group": "*", "kind": "*"}


@pytest.fixture
def rules(tmp_path):
    """Writes a file of rules, each for Widgets unless it names a kind, and returns the flags."""

    def write(*entries):
        path = tmp_path / "rules.json"
        full = [entry if "kind" in entry else WIDGETS | entry for entry in entries]
        path.write_text(json.dumps({"rules": full}))
        return "--rules", path

    return write


@pytest.fixture
def crd(tmp_path):
    """Writes the Widget CRD with these properties in its spec, and returns the flags."""

    def write(**properties):
        spec = {"type": "object", "properties": properties}
        root = {"type": "object", "properties": {"spec": spec}}
        version = {"name": "v1", "served": True, "storage": True}
        definition = manifest(
            "apiextensions.k8s.io/v1",
            "CustomResourceDefinition",
            "widgets.tools.example",
            None,
            spec={
                "group": "tools.example",
                "scope": "Namespaced",
                "names": {"kind": "Widget", "plural": "widgets"},
                "versions": [version | {"schema": {"openAPIV3Schema": root}}],
            },
        )
        (tmp_path / "crd.json").write_text(json.dumps(definition))
        return "--crds", tmp_path / "crd.json"

    return write


FREE = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def pod(**spec):
    return manifest("v1", "Pod", spec={"containers": [{"name": "app", "image": "app:1"}], **spec})


@pytest.mark.parametrize(
    ("selector", "selected"),
    [
        (WIDGETS, True),
        ({"kind": "Widget"}, False),
        ({"group": "*.example", "kind": "{Gadget,W?dget}"}, True),
        ({"group": "*", "kind": "widget"}, False),
        (WIDGETS | {"name": "one", "namespace": "yard"}, True),
        (WIDGETS | {"name": "o*"}, False),
        (WIDGETS | {"namespace": "shed"}, False),
        (WIDGETS | {"name": "", "namespace": None}, True),
        (WIDGETS | {"versions": ["v2", "v1*"]}, True),
        (WIDGETS | {"versions": ["v2"]}, False),
        (WIDGETS | {"when": {".spec.mode": "f*", ".spec.size": 3}}, True),
        (WIDGETS | {"when": {".spec.mode": "f*", ".spec.size": 4}}, False),
        (WIDGETS | {"when": {".spec.size": "*"}}, True),
        (WIDGETS | {"unless": {".spec.other": "*"}}, True),
        (WIDGETS | {"unless": {".spec.other": "*", ".spec.mode": "fast"}}, False),
    ],
)
def test_selection(rules, selector, selected):
    flags = rules(selector | {"ignore": [".spec.noise"]})
    assert (
        "noise" not in reduced(widget(mode="fast", size=3, noise=1), *flags)["spec"]
    ) == selected


def test_pointers_run_in_turn_so_indexes_shift(rules):
    flags = rules({"jsonPointers": ["/spec/row/0", "/spec/row/1", "/spec/a~1b~0", "/spec/no/such"]})
    [form] = canonical([widget(row=[0, 1, 2, 3], **{"a/b~": 1})], *flags)
    assert form["spec"] == {"row": [1, 3]}


@pytest.mark.parametrize(
    "field", [".spec.parts[].size", "spec.parts[name=lid].size", "/spec/parts/0/size"]
)
def test_ignore_option(field):
    form = reduced(widget(parts=[{"name": "lid", "size": 2}]), "--ignore", field)
    assert form["spec"] == {"parts": [{"name": "lid"}]}


def test_an_item_may_be_named_by_a_key_that_is_left_to_its_default():
    service = manifest("v1", "Service", spec={"ports": [{"port": 80, "name": "web"}]})
    form = reduced(service, "--ignore", ".spec.ports[port=80,protocol=TCP].name")
    assert form["spec"]["ports"] == [{"port": 80}]


def test_identity_outlives_any_rule(rules):
    item = edited(widget(size=1), {"metadata.labels": {"a": "b"}})
    bare = manifest("tools.example/v1", "Widget")
    assert reduced(item, "--ignore", "[]") == bare
    assert reduced(item, *rules({"jqPathExpressions": ["."]})) == bare


def test_the_namespace_is_ignored_only_by_name():
    assert "namespace" in reduced(widget(size=1), "--ignore", '.metadata["name*"]')["metadata"]
    flags = ("--ignore", ".metadata.namespace")
    assert reduced(widget(size=1), *flags)["metadata"] == {"name": "one"}
    assert reduced(widget(size=1), "-n", "other", *flags)["metadata"] == {"name": "one"}


def test_a_default_that_repeats_an_ignored_namespace_goes_too():
    def cluster(namespace, referred):
        spec = {"infrastructureRef": {"name": "one", "namespace": referred}}
        return manifest("cluster.x-k8s.io/v1beta1", "Cluster", "one", namespace, spec=spec)

    flags = ("--ignore", ".metadata.namespace")
    assert reduced(cluster("a", "a"), *flags) == reduced(cluster("b", "b"), *flags)
    assert reduced(cluster("a", "a"), *flags) != reduced(cluster("b", "a"), *flags)


@pytest.mark.parametrize(("sizes", "status"), [([1], 0), ([2], 1), ([1, 2], 2)])
def test_namespaces_compare_once_ignored(tmp_path, sizes, status):
    live = [
        edited(widget(size=size), {"metadata.namespace": f"team-{size}", "metadata.uid": "1"})
        for size in sizes
    ]
    (tmp_path / "live.json").write_text(json_lines(*live))
    args = ("diff", "--ignore", ".metadata.namespace", "-", tmp_path / "live.json")
    result = kubecanon(*args, stdin=json_lines(widget(size=1)), status=status)
    assert (".spec.size" in result.stdout) == (status == 1)


def test_the_apply_form_ignores_nothing():
    assert reduced(widget(size=1), "--for", "apply", "--ignore", ".spec.size") == widget(size=1)


@pytest.mark.parametrize(
    "entry",
    [
        {"ignore": [".spec.a.b.c"]},
        {"jsonPointers": ["/spec/a/b/c"]},
        {"jqPathExpressions": [".spec.a.b.c"]},
    ],
)
@pytest.mark.parametrize("spec", [{"a": {"b": {"c": 1}}}, {"a": {"b": {}}}, {"a": {"b": None}}])
def test_what_only_held_an_ignored_field_goes(rules, entry, spec):
    assert reduced(widget(size=1, other={}, **spec), *rules(entry)) == widget(size=1, other={})


def test_a_map_of_defaults_and_ignored_fields_goes(rules):
    flags = rules({"ignore": [".spec.a.noise"], "defaults": {".spec.a.mode": "calm"}})
    assert alike(widget(size=1, a={"mode": "calm", "noise": 1}), widget(size=1), *flags)


def test_a_struct_of_crd_defaults_and_ignored_fields_goes(crd):
    flags = crd(speed={"type": "integer", "default": 1}, note={"type": "string"})
    assert "spec" not in reduced(widget(speed=1, note="a"), *flags, "--ignore", ".spec.note")


def with_container(**container):
    return pod(containers=[{"name": "app", **container}])


def with_spec(api_version, kind, **spec):
    return manifest(api_version, kind, spec=spec)


@pytest.mark.parametrize(
    ("field", "item", "stored"),
    [
        (
            ".spec.containers[].image",
            with_container(image="app"),
            {"spec.containers.0.imagePullPolicy": "Always", "spec.containers.0.image": "app:2"},
        ),
        (
            ".spec.type",
            with_spec("v1", "Service", type="LoadBalancer"),
            {"spec.externalTrafficPolicy": "Cluster", "spec.allocateLoadBalancerNodePorts": True},
        ),
        (
            ".spec.ports[].port",
            with_spec("v1", "Service", ports=[{"port": 80}]),
            {"spec.ports.0.targetPort": 80},
        ),
        (
            ".spec.egress",
            with_spec("networking.k8s.io/v1", "NetworkPolicy", egress=[{}]),
            {"spec.policyTypes": ["Ingress", "Egress"]},
        ),
        (".spec.serviceAccountName", pod(serviceAccountName="a"), {"spec.serviceAccount": "a"}),
    ],
)
def test_ignoring_a_field_leaves_what_it_implies(field, item, stored):
    assert alike(item, edited(item, stored), "--ignore", field)


def test_ignoring_the_image_does_not_hide_a_pull_policy():
    stale = with_container(image="app", imagePullPolicy="IfNotPresent")
    image, policy = ".spec.containers[].image", ".spec.containers[].imagePullPolicy"
    assert not alike(with_container(image="app"), stale, "--ignore", image)
    assert alike(with_container(image="app"), stale, "--ignore", policy, "--ignore", image)


def test_a_built_in_struct_that_ignoring_empties_goes():
    injected = edited(pod(), {"spec.containers.0.securityContext": {"runAsUser": 1000}})
    assert alike(injected, pod(), "--ignore", ".spec.containers[].securityContext.runAsUser")


@pytest.mark.parametrize(
    ("spec", "field", "left"),
    [
        ({"row": [{"x": 1}]}, ".spec.row[].x", {"row": [{}]}),
        (
            {"podSelector": {"matchLabels": {"x": "y"}}},
            ".spec.podSelector.matchLabels.x",
            {"podSelector": {}},
        ),
        (
            {"volumes": [{"name": "v", "downwardAPI": {"defaultMode": 1}}]},
            ".spec.volumes[].downwardAPI.defaultMode",
            {"volumes": [{"name": "v", "downwardAPI": {}}]},
        ),
        ({"store": {"emptyDir": {"x": 1}}}, ".spec.store[].x", {"store": {"emptyDir": {}}}),
    ],
)
def test_empty_stays_where_it_means_something(spec, field, left):
    assert reduced(widget(**spec), "--ignore", field)["spec"] == left


def test_an_emptied_peer_selector_still_differs_from_none():
    def policy(peer):
        peer = peer | {"podSelector": {"matchLabels": {"app": "web"}}}
        spec = {"ingress": [{"from": [peer]}]}
        return manifest("networking.k8s.io/v1", "NetworkPolicy", spec=spec)

    wide = policy({"namespaceSelector": {"matchLabels": {"team": "a"}}})
    field = ".spec.ingress[].from[].namespaceSelector.matchLabels"
    assert not alike(wide, policy({}), "--ignore", field)


def test_an_emptied_field_with_a_crd_default_stays(crd):
    flags = crd(row={"type": "array", "items": {"type": "string"}, "default": ["all"]})
    assert reduced(widget(row=["x"]), "--ignore", ".spec.row[]", *flags)["spec"] == {"row": []}


def test_free_form_data_loses_only_what_was_really_emptied(crd):
    flags = (*crd(values=FREE), "--ignore", ".spec.values[].x")
    form = reduced(widget(values={"a": {"x": 1}, "b": {}}), *flags)
    assert form["spec"] == {"values": {"b": {}}}


def test_keep_beats_normalizers_and_other_rules(rules):
    spec = {"a": {"row": [], "gap": None, "x": 1, "wait": "60s"}}
    flags = rules(
        {"ignore": [".spec.a.x"], "types": {".spec.a.wait": "duration"}}, {"keep": [".spec.a"]}
    )
    assert reduced(widget(b=[], **spec), *flags)["spec"] == spec


@pytest.mark.parametrize(
    ("expression", "left"),
    [
        (".spec.row[] | select(. % 2 == 0)", [1, 3]),
        (".spec.row[1:3]", [0, 3, 4]),
        (".spec.row[-2:]", [0, 1, 2]),
        (".spec.row[1:][1:][0]", [0, 1, 3, 4]),
        (".spec.row[-1], .spec.row[0], .spec.row[9] # a comment", [1, 2, 3]),
        (".spec.row[0], .spec.absent[]", [0, 1, 2, 3, 4]),
        (".spec.row[0] | select($ENV.PATH or env.PATH)", [0, 1, 2, 3, 4]),
    ],
)
def test_jq_paths(rules, expression, left):
    item = widget(row=[0, 1, 2, 3, 4], big=2**63 - 1)
    [form] = canonical([item], *rules({"jqPathExpressions": [expression]}))
    assert form["spec"] == {"row": left, "big": 2**63 - 1}


def test_jq_reads_nothing_from_the_home_folder(rules, tmp_path):
    (tmp_path / ".jq").write_text("def planted: .spec;")
    flags = rules({"jqPathExpressions": ["planted"]})
    result = kubecanon("hash", *flags, status=2, env={"HOME": str(tmp_path)})
    assert "planted/0 is not defined" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("select(last(range(1e18)))", "ran for more than a second"),
        # The machine decides whether time or memory runs out first.
        ('select("x" * 9999999 | [while(true; . + "x")])', "more than"),
        ("select(reduce range(26) as $i (0; [., ., .]) | contains(.))", "more than a second"),
    ],
)
def test_jq_failures_name_the_rule(tmp_path, expression, cause):
    path = tmp_path / "rules.yaml"
    path.write_text(f"rules:\n- group: '*'\n  kind: '*'\n  jqPathExpressions: ['{expression}']\n")
    # AddressSanitizer keeps 256 MiB of freed blocks, which would count as the expression's memory.
    env = {"ASAN_OPTIONS": "quarantine_size_mb=1"}
    stdin = json_lines(widget(size=1))
    result = kubecanon("hash", "--rules", path, stdin=stdin, status=2, env=env)
    assert f"rules.yaml:4: the jq expression `{expression}`" in result.stderr
    assert cause in result.stderr
    assert not result.stdout


def test_jq_gives_the_same_hashes_on_any_number_of_threads(rules):
    flags = rules({"jqPathExpressions": ['.spec.row[] | select(test("^x"))', ".spec.noise"]})
    noisy = [widget(row=[f"x{i}", f"y{i}"], noise=i, pad="p" * 400) for i in range(3000)]
    clean = [widget(row=[f"y{i}"], pad="p" * 400) for i in range(3000)]
    assert hashes(noisy, "--jobs", "4", *flags) == hashes(clean, "--jobs", "1")


@pytest.mark.parametrize(
    ("kind", "first", "same", "other"),
    [
        ("quantity", "1024Mi", "1Gi", "1G"),
        ("quantity", 0.5, "500m", "lots"),
        ("core/Quantity", 2, "2000m", "2m"),
        ("duration", "90m", "1h30m0s", "90s"),
        ("meta/v1/Duration", "1h", "60m", "1d"),
        ("version", "1.2.3", "v1.2.3", "vv1.2.3"),
        ("integer", "12", 12, "012"),
        ("json", '{"b": [1], "a": {}}', '{"a":{},"b":[1]}', '{"a":{},"b":["1"]}'),
        ("json", '{"a": "x y"}', '{"a":"x y"}', '{"a":"xy"}'),
        ("json", '{"a": 1}', '{"a":1}\n', '{"a":1} {"b":2}'),
        ("json", '{"a": null}', '{"a":null}', "{}"),
        ("set", ["b", "a"], ["a", "b"], ["a", "b", "b"]),
        ("core/v1/ResourceList", {"cpu": 1}, {"cpu": "1000m"}, {"cpu": "1m"}),
        (
            "core/v1/ContainerPort",
            {"containerPort": 1},
            {"containerPort": 1, "protocol": "TCP"},
            {},
        ),
    ],
)
def test_types(rules, kind, first, same, other):
    flags = rules({"types": {".spec.field": kind}})
    assert not alike(widget(field=first), widget(field=same))
    assert alike(widget(field=first), widget(field=same), *flags)
    assert not alike(widget(field=first), widget(field=other), *flags)


def test_defaults_cascade_and_are_respelled_whatever_their_order(rules):
    flags = rules(
        {"defaults": {".spec.a": {}, ".spec.a.b": {"wait": "60s", "tries": 3}}},
        {"defaults": {".spec.a.b.tries": 3}, "types": {".spec.a.b.wait": "duration"}},
    )
    assert reduced(widget(size=1, a={"b": {"wait": "1m"}}), *flags) == widget(size=1)
    assert not alike(widget(a={"b": {"wait": "2m"}}), widget(), *flags)


def test_a_default_leaves_its_parent(rules):
    form = reduced(widget(a={"on": False}), *rules({"defaults": {".spec.a.on": False}}))
    assert form == widget(a={})


def test_a_set_is_sorted_after_its_items_are_reduced(rules):
    flags = rules(
        {"types": {".spec.row": "set", ".spec.row[].b": "duration"}},
        {"defaults": {".spec.row[].a": 0}},
    )
    first = widget(row=[{"a": 0, "b": "2m"}, {"b": "60s"}])
    assert alike(first, widget(row=[{"a": 0, "b": "1m"}, {"b": "120s"}]), *flags)


def test_a_respelled_value_may_be_the_crds_default(rules, crd):
    flags = (
        *crd(wait={"type": "string", "default": "60s"}),
        *rules({"types": {".spec.wait": "duration"}}),
    )
    assert reduced(widget(wait="1m"), *flags) == widget()


def test_the_crds_default_beats_a_rules(rules, crd):
    flags = (*crd(size={"type": "integer", "default": 5}), *rules({"defaults": {".spec.size": 1}}))
    assert not alike(widget(size=1), widget(), *flags)
    assert alike(widget(size=5), widget(), *flags)


def test_the_crds_default_beats_a_built_in_types(rules, crd):
    port = {"type": "object", "properties": {"protocol": {"type": "string", "default": "UDP"}}}
    flags = (*crd(port=port), *rules({"types": {".spec.port": "core/v1/ContainerPort"}}))
    assert not alike(widget(port={"protocol": "TCP"}), widget(port={}), *flags)


def test_types_reach_into_free_form_data_and_leave_the_rest(rules, crd):
    types = {".spec.values.a.wait": "duration", ".spec.values.pod": "core/v1/PodSpec"}
    values = {"a": {"wait": "60s", "row": []}, "pod": {"hostPID": False, "hostname": "h"}}
    form = reduced(widget(values=values), *crd(values=FREE), *rules({"types": types}))
    assert form["spec"]["values"] == {"a": {"wait": "1m0s", "row": []}, "pod": {"hostname": "h"}}


def test_derived_defaults_may_rest_on_other_defaults(rules):
    derived = {".spec.zone": "${.metadata.name}", ".spec.host": "${zone}.${.spec.domain}"}
    flags = rules({"derivedDefaults": derived, "defaults": {".spec.domain": "lan"}})
    assert reduced(widget(zone="one", host="one.lan", domain="lan"), *flags) == widget()
    assert reduced(widget(zone="two", host="one.lan"), *flags)["spec"]["host"] == "one.lan"


def test_derived_defaults_in_a_circle_end(rules):
    derived = {".spec.a": "${b}", ".spec.b": "${c}${c}", ".spec.c": "${b}${b}"}
    assert reduced(widget(a="x"), *rules({"derivedDefaults": derived})) == widget(a="x")


def test_write_makes_the_maps_on_its_way(rules):
    flags = rules({"write": {".spec.a.b": "for-${.metadata.name}", ".spec.size.x": "blocked"}})
    assert reduced(widget(a=None, size=1), *flags) == widget(a={"b": "for-one"}, size=1)


def test_conversion_moves_fields_and_later_rules_see_the_result(rules):
    flags = rules(
        {"versions": ["v1"], "convertTo": "tools.example/v2", "move": {".spec.w": ".spec.box.w"}},
        {"versions": ["v2"], "types": {".spec.box.w": "quantity"}},
    )
    expected = manifest("tools.example/v2", "Widget", spec={"box": {"w": "1"}})
    assert reduced(widget(w="1000m"), *flags) == expected
    assert reduced(widget(w=2, box={"w": "1"}), *flags)["spec"] == {"w": 2, "box": {"w": "1"}}


def test_conversions_in_a_circle_are_an_error(rules):
    flags = rules({"convertTo": "tools.example/v2"}, {"convertTo": "tools.example/v1"})
    assert "circle" in kubecanon("hash", *flags, stdin=json_lines(widget()), status=2).stderr


def test_explain_names_the_rule_or_pack(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "rules:\n"
        "- {group: '*', kind: Widget, ignore: [.spec.noise]}\n"
        "- {group: '*', kind: Widget, defaults: {.spec.size: 1}}\n"
    )
    claimed = {"metadata.annotations": {"meta.helm.sh/release-name": "r"}, "metadata.uid": "u"}
    item = edited(widget(noise=1, size=1), claimed)
    result = kubecanon("explain", "--rules", "mine.yaml", stdin=json_lines(item), cwd=tmp_path)
    for field, author in ("noise", "mine.yaml:2"), ("size", "mine.yaml:3"), ("release", "helm"):
        [line] = [line for line in result.stdout.splitlines() if field in line]
        assert author in line.replace("meta.helm.sh", "")


@pytest.mark.slow
@pytest.mark.once
def test_many_ignored_items_take_linear_time(rules):
    item = widget(row=list(range(200_000)), table={f"k{i}": i for i in range(200_000)}, size=1)
    flags = rules({"ignore": ['.spec.table["k*"]', ".spec.row[]"]})
    assert canonical([item], *flags) == [widget(size=1)]
