"""The real kubectl judges the YAML reader and writer. It runs with no network and no cluster."""

import itertools
import random
import shutil
import subprocess

import pytest
from harness import environment, json_lines, kubecanon, unavailable
from network_namespace import NetworkNamespace, UnavailableError
from random_values import random_things
from samples import YAML_HEAD, as_read


@pytest.fixture(scope="module")
def kubectl_reads():
    if not shutil.which("kubectl"):
        unavailable("kubectl is not on PATH")
    try:
        namespace = NetworkNamespace()
    except UnavailableError as error:
        unavailable(str(error))

    def read(text):
        result = subprocess.run(
            namespace.command("kubectl label --local -f - a=b -o json".split()),
            input=text.encode(),
            capture_output=True,
            env=environment(KUBECONFIG="/dev/null"),
            check=False,
        )
        assert result.returncode == 0, result.stderr
        return specs(result.stdout)

    yield read
    namespace.close()


def specs(text):
    return [repr(item["spec"]) for item in as_read(text)]


def test_it_reads_our_yaml_as_we_meant_it(kubectl_reads):
    text = json_lines(*random_things(random.Random(1), 1000))
    assert kubectl_reads(kubecanon("--skip", "all", stdin=text).stdout) == specs(text)


@pytest.mark.slow
def test_it_resolves_every_short_scalar_as_we_do(kubectl_reads):
    words = [
        "".join(w) for n in range(1, 5) for w in itertools.product("0189+-._eExXoObB", repeat=n)
    ]
    words = [word for word in words if word != "-"]
    text = "---\n".join(
        f"{YAML_HEAD}spec:\n" + "".join(f"- {word}\n" for word in words[i : i + 20])
        for i in range(0, len(words), 20)
    )
    assert kubectl_reads(text) == specs(text)
