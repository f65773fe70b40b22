"""Exit 0 means that the real tools give the same output, whatever was unknown turns out to be.

KUBECANON_SEEDS says how many repositories of each kind are generated.
"""

import itertools
import os
import random
import re
import subprocess

import pytest
import yaml
from gitops import GitOps, as_text, config_map, flux_kustomization, helm_release, resource
from harness import environment, needs

pytestmark = [pytest.mark.slow, pytest.mark.once]

SEEDS = range(int(os.environ.get("KUBECANON_SEEDS", "1")))
EDITS = 10
URL = "https://git.example/shop.git"
API = "orchard.example/v1"
WORDS = ["teal", "rust", "plum"]
KEYS = ["k1", "k2", "k3", "k4", "k5", "k6"]
VARIABLES = ["${NORTH:=teal}", "${SOUTH:=teal}", "${OWN}", "teal"]
CONDITIONS = [
    "$.Release.IsUpgrade",
    f'$.Capabilities.APIVersions.Has "{API}"',
    "$.Values.switch",
    "$flag",
    'include "flag" $',
    'eq $.Values.k1 "plum"',
    "true",
    "false",
]
# An edit replaces one of these by another of its group.
GROUPS = [VARIABLES[:3], WORDS, KEYS, CONDITIONS]


def template_lines(rng, names, depth):
    lines = []
    for _ in range(rng.randint(1, 3)):
        if depth and rng.random() < 0.6:
            lines += [f"{{{{ if {rng.choice(CONDITIONS)} }}}}"]
            lines += template_lines(rng, names, depth - 1)
            if rng.random() < 0.4:
                lines += ["{{ else }}", *template_lines(rng, names, depth - 1)]
            lines += ["{{ end }}"]
            continue
        value = rng.choice(
            [
                rng.choice(WORDS),
                f"{{{{ $.Values.{rng.choice(KEYS)} }}}}",
                "{{ $word }}",
                '{{ include "word" $ }}',
                '{{ $.Files.Get "word.txt" }}',
                f'{{{{ ternary $.Values.{rng.choice(KEYS)} "rust" $.Release.IsUpgrade }}}}',
            ]
        )
        lines += [f"  {next(names)}: {value}"]
    return lines


def chart(rng):
    names = (f"line{number}" for number in itertools.count())
    head = [
        f"{{{{ $word := .Values.{rng.choice(KEYS)} }}}}",
        f"{{{{ $flag := {rng.choice(CONDITIONS[:3])} }}}}",
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: chart}\ndata:\n  fixed: one",
    ]
    helpers = [
        f'{{{{ define "word" }}}}{{{{ .Values.{rng.choice(KEYS)} }}}}{{{{ end }}}}',
        f'{{{{ define "flag" }}}}{{{{ if {rng.choice(CONDITIONS[:3])} }}}}y{{{{ end }}}}{{{{ end }}}}',  # noqa: E501
    ]
    return {
        "chart/Chart.yaml": {"apiVersion": "v2", "name": "web", "version": "1.0.0"},
        "chart/values.yaml": {key: rng.choice(WORDS) for key in KEYS} | {"switch": False},
        "chart/word.txt": rng.choice(WORDS),
        "chart/templates/_helpers.tpl": "\n".join(helpers) + "\n",
        "chart/templates/all.yaml": "\n".join(head + template_lines(rng, names, 2)) + "\n",
    }


def kustomization(rng, folder, words):
    def data():
        return {key: rng.choice(words) for key in rng.sample(KEYS, 3)}

    return {
        f"{folder}/kustomization.yaml": {"resources": ["a.yaml"], "patches": [{"path": "p.yaml"}]},
        f"{folder}/a.yaml": config_map(folder, **data()),
        f"{folder}/p.yaml": config_map(folder, **data()),
    }


