"""A secret is planted in every source and encoding, and is found in no output, argv or file.

Set KUBECANON_SEEDS for more seeds.
"""

import base64
import hashlib
import json
import os
import random
import string
from urllib.parse import quote_plus

import pytest
import yaml
from gitops import (
    GitOps,
    as_text,
    chart_files,
    config_map,
    flux_kustomization,
    helm_release,
    resource,
    secret,
)
from harness import needs
from sops_keys import Sops

pytestmark = [pytest.mark.slow, pytest.mark.once]
SEEDS = range(int(os.environ.get("KUBECANON_SEEDS", "1")))
FORMATS = ("text", "unified", "markdown", "json")


def encoded(text):
    return base64.b64encode(text.encode()).decode()


# What a chart makes of the secret, and a telling part of the result.
ENCODINGS = {
    ".Values.word": lambda word: word[:8],
    ".Values.word | b64enc": lambda word: encoded(word)[:10],
    'print "app:" .Values.word | b64enc': lambda word: encoded("app:" + word)[6:16],
    ".Values.word | urlquery": lambda word: quote_plus(word)[-10:],
    'dict "a" .Values.word | toJson': lambda word: word[-8:],
    ".Values.word | upper": lambda word: word.upper()[:8],
    ".Values.word | sha256sum": lambda word: hashlib.sha256(word.encode()).hexdigest()[:10],
    ".Values.word | b32enc": lambda word: base64.b32encode(word.encode()).decode()[:12],
    '.Values.word | splitList "" | reverse | join ""': lambda word: word[::-1][:8],
}


def planted(rng):
    letters = ["".join(rng.choices(string.ascii_letters + string.digits, k=8)) for _ in "ab"]
    return {
        "word": "w" + letters[0] + rng.choice(["&", "/", "+", " ", "<", "é"]) + letters[1],
        "pin": rng.randrange(10**8, 10**9),
    }


def traces(values):
    word, pin = values["word"], values["pin"]
    return [part(word) for part in ENCODINGS.values()] + [str(pin), str(pin * 3)]


def chart(zone):
    lines = [*ENCODINGS, "int64 .Values.pin", "mul .Values.pin 3"]
    data = {f"k{i}": f'{{{{ print "{zone} " ({line}) | quote }}}}' for i, line in enumerate(lines)}
    return chart_files("web", data)


def values_file(values, sops):
    release = helm_release("r", "./web", valuesFrom=[{"kind": "Secret", "name": "s"}])
    return {"cluster/a.yaml": [release, secret("s", "shop", **{"values.yaml": as_text(values)})]}


def target_path(values, sops):
    references = [{"kind": "Secret", "name": "s", "valuesKey": k, "targetPath": k} for k in values]
    held = secret("s", "shop", **{key: str(value) for key, value in values.items()})
    return {"cluster/a.yaml": [helm_release("r", "./web", valuesFrom=references), held]}


def substituted(values, *objects):
    variables = secret("s", "flux-system", WORD=values["word"], PIN=str(values["pin"]))
    settings = {"substituteFrom": [{"kind": "Secret", "name": "s"}]}
    return {
        "cluster/a.yaml": [flux_kustomization("app", "./app", postBuild=settings), variables],
        "app/a.yaml": list(objects),
    }


VARIABLES = {"word": "${WORD}", "pin": "${PIN}"}


def into_release(values, sops):
    patch = "- {op: add, path: /data/patched, value: '${WORD}'}"
    renderer = {"kustomize": {"patches": [{"target": {"kind": "ConfigMap"}, "patch": patch}]}}
    return substituted(
        values, helm_release("r", "./web", values=VARIABLES, postRenderers=[renderer])
    )


def into_config_map(values, sops):
    release = helm_release("r", "./web", valuesFrom=[{"kind": "ConfigMap", "name": "c"}])
    text = "word: ${WORD}\npin: ${PIN}\n"
    return substituted(values, release, config_map("c", "shop", **{"values.yaml": text}))


def into_argo_cd(values, sops):
    helm = {"parameters": [{"name": "word", "value": "${WORD}"}], "values": "pin: ${PIN}\n"}
    spec = {
        "destination": {"name": "in-cluster", "namespace": "shop"},
        "source": {"repoURL": "https://git.example/a.git", "path": "web", "helm": helm},
    }
    return substituted(values, resource("argoproj.io/v1alpha1", "Application", "r", spec=spec))


def encrypted(values, sops):
    release = as_text(helm_release("r", "./web", values=values))
    return {
        "cluster/a.yaml": flux_kustomization("app", "./app", decryption={"provider": "sops"}),
        "app/a.yaml": sops.encrypt(release, fields="^values$"),
    }


SOURCES = [values_file, target_path, into_release, into_config_map, into_argo_cd, encrypted]

# What a SIGKILL would leave behind is what lies in a regular file while a tool runs.
SPY = """echo "$*" >>"{log}"; env >>"{log}"
find "{folder}" -type f -exec cat {{}} + >>"{log}" 2>/dev/null
exec "$real" "$@"
"""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("source", SOURCES)
def test_a_planted_secret_is_found_nowhere(tmp_path, source, seed):
    needs("helm", "kustomize")
    rng = random.Random(f"{source.__name__} {seed}")
    old, new = planted(rng), planted(rng)
    sops = Sops(tmp_path) if source is encrypted else None
    repo = GitOps(tmp_path, chart("north") | source(old, sops))
    repo.git("remote", "add", "origin", "https://git.example/a.git")
    repo.edit(chart("south") | source(new, sops))
    repo.env |= sops.env if sops else {}
    log = tmp_path / "spied"
    for tool in ("helm", "kustomize"):
        repo.wrap(tool, SPY.format(log=log, folder=repo.temporary))
    flags = ["--render", "cluster", *(["--decrypt"] if sops else [])]

    def said(*args, status=1):
        result = repo.kubecanon(*args, *flags, status=status)
        return result.stdout + result.stderr

    shown = said("diff", "--base=HEAD", "--show-secrets", "-ojson")
    assert [
        trace
        for trace in traces(new)
        if json.dumps(trace)[1:-1] not in shown and trace not in shown
    ] == []
    live = config_map("r-web", "shop", **{f"gone{i}": t for i, t in enumerate(traces(old))})
    live["data"]["k0"] = old["word"]
    live["metadata"]["uid"] = "1"
    pruned = live | {"metadata": live["metadata"] | {"name": "pruned"}}
    (tmp_path / "live.yaml").write_text(yaml.safe_dump_all([live, pruned]))

    outputs = [said("diff", "--base=HEAD", "-o", form) for form in FORMATS]
    assert all("south (hidden" in output for output in outputs)
    flags.insert(2, tmp_path / "live.yaml")
    outputs += [said("diff", "-o", form) for form in rng.sample(FORMATS, 2)]
    assert all("gone0" in output for output in outputs[-2:])
    del flags[2]
    repo.write("web/templates/fails.yaml", "{{ fail (print (b64enc .Values.word) .Values) }}")
    outputs.append(said("diff", "--base=HEAD", "--keep-going", status=2))
    assert "fails.yaml" in outputs[-1]
    outputs.append(log.read_text(errors="replace"))
    outputs += [path.read_text() for path in tmp_path.glob("cache/kubecanon/results/*")]
    for output in outputs:
        assert [trace for trace in traces(old) + traces(new) if trace in output] == []
