{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}, secrets: []}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}, secrets: null}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
---
{apiVersion: orchard.example/v1, kind: Grove, metadata: {name: west}, spec: {plots: [], rows: [[], [1]]}}
