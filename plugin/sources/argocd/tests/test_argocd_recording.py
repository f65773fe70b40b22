"""The recording that `--render` is held to is what a real Argo CD makes of the same cases.

UPDATE_EXPECTED=1 records it afresh.
"""

import json
import os

import pytest
import yaml
from argocd_cases import CASES, RECORDING, URL, application, application_set, cluster_secrets
from real_argocd import running

TRACKING = "argocd.argoproj.io/tracking-id"


def manifests_of(argocd, name):
    """None if Argo CD cannot render the Application."""
    conditions = argocd.refresh(name).get("conditions", [])
    if any(condition["type"].endswith("Error") for condition in conditions):
        return None
    # With a revision the list comes from the repo-server, and so has the hooks too.
    has_several = isinstance(CASES["applications"][name], list)
    revisions = ["--revisions=main", "--source-positions=1"] if has_several else ["--revision=main"]
    objects = [
        item
        for item in yaml.safe_load_all(argocd.cli("app", "manifests", name, *revisions).stdout)
        if item
    ]
    for item in objects:
        annotations = item["metadata"]["annotations"]
        del annotations[TRACKING]
        if not annotations:
            del item["metadata"]["annotations"]
    return objects


def applications_of(argocd, manifest, folder):
    (folder / "set.json").write_text(json.dumps(manifest))
    result = argocd.cli("appset", "generate", folder / "set.json", "--output=json", status=None)
    if result.returncode:
        return None
    printed = json.loads(result.stdout.replace(argocd.url, URL))
    items = printed if isinstance(printed, list) else [printed]
    return sorted(
        ({k: v for k, v in item.items() if k != "status"} for item in items),
        key=lambda item: item["metadata"]["name"],
    )


@pytest.mark.server
@pytest.mark.once
def test_the_recording_is_argo_cds(tmp_path):
    with running(tmp_path) as argocd:
        argocd.start_api()
        argocd.commit(CASES["files"])
        for secret in cluster_secrets():
            argocd.post(secret)
        for name, source in CASES["applications"].items():
            argocd.post(application(name, source, url=argocd.url))
        found = {name: manifests_of(argocd, name) for name in CASES["applications"]}
        for name, case in CASES["sets"].items():
            found[f"set {name}"] = applications_of(
                argocd, application_set(name, case, argocd.url), tmp_path
            )
        version = argocd.version()
    if os.environ.get("UPDATE_EXPECTED"):
        rows = [
            f"{json.dumps(key)}: {json.dumps(value)}"
            for key, value in {"version": version, **found}.items()
        ]
        RECORDING.write_text("{\n" + ",\n".join(rows) + "\n}\n")
    recorded = json.loads(RECORDING.read_text())
    assert found == {name: recorded[name] for name in found}
