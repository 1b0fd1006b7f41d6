import os

import pytest
from support import python

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")]

# Forks as soon as another thread has got to a given point in its work, and solves in the child.
FORK = """
import os, signal, sys, threading, time
from dozen_solver import *

def compile_slowly():
    from numba.core.compiler_lock import global_compiler_lock
    solve(EXAMPLE, width=1)
    with global_compiler_lock:
        states.append("compiling")
        time.sleep(0.3)

def stop_at_fork(best):
    states.append("searching")
    if forked:
        sys.exit()

states, forked = [], False
thread = threading.Thread(target=lambda: {work})
thread.start()
while not ({point!r} in sys.modules or {point!r} in states):
    time.sleep(0.001)
child = os.fork()
if child == 0:
    signal.alarm(100)
    os._exit(solve(GOAL.after("A+9 A+1 F*2"), time=60, threads=2).length)
forked = True
thread.join()
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""


@pytest.mark.parametrize(
    ("work", "point"),
    [
        ("solve(EXAMPLE, width=1)", "numpy"),
        ("solve(EXAMPLE, time=0.01)", "numpy.ma"),  # numba imports it for the first kernel
        ("lower_bounds(EXAMPLE)", "numba"),
        ("compile_slowly()", "compiling"),
        ("solve(EXAMPLE, time=60, threads=2, progress=stop_at_fork)", "searching"),
    ],
)
def test_a_child_solves_whatever_another_thread_was_doing_at_the_fork(work, point):
    assert python(FORK.format(work=work, point=point)) == "3\n"
