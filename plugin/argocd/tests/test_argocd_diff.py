"""`argocd diff`, `argocd audit` and `--for argocd` as commands. normalizers/argocd/tests holds
their verdicts to those of a real Argo CD."""

import copy
import json

import pytest
import yaml
from harness import TESTDATA, json_lines, kubecanon

CRDS = TESTDATA / "verdicts/crds.yaml"
TRACKING = "argocd.argoproj.io/tracking-id"
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
SERVER_SIDE = {"syncPolicy": {"syncOptions": ["ServerSideApply=true"]}}


def manifest(kind="ConfigMap", name="a", api_version="v1", annotations=None, **fields):
    metadata = {"name": name, "namespace": "shop"} | (
        {"annotations": annotations} if annotations else {}
    )
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def route(name="a", **spec):
    return manifest("Route", name, "ferry.example/v1", spec=spec)


def synced(desired, application="shop", **fields):
    """As a client-side sync leaves it, with other `fields`."""
    group = desired["apiVersion"].rpartition("/")[0]
    tracking = f"{application}:{group}/{desired['kind']}:shop/{desired['metadata']['name']}"
    live = copy.deepcopy(desired)
    live["metadata"].setdefault("annotations", {})[TRACKING] = tracking
    live["metadata"]["annotations"][LAST_APPLIED] = json.dumps(live, separators=(",", ":"))
    live["metadata"]["uid"] = "1"
    return live | fields


def application(name="shop", annotations=None, **spec):
    spec["destination"] = {"name": "in-cluster", "namespace": "shop"}
    return manifest("Application", name, "argoproj.io/v1alpha1", annotations, spec=spec)


def settings(**data):
    return manifest(name="argocd-cm", data=data)


@pytest.fixture
def run(tmp_path):
    def run(desired, live, *flags, rules=(), action="diff", status=1):
        for name, objects in (("desired", desired), ("live", live), ("rules", rules)):
            (tmp_path / name).write_text(json_lines(*objects))
        given = ["--rules", "rules"] if rules else []
        words = ["argocd", action, "--crds", CRDS, *given, *flags, "desired", "live"]
        return kubecanon(*words, cwd=tmp_path, status=status)

    return run


@pytest.fixture
def report(run):
    return lambda *args, **options: json.loads(run(*args, "-o", "json", **options).stdout)


STUCK = route(backends=[{"name": "web"}])
FILLED = synced(STUCK, spec={"backends": [{"name": "web", "weight": 1}]})


@pytest.mark.parametrize(
    ("rules", "flags", "mode", "status"),
    [
        ([], [], "legacy", 0),
        ([], ["--mode=server-side-apply"], "server-side-apply", 1),
        ([application(**SERVER_SIDE)], [], "server-side-apply", 1),
        ([application(**SERVER_SIDE)], ["--mode=legacy"], "legacy", 0),
        (
            [application("other"), application(**SERVER_SIDE), application("z")],
            [],
            "server-side-apply",
            1,
        ),
        (
            [
                application(
                    annotations={"argocd.argoproj.io/compare-options": "A, ServerSideDiff=true"}
                )
            ],
            [],
            "server-side-diff",
            0,
        ),
        (
            [manifest(name="argocd-cmd-params-cm", data={"controller.diff.server.side": "true"})],
            [],
            "server-side-diff",
            0,
        ),
    ],
)
def test_where_the_mode_comes_from(report, rules, flags, mode, status):
    assert (
        report([STUCK], [FILLED], *flags, rules=rules, status=status)["objects"][0]["mode"] == mode
    )


def test_an_applications_rules_hold_for_it_alone(report):
    desired = [manifest(name=name, data={"a": "1"}) for name in ("x", "y")]
    live = [synced(each, each["metadata"]["name"], data={"a": "2"}) for each in desired]
    entry = {"kind": "ConfigMap", "jsonPointers": ["/data/a"]}
    rules = [application("x", ignoreDifferences=[entry]), application("y")]
    assert [e["status"] for e in report(desired, live, rules=rules)["objects"]] == [
        "Synced",
        "OutOfSync",
    ]


def test_real_and_spurious_in_one_list(report, run, tmp_path):
    desired = route(backends=[{"name": "a"}, {"name": "b"}])
    live = synced(
        desired, spec={"backends": [{"name": "a", "weight": 1}, {"name": "b", "weight": 5}]}
    )
    mode = "--mode=server-side-apply"

    def fields(*flags):
        found = report([desired], [live], mode, *flags)["objects"][0]["fields"]
        return {field["path"]: field["verdict"] for field in found}

    real = {".spec.backends[name=b].weight": "real"}
    assert fields() == {".spec.backends[name=a].weight": "spurious", **real}
    (tmp_path / "written.yaml").write_text(
        run([desired], [live], mode, "-oignore-differences").stdout
    )
    assert fields("--rules=written.yaml") == real


