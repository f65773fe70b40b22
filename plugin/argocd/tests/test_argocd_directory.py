"""The plugin on a plain directory, and the parameters that every source has."""

import re

import pytest
from cmp_server import REPOSITORY, Request, config_map, names_in, objects_in, write
from harness import json_lines, kubecanon

STAMP = "kubecanon/hash"
TREE = {
    "b.yaml": config_map("b"),
    ".hidden.yml": config_map("hidden"),
    "a.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}',
    "UPPER.YAML": config_map("upper"),
    "notes.txt": config_map("notes"),
    "skipped.yaml": config_map("skipped") + "# +argocd:skip-file-rendering\n",
    "b/deep/c.yaml": config_map("c"),
}


@pytest.fixture
def app(tmp_path):
    """Makes a request for a repository that holds these files in its folder `app`."""

    def request(files, **options):
        (tmp_path / "repo/app").mkdir(parents=True, exist_ok=True)
        write(tmp_path / "repo/app", files)
        return Request("app", tmp_path / "repo", **options)

    return request


def stamps(text):
    return {o["kind"]: o["metadata"].get("annotations", {}).get(STAMP) for o in objects_in(text)}


@pytest.mark.parametrize(
    ("parameters", "names"),
    [
        ({}, "hidden a b"),
        ({"recurse": "true"}, "hidden a c b"),
        ({"recurse": "true", "include": "*.yaml"}, "c b"),
        ({"recurse": "true", "include": "{a.json,b/*}"}, "a c"),
        ({"recurse": "true", "include": "b*", "exclude": "*/deep/*"}, "b"),
        ({"recurse": "", "include": "", "rules": []}, "hidden a b"),
    ],
)
def test_files_are_chosen_as_argo_cd_chooses_them(app, parameters, names):
    assert names_in(app(TREE, **parameters).generate()) == names.split()


def test_output_is_the_stamped_apply_form_if_respelling_is_off():
    output = Request("apps/plain", respell="false").generate()
    files = [REPOSITORY / "apps/plain" / name for name in ("settings.json", "web.yaml")]
    assert output == kubecanon("normalize", "--for", "apply", "--stamp", *files).stdout
    assert "hostNetwork: false" in output
    assert "namespace:" not in output
    assert [kind for kind, stamp in stamps(output).items() if not stamp] == ["Secret"]


def test_output_is_respelled_for_argo_cd_and_keeps_its_stamps():
    output, plain = (
        Request("apps/plain").generate(),
        Request("apps/plain", respell="false").generate(),
    )
    files = [REPOSITORY / "apps/plain" / name for name in ("settings.json", "web.yaml")]
    assert output == kubecanon("normalize", "--for", "argocd", "--stamp", *files).stdout
    assert output != plain
    assert stamps(output) == stamps(plain)


def test_the_stamp_can_be_turned_off():
    assert STAMP not in Request("apps/plain", stamp="false").generate()


@pytest.mark.parametrize("path", ["/rules.yaml", "../../rules.yaml"])
def test_rules_shape_the_stamp_and_not_the_object(path):
    plain, ruled = Request("apps/plain").generate(), Request("apps/plain", rules=[path]).generate()
    assert stamps(plain)["Deployment"] != stamps(ruled)["Deployment"]
    assert kubecanon(stdin=plain).stdout == kubecanon(stdin=ruled).stdout
    kubecanon("verify", "--rules", REPOSITORY / "rules.yaml", stdin=ruled)


@pytest.mark.parametrize("value", [None, "", "null", "[]"])
def test_there_may_be_no_parameters(app, value):
    assert names_in(app(TREE, env={"ARGOCD_APP_PARAMETERS": value}).generate())[-1] == "b"


