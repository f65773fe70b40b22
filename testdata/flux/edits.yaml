# What `kubectl edit` does to each object, as a merge patch, after Flux has applied it. Null deletes it.
ConfigMap/shop/plain: {data: {mode: slow}}
ConfigMap/shop/plain-added-to: {data: {added: by hand}}
ConfigMap/shop/once: {data: {mode: slow, added: by hand}}
ConfigMap/shop/once-deleted: null
ConfigMap/shop/once-by-label: {data: {mode: slow}}
ConfigMap/shop/enabled: {data: {mode: slow}}
ConfigMap/shop/merged: {data: {mode: slow}}
ConfigMap/shop/merged-added-to: {data: {added: by hand}, metadata: {labels: {added: by-hand}}}
ConfigMap/shop/overridden: {data: {added: by hand}}
Note.example.com/shop/sealed-replaced: {spec: {token: plain}}
Note.example.com/shop/words: {spec: {gzip: false}}
ConfigMap/shop/words-once: {data: {mode: slow}}
ConfigMap/shop/words-unwatched: {data: {mode: slow}}
ConfigMap/shop/by-revision-edited: {metadata: {labels: {helm.sh/chart: versioned-1.2.4_0123456789ab}}}
