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
        ("solve(EXAMPLE, time=0.01)", "numpy.ma"),
        ("lower_bounds(EXAMPLE)", "numba"),
        ("compile_slowly()", "compiling"),
        ("solve(EXAMPLE, time=60, threads=2, progress=stop_at_fork)", "searching"),
    ],
)
def test_a_child_solves_whatever_another_thread_was_doing_at_the_fork(work, point):
    assert python(FORK.format(work=work, point=point)) == "3\n"


# Prints each module that is imported while a fork would not wait.
UNGUARDED_IMPORTS = """
import sys
from dozen_solver import *
from dozen_solver.runtime.forks import loading

class Spy:
    def find_spec(self, name, *others):
        if repr(loading).startswith("<unlocked"):
            locks = sys.modules.get("numba.core.compiler_lock")
            if not (locks and locks.global_compiler_lock.is_locked()):
                print(name)

sys.meta_path.insert(0, Spy())
{work}
import colorsys
"""


@pytest.mark.parametrize(
    "work",
    [
        "solve(EXAMPLE, width=1); solve(EXAMPLE, time=0.01)",
        "solve(EXAMPLE, time=0.01, heuristic='handmade')",
        "list(solve_many([EXAMPLE] * 3, width=1))",
        "list(shortest_solutions(solve(GOAL.after('A+1 F+2'))))",
        "lower_bounds(EXAMPLE); estimate(EXAMPLE)",
        "successors(EXAMPLE); apply_moves(GOAL, 0); legal_move_mask(EXAMPLE)",
    ],
)
def test_a_fork_waits_for_every_import_that_the_solver_makes(work):
    assert python(UNGUARDED_IMPORTS.format(work=work)) == "colorsys\n"
