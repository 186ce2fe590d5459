"""`colocube bench`: measures the real service, as a process, with its store and console on."""
