"""What `flux build` cannot judge: sources, variables from other objects, and their order."""

import pytest
from gitops import (
    FLUX_SYSTEM,
    GitOps,
    config_map,
    flux_kustomization,
    flux_source,
    resource,
    secret,
)
from harness import needs

pytestmark = pytest.mark.slow
URL = "https://git.example/shop/other.git"
OTHER = {"kind": "GitRepository", "name": "other"}


@pytest.fixture(autouse=True)
def _tools():
    needs("kustomize")


def from_objects(*names, **rest):
    kinds = {"s": "Secret", "c": "ConfigMap"}
    return {"substituteFrom": [{"kind": kinds[name[0]], "name": name} for name in names], **rest}


def test_variables_come_from_objects_that_other_applications_render(tmp_path):
    post_build = from_objects("common", "secrets", substitute={"C": "own"})
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app", postBuild=post_build),
            "cluster/z.yaml": flux_kustomization("outer", "./outer"),
            "outer/inner.yaml": flux_kustomization(
                "inner", "./inner", targetNamespace="flux-system"
            ),
            "inner/a.yaml": [
                config_map("common", A="a", B="b", C="c"),
                secret("secrets", B="hunter2"),
            ],
            "app/a.yaml": config_map("app", all="${A} ${B} ${C}"),
        },
    )
    assert repo.data("cluster")["app"] == {"all": "a hunter2 own"}
    assert repo.data("cluster", "--var=A=x", "--var=C=y")["app"] == {"all": "x hunter2 own"}
    repo.write("app/a.yaml", config_map("app", all="${B} changed"))
    report = repo.diff("cluster", status=1)
    assert "changed" in report
    assert "hunter2" not in report


def test_a_variable_that_only_the_cluster_knows_is_kept_and_named(tmp_path):
    sealed = resource("v1", "Secret", "sealed", "flux-system", sops={"mac": "ENC[x]"})
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization(
                "app", "./app", postBuild=from_objects("s", "sealed")
            ),
            "cluster/b.yaml": sealed | {"stringData": {"KEY": "ENC[AES256_GCM,data:x]"}},
            "app/a.yaml": config_map("app", all="a ${DOMAIN} ${PORT:=80} ${KEY:=x}"),
        },
    )
    assert repo.data("cluster")["app"] == {"all": "a ${DOMAIN} 80 ${KEY:=x}"}
    report = repo.diff("cluster", status=0)
    assert all(f"${{{name}}}" in report for name in ("DOMAIN", "PORT", "KEY"))
    given = ("--var=DOMAIN=d", "--var=PORT=1", "--var=KEY=k")
    assert repo.data("cluster", *given)["app"] == {"all": "a d 1 k"}
    assert repo.kubecanon("hash", "--render", "cluster", *given).stderr == ""
    repo.write("app/a.yaml", config_map("app", all="a ${OTHER} ${PORT:=80} ${KEY:=x}"))
    assert "${OTHER}" in repo.diff("cluster", status=1)


def test_a_mistyped_variable_is_named_and_a_broken_one_is_an_error(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization(
                "app", "./app", postBuild={"substitute": {"A": "a"}}
            ),
            "app/a.yaml": config_map("app", all="x${TYPO}"),
        },
    )
    assert "${TYPO} is not set" in repo.kubecanon("--render", "cluster").stderr
    repo.write("app/a.yaml", config_map("app", all="${a b}"))
    assert repo.error("cluster").startswith(
        "Kustomization/flux-system/app (cluster/a.yaml): app/a.yaml: Flux cannot substitute ${a b}"
    )


def test_a_kustomization_may_use_the_variables_that_it_renders(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app", postBuild=from_objects("common")),
            "app/a.yaml": [
                config_map("common", "flux-system", A="a"),
                config_map("app", all="${A}"),
            ],
        },
    )
    assert repo.data("cluster")["app"] == {"all": "a"}
    repo.write("app/a.yaml", config_map("common", "flux-system", A="a${A}"))
    assert "its own output keeps changing" in repo.error("cluster")


def test_a_cluster_that_deploys_its_own_folder_has_each_object_once_as_flux_leaves_it(tmp_path):
    own = flux_kustomization("flux-system", "./cluster", postBuild={"substitute": {"DIR": "app"}})
    repo = GitOps(
        tmp_path,
        {
            "cluster/flux-system/kustomization.yaml": {"resources": ["sync.yaml"]},
            "cluster/flux-system/sync.yaml": [
                own,
                flux_source("GitRepository", "flux-system", url=URL),
            ],
            "cluster/apps.yaml": flux_kustomization("apps", "./${DIR}"),
            "app/a.yaml": config_map("app"),
        },
    )
    found = repo.objects("cluster")
    assert sorted(item["metadata"]["name"] for item in found) == [
        "app",
        "apps",
        *["flux-system"] * 2,
    ]
    assert "${DIR}" not in str(found)


