#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own python3 may be too old for dashpot and
# must not be replaced, so dashpot gets a separate environment, with a newer Python if need be.
set -uo pipefail
source_folder=$(cd "$(dirname "$0")" && pwd)
[ -d "$source_folder/dashpot" ] || source_folder=/autograder/source
environment=$source_folder/environment
tools=$source_folder/tools
export DEBIAN_FRONTEND=noninteractive

with_a_python_at_hand() {
    for python in python3 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
            "$python" -m venv --clear "$environment" && return 0
    done
    return 1
}

install_packages() {
    if command -v apt-get >/dev/null; then
        apt-get update -q && apt-get install -qy "$@"
    else
        dnf install -y "$1"
    fi
}

with_a_python_from_uv() {
    python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
    python3 -m pip install --quiet --target "$tools" uv || return 1
    UV_PYTHON_INSTALL_DIR=$tools/python "$tools/bin/uv" venv --clear --seed --python 3.12 "$environment"
}

with_a_python_from_the_system() {
    for version in 3.12 3.11; do
        install_packages "python$version" "python$version-venv" && with_a_python_at_hand && return 0
    done
    return 1
}

if ! { with_a_python_at_hand || with_a_python_from_uv || with_a_python_from_the_system; }; then
    echo "dashpot needs Python 3.11 or later, and none could be installed." >&2
    exit 1
fi

set -e
cd "$source_folder"
# The instructor's own versions come first. Not all of them exist for every Python.
if ! "$environment/bin/python" -m pip install --quiet --only-binary :all: -r requirements.txt; then
    sed 's/==.*//' requirements.txt | xargs "$environment/bin/python" -m pip install --quiet
fi
"$environment/bin/python" -c 'import dashpot.classroom.platforms.autograder.__main__'
