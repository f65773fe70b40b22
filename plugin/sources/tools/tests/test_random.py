"""<random> stands for what a chart makes up, and for nothing beside it."""

import pytest
from gitops import GitOps, chart_files
from harness import needs

pytestmark = pytest.mark.slow
WORD = "{{ randAlphaNum 16 }}"
VALUES = {
    f"https://north.example/hooks/{WORD}": "https://north.example/hooks/<random>",
    f"https://{WORD}.north.example/a": "https://<random>.north.example/a",
    f"db://10.0.0.1:5432/{WORD}?ssl=on": "db://10.0.0.1:5432/<random>?ssl=on",
    f"db://{WORD}:{WORD}@north:5432/{WORD}": "db://<random>@north:5432/<random>",
    f"web-v2-{WORD}-a": "web-v2-<random>-a",
    "id={{ uuidv4 }}&host=north&t={{ randBytes 30 }}": "id=<random>&host=north&t=<random>",
    "{{ htpasswd `admin` `a` }}": "admin:<random>",
    "at {{ now | date `2006-01-02T15:04:05.000Z` }} north": "at <random> north",
}


def test_only_what_is_made_up_is_replaced(tmp_path):
    needs("helm")
    files = chart_files("web", {f"k{i}": f'"{text}"' for i, text in enumerate(VALUES)})
    assert list(GitOps(tmp_path, files).data("web")["release-name-web"].values()) == list(
        VALUES.values()
    )


def test_names_that_differ_only_in_what_is_made_up_stay_apart(tmp_path):
    needs("helm")
    template = (
        "{{ range list 1 2 3 }}\n---\napiVersion: v1\nkind: ConfigMap\n"
        "metadata: {name: web-{{ randAlpha 9 | lower }} }\ndata: {task: t{{ . }} }\n{{ end }}"
    )
    repo = GitOps(tmp_path, chart_files("web", {"a": "b"}) | {"web/templates/a.yaml": template})
    repo.diff("web", status=0)
    repo.write("web/templates/a.yaml", template.replace("1 2 3", "1 2 4"))
    assert "t4" in repo.diff("web", status=1)