def test_an_object_of_the_path_is_not_hidden_by_a_namesake_from_another_file(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app"),
            "cluster/b.yaml": config_map("a", "shop", v="teal"),
            "app/a.yaml": config_map("a", "shop", v="teal"),
        },
    )
    repo.write("cluster/b.yaml", config_map("a", "shop", v="rust"))
    assert "rust" in repo.diff("cluster", status=1)


def test_an_error_does_not_quote_a_secret(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app", postBuild=from_objects("secrets")),
            "cluster/b.yaml": secret("secrets", "flux-system", A="hunter2"),
            "app/a.yaml": flux_kustomization("inner", "./${A}"),
        },
    )
    assert "(hidden): no such folder" in repo.error("cluster")


def test_sourceignore_and_flux_defaults_leave_files_out(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app"),
            **{
                f"app/{name}.yaml": config_map(name.replace("/", "-"))
                for name in ("a", "x/b", "x/c")
            },
            "app/.sops.yaml": "creation_rules: []\n",
        },
    )
    assert set(repo.data("cluster")) == {"a", "x-b", "x-c"}
    repo.edit({".sourceignore": "/app/x\n.sops.yaml\n", "app/x/.sourceignore": "!b.yaml\n"})
    assert set(repo.data("cluster")) == {"a", "x-b"}
    repo.write("cluster/b.yaml", flux_source("GitRepository", "flux-system", url=URL, ignore="a.*"))
    assert set(repo.data("cluster")) == {"x-b"}


def test_another_repository_is_read_from_its_checkout_at_the_pinned_revision(tmp_path):
    other = GitOps(tmp_path, {"a.yaml": config_map("app", at="start")}, "other")
    start = other.git("rev-parse", "HEAD").strip()
    for tag in ("v1.2.0", "v1.10.0", "v1.11.0-rc.1", "v2.0.0"):
        other.commit({"a.yaml": config_map("app", at=tag)})
        other.git("tag", tag)
    other.write("a.yaml", config_map("app", at="work tree"))
    repo = GitOps(tmp_path, {"cluster/a.yaml": flux_kustomization("app", "./", sourceRef=OTHER)})
    given = ("cluster", f"--repo=git@git.example:Shop/other={other.path}")
    assert "pass --repo other=DIR" in repo.error("cluster")
    assert repo.data("cluster", f"--repo=other={other.path}")["app"] == {"at": "work tree"}
    for ref, expected in (
        ({"branch": "main"}, "work tree"),
        ({"tag": "v1.2.0"}, "v1.2.0"),
        ({"name": "refs/tags/v2.0.0"}, "v2.0.0"),
        ({"semver": "^1.0"}, "v1.10.0"),
        ({"semver": ">=1.0.0-0 <2.0.0-0"}, "v1.11.0-rc.1"),
        ({"semver": "~1.2 || 0.x"}, "v1.2.0"),
        ({"commit": start, "tag": "v2.0.0"}, "start"),
    ):
        repo.write("cluster/b.yaml", flux_source("GitRepository", "other", url=URL, ref=ref))
        assert repo.data(*given)["app"] == {"at": expected}
    assert f"pass --repo {URL}=DIR" in repo.error("cluster")
    repo.write("cluster/b.yaml", flux_source("GitRepository", "other", url=URL, ref={"tag": "v9"}))
    assert "has no tag v9" in repo.error(*given)


def test_a_repository_includes_another(tmp_path):
    include = [{"repository": {"name": "flux-system"}, "fromPath": "shared", "toPath": "app/more"}]
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app", sourceRef=OTHER),
            "cluster/b.yaml": flux_source("GitRepository", "other", url=URL, include=include),
            "app/a.yaml": config_map("own"),
            "shared/b.yaml": config_map("included"),
        },
    )
    repo.git("remote", "add", "origin", "ssh://git@git.example:22/shop/other")
    assert set(repo.data("cluster")) == {"own", "included"}


def generator(artifacts, **spec):
    spec = {"sources": [{"alias": "git", **FLUX_SYSTEM}], "artifacts": artifacts, **spec}
    api = "source.extensions.fluxcd.io/v1beta1"
    return resource(api, "ArtifactGenerator", "parts", "flux-system", spec=spec)