@pytest.mark.parametrize(
    ("json", "message"),
    [
        ("[{", "ARGOCD_APP_PARAMETERS:1:"),
        ("{}", "not a list"),
        ('[{"string": "x"}]', "has no name"),
        ('[{"name": "recurs", "string": "true"}]', "'recurse'"),
        ('[{"name": "recurse", "string": "yes"}]', 'takes "true" or "false"'),
        ('[{"name": "rules", "string": "x"}]', "takes `array`, not `string`"),
        ('[{"name": "rules", "array": [1]}]', "text only"),
        ('[{"name": "stamp", "string": true}]', "text only"),
        ('[{"name": "rules", "array": ["b.yaml\\u0000x"]}]', "text only"),
        ('[{"name": "include", "string": "a"}, {"name": "include", "string": "b"}]', "twice"),
        ('[{"name": "include", "string": "[a"}]', "parameter include:"),
        ('[{"name": "values", "string": "a: 1"}]', "is for the source type helm"),
        ('[{"name": "type", "string": "jsonnet"}]', "unknown source type"),
    ],
)
def test_a_bad_parameter_is_named(app, json, message):
    assert message in app(TREE, env={"ARGOCD_APP_PARAMETERS": json}).failure()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "z.yaml",
            "kind: ConfigMap\nmetadata: {name: z}\n",
            'z.yaml:1:1: the ConfigMap has no "api',
        ),
        ("z.yaml", "kind: Kustomization\n", 'has no "apiVersion"'),
        ("z.yaml", config_map("[z"), "z.yaml:"),
        ("z.yaml", config_map("z") + "---\nreplicas: 3\n", "z.yaml:6"),
        ("z.yaml", "replicas: 3\n---\n" + config_map("z"), "z.yaml:1"),
        ("z.yaml", '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {', "z.yaml:"),
        ("z.yaml", config_map("z") + "  labels: {a: 1}\n", "put it in quotes"),
        ("z.json", '{"name": "a package"}', "z.json:1"),
        ("z.json", "", "z.json: the file is empty"),
    ],
)
def test_one_bad_file_fails_them_all(app, name, content, message):
    assert message in app({**TREE, name: content}).failure()


def test_a_late_failure_prints_nothing_of_a_large_application(app):
    many = "---\n".join(config_map(f"n{i}") for i in range(5000))
    assert "z.yaml" in app({"a.yaml": many, "z.yaml": config_map("[")}).failure()


def test_jsonnet_may_be_excluded(app):
    request = app({"a.yaml": config_map("a"), "z.jsonnet": "{}"}, exclude="*.jsonnet")
    assert names_in(request.generate()) == ["a"]


def test_yaml_that_is_no_manifest_is_skipped_and_logged(app):
    others = {"values.yaml": "replicas: 3\n", "list.yaml": "- a\n", "broken.yaml": "a: {{ b\n"}
    result = app({"a.yaml": config_map("a"), "empty.yaml": "", **others}).run()
    assert (result.returncode, names_in(result.stdout)) == (0, ["a"])
    assert [name for name in others if f"{name}: skipped" in result.stderr] == list(others)


def test_files_as_users_save_them(app):
    clean = app({"a.yaml": config_map("a")}).generate()
    saved = ("# note\n---\n" + config_map("a")).replace("\n", "\r\n")
    marked = (config_map("b") + "# +argocd:skip-file-rendering\n").encode("utf-16")
    for encoding in ("utf-8-sig", "utf-16"):
        assert app({"a.yaml": saved.encode(encoding), "b.yaml": marked}).generate() == clean


def test_no_objects_is_a_failure_unless_it_is_meant(app):
    assert "allowEmpty" in app({"sub/a.yaml": config_map("a")}).failure()
    assert app({}, allowEmpty="true").generate() == ""


def test_links_lead_only_to_files_in_the_repository(app, tmp_path):
    request = app({"../shared/a.yaml": config_map("a")}, recurse="true")
    folder = tmp_path / "repo/app"
    (folder / "file.yaml").symlink_to("../shared/a.yaml")
    (folder / "folder").symlink_to("../shared")
    (folder / "dangling.yaml").symlink_to("nowhere")
    assert names_in(request.generate()) == ["a"]
    write(tmp_path, {"outside.yaml": config_map("outside")})
    (folder / "out.yaml").symlink_to(tmp_path / "outside.yaml")
    assert re.search("out.yaml: .* leads out of the repository", request.failure())


