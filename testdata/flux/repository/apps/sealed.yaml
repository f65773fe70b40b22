# Something in the cluster decrypts these, so Flux applies the ciphertext.
apiVersion: example.com/v1
kind: Note
metadata:
  name: sealed
  annotations: {kustomize.toolkit.fluxcd.io/decrypt: disabled}
spec:
  token: ENC[AES256_GCM,data:b25l,iv:aXY=,tag:dGFn,type:str]
sops:
  mac: ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]
  version: 3.9.0
---
apiVersion: example.com/v1
kind: Note
metadata:
  name: sealed-replaced
  annotations: {kustomize.toolkit.fluxcd.io/decrypt: Disabled}
spec:
  token: ENC[AES256_GCM,data:dHdv,iv:aXY=,tag:dGFn,type:str]
sops:
  mac: ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]
  version: 3.9.0