def from_artifact(name):
    return flux_kustomization("app", "./", sourceRef={"kind": "ExternalArtifact", "name": name})


def test_an_artifact_is_copied_together(tmp_path):
    copies = [
        {"from": "@git/base/**", "to": "@artifact/base/", "exclude": ["*.test.yaml"]},
        {"from": "@git/prod/a.yaml", "to": "@artifact/base/deep/a.yaml", "strategy": "Merge"},
        {"from": "@git/prod/whole", "to": "@artifact/"},
    ]
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": [from_artifact("shop"), flux_kustomization("sources", "./sources")],
            "sources/a.yaml": generator([{"name": "shop", "copy": copies}]),
            "base/deep/a.yaml": config_map("a", kept="1", changed="1"),
            "base/deep/a.test.yaml": config_map("excluded"),
            "prod/a.yaml": {"data": {"changed": "2"}},
            "prod/whole/b.yaml": config_map("b", x="1"),
        },
    )
    assert repo.data("cluster") == {"a": {"kept": "1", "changed": "2"}, "b": {"x": "1"}}
    repo.write("prod/whole/b.yaml", config_map("b", x="2"))
    assert "prod/whole/b.yaml" in repo.diff("cluster", status=1)
    repo.write("cluster/a.yaml", from_artifact("absent"))
    assert "ExternalArtifact flux-system/absent" in repo.error("cluster")


def test_a_path_pattern_makes_an_artifact_for_each_folder(tmp_path):
    copies = [{"from": "@git/apps/{app}/{env}/**", "to": "@artifact/"}]
    parts = generator(
        [{"name": "{app}-{env}", "copy": copies}], pathPattern="@git/apps/{app}/{env}"
    )
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": [from_artifact("web-prod"), parts],
            **{f"apps/web/{env}/a.yaml": config_map(env) for env in ("dev", "prod")},
        },
    )
    assert set(repo.data("cluster")) == {"prod"}


def test_the_lines_that_sops_adds_to_an_env_file_are_no_keys(tmp_path):
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": flux_kustomization("app", "./app", decryption={"provider": "sops"}),
            "app/kustomization.yaml": {"secretGenerator": [{"name": "db", "envs": ["db.env"]}]},
            "app/db.env": "USER=ENC[AES256_GCM,data:x]\nsops_mac=ENC[y]\nsops_version=3\n",
        },
    )
    assert set(repo.objects("cluster")[1]["data"]) == {"USER"}


def test_objects_for_a_remote_cluster_pair_apart(tmp_path):
    remote = flux_kustomization("edge", "./app", kubeConfig={"secretRef": {"name": "edge"}})
    repo = GitOps(
        tmp_path,
        {
            "cluster/a.yaml": [flux_kustomization("here", "./app"), remote],
            "app/a.yaml": config_map("app", "shop"),
        },
    )
    repo.write("cluster/a.yaml", flux_kustomization("here", "./app"))
    report = repo.diff("cluster", status=1)
    assert "flux-system/edge" in report
    assert "ConfigMap/shop/app is removed" in report


def test_a_file_of_the_path_gives_way_to_itself_under_a_substituted_name(tmp_path):
    values = {"substitute": {"ZONE": "north"}}
    files = {
        "cluster/sync.yaml": flux_kustomization("flux-system", "./cluster", postBuild=values),
        "cluster/a.yaml": [config_map("in-${ZONE}"), config_map("web", "${ZONE}")],
    }
    found = [item for item in GitOps(tmp_path, files).objects("cluster") if "spec" not in item]
    assert sorted(tuple(item["metadata"].values()) for item in found) == [
        ("in-north",),
        ("web", "north"),
    ]


def test_the_unknown_variables_of_an_application_share_a_line(tmp_path):
    values = {"substituteFrom": [{"kind": "Secret", "name": "cluster"}]}
    files = {
        "cluster/a.yaml": [flux_kustomization(name, name, postBuild=values) for name in "ab"],
        "a/a.yaml": config_map("a", host="${NAME}.${DOMAIN}"),
        "b/b.yaml": config_map("b", host="${DOMAIN}"),
    }
    assert (
        "  Kustomization/flux-system/a: ${DOMAIN}, ${NAME}\n"
        "  Kustomization/flux-system/b: ${DOMAIN}\n"
    ) in GitOps(tmp_path, files).diff("cluster", status=0)