@pytest.mark.parametrize("parameter", ["rules", "crds"])
def test_parameters_read_nothing_outside_the_repository(app, tmp_path, parameter):
    outside = tmp_path / "outside.yaml"
    outside.write_text("rules: []\n")
    app({"links/.keep": ""})
    (tmp_path / "repo/app/links/out.yaml").symlink_to(outside)
    climb = "../" * 20 + str(outside)
    for path in (str(outside), climb, "/" + climb, "links/out.yaml", "links", "../..", "-"):
        assert "inside the repository" in app(TREE, **{parameter: [path]}).failure()


@pytest.mark.parametrize(
    ("source_path", "is_inside"),
    [
        ("./apps//plain/", True),
        ("teams/a/apps/plain", True),  # manifest-generate-paths left teams/a out of the copy
        ("plain", False),
        ("x/y/z", False),
        (None, False),
    ],
)
def test_the_root_follows_from_the_source_path(source_path, is_inside):
    env = {"ARGOCD_APP_SOURCE_PATH": source_path}
    result = Request("apps/plain", env=env, rules=["../../rules.yaml"]).run()
    assert result.returncode == (0 if is_inside else 2)


def test_a_leading_slash_is_the_repositorys_root_when_only_a_part_is_sent():
    def request(path):
        return Request(
            "apps/plain", env={"ARGOCD_APP_SOURCE_PATH": "teams/a/apps/plain"}, rules=[path]
        )

    assert request("/teams/a/rules.yaml").generate() == request("../../rules.yaml").generate()
    for path in ("/rules.yaml", "/teams/ab/rules.yaml", "../../../rules.yaml"):
        assert "was sent only teams/a; add it to the annotation" in request(path).failure()


@pytest.mark.parametrize("text", ["a\n\n", "a\n", "\n", "a\n \n", "a"])
def test_the_last_value_outlasts_the_loss_of_the_last_newline(app, text):
    item = {
        "apiVersion": "a.example/v1",
        "kind": "A",
        "metadata": {"name": "a"},
        "z": [{"z": text}],
    }
    output = app({"a.json": json_lines(item)}).generate()
    assert objects_in(output.removesuffix("\n"))[0]["z"] == item["z"]


def test_the_stamp_can_keep_an_older_hash_version():
    assert stamps(Request("apps/plain", hashVersion="1").generate())["Deployment"].startswith("v1:")
    assert (
        "parameter hashVersion takes a number" in Request("apps/plain", hashVersion="x").failure()
    )


def test_argocd_source_files_are_applied_in_order(app):
    files = {
        **TREE,
        ".argocd-source.yaml": "directory: {recurse: true, include: '*.json'}",
        ".argocd-source-shop.yaml": "directory: {include: '*.yaml'}",
        ".argocd-source-other.yaml": "directory: {exclude: '*'}",
    }
    assert names_in(app(files, exclude="b.yaml").generate()) == ["c"]
    files[".argocd-source-shop.yaml"] = "plugin: {parameters: [{name: stamp, string: 'false'}]}"
    assert stamps(app(files).generate()) == {"ConfigMap": None}


def test_the_type_can_be_forced(app):
    files = {"Chart.yaml": "apiVersion: v2\nname: x\n", "a.yaml": config_map("a")}
    assert names_in(app(files, type="directory").generate()) == ["a"]


def test_the_ui_hears_of_the_parameters_that_fit():
    common = {"type", "stamp", "rules", "crds", "allowEmpty", "respell", "hashVersion"}
    common |= {"chartRepoURL", "chart", "chartVersion"}
    overlay, plain = (set(Request(f"apps/{name}").announcement()) for name in ("overlay", "plain"))
    assert overlay & plain == common
    assert {"images", "namePrefix", "namespace"} <= overlay
    assert {"recurse", "include", "exclude", "tlas"} <= plain
    chart = Request("apps/chart", mistyped="x").announcement()
    assert [chart[name]["collectionType"] for name in ("values", "valueFiles", "set")] == [
        "string",
        "array",
        "map",
    ]
    assert (chart["stamp"]["itemType"], chart["stamp"]["string"]) == ("boolean", "true")


def test_the_announced_defaults_are_the_real_ones():
    announced = Request("apps/plain").announcement()
    defaults = {name: entry["string"] for name, entry in announced.items() if "string" in entry}
    assert Request("apps/plain", **defaults).generate() == Request("apps/plain").generate()
