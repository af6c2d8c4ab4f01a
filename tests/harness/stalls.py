"""Runs a command, and stops its descendants at random for a moment, so that races show.

It must be the first process of a PID namespace. It then cannot reach any process that it did not start.
"""

import contextlib
import os
import random
import re
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from pathlib import Path

# No shell, and nothing on a terminal: job control would notice.
STALLED = re.compile(r"cere-ui|cere-broker|Xvfb|openbox|xcompmgr|sway|chromium|pipewire|python3|\[pytest.*")
AT_ONCE = 8
LONGEST_SECONDS = 0.7


def running_by_name(spared: set[int]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            head, _, tail = stat.read_text().rpartition(")")
            pid, _, name = head.partition(" (")
            state, _, _, _, terminal = tail.split()[:5]
            if STALLED.fullmatch(name) and state in "RSD" and terminal == "0" and int(pid) not in spared:
                found[name].append(int(pid))
    return found


def stall_forever(spared: set[int]) -> None:
    while True:
        time.sleep(random.uniform(0.02, 0.25))
        if not (groups := list(running_by_name(spared).values())):
            continue
        pid = random.choice(random.choice(groups))
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGSTOP)
            time.sleep(LONGEST_SECONDS * random.random() ** 2)
            os.kill(pid, signal.SIGCONT)


def main() -> int:
    if os.getpid() != 1:
        sys.exit("Run this through `./dev test stalls`.")
    command = subprocess.Popen(sys.argv[1:], env=os.environ | {"CERE_TEST_STALLS": "1"}, start_new_session=True)
    for _ in range(AT_ONCE):
        threading.Thread(target=stall_forever, args=({1, command.pid},), daemon=True).start()
    while (ended := os.wait())[0] != command.pid:  # Orphans end here too.
        pass
    return os.waitstatus_to_exitcode(ended[1])


if __name__ == "__main__":
    sys.exit(main())
