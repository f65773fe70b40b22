"""Made-up applications as a cluster returns them: with defaults, managed fields and status."""

import base64
import json
import uuid
from random import Random
from typing import Any

Json = Any

WORDS = "cart index ledger mail media orders quota report search session stock token".split()
TIME = "2025-03-14T09:26:53Z"
LIST_KEYS = ("containerPort", "mountPath", "type", "port", "name")


def owned_fields(value: Json) -> Json:
    """The FieldsV1 tree of a manager that owns all of `value`."""
    if isinstance(value, dict):
        return {f"f:{key}": owned_fields(item) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        for key in LIST_KEYS:
            if key in value[0]:
                names = [json.dumps({key: item[key]}, separators=(",", ":")) for item in value]
                return {
                    f"k:{name}": {".": {}, **owned_fields(item)}
                    for name, item in zip(names, value, strict=True)
                }
    return {}


def managed_by(manager: str, api_version: str, fields: Json, **extra: str) -> Json:
    entry = {"apiVersion": api_version, "manager": manager, "operation": "Update", "time": TIME}
    return {**entry, "fieldsType": "FieldsV1", "fieldsV1": owned_fields(fields), **extra}


class Application:
    """Its objects are the same for the same number."""

    def __init__(self, number: int) -> None:
        self.random = Random(number)
        self.name = f"{self.word()}-{number}"
        self.namespace = f"team-{self.word()}"
        self.selector = {"app.kubernetes.io/name": self.name}
        self.labels = {**self.selector, "app.kubernetes.io/part-of": self.word()}

    def objects(self) -> list[Json]:
        makers = (self.deployment, self.service, self.config_map, self.secret, self.role)
        return [make() for make in (*makers, self.custom_resource)]

    def word(self) -> str:
        return self.random.choice(WORDS)

    def words(self, least: int, most: int) -> list[str]:
        return self.random.sample(WORDS, self.random.randint(least, most))

    def live(self, api_version: str, kind: str, body: Json, status: Json = None) -> Json:
        metadata = {"name": self.name, "namespace": self.namespace, "labels": self.labels}
        head = {"apiVersion": api_version, "kind": kind}
        applied = json.dumps({**head, "metadata": metadata, **body}, separators=(",", ":")) + "\n"
        annotations = {"kubectl.kubernetes.io/last-applied-configuration": applied}
        authored = {"metadata": {"annotations": annotations, "labels": self.labels}, **body}
        managers = [managed_by("kubectl-client-side-apply", api_version, authored)]
        reported = {"status": status} if status else {}
        if status:
            managers += [managed_by("manager", api_version, reported, subresource="status")]
        from_server = {
            "annotations": annotations,
            "creationTimestamp": TIME,
            "managedFields": managers,
            "resourceVersion": str(self.random.randrange(10**8)),
            "uid": str(uuid.UUID(int=self.random.getrandbits(128), version=4)),
        }
        return {**head, "metadata": metadata | from_server, **body, **reported}

    def conditions(self, *types: str) -> Json:
        common = {"lastTransitionTime": TIME, "status": "True", "reason": "Reconciled"}
        return [{**common, "type": name, "message": f"{self.name} is {name}."} for name in types]

    def container(self, name: str) -> Json:
        probe = {
            "httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"},
            "failureThreshold": 3,
            "periodSeconds": self.random.choice((5, 10)),
            "successThreshold": 1,
            "timeoutSeconds": 1,
        }
        return {
            "name": name,
            "image": f"registry.example/{name}:1.{self.random.randrange(40)}.0",
            "imagePullPolicy": "IfNotPresent",
            "args": [f"--{word}-workers=4" for word in self.words(1, 4)],
            "env": [{"name": f"{w.upper()}_URL", "value": f"{w}:80"} for w in self.words(1, 8)],
            "ports": [{"containerPort": 8080, "name": "http", "protocol": "TCP"}],
            "readinessProbe": probe,
            "resources": {"limits": {"memory": "1Gi"}, "requests": {"cpu": "250m"}},
            "securityContext": {"allowPrivilegeEscalation": False, "runAsNonRoot": True},
            "terminationMessagePath": "/dev/termination-log",
            "terminationMessagePolicy": "File",
            "volumeMounts": [{"mountPath": "/etc/app", "name": "config", "readOnly": True}],
        }

    def deployment(self) -> Json:
        pod = {
            "containers": [self.container(name) for name in self.words(1, 3)],
            "dnsPolicy": "ClusterFirst",
            "restartPolicy": "Always",
            "schedulerName": "default-scheduler",
            "securityContext": {},
            "terminationGracePeriodSeconds": 30,
            "volumes": [{"name": "config", "configMap": {"defaultMode": 420, "name": self.name}}],
        }
        rolling = {"maxSurge": "25%", "maxUnavailable": "25%"}
        spec = {
            "progressDeadlineSeconds": 600,
            "replicas": 3,
            "revisionHistoryLimit": 10,
            "selector": {"matchLabels": self.selector},
            "strategy": {"type": "RollingUpdate", "rollingUpdate": rolling},
            "template": {"metadata": {"labels": self.labels}, "spec": pod},
        }
        counts = dict.fromkeys(("availableReplicas", "readyReplicas", "replicas"), 3)
        status = {**counts, "conditions": self.conditions("Available", "Progressing")}
        return self.live("apps/v1", "Deployment", {"spec": spec}, status)

    def service(self) -> Json:
        address = f"10.96.{self.random.randrange(256)}.{self.random.randrange(1, 255)}"
        spec = {
            "clusterIP": address,
            "clusterIPs": [address],
            "internalTrafficPolicy": "Cluster",
            "ipFamilies": ["IPv4"],
            "ipFamilyPolicy": "SingleStack",
            "ports": [{"name": "http", "port": 80, "protocol": "TCP", "targetPort": 8080}],
            "selector": self.selector,
            "sessionAffinity": "None",
            "type": "ClusterIP",
        }
        return self.live("v1", "Service", {"spec": spec}, {"loadBalancer": {}})

    def config_map(self) -> Json:
        text = "".join(f"[{word}]\nurl = {word}:80\nretries = 3\n" for word in self.words(2, 12))
        return self.live("v1", "ConfigMap", {"data": {"app.ini": text, "LOG_LEVEL": "info"}})

    def secret(self) -> Json:
        data = {w: base64.b64encode(self.random.randbytes(48)).decode() for w in self.words(1, 3)}
        return self.live("v1", "Secret", {"data": data, "type": "Opaque"})

    def role(self) -> Json:
        rules = [
            {"apiGroups": [f"{word}.example"], "resources": ["*"], "verbs": ["get", "watch"]}
            for word in self.words(1, 6)
        ]
        return self.live("rbac.authorization.k8s.io/v1", "Role", {"rules": rules})

    def custom_resource(self) -> Json:
        routes = [{"name": word, "prefix": f"/{word}", "weight": 10} for word in self.words(1, 6)]
        body = {"spec": {"routes": routes, "timeout": "30s", "tls": {"enabled": True}}}
        status = {"conditions": self.conditions("Accepted", "Ready")}
        return self.live("orchard.example/v1", "Gate", body, status)
