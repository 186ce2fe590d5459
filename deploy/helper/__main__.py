import time

from ..installer import release
from ..installer.system import System
from .jobs import Helper

system = System(unattended=True)
helper = Helper(system)
helper.begin()
while release.linked(system) == release.SOURCE.parent.name:
    helper.turn(time.monotonic)
    time.sleep(0.5)
