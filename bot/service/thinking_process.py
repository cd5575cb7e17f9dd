"""The program that works out the hard admiral's orders: a pickled state in, a pickled order out.

It imports only the rules, to stay small. It ends when its input does, so it cannot outlive the bot.
"""

import pickle
import sys
from contextlib import suppress

from rules.ai.computer import next_order
from rules.core.players import COMPUTER


def main() -> None:
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(next_order(pickle.load(sys.stdin.buffer), COMPUTER), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
