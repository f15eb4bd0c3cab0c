import sys

from benchmarks.simulated_class import BUILT_IN, EXAMPLES, RANDOM, simulate, table

answers = int(sys.argv[1]) if sys.argv[1:] else 10
results = simulate([*BUILT_IN, *EXAMPLES, *RANDOM], answers, slips=answers)
print(*results.failures, sep="\n", file=sys.stderr)
print(*table(results), sep="\n")
