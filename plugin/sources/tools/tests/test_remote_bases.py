"""A checkout stands in for a kustomization's remote base."""

import pytest
from chart_server import serving
from gitops import GitOps, config_map

URL = "https://git.example/Team/Bases"
GIVEN = f"--repo={URL}=../bases"


@pytest.fixture
def repo(tmp_path):
    bases = GitOps(
        tmp_path,
        {
            "kustomization.yaml": {"resources": ["Web"]},
            "Web/kustomization.yaml": {"resources": ["../shared/a.yaml"]},
            "shared/a.yaml": config_map("web", at="v1"),
            "loud/kustomization.yaml": {
                "apiVersion": "kustomize.config.k8s.io/v1alpha1",
                "kind": "Component",
                "patches": [{"path": "patch.yaml"}],
            },
            "loud/patch.yaml": config_map("own", level="loud"),
        },
        name="bases",
    )
    bases.git("tag", "v1.0.0")
    bases.commit({"shared/a.yaml": config_map("web", at="head")})
    return GitOps(tmp_path, {"shared/a.yaml": config_map("own", level="quiet")})


@pytest.mark.parametrize(
    ("base", "expected"),
    [
        (URL, "head"),
        (f"{URL}/Web?ref=main", "head"),
        (f"{URL}.git//Web?timeout=90&ref=v1.0.0", "v1"),
        (f"git::{URL}//Web?version=v1.0.0", "v1"),
        ("git@git.example:team/bases.git/Web", "head"),
        (f"{URL}/shared/a.yaml", "head"),
    ],
)
def test_a_base_is_read_from_its_checkout(repo, base, expected):
    repo.write("app/kustomization.yaml", {"resources": [base, "../shared/a.yaml"]})
    assert repo.data(GIVEN, "app") == {"web": {"at": expected}, "own": {"level": "quiet"}}
    assert "pass --repo URL=DIR" in repo.error("app")


def test_a_new_ref_shows_what_it_changes_and_where(repo):
    repo.commit({"kustomization.yaml": {"resources": [f"{URL}/Web?ref=v1.0.0"]}})
    repo.write("kustomization.yaml", {"resources": [f"{URL}/Web"]})
    assert "(../bases/shared/a.yaml)\n  .data.at\n    old: v1" in repo.diff(GIVEN, ".", status=1)


def test_a_component_applies_or_else_nothing_is_built(repo):
    kustomization = {"resources": ["../shared/a.yaml"], "components": [f"{URL}/loud"]}
    repo.write("app/kustomization.yaml", kustomization)
    assert repo.data(GIVEN, "app") == {"own": {"level": "loud"}}
    assert repo.data("--exclude=git.example", "app") == {}


def test_what_the_checkout_lacks_is_an_error(repo):
    for base, message in (
        (f"{URL}/gone", "../bases/gone: no such file or folder"),
        (f"{URL}/Web?ref=v9.0.0", "has no tag v9.0.0"),
        (f"{URL}/Web/../../repo", "leads out of the repository"),
    ):
        repo.write("app/kustomization.yaml", {"resources": [base]})
        assert message in repo.error(GIVEN, "app")


def test_a_patch_that_is_left_out_is_not_fetched(repo):
    log = repo.log_runs("kustomize")
    with serving() as server:
        patches = [{"path": f"{server.url}/patch.yaml"}]
        repo.write(
            "app/kustomization.yaml", {"resources": ["../shared/a.yaml"], "patches": patches}
        )
        assert repo.data(f"--exclude={server.url}", "app") == {}
        assert server.requests == []
    assert log.read_text() == ""
