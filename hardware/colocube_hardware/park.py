"""`python -m colocube_hardware.park PIN...` leaves those pins, and the lock's, low and pulled down.

The unit runs it whenever the service has ended, however that came about. gpiozero leaves the buzzer's pin
floating, and until dtparam=strict_gpiod is in force a Pi keeps a killed process's pins as they were.
"""

import sys
from contextlib import closing

from .pi import PiBoard

if __name__ == "__main__":
    try:
        with closing(PiBoard()) as board:
            board.park([int(pin) for pin in sys.argv[1:]])
    except Exception as error:
        sys.exit(f"The outputs could not be set low: {error}")