def test_no_rule_is_written_for_what_is_real(run):
    desired = manifest(data={"a": "1"})
    result = run([desired], [synced(desired, data={"a": "2"})], "-o", "ignore-differences")
    assert yaml.safe_load(result.stdout) == []


def test_overlooked_drift_leaves_the_exit_status_alone(run):
    desired = manifest(data={"a": "1"})
    text = run([desired], [synced(desired, data={"a": "1", "b": "2"})], status=0).stdout
    assert "Argo CD overlooks this drift, which is real:\n  .data.b\n" in text


def test_a_misspelled_field_is_real_and_survives_the_respelling(report):
    desired = route(captian="ann")
    field = report([desired], [synced(desired, spec={})])["objects"][0]["fields"][0]
    assert (field["verdict"], field["cause"]) == ("real", "unknown-field")
    assert "captian" in kubecanon("--for=argocd", "--crds", CRDS, stdin=json_lines(desired)).stdout


@pytest.mark.parametrize(
    ("desired", "mode", "words"),
    [
        (route(captian="ann"), "server-side-apply", ".spec.captian is not in the schema"),
        (route(stops=[{"name": "a"}, {"name": "a"}]), "server-side-diff", "is in its list twice"),
        (
            manifest("ServiceAccount", secrets=[{}]),
            "server-side-apply",
            "lacks the key of its list",
        ),
        (manifest(annotations={"a": None}), "legacy", "an annotation is no string"),
    ],
)
def test_what_argo_cd_cannot_compare_is_unknown(report, desired, mode, words):
    live = synced(manifest(desired["kind"], api_version=desired["apiVersion"]))
    result = report([desired], [live], "--mode", mode)
    assert result["status"] == "Unknown"
    assert words in result["objects"][0]["explanation"]


@pytest.mark.parametrize(("name", "words"), [("web", "name of another port"), ("", "has no name")])
def test_a_dry_run_that_merges_into_an_invalid_object_is_unknown(report, name, words):
    desired = manifest("Service", spec={"ports": [{"name": name, "port": 80}]})
    live = synced(desired, spec={"ports": [{"name": name, "port": 81}]})
    assert (
        words in report([desired], [live], "--mode=server-side-diff")["objects"][0]["explanation"]
    )
    assert report([desired], [live], "--mode=server-side-apply")["status"] == "OutOfSync"


def test_live_objects_that_git_lacks(report):
    copied = synced(manifest(name="original"))
    copied["metadata"]["name"] = "copy"
    owned = synced(manifest(name="owned"))
    owned["metadata"]["ownerReferences"] = [{"kind": "Route", "name": "a"}]
    others = [synced(manifest(name="foreign"), "other"), copied, owned, manifest(name="stray")]
    result = report([manifest()], [synced(manifest()), *others], rules=[application()], status=0)
    assert [(e["identity"], e["status"]) for e in result["objects"]] == [
        ("ConfigMap/shop/a", "Synced"),
        ("ConfigMap/shop/stray", "LeftOut"),
    ]


def test_tracking_by_label(report):
    live = manifest()
    live["metadata"] |= {"uid": "1", "labels": {"team/app": "other"}}
    tracking = {
        "application.resourceTrackingMethod": "label",
        "application.instanceLabelKey": "team/app",
    }
    field = report([manifest()], [live], rules=[application(), settings(**tracking)])["objects"][0][
        "fields"
    ][0]
    assert (field["path"], field["cause"]) == ('.metadata.labels["team/app"]', "tracking")


@pytest.mark.parametrize(
    ("manager", "verdict"), [("kubectl-annotate", "real"), ("argocd-controller", "spurious")]
)
def test_a_tracking_annotation_that_a_person_wrote_is_real(report, manager, verdict):
    key = "argocd.argoproj.io/tracking-id"
    entry = {"manager": manager, "fieldsV1": {"f:metadata": {"f:annotations": {f"f:{key}": {}}}}}
    live = manifest()
    live["metadata"] |= {"uid": "1", "annotations": {key: "a:/b:c/d"}, "managedFields": [entry]}
    (field,) = report([manifest()], [live], rules=[application()])["objects"][0]["fields"]
    assert field["verdict"] == verdict


def test_what_the_answer_depends_on_is_said_in_every_format(run):
    desired = manifest("Boat", api_version="other.example/v1", spec={"oars": [{"side": "left"}]})
    live = synced(desired, spec={"oars": [{"side": "left", "length": 2}]})
    live["metadata"]["managedFields"] = [
        {"manager": "argocd-controller", "fieldsV1": {"f:spec": {"f:oars": {}}}}
    ]
    for output in ("text", "markdown", "json", "name", "ignore-differences"):
        result = run([desired], [live], "--mode=server-side-apply", "-o", output)
        assert "pass it with --crds" in result.stdout + result.stderr
    assert "--show-managed-fields" in run([STUCK], [FILLED], "--mode=server-side-apply").stdout


