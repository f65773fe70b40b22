"""The repository of testdata/flux, the edits by hand, and what a real Flux did with them."""

import yaml
from harness import TESTDATA

REPOSITORY = TESTDATA / "flux/repository"
EDITS = yaml.safe_load((TESTDATA / "flux/edits.yaml").read_text())
RECORDING = TESTDATA / "flux/recorded.json"


def files():
    paths = (path for path in REPOSITORY.rglob("*") if path.is_file())
    return {str(path.relative_to(REPOSITORY)): path.read_text() for path in paths}
