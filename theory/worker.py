"""What a child process runs: pickled calls on standard input, pickled replies on standard output."""

import ctypes
import faulthandler
import gc
import os
import pickle
import pkgutil
import signal
import sys
import threading
import time
import traceback
from importlib import import_module

TIME_LEFT = ...
# Where nothing else has ended an orphan in mid-call, it ends itself this long after the limit.
_ORPHAN_SECONDS = 5
_PR_SET_PDEATHSIG = 1


def end_with(parent: int) -> None:
    """End this process when its parent ends, even by SIGKILL."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


def serve(parent: int, module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)
    if sys.platform == "linux":
        # Arb holds the interpreter's lock through a long call, when no thread of ours can run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    sys.setrecursionlimit(5000)
    gc.set_threshold(50_000)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must not get between the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    import_module(module)
    reply: object = True
    with open(os.devnull, "w") as silence:
        while True:
            data = pickle.dumps((reply, sys.getallocatedblocks()))
            try:
                replies.write(len(data).to_bytes(8, "big") + data)
                replies.flush()
                # What survives a call is cached. Walking it all again would stall a later one for seconds.
                gc.collect()
                gc.freeze()
                function, arguments, timeout = pickle.load(sys.stdin.buffer)
            except (EOFError, BrokenPipeError):
                os._exit(0)
            faulthandler.dump_traceback_later(timeout + _ORPHAN_SECONDS, exit=True, file=silence)
            try:
                function = pkgutil.resolve_name(function) if isinstance(function, str) else function
                reply = function(*(timeout if given is TIME_LEFT else given for given in arguments)), None
            except (Exception, KeyboardInterrupt) as error:
                error.add_note("In the child process:\n" + "".join(traceback.format_tb(error.__traceback__, -8)))
                reply = None, error
            faulthandler.cancel_dump_traceback_later()
