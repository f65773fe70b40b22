"""The benchmark's inputs are what it says that they are. Nothing here is timed."""

from bench import write_inputs
from harness import kubecanon


def test_each_input_holds_the_same_live_objects(tmp_path):
    stream, yaml_list, json_list, tenth, one = write_inputs(tmp_path, 20)
    hashes = kubecanon("hash", stream).stdout.splitlines()
    assert len(set(hashes)) == 20
    for path, count in ((yaml_list, 20), (json_list, 20), (tenth, 2), (one, 1)):
        assert kubecanon("hash", path).stdout.splitlines() == hashes[:count]
    changes = kubecanon("explain", one).stdout
    assert all(field in changes for field in (".metadata.managedFields", ".status", ".dnsPolicy"))
