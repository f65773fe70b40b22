"""Asks a server what it makes of objects that it would never accept.

An object that is written straight into etcd and read through the server is decoded, defaulted and
encoded again, but not validated. So any field can be tried alone, thousands at a time.
"""

import base64
import json
import re
from http import HTTPStatus

from control_plane import ControlPlane, Json, api_path
from model import Kind

BATCH = 500
NAME = "probe"
TIME_OF_REQUEST = re.compile(r'"(?!2020)\d{4}-\d\d-\d\dT[\d:]{8}Z"')  # samples are from 2020
# Where a resource's folder in etcd is not its plural name.
FOLDERS = {
    "apiservices": "apiregistration.k8s.io/apiservices",
    "customresourcedefinitions": "apiextensions.k8s.io/customresourcedefinitions",
    "endpoints": "services/endpoints",
    "ingresses": "ingress",
    "nodes": "minions",
    "podsecuritypolicies": "podsecuritypolicy",
    "replicationcontrollers": "controllers",
    "services": "services/specs",
}


class Storage:
    """The objects of one kind. Using it leaves the server fit for nothing else."""

    def __init__(self, server: ControlPlane, kind: Kind) -> None:
        self._server = server
        self._kind = kind
        self._folder = f"/registry/{FOLDERS.get(kind.resource, kind.resource)}"
        # The server's own controllers would crash on our objects. An entry that cannot be decoded
        # breaks their watches first, and every attempt to list again.
        self._write({f"{self._folder}/!": "unreadable"})

    def read_back(self, objects: list[Json]) -> list[Json]:
        """Each object as the server returns it, or None for one that it cannot convert."""
        batches = (objects[start : start + BATCH] for start in range(0, len(objects), BATCH))
        answers = [answer for batch in batches for answer in self._read_batch(batch)]
        return [self._bare(answer, sent) for sent, answer in zip(objects, answers, strict=True)]

    def _read_batch(self, objects: list[Json]) -> list[Json]:
        kind, prefix = self._kind, api_path(self._kind.api_version)
        folder = f"{self._folder}/{NAME}" if kind.namespaced else self._folder
        names = [f"{NAME}-{index:04}" for index in range(len(objects))]
        texts = (json.dumps(self._whole(sent)) for sent in objects)
        self._write({f"{folder}/{name}": text for name, text in zip(names, texts, strict=True)})
        scope = f"/namespaces/{NAME}" if kind.namespaced else ""
        answers = self._read(f"{prefix}{scope}/{kind.resource}", names)
        span = {"key": encode(f"{folder}/{NAME}-"), "range_end": encode(f"{folder}/{NAME}.")}
        self._server.etcd("kv/deleterange", span)
        return answers

    def _read(self, collection: str, names: list[str]) -> list[Json]:
        if self._kind.namespaced and (listed := self._server.request("GET", collection)).ok:
            return list(listed.body["items"])
        replies = [self._server.request("GET", f"{collection}/{name}") for name in names]
        if any(reply.status == HTTPStatus.NOT_FOUND for reply in replies):
            raise LookupError(f"{self._kind.name} is not stored in {self._folder}: see FOLDERS")
        return [reply.body if reply.ok else None for reply in replies]

    def _whole(self, sent: Json) -> Json:
        metadata = {"name": NAME, "namespace": NAME, **sent.get("metadata", {})}
        identity = {"apiVersion": self._kind.api_version, "kind": self._kind.name}
        return {**sent, **identity, "metadata": metadata}

    @staticmethod
    def _bare(answer: Json, sent: Json) -> Json:
        """Without what _whole and the storage layer added."""
        if answer is None:
            return None
        # Or else two equal questions would get different answers when a second has passed.
        answer = json.loads(TIME_OF_REQUEST.sub('"now"', json.dumps(answer)))
        for key in ("apiVersion", "kind", "status"):
            answer.pop(key, None)
        for key in ("name", "namespace", "resourceVersion", "selfLink"):
            answer["metadata"].pop(key, None)
            if sent.get("metadata", {}).get(key):
                answer["metadata"][key] = sent["metadata"][key]
        return answer

    def _write(self, entries: dict[str, str]) -> None:
        puts = [{"requestPut": {"key": encode(k), "value": encode(v)}} for k, v in entries.items()]
        self._server.etcd("kv/txn", {"success": puts})


def encode(text: str) -> str:
    return base64.b64encode(text.encode()).decode()
