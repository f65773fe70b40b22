"""In Helm values null deletes a chart's default and [] empties it, so both must stay."""

import json

import pytest
from harness import canonical, hashes
from rule_helpers import alike, as_live, edited, manifest
from sides import drift

PLACES = [
    ("helm.toolkit.fluxcd.io/v2", "HelmRelease", "values"),
    ("argoproj.io/v1alpha1", "Application", "source.helm.valuesObject"),
    ("argoproj.io/v1alpha1", "ApplicationSet", "template.spec.source.helm.valuesObject"),
    ("fleet.cattle.io/v1alpha1", "Bundle", "helm.values"),
    ("helm.cattle.io/v1", "HelmChart", "values"),
    ("helm.crossplane.io/v1beta1", "Release", "forProvider.values"),
    ("provisioning.cattle.io/v1", "Cluster", "rkeConfig.chartValues"),
    ("kubernetes.crossplane.io/v1alpha2", "Object", "forProvider.manifest.spec.values"),
]


def holding(place, values):
    namespace = None if ".crossplane.io/" in place[0] else "yard"  # those are cluster-scoped
    return edited(manifest(place[0], place[1], namespace=namespace), {f"spec.{place[2]}": values})


@pytest.mark.parametrize(
    "flags", [(), ("--hash-version", "1"), ("--skip", "rules"), ("--skip", "flux,argo-cd,rancher")]
)
def test_empty_values_stay(flags):
    variants = [{"a": {}}, {"a": {"b": None}}, {"a": {"b": []}}, {"a": {"b": {}}}, {"a": None}, {}]
    items = [holding(place, values) for place in PLACES for values in variants]
    assert len(set(hashes(items, *flags))) == len(items)
    assert canonical(items, *flags) == items


def test_a_selectors_values_are_no_helm_values():
    place = "tools.example/v1", "Widget", "selector"
    assert alike(holding(place, {"key": "a", "values": []}), holding(place, {"key": "a"}))


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_null_that_kubectl_did_not_send_is_drift(version):
    git = holding(PLACES[0], {"a": None, "b": 1})
    applied = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(git)}
    live = edited(holding(PLACES[0], {"b": 1}), {"metadata.annotations": applied})
    assert not alike(git, as_live(live), "--hash-version", version)
    assert drift([git], [as_live(live)], "--hash-version", version) == [".spec.values.a"]
