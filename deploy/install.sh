#!/bin/sh
# Installs, upgrades or removes the Colocube service. See --help and docs/install.md.
set -eu

# Resolved, since an installed copy is reached through a link that an upgrade moves.
source=$(cd -P "$(dirname "$0")/.." && pwd)

# The system's own Python, because the service can't reach one in a home directory.
if ! /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Colocube needs Python 3.11 or newer: use Raspberry Pi OS Bookworm or Trixie." >&2
    exit 1
fi

# -P, so that nothing in the working directory is imported as root.
PYTHONPATH="$source/deploy:$source/engine:$source/hardware:$source/firmware" \
    exec /usr/bin/python3 -B -P -u -m installer "$@"
