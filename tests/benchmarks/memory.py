"""A process's own peak memory. `ru_maxrss` would start from that of the test run that spawned it."""

import re
from pathlib import Path


def peak_megabytes():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