@pytest.mark.parametrize("action", ["diff", "audit"])
@pytest.mark.parametrize("output", ["text", "markdown", "json"])
def test_a_secrets_values_stay_out(run, action, output):
    desired = manifest("Secret", stringData={"a": "hunter2", "b": "hunter2"})
    live = synced(desired, data={"a": "c3dvcmRmaXNo", "b": "c3dvcmRmaXNo", "c": "c3dvcmRmaXNo"})
    del live["stringData"]
    rules = [application(ignoreDifferences=[{"kind": "Secret", "jsonPointers": ["/data/b"]}])]
    hidden, shown = (
        run([desired], [live], "-o", output, *flags, rules=rules, action=action).stdout
        for flags in ([], ["--show-secrets"])
    )
    assert not any(
        word in hidden for word in ("hunter2", "aHVudGVyMg", "c3dvcmRmaXNo", "swordfish")
    )
    assert "c3dvcmRmaXNo" in shown


def test_users_text_stays_text(run, report, tmp_path):
    name = '```\x1b[2J @all "\\(1)'
    desired = route(backends=[{"name": "a"}], cargo={name: []})
    live = synced(desired, spec={"backends": [{"name": "a"}], "cargo": {}})
    desired["metadata"]["labels"] = {}
    for output in ("text", "markdown", "ignore-differences"):
        assert "\x1b" not in run([desired], [live], "-o", output).stdout
    assert "\n````diff\n" in run([desired], [live], "-o", "markdown").stdout


def test_a_long_report_is_cut_to_fit_a_comment(run):
    desired = [manifest(name=f"n{i}", data={"a": "x" * 150}) for i in range(400)]
    text = run(desired, [synced(each, data={}) for each in desired], "-o", "markdown").stdout
    assert len(text) < 65536
    assert "This report was cut" in text


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"jqPathExpressions": [".spec.backends[].weight | select(. == 1)"]}, None),
        ({"jqPathExpressions": [".spec.backends[].weight"]}, "too-wide"),
        ({"jsonPointers": ["/spec/backends"]}, "too-wide"),
        ({"jsonPointers": ["/spec/speed"]}, "too-wide"),
        ({"jsonPointers": ["/spec/captain"]}, "hides-real"),
        ({"jsonPointers": ["/spec/crew"]}, "matches-nothing"),
        ({"managedFieldsManagers": ["nobody"]}, "matches-nothing"),
        ({"name": "b", "jsonPointers": ["/spec/captain"]}, "matches-nothing"),
    ],
)
def test_audit(report, entry, cause):
    desired = route(backends=[{"name": "web"}], captain="ann", speed=3)
    live = synced(desired, spec=FILLED["spec"] | {"captain": "bo", "speed": 3})
    entries = [{"group": "ferry.example", "kind": "Route", **entry}]
    rules = [application(ignoreDifferences=entries, **SERVER_SIDE)]
    result = report([desired], [live], rules=rules, action="audit", status=int(bool(cause)))
    assert [finding["cause"] for finding in result["findings"]] == [cause] * bool(cause)
    assert result["reviewed"] == 1


def test_a_change_that_two_rules_hide_is_held_against_both(report):
    desired = manifest(data={"a": "1"})
    entry = {"kind": "ConfigMap", "jsonPointers": ["/data/a", "/data"]}
    live, rules = synced(desired, data={"a": "2"}), [application(ignoreDifferences=[entry])]
    findings = report([desired], [live], rules=rules, action="audit")["findings"]
    assert [finding["cause"] for finding in findings] == ["hides-real"] * 2


def test_render_finds_the_mode_the_rules_and_the_settings(tmp_path):
    source = {"repoURL": "https://git.example/shop.git", "path": "shop"}
    with_status = manifest("Service", spec={}, status={"loadBalancer": {"ingress": [{"ip": "1"}]}})
    compared = settings(**{"resource.compareoptions": "ignoreResourceStatusField: none"})
    files = {
        "root/all.json": [application(source=source, **SERVER_SIDE), compared],
        "shop/all.json": [STUCK, with_status],
        "live.json": [FILLED, synced(with_status, status={})],
    }
    for name, objects in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).with_suffix(".yaml").write_text("---\n".join(map(json_lines, objects)))
    flags = ["--render", "--crds", CRDS, "--repo", f"{source['repoURL']}=.", "-o", "json"]
    result = kubecanon("argocd", "diff", *flags, "root", "live.yaml", cwd=tmp_path, status=1)
    assert {cause["cause"] for cause in json.loads(result.stdout)["causes"]} == {
        "default-in-list",
        "status",
    }