def argocd_application(name, **source):
    source = {"repoURL": URL, "path": name, **source}
    spec = {"destination": {"name": "prod", "namespace": "shop"}, "source": source}
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def repository(rng, tool):
    """Flux takes variables and values from a Secret that git lacks. Fleet deploys `other`."""
    files = chart(rng) | kustomization(rng, "other", WORDS)
    files |= kustomization(rng, "app", VARIABLES if tool == "flux" else WORDS)
    files["root/fleet.yaml"] = resource("fleet.cattle.io/v1alpha1", "GitRepo", "other")
    lacking = [{"kind": "Secret", "name": "cluster"}]
    if tool == "flux":
        variables = {"substitute": {"OWN": "teal"}, "substituteFrom": lacking}
        files["root/all.yaml"] = [
            flux_kustomization("app", "./app", postBuild=variables),
            helm_release("web", "chart", valuesFrom=lacking),
        ]
    else:
        files["prod.yaml"] = {key: rng.choice(WORDS) for key in rng.sample(KEYS, 2)}
        helm = {"valueFiles": ["../prod.yaml"]}
        files["root/all.yaml"] = [argocd_application("app"), argocd_application("chart", helm=helm)]
    return {name: as_text(content) for name, content in files.items()}


def random_edit(rng, text):
    places = [
        (found.span(), group)
        for group in GROUPS
        for found in re.finditer("|".join(map(re.escape, group)), text)
    ]
    if not places:
        return text
    (start, end), group = rng.choice(places)
    others = [each for each in group if each != text[start:end]]
    return text[:start] + rng.choice(others) + text[end:]


def deployed(repo, tool, folder):
    """What the real tools make of a folder, in each world that the cluster could be."""

    def run(*argv, stdin="", **env):
        options = {"cwd": repo.path, "env": environment(**env), "text": True, "input": stdin}
        return subprocess.run(argv, capture_output=True, check=True, **options).stdout

    if folder in ("app", "other"):
        outputs = [run("kustomize", "build", folder)]
        for world in ({}, {"NORTH": "a", "SOUTH": "b"}) if tool == "flux" else ():
            outputs += [run("flux", "envsubst", stdin=outputs[0], OWN="teal", **world)]
        outputs = outputs[tool == "flux" :]
    else:
        values = ["--set=switch=true", ""] if tool == "flux" else ["--values=prod.yaml"]
        worlds = itertools.product(["--is-upgrade", ""], [f"--api-versions={API}", ""], values)
        outputs = [run("helm", "template", "chart", *filter(None, flags)) for flags in worlds]
    return [list(yaml.safe_load_all(output)) for output in outputs]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tool", ["flux", "argocd"])
def test_exit_0_hides_no_change(tmp_path, tool, seed):
    needs("helm", "kustomize", "flux")
    rng = random.Random(f"{tool} {seed}")
    files = repository(rng, tool)
    repo = GitOps(tmp_path, files)
    repo.git("remote", "add", "origin", URL)
    editable = [name for name in files if not re.search("root/|Chart|kustomization", name)]
    editable += ["chart/values.yaml", "chart/templates/all.yaml"] * 2
    before = {}
    for name in rng.choices(editable, k=EDITS):
        text = random_edit(rng, files[name])
        repo.write(name, text)
        result = repo.kubecanon("diff", "--render", "--base=HEAD", "root", status=None)
        folder = name.partition("/")[0].replace("prod.yaml", "chart")
        after = deployed(repo, tool, folder) if result.returncode == 0 else None
        repo.write(name, files[name])
        assert result.returncode in (0, 1, 2), result.stderr
        if after is not None:
            before[folder] = before.get(folder) or deployed(repo, tool, folder)
            assert after == before[folder], f"{name}:\n{files[name]}\nbecame:\n{text}"
    repo.edit(
        {
            name: f"# A comment.\n{text}"
            for name, text in files.items()
            if "templates" not in name and ".yaml" in name
        }
    )
    repo.diff("root", status=0)
