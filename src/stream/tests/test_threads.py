"""Output, warnings and the first error are the same for any number of threads."""

import pytest
from harness import kubecanon
from samples import LAYOUTS, config_map, laid_out

pytestmark = pytest.mark.threads


def objects(count):
    """Of uneven sizes, so that batches finish out of turn, and of kinds whose packs load late."""
    for i in range(count):
        item = config_map(
            f"n{i}", text="x" * (i * 37 % 900), **{"twice": "a"} if i % 97 == 0 else {}
        )
        if i % 5 == 0:
            group = ("cert-manager.io", "cluster.x-k8s.io", "argoproj.io")[i * 3 // count]
            item.update(apiVersion=f"{group}/v1", kind="Cluster", status={"ready": True})
        yield item


def with_duplicate_keys(text):
    return text.replace('"twice": "a"', '"twice": "a", "twice": "b"')


def agreed_outcome(*args):
    results = [kubecanon(*args, "--jobs", jobs, status=None) for jobs in (1, 2, 7, 64)]
    assert len({(result.returncode, result.stdout, result.stderr) for result in results}) == 1
    return results[0]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["normalize", "hash", "explain"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_output_and_warnings(layout, command, tmp_path):
    (tmp_path / "a").write_text(with_duplicate_keys(laid_out(layout, objects(2000))))
    result = agreed_outcome(command, "-o", "json", tmp_path / "a")
    assert result.returncode == 0
    assert result.stdout.count("\n") == 2000
    assert result.stderr.count("warning: duplicate") == 21


@pytest.mark.parametrize("fault", ['"name": 1', '"name": [}'], ids=["type", "syntax"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_error(layout, fault, tmp_path):
    text = with_duplicate_keys(laid_out(layout, objects(2000)))
    text = text.replace('"name": "n1200"', fault).replace('"name": "n1300"', '"name": "')
    (tmp_path / "a").write_text(text)
    result = agreed_outcome("hash", tmp_path / "a")
    assert result.returncode == 2
    assert result.stdout.endswith("/n1199\n")
    assert result.stderr.count("warning: duplicate") == 13


def test_many_files_with_rules_and_stamps(tmp_path):
    for i, item in enumerate(objects(600)):
        (tmp_path / f"{i:03}.yaml").write_text(laid_out("yaml-stream", [item]))
    rules = tmp_path / "rules"
    rules.write_text("rules: [{kind: ConfigMap, jqPathExpressions: ['.data[] | select(. != 1)']}]")
    result = agreed_outcome("--stamp", "--rules", rules, "-o", "json", tmp_path)
    assert result.stdout.count("kubecanon/hash") == 600
    assert result.stdout.count('"text"') == 120


def test_a_batch_whose_output_outgrows_it_is_finished_in_order(tmp_path):
    text = "apiVersion: a/v1\nkind: A\nspec: [&a %s, " % ("x" * 500) + "*a, " * 100 + "%d]\n---\n"
    (tmp_path / "a").write_text("".join(text % i for i in range(200)))
    lines = agreed_outcome("-o", "json", tmp_path / "a").stdout.splitlines()
    assert [line.rpartition(",")[2] for line in lines] == [f"{i}]}}" for i in range(200)]
