"""The `colocube` command with the bench's stopwatches attached. FILE, for the readings, comes first."""

import json
import sys
from pathlib import Path

from colocube_firmware.cli import main
from colocube_firmware.tools.bench.stopwatches import Stopwatches

if __name__ == "__main__":
    file, stopwatches = Path(sys.argv.pop(1)), Stopwatches()
    stopwatches.attach()
    try:
        main()
    finally:
        file.write_text(json.dumps(stopwatches.readings))
