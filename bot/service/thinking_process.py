"""Sets up the hard computer's process. This module is imported there, so it imports little."""

import multiprocessing
import os
import signal
import threading


def prepare_process() -> None:
    """Forget the token, leave Ctrl-C to the bot, and arrange to exit when the bot does."""
    os.environ.pop("DISCORD_TOKEN", None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    # An executor's worker would otherwise wait for ever after the bot was killed.
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)  # `sys.exit` would end only this thread
