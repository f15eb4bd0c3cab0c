#!/usr/bin/env bash
# Gradescope runs a copy of this from /autograder, for each submission.
set -u
here=$(cd "$(dirname "$0")" && pwd)
root=/autograder
for candidate in "$here/.." "$here"; do
    [ -d "$candidate/source/dashpot" ] && root=$candidate
done

# This stands if the grader cannot even start.
mkdir -p "$root/results"
echo '{"score": 0, "output": "The autograder failed, and your work is not graded yet. Please tell your instructor."}' \
    >"$root/results/results.json"

cd "$root/source"
PYTHONUTF8=1 exec environment/bin/python -m dashpot.classroom.platforms.autograder "$(dirname "$PWD")"
