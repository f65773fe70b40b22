"""`--out-dir` when a run sees only a part of the objects, or its own output among them."""

import pytest
from gitops import GitOps, chart_files, config_map, flux_kustomization, helm_release, secret
from harness import json_lines, kubecanon, needs


def stems(folder):
    return {path.stem for path in folder.glob("*.yaml") if path.stem.startswith("configmap")}


def labelled(name, team):
    item = config_map(name)
    item["metadata"]["labels"] = {"team": team}
    return item


A, B, C = labelled("a", "red"), labelled("b", "red"), labelled("c", "blue")


def test_a_selection_deletes_no_file_of_the_whole(tmp_path):
    kubecanon("--out-dir", tmp_path, stdin=json_lines(A, B, C))
    for objects in ([A, B, C], [A, labelled("b", "blue"), C]):
        said = kubecanon("--out-dir", tmp_path, "-l", "team=red", stdin=json_lines(*objects))
        assert "left out or did not select" in said.stderr
        assert len(stems(tmp_path)) == 3
    kubecanon("--out-dir", tmp_path, stdin=json_lines(C))
    assert stems(tmp_path) == {"configmap_c"}


def test_a_selection_deletes_its_own_files_and_so_does_the_whole(tmp_path):
    kubecanon("--out-dir", tmp_path, stdin=json_lines(A, B))
    kubecanon("--out-dir", tmp_path, "-l", "team=red", stdin=json_lines(A, B))
    kubecanon("--out-dir", tmp_path, "-l", "team=blue", stdin=json_lines(A, B, C))
    kubecanon("--out-dir", tmp_path, "-l", "team=red", stdin=json_lines(A, C))
    assert stems(tmp_path) == {"configmap_a", "configmap_c"}
    kubecanon("--out-dir", tmp_path, stdin=json_lines(A))
    assert stems(tmp_path) == {"configmap_a"}


@pytest.mark.parametrize("pattern", ["*", "**/*.*"])
def test_output_that_a_pattern_names_is_neither_read_nor_lost(tmp_path, pattern):
    def run(status=0):
        paths = [path for path in tmp_path.glob(pattern) if not path.name.startswith(".")]
        return kubecanon("--out-dir", tmp_path / "out", *paths, status=status)

    (tmp_path / "in.json").write_text(json_lines(A, B))
    run()
    (tmp_path / "in.json").write_text(json_lines(labelled("a", "green"), B))
    run()
    assert "green" in (tmp_path / "out/configmap_a.yaml").read_text()
    (tmp_path / "in.json").write_text(json_lines(A))
    assert "configmap_b.yaml: no other input holds this object" in run(2).stderr
    assert stems(tmp_path / "out") == {"configmap_a", "configmap_b"}


def test_a_new_file_of_a_secret_is_private(tmp_path):
    kubecanon("--out-dir", tmp_path, stdin=json_lines(A, secret("db", password="made-up")))
    assert (tmp_path / "secret_db.yaml").stat().st_mode & 0o077 == 0
    plain = tmp_path / "plain"
    plain.touch()
    assert (tmp_path / "configmap_a.yaml").stat().st_mode == plain.stat().st_mode


@pytest.mark.slow
def test_the_files_of_what_was_left_out_stay(tmp_path):
    needs("helm", "kustomize")
    store = {"name": "store", "version": "1.0.0", "repository": "http://127.0.0.1:9"}
    files = chart_files("web", {"a": "b"}, dependencies=[store])
    files["web/charts/store/Chart.yaml"] = {"apiVersion": "v2", "name": "store", "version": "1.0.0"}
    files |= {"apps/a.yaml": A, "cluster/web.yaml": helm_release("web", "./web")}
    repo = GitOps(tmp_path, files | {"cluster/apps.yaml": flux_kustomization("apps", "./apps")})
    command = "--render", "--out-dir", tmp_path / "out", "cluster"
    repo.kubecanon(*command)
    written = stems(tmp_path / "out")
    assert len(written) == 2
    repo.kubecanon(*command, "--app", "apps")
    repo.kubecanon(*command, "--exclude", "web.yaml")
    repo.git("rm", "-rq", "web/charts")
    repo.kubecanon(*command, "--charts", "local")
    assert stems(tmp_path / "out") == written


@pytest.mark.slow
def test_rendering_does_not_follow_an_application_in_the_output(tmp_path):
    needs("kustomize")
    files = {"apps/a.yaml": A, "cluster/c.yaml": C}
    repo = GitOps(tmp_path, files | {"cluster/apps.yaml": flux_kustomization("apps", "./apps")})
    command = "--render", "--out-dir", "cluster/out", "cluster"
    repo.kubecanon(*command)
    repo.git("rm", "-q", "cluster/apps.yaml")
    assert "leave the folder out with --exclude" in repo.kubecanon(*command, status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("flags", [["--out-dir", "out"], ["--for", "apply"]])
def test_no_stand_in_reaches_output_that_is_deployed(tmp_path, flags):
    needs("helm")
    taken = [{"kind": "Secret", "name": "root", "valuesKey": "word", "targetPath": "word"}]
    files = chart_files("web", {"word": "{{ .Values.word }}"})
    repo = GitOps(tmp_path, files | {"cluster/a.yaml": helm_release("a", "web", valuesFrom=taken)})
    result = repo.kubecanon("--render", *flags, "cluster", status=2)
    assert "only the cluster knows" in result.stderr
    assert result.stdout == ""
    assert not (repo.path / "out").exists()