@pytest.mark.parametrize("action", ["diff", "audit"])
def test_every_format_names_an_application_that_was_not_rendered(tmp_path, action):
    source = {"repoURL": "https://git.example/shop.git", "path": "shop"}
    chart = {"repoURL": "https://charts.example", "chart": "ledger", "targetRevision": "1.0.0"}
    files = {
        "root/all.yaml": [application(source=source), application("billing", source=chart)],
        "shop/all.yaml": [manifest()],
        "live.yaml": [synced(manifest())],
    }
    for name, objects in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("---\n".join(map(json_lines, objects)))

    def output(form):
        flags = ["--render", "--charts", "local", "--repo", f"{source['repoURL']}=.", "-o", form]
        return kubecanon("argocd", action, *flags, "root", "live.yaml", cwd=tmp_path)

    for form in ("text", "markdown"):
        said = output(form).stdout
        assert "Not compared: 1 chart" in said
        assert "billing" in said
        assert ("Synced in the rest" if action == "diff" else "Audit of the rest") in said
    report = json.loads(output("json").stdout)
    assert report["incomplete"]
    assert report.get("status") == ("Unknown" if action == "diff" else None)
    assert [note["reason"] for note in report["notCompared"]] == ["chart"]
    assert "billing" in output("name").stderr


def test_the_respelling_in_a_pipe_and_in_a_folder(tmp_path):
    def output(form, *flags):
        words = ["--for", form, "--stamp", "--crds", CRDS, *flags]
        return kubecanon(*words, stdin=json_lines(STUCK)).stdout

    plain, respelled = (yaml.safe_load(output(form)) for form in ("apply", "argocd"))
    assert respelled == {**plain, "spec": FILLED["spec"]}
    output("argocd", "--out-dir", tmp_path / "out")
    assert [yaml.safe_load(path.read_text()) for path in (tmp_path / "out").rglob("*.yaml")] == [
        respelled
    ]
    output("argocd", "--out-dir", tmp_path / "out", "--check")


def test_a_pack_stands_in_for_the_crd():
    spec = {"rules": [{"backendRefs": [{"name": "web", "port": 80}]}]}
    desired = manifest("HTTPRoute", api_version="gateway.networking.k8s.io/v1", spec=spec)
    assert "weight: 1" in kubecanon("--for", "argocd", stdin=json_lines(desired)).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["argocd", "diff", "a"], "takes two paths"),
        (["argocd", "diff", "-", "-"], "only one side"),
        (["argocd", "diff", "--mode", "server-side", "a", "b"], "--mode: unknown value"),
        (["argocd", "audit", "-o", "ignore-differences", CRDS, CRDS], "goes with argocd diff"),
        (["argocd", "diff", "/dev/null", CRDS], "holds no objects"),
        (["argocd", "generate", "--mode", "legacy"], "goes with argocd diff and audit"),
        (["--for", "apply", "--mode", "legacy"], "--mode goes with --for argocd"),
    ],
)
def test_errors(words, message):
    result = kubecanon(*words, status=2)
    assert message in result.stderr
    assert not result.stdout


@pytest.mark.parametrize("kind", ["ConfigMap", "Secret"])
def test_a_null_that_was_not_sent_has_no_cure_by_respelling(report, kind):
    """The Secret's key is hidden in the report, which must not keep a cure from being tried."""
    desired = manifest(kind, data={"a": "YQ==", "b": None})
    (field,) = report([desired], [synced(desired, data={"a": "YQ=="})])["objects"][0]["fields"]
    quoted = "`b: null`" if kind == "ConfigMap" else "this value"
    assert field["cures"][0]["text"] == f"remove {quoted} from the manifest"


def test_an_account_removed_under_its_old_name_is_real(report):
    def template(**spec):
        return {"spec": {"containers": [{"name": "a", "image": "a:1"}], **spec}}

    applied = manifest("PodTemplate", template=template(serviceAccount="bot"))
    live = synced(applied, template=template(serviceAccount="bot", serviceAccountName="bot"))
    (field,) = report([manifest("PodTemplate", template=template())], [live])["objects"][0][
        "fields"
    ]
    assert (field["path"], field["verdict"]) == (".template.spec.serviceAccount", "real")


def test_a_data_source_removed_from_git_is_real_though_its_copy_stays(report):
    source = {"kind": "PersistentVolumeClaim", "name": "b"}
    applied = manifest("PersistentVolumeClaim", spec={"dataSource": source, "volumeName": "c"})
    live = synced(applied, spec={**applied["spec"], "dataSourceRef": source})
    desired = manifest("PersistentVolumeClaim", spec={"volumeName": "c"})
    (field,) = report([desired], [live])["objects"][0]["fields"]
    assert (field["path"], field["verdict"]) == (".spec.dataSource", "real")
