"""How often a rounded formula in t or s is refused, and one that is 4% to 10% off is accepted.

python -m benchmarks.oracles.rounding
"""

from tests.grader.responses.rounding import misjudged

KEYS = 2000  # in t, and as many in s

if __name__ == "__main__":
    refused, accepted = misjudged(KEYS, seed=7)
    print(f"Right answers that are not accepted: {len(refused)} of {2 * KEYS}")
    print(f"Wrong answers that are accepted: {len(accepted)} of {2 * KEYS}")
    for key, answer in (*refused, *accepted):
        print(f"\nkey:    {key}\nanswer: {answer}")
