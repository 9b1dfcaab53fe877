"""`hangtime watch`."""

import asyncio
from contextlib import suppress

from hangtime.cli.options import WhichTable
from hangtime.client.finding import find_table
from hangtime.terminal import watch as view


def watch(options: WhichTable) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(view.watch(find_table(options.config, **options.settings)))
