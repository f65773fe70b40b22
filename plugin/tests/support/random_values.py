"""Seeded random values, made of what is hardest to write and to read back."""

import math
import struct

from samples import thing

WORDS = (
    "a key yes No y ~ null 0 1 08 0x1F 0o7 0b1 1e3 1_0 .5 .inf 1:30 2024-01-02 << --- ...".split()
)
SIGNS = list("-?:,[]{}#&*!|>'\"%@`\\=/.+ \t\n\n\r\x01\x1b\x7f")
FOREIGN = list("é\x85\xa0\u2028\u2029\u202e\u2066\ufeff\ufffd\uffff日🌳")
INTEGERS = [0, 1, -1, 2**31, 2**53 + 1, 2**63 - 1, -(2**63)]
FLOATS = [0.5, -0.0, 1e-6, 1e-7, 5e-324, 1e17, 2.0**62, 2.0**63, 1e21, 1.7976931348623157e308]


def random_text(rng):
    pieces = (rng.choice(rng.choice([WORDS, WORDS, SIGNS, SIGNS, FOREIGN])) for _ in range(6))
    return "".join(list(pieces)[: rng.randrange(7)])


def random_number(rng):
    bits = struct.unpack("d", rng.randbytes(8))[0]
    ordinary = round(rng.uniform(-1000, 1000), rng.randrange(16))
    return rng.choice([*INTEGERS, *FLOATS, *[ordinary, bits if math.isfinite(bits) else 1] * 8])


def random_value(rng, depth, numbers):
    roll = rng.random()
    if depth and roll < 0.6:
        values = [random_value(rng, depth - 1, numbers) for _ in range(rng.randrange(5))]
        return values if roll < 0.25 else {random_text(rng): value for value in values}
    if roll > 0.9 and numbers:
        return random_number(rng)
    return random_text(rng) if rng.random() < 0.8 else rng.choice([None, True, False])


def random_things(rng, count, numbers=True):
    return [thing([random_value(rng, 3, numbers) for _ in range(3)]) for _ in range(count)]


def shuffled(value, rng):
    """The same value with the keys of every map in another order."""
    if isinstance(value, dict):
        return {key: shuffled(value[key], rng) for key in rng.sample(list(value), len(value))}
    return [shuffled(item, rng) for item in value] if isinstance(value, list) else value


def leaves(value, path=()):
    """Each scalar's path, with the map or list that holds it and its key there."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list):
            yield from leaves(value[key], (*path, key))
        else:
            yield (*path, key), value, key
