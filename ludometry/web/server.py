"""Serving the pages on this machine."""

import threading
import webbrowser
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from ludometry.analysis.base.progress import note
from ludometry.web.guard import Guard
from ludometry.web.launch import Launch
from ludometry.web.pages import add_pages
from ludometry.web.workers import Workers

_SECONDS_TO_RECONNECT = 30.0


def serve(launch: Launch, browser: bool) -> None:
    """Print the address, and answer until Ctrl-C."""
    with launch.listen() as socket:
        site, workers = FastAPI(openapi_url=None), Workers()
        guard = Guard(site, socket.getsockname()[1])

        def announce() -> None:
            print(guard.address, flush=True)
            note("The app is running. Keep that address to yourself, and stop it with Ctrl-C.")
            if browser:
                threading.Thread(target=webbrowser.open, args=[guard.address], daemon=True).start()

        add_pages(launch, workers)
        app.on_startup(announce)
        app.on_shutdown(workers.close)
        ui.run_with(
            site,
            title="ludometry",
            favicon="🎲",
            language="en-GB",
            tailwind=False,
            binding_refresh_interval=None,
            reconnect_timeout=_SECONDS_TO_RECONNECT,
            gzip_middleware_factory=None,
            show_welcome_message=False,
        )
        config = uvicorn.Config(
            guard, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([socket])
