"""Prints a file of manifests as JSON, or fails where one departs from the types of Kubernetes's own Python client.
It runs under the system's Python, for which Debian's python3-kubernetes is installed."""

import json
import sys

import yaml
from kubernetes.client import models

SCALARS = {"str": str, "int": int, "bool": bool, "object": object}


def checked(value, kind):
    if kind.startswith("list["):
        assert isinstance(value, list), f"{value!r} is no list"
        return [checked(item, kind[len("list[") : -1]) for item in value]
    if kind.startswith("dict("):
        return {key: checked(item, kind[len("dict(str, ") : -1]) for key, item in value.items()}
    if kind in SCALARS:
        assert isinstance(value, SCALARS[kind]), f"{value!r} is no {kind}"
        return value
    model = getattr(models, kind)
    names = {written: name for name, written in model.attribute_map.items()}
    assert value.keys() <= names.keys(), f"{kind} has no {value.keys() - names.keys()}"
    return model(**{names[key]: checked(item, model.openapi_types[names[key]]) for key, item in value.items()})


with open(sys.argv[1]) as file:
    manifests = list(yaml.safe_load_all(file))
for manifest in manifests:
    checked(manifest, manifest["apiVersion"].rpartition("/")[2].capitalize() + manifest["kind"])
json.dump(manifests, sys.stdout)
